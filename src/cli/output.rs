//! The end of a run: its files, its printed results and its exit code.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use super::verdict::Limits;
use super::{note, print, progress};
use crate::hunt::{Finished, Hunt, Subject};
use crate::record::{Record, Status, parse_records, pretty_json};
use crate::report::terminal::{self, Figures};
use crate::report::{html, junit, markdown};
use crate::text::{shell_word, visible};
use crate::{Error, Exit, Result, files};

/// Where runs write, unless told otherwise.
pub const REPORTS: &str = "reports";
/// The file that gains a line for each agent of each run.
const HISTORY: &str = "history.jsonl";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The folder for the report, the run record and the reproducers.
    #[arg(long, value_name = "DIR", default_value = REPORTS)]
    pub out: PathBuf,
    /// Print one run record a line, in place of the report.
    #[arg(long)]
    json: bool,
    /// Print every finding, and not only an example of each of the first diagnoses.
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: Limits,
}

/// The records of one command, one for each agent.
pub struct Run {
    pub records: Vec<Record>,
    /// Why the run ended early. What it measured until then is still reported.
    failure: Option<Error>,
}

impl Run {
    /// Hunts each subject in turn. `play` starts the hunt and plays its calls.
    pub fn of(
        subjects: Vec<Subject>,
        mut play: impl FnMut(Subject) -> Result<Hunt>,
    ) -> Result<Self> {
        let mut run = Self::from(Vec::new());
        for subject in subjects {
            // If this agent cannot be tested, the results of the agents before it are still
            // reported.
            let Finished { record, failure } = match progress::showing(
                &subject.name.clone(),
                || play(subject).map(Hunt::finish),
            ) {
                Err(error) if !run.records.is_empty() => {
                    run.records.iter_mut().for_each(|record| {
                        record.warnings.push("a later agent of this run was not tested".into())
                    });
                    run.failure = run.failure.or(Some(error));
                    break;
                }
                outcome => outcome?,
            };
            run.records.push(record);
            run.failure = run.failure.or(failure);
        }
        Ok(run)
    }

    /// Whether the run was cut short, so that there is more to play.
    pub fn is_unfinished(&self) -> bool {
        self.failure.is_some()
            || self.records.iter().any(|record| record.status == Status::Interrupted)
    }
}

impl From<Vec<Record>> for Run {
    fn from(records: Vec<Record>) -> Self {
        Self { records, failure: None }
    }
}

impl OutputArgs {
    /// Writes the run's reproducers and record to `folder`, and a line of history for each agent.
    pub fn save(&self, run: &mut Run, command: &str, folder: &Path) -> Result<()> {
        // A run that was stopped before its first call must not replace the last one's record.
        if run.records.iter().all(|record| record.calls == 0)
            && progress::watch().stop.is_requested()
        {
            return Err(Error::Agent("interrupted before any call was played".into()));
        }
        for record in &mut run.records {
            if record.commands.is_empty() {
                record
                    .commands
                    .push(format!("gatecrash {command} --agent {}", shell_word(&record.spec)));
            }
            record.write_reproducers(folder)?;
        }
        write(&folder.join(format!("{command}.jsonl")), &lines(&run.records), holds_records)?;
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let entry = |record: &Record| {
            let findings: Vec<&str> = record.findings.iter().map(|finding| &*finding.id).collect();
            let Record { agent, spec, status, seed, calls, rows, .. } = record;
            format!(
                "{}\n",
                json!({"time": time, "command": command, "agent": agent, "spec": spec, "status": status, "seed": seed, "calls": calls, "rows": rows, "findings": findings})
            )
        };
        files::append(&self.out.join(HISTORY), &run.records.iter().map(entry).collect::<String>())
    }

    /// Writes the report on `shown` to `folder`, prints the results, and gives the run's exit code.
    /// With `Figures::Classes` the run is report-only, and only a rate's limit can fail it.
    pub fn publish(
        &self,
        run: Run,
        shown: &[Record],
        figures: Figures,
        folder: &Path,
    ) -> Result<Exit> {
        let xml =
            junit::render(shown).map_err(|error| Error::file(&folder.join("report.xml"), error))?;
        let page =
            html::render(shown).map_err(|error| Error::file(&folder.join("report.html"), error))?;
        write(&folder.join("report.html"), &page, |old| old.contains(html::MARK))?;
        write(&folder.join("report.json"), &pretty_json(shown), holds_records)?;
        write(&folder.join("report.md"), &markdown::render(shown), |old| {
            old.starts_with(markdown::MARK)
        })?;
        write(&folder.join("report.xml"), &xml, |old| old.contains(junit::MARK))?;
        print(&if self.json {
            lines(&run.records)
        } else {
            terminal::render(shown, figures, self.all, folder)
        })?;
        run.failure.map_or(Ok(()), Err)?;
        self.limits.verdict(&run.records, figures == Figures::Rates)
    }
}

/// Whether the history in `out` shows that the user has named the agent `spec` to a command.
pub fn was_named(out: &Path, spec: &str) -> bool {
    let path = out.join(HISTORY);
    let entries: Vec<serde_json::Value> =
        files::read(&path).and_then(|text| files::json_lines(&path, &text)).unwrap_or_default();
    entries.iter().any(|entry| entry["spec"] == spec && entry["command"] != "report")
}

/// Replaces `path` only if its present text `is_ours`, and otherwise says where it wrote instead.
fn write(path: &Path, text: &str, is_ours: impl Fn(&str) -> bool) -> Result<()> {
    let written = files::write_own(path, text, is_ours)?;
    if written != path {
        note(&visible(&format!(
            "{} is not gatecrash's own, so it wrote {}",
            path.display(),
            written.display()
        )));
    }
    Ok(())
}

fn holds_records(text: &str) -> bool {
    parse_records(Path::new(""), text).is_ok_and(|records| !records.is_empty())
}

fn lines(records: &[Record]) -> String {
    records.iter().map(Record::to_line).collect()
}
