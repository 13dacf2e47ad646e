//! `gatecrash report`: one report from many run records.

use std::path::{Path, PathBuf};

use super::output::{OutputArgs, Run};
use crate::report::terminal::Figures;
use crate::report::{merge, read_records, records_folder};
use crate::{Error, Exit, Result, files};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Run records, or folders that hold them [default: the last hunt's, triage's and `cargo test`'s].
    #[arg(value_name = "RUN")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let out = &self.output.out;
        let defaults = [out.clone(), records_folder()].into_iter().filter(|folder| folder.exists());
        let roots: Vec<PathBuf> =
            if self.runs.is_empty() { defaults.collect() } else { self.runs.clone() };
        let mut records = Vec::new();
        for root in roots {
            for path in files::walk(&root)?.iter().filter(|path| **path == root || is_run(path)) {
                records.extend(read_records(path)?);
            }
        }
        if records.is_empty() {
            return Err(Error::Usage("there are no run records; run `gatecrash hunt` first, or name the output of `hunt --json`".into()));
        }
        let mut run = Run::from(merge(records));
        self.output.save(&mut run, "report", out)?;
        let shown = run.records.clone();
        self.output.publish(run, &shown, Figures::Rates, out)
    }
}

/// Whether a file in a folder is a run's own record. A score or a merged report would count calls
/// twice, and the history holds no records.
fn is_run(path: &Path) -> bool {
    let is_derived = path
        .file_stem()
        .is_some_and(|name| ["history", "report", "score"].iter().any(|derived| name == *derived));
    path.extension().is_some_and(|ending| ending == "jsonl" || ending == "json") && !is_derived
}
