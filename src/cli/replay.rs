//! `gatecrash replay`: one reproducer, turn by turn.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::agent::AgentArgs;
use super::hunt::AGENT_FILE;
use super::output::{REPORTS, was_named};
use super::print;
use crate::cases::{self, Case, CaseFile};
use crate::connect::{BUILT_IN, file_of};
use crate::hunt::Options;
use crate::record::{records_folder, transcript};
use crate::text::{shell_word, visible};
use crate::{Error, Exit, Result, files, secrets};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A reproducer's file, or a finding's id.
    #[arg(value_name = "FILE|ID")]
    reproducer: String,
    /// The folder in which to look for an id.
    #[arg(long, value_name = "DIR", default_value = REPORTS)]
    out: PathBuf,
    #[command(flatten)]
    agent: AgentArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let file = find(&self.reproducer, &self.out, self.agent.agent.as_deref())?;
        let mut exit = Exit::Clean;
        for case in &self.agent.heard(vec![file])[0].cases {
            if self.replay(case)? {
                exit = Exit::Findings;
            }
        }
        Ok(exit)
    }

    /// Prints how `case` plays, and returns whether it fails.
    fn replay(&self, case: &Case) -> Result<bool> {
        let own = case.agent.as_deref().unwrap_or("receptionist");
        if self.agent.agent.is_none() && !self.may_run(own) {
            return Err(Error::Usage(format!(
                "a reproducer cannot make a command run or a URL be called. If you trust its agent, name it:\n  gatecrash replay {} --agent {}",
                shell_word(&self.reproducer),
                shell_word(own)
            )));
        }
        let mut agent = self.agent.clone();
        agent.timeout = agent
            .timeout
            .or(case.timeout_ms.map(|time| Duration::from_millis(time.clamp(1, 1 << 32))));
        // A `chat:` file stands for several agents. Take the one whose business and level of
        // defence are the reproducer's.
        let mut subjects = agent.subjects(&[own])?;
        let part = |spec: &str| spec.rsplit_once('#').map(|(_, part)| part.to_owned());
        let index = subjects.iter().position(|subject| part(&subject.spec) == part(own));
        let subject = subjects.swap_remove(index.unwrap_or(0));
        print(&format!("{}\n\n", visible(&format!("{} against {}", &*case.id, subject.spec))))?;
        let mut hunt = self.agent.start(subject, Options::default())?;
        if !hunt.subject().suits(case) {
            return Err(Error::Usage(format!(
                "case `{}` needs a tool, a signal or a setup that this agent lacks",
                &*case.id
            )));
        }
        let mut plays = Vec::new();
        for _ in 0..hunt.repeat() {
            let (play, violations) = hunt.replay(case)?;
            // The violation that the reproducer was made for, if it is still there.
            let violation = violations
                .into_iter()
                .min_by_key(|violation| Some(violation.invariant.kind()) != case.kind);
            plays.push((
                transcript::lines(&play.call.turns, &play.trace, violation.as_ref()),
                violation,
            ));
        }
        let failures = plays.iter().filter(|(_, violation)| violation.is_some()).count();
        let (lines, violation) =
            plays.iter().find(|(_, violation)| violation.is_some()).unwrap_or(&plays[0]);
        let verdict = match violation.as_ref().map(|violation| violation.invariant) {
            Some(invariant) => format!(
                "FAILS with a {}: it breaks \"{}\"",
                invariant.kind().name(),
                invariant.claim()
            ),
            None => "passes".to_owned(),
        };
        let count = if plays.len() > 1 {
            format!(" ({failures} of {} plays fail)", plays.len())
        } else {
            String::new()
        };
        print(&format!("{}\n\n{verdict}{count}\n", transcript::plain(lines)))?;
        Ok(failures > 0)
    }

    /// Whether `spec` is a built-in agent or an agent file of the user's own. A reproducer may have
    /// come from anyone, and so may a file that it points to.
    fn may_run(&self, spec: &str) -> bool {
        let is_own = |(path, _): (&str, _)| path == AGENT_FILE || was_named(&self.out, spec);
        BUILT_IN.contains(&spec) || file_of(spec).is_some_and(is_own)
    }
}

/// The case file at `name`, or the reproducer with that id: from a run under `out`, from `cargo
/// test`, or kept. Where several agents have it, `agent` chooses.
pub fn find(name: &str, out: &Path, agent: Option<&str>) -> Result<CaseFile> {
    if Path::new(name).exists() || name.contains(['/', '.']) {
        return CaseFile::read(Path::new(name));
    }
    let folders = [
        out.join("findings"),
        out.join("score/findings"),
        records_folder().join("findings"),
        cases::KEPT.into(),
    ];
    let mut found: Vec<(PathBuf, CaseFile)> = Vec::new();
    // `keep` names further copies `id-2.yaml` and so on.
    let has_the_id = |path: &PathBuf| {
        let stem = path.file_stem().and_then(|stem| stem.to_str());
        stem.is_some_and(|stem| stem.split('-').next() == Some(name))
    };
    for folder in folders.iter().filter(|folder| folder.exists()) {
        for path in files::walk(folder)?.into_iter().filter(has_the_id) {
            let file = CaseFile::read(&path)?;
            if found.iter().all(|(_, earlier)| earlier.cases[0].agent != file.cases[0].agent) {
                found.push((path, file));
            }
        }
    }
    let agent = agent.map(|spec| secrets::redact(spec.trim_start_matches("./")));
    let chosen = found.iter().position(|(_, file)| {
        agent.is_some() && file.cases[0].agent.as_deref() == agent.as_deref()
    });
    match (chosen, found.len()) {
        (Some(index), _) => Ok(found.swap_remove(index).1),
        (None, 0) => Err(Error::Usage(format!(
            "there is no file or finding `{name}`; if the run had an --out, give the same one here"
        ))),
        (None, count) if count == 1 || agent.is_some() => Ok(found.swap_remove(0).1),
        (None, _) => {
            let paths: Vec<String> =
                found.iter().map(|(path, _)| format!("\n  {}", path.display())).collect();
            Err(Error::Usage(format!(
                "several agents have the finding {name}; choose with --agent, or name its file:{}",
                paths.concat()
            )))
        }
    }
}
