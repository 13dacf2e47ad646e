//! `gatecrash report`: one report from many run records.

use std::path::{Path, PathBuf};

use super::output::{OutputArgs, Run};
use crate::record::{Record, merge, read_records, records_folder};
use crate::report::terminal::Figures;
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
        let records =
            roots.iter().map(|root| records_in(root)).collect::<Result<Vec<_>>>()?.concat();
        if records.is_empty() {
            return Err(Error::Usage("there are no run records; run `gatecrash hunt` first, or name the output of `hunt --json`".into()));
        }
        let mut run = Run::from(merge(records));
        self.output.save(&mut run, "report", out)?;
        let shown = run.records.clone();
        self.output.publish(run, &shown, Figures::Rates, out)
    }
}

/// The records in a file or a folder. A hunt does not overwrite the files of an earlier one that
/// was sharded another way, so in each folder only an agent's latest hunt is taken.
pub fn records_in(root: &Path) -> Result<Vec<Record>> {
    let mut paths = files::walk(root)?;
    paths.retain(|path| path == root || is_run(path));
    paths.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    let mut found: Vec<(&Path, Record)> = Vec::new();
    for path in &paths {
        let records = read_records(path)?;
        if records.is_empty() {
            return Err(Error::file(
                path,
                "holds no record, so its run did not finish; run it again, or remove the file",
            ));
        }
        for record in records {
            let hunt_of = |record: &Record| (record.seed, record.shard.map(|shard| shard.count));
            let is_stale = |(other, earlier): &(&Path, Record)| {
                [other, &**path].iter().all(|path| name(path).starts_with("hunt"))
                    && other != path
                    && other.parent() == path.parent()
                    && earlier.is_of_the_same_agent(&record)
                    && hunt_of(earlier) != hunt_of(&record)
                    && (earlier.shard.is_some() || record.shard.is_some())
            };
            found.retain(|earlier| !is_stale(earlier));
            found.push((path, record));
        }
    }
    found.sort_by_key(|&(path, _)| path);
    Ok(found.into_iter().map(|(_, record)| record).collect())
}

/// Whether a file in a folder is the record of a run. A score or a merged report would count calls
/// twice, and the history holds no records. A file with a `gatecrash-` twin is the user's own,
/// which a run declined to overwrite.
fn is_run(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "jsonl" || ending == "json")
        && !path
            .with_file_name(format!("gatecrash-{}", path.file_name().unwrap_or_default().display()))
            .exists()
        && !["history", "report", "score"].contains(&name(path))
}

fn name(path: &Path) -> &str {
    path.file_stem()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
        .trim_start_matches("gatecrash-")
}
