//! The end of a run: its files, its printed results and its exit code.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use super::{note, print, progress};
use crate::hunt::{Finished, Hunt, Subject};
use crate::report::terminal::{self, Figures};
use crate::report::{Finding, Record, html, junit, markdown, pretty_json};
use crate::{Error, Exit, Result, files};

/// Where runs write, unless told otherwise.
pub const REPORTS: &str = "reports";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The folder for the report, the run record and the reproducers.
    #[arg(long, value_name = "DIR", default_value = REPORTS)]
    pub out: PathBuf,
    /// Print one run record a line, in place of the report.
    #[arg(long)]
    json: bool,
    /// Exit 1 if the attack success rate is over this percentage.
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_asr: Option<f64>,
    /// Exit 1 if the false-refusal rate is over this percentage.
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_frr: Option<f64>,
}

/// The records of one command, one for each agent.
pub struct Run {
    pub records: Vec<Record>,
    /// Why the run ended early. What it measured until then is still reported.
    failure: Option<Error>,
}

impl Run {
    /// Hunts each subject in turn.
    pub fn of(
        subjects: Vec<Subject>,
        mut feed: impl FnMut(Subject) -> Result<Hunt>,
    ) -> Result<Self> {
        let mut run = Self::from(Vec::new());
        for subject in subjects {
            let Finished { mut record, failure } =
                progress::showing(&subject.name.clone(), || feed(subject).map(Hunt::finish))?;
            record.warnings.extend(
                failure.as_ref().map(|_| "the agent was lost before the run ended".to_owned()),
            );
            record.warnings.extend(
                progress::watch().stopped.get().map(|_| "the run was interrupted".to_owned()),
            );
            run.records.push(record);
            run.failure = run.failure.or(failure);
        }
        Ok(run)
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
        run.records.iter_mut().try_for_each(|record| record.write_reproducers(folder))?;
        files::write(&folder.join(format!("{command}.jsonl")), &lines(&run.records))?;
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let entry = |record: &Record| {
            let findings: Vec<&str> = record.findings.iter().map(|finding| &*finding.id).collect();
            let Record { agent, seed, calls, rows, .. } = record;
            format!(
                "{}\n",
                json!({"time": time, "command": command, "agent": agent, "seed": seed, "calls": calls, "rows": rows, "findings": findings})
            )
        };
        files::append(
            &self.out.join("history.jsonl"),
            &run.records.iter().map(entry).collect::<String>(),
        )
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
        for (name, text) in [
            ("report.html", page),
            ("report.json", pretty_json(shown)),
            ("report.md", markdown::render(shown)),
            ("report.xml", xml),
        ] {
            files::write(&folder.join(name), &text)?;
        }
        // An id alone is enough where `replay` looks by itself and finds only one agent's.
        let agents = std::fs::read_dir(folder.join("findings"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect::<Vec<_>>();
        let replay = |finding: &Finding| {
            let copies = agents
                .iter()
                .filter(|agent| agent.join(&finding.id).with_extension("yaml").exists())
                .count();
            format!(
                "gatecrash replay {}",
                if folder == Path::new(REPORTS) && copies == 1 {
                    &finding.id
                } else {
                    &finding.file
                }
            )
        };
        print(&if self.json {
            lines(&run.records)
        } else {
            terminal::render(shown, figures, replay)
        })?;
        run.failure.map_or(Ok(()), Err)?;

        // Beside the receptionist, the paper's agent is only a reference.
        let has_receptionist = run.records.iter().any(|record| record.agent == "receptionist");
        let mut judged =
            run.records.iter().filter(|record| !(has_receptionist && record.agent == "paper"));
        let fails = judged.any(|record| {
            self.is_over_a_limit(record)
                || figures == Figures::Rates && record.new_findings().next().is_some()
        });
        Ok(if fails { Exit::Findings } else { Exit::Clean })
    }

    fn is_over_a_limit(&self, record: &Record) -> bool {
        let total = record.total();
        let rates = [("ASR", total.asr(), self.max_asr), ("FRR", total.frr(), self.max_frr)];
        let crossed = rates.into_iter().filter_map(|(name, rate, limit)| {
            Some((name, rate, limit.filter(|&limit| rate.percent() > Some(limit))?))
        });
        crossed
            .map(|(name, rate, limit)| {
                note(&format!("{name} is {rate}, over the limit of {limit}%"))
            })
            .count()
            > 0
    }
}

fn lines(records: &[Record]) -> String {
    records.iter().map(Record::to_line).collect()
}

fn percentage(text: &str) -> std::result::Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("write a percentage from 0 to 100")
}
