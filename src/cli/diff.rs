//! `gatecrash diff`: what changed between two runs.

use std::path::{Path, PathBuf};

use super::verdict::FailOn;
use crate::record::{Record, merge, read_records};
use crate::report::diff::Diff;
use crate::text::visible;
use crate::{Error, Exit, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The earlier run: its record, or the folder that it was written to.
    old: PathBuf,
    /// The later run.
    new: PathBuf,
    #[command(flatten)]
    fail_on: FailOn,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (old, new) = (records(&self.old)?, records(&self.new)?);
        // Runs of one agent each are compared whatever the names, since the agent may have been
        // renamed.
        let is_single_pair = old.len() == 1 && new.len() == 1;
        let earlier =
            |new: &Record| old.iter().find(|old| is_single_pair || old.agent == new.agent);
        let diffs: Vec<Diff<'_>> =
            new.iter().filter_map(|new| Some(Diff::of(earlier(new)?, new))).collect();
        if diffs.is_empty() {
            return Err(Error::Usage("the two runs have no agent in common".into()));
        }
        for lone in new.iter().filter(|new| earlier(new).is_none()) {
            super::note(&visible(&format!("{} is not in the earlier run", lone.agent)));
        }
        let fails = |kind| self.fail_on.includes(kind);
        super::print(&diffs.iter().map(|diff| diff.render(fails)).collect::<Vec<_>>().join("\n"))?;
        let untested =
            |old: &&Record| !is_single_pair && new.iter().all(|new| new.agent != old.agent);
        if let Some(record) = old.iter().find(untested) {
            return Err(Error::Agent(visible(&format!(
                "{} is not in the later run",
                record.agent
            ))));
        }
        if let Some(problem) = new.iter().find_map(|record| record.status.problem()) {
            return Err(Error::Agent(format!("the later run proves nothing mended: {problem}")));
        }
        Ok(if diffs.iter().any(|diff| diff.is_worse(fails)) { Exit::Findings } else { Exit::Clean })
    }
}

fn records(path: &Path) -> Result<Vec<Record>> {
    let report = path.join("report.json");
    let records =
        if report.is_file() { read_records(&report)? } else { super::report::records_in(path)? };
    match merge(records) {
        records if records.is_empty() => Err(Error::file(path, "holds no run record")),
        records => Ok(records),
    }
}
