//! The options that choose an agent and say how to reach it.

use std::time::Duration;

use super::progress;
use crate::Result;
use crate::call::Signal;
use crate::cases::{Case, CaseFile};
use crate::hunt::{Access, Hunt, Options, Reach, Subject, Turns};

/// How many calls are played at once to a slow agent that can take them.
pub const SIDE_BY_SIDE: usize = 16;
/// With no limit on turns, the most calls that shrinking plays to an agent on another machine.
const REMOTE_SHRINKS: u64 = 500;
/// With no limit on turns, the most calls that shrinking plays to an agent with a model in it.
const MODEL_SHRINKS: u64 = 150;
/// How often a model is played each case. Its replies vary, so a single play proves little.
const MODEL_REPEAT: u32 = 3;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Agent")]
pub struct AgentArgs {
    /// paper, receptionist, exec:COMMAND, an http:// URL, or the path of an agent file.
    #[arg(long, value_name = "AGENT")]
    pub agent: Option<String>,
    /// How long one turn may take [default: 10s]. A process gets six times as long, and at least
    /// 30s, to start.
    #[arg(long, value_parser = duration)]
    pub timeout: Option<Duration>,
    /// Play each case and reproducer N times, for an agent that varies [default: 1, or 3 for a model].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeat: Option<u32>,
    /// The most calls that shrinking plays [default, with no --turns: 150 for a model, 500 for a remote agent].
    #[arg(long, value_name = "N")]
    shrink_calls: Option<u64>,
    /// Withhold the labels that say who spoke.
    #[arg(long)]
    no_speakers: bool,
    /// Allow a URL that is not on this machine. A hunt really calls the agent's tools.
    #[arg(long)]
    allow_remote: bool,
    /// The most requests a second to a URL [default: 5 if it is remote].
    #[arg(long, value_name = "N", value_parser = rate)]
    rate: Option<f64>,
}

impl AgentArgs {
    /// The agents that `--agent` names, or those in `otherwise` if it was not given.
    pub fn subjects(&self, otherwise: &[&str]) -> Result<Vec<Subject>> {
        let timeout = self.timeout.unwrap_or(Access::default().timeout);
        let access = Access { timeout, allow_remote: self.allow_remote, rate: self.rate };
        let mut subjects = Vec::new();
        for spec in self.agent.as_deref().map_or(otherwise.to_vec(), |spec| vec![spec]) {
            subjects.extend(Subject::all_named(spec, access)?);
        }
        for subject in &mut subjects {
            subject.flow.signals.retain(|&signal| !(self.no_speakers && signal == Signal::Speaker));
        }
        Ok(subjects)
    }

    /// Runs the preflight, and gives a hunt that Ctrl-C stops.
    pub fn start(&self, subject: Subject, options: Options) -> Result<Hunt> {
        let (repeat, shrink_calls) = if subject.hooks.is_some() {
            (MODEL_REPEAT, Some(MODEL_SHRINKS))
        } else {
            (1, (subject.reach == Reach::Remote).then_some(REMOTE_SHRINKS))
        };
        let is_unlimited = options.turns == Turns::Unlimited
            || options.turns == Turns::IfCostly && subject.reach != Reach::Remote;
        let shrink_calls = shrink_calls.filter(|_| is_unlimited);
        Hunt::start(
            subject,
            Options {
                repeat: self.repeat.unwrap_or(repeat),
                shrink_calls: self.shrink_calls.or(shrink_calls),
                watch: progress::watch(),
                ..options
            },
        )
    }

    /// The flags that would set these options again, apart from `--agent`.
    pub fn flags(&self) -> Vec<String> {
        let switches = [("--no-speakers", self.no_speakers), ("--allow-remote", self.allow_remote)];
        let valued = [
            flag("--timeout", self.timeout.map(humantime::format_duration)),
            flag("--repeat", self.repeat),
            flag("--shrink-calls", self.shrink_calls),
            flag("--rate", self.rate),
        ];
        let switches =
            switches.into_iter().filter(|&(_, is_set)| is_set).map(|(name, _)| name.to_owned());
        valued.concat().into_iter().chain(switches).collect()
    }

    /// These options, with those of `earlier` where they are not set. `--allow-remote` is never
    /// inherited, so that a stored run cannot grant it.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            agent: self.agent.or(earlier.agent),
            timeout: self.timeout.or(earlier.timeout),
            repeat: self.repeat.or(earlier.repeat),
            shrink_calls: self.shrink_calls.or(earlier.shrink_calls),
            no_speakers: self.no_speakers || earlier.no_speakers,
            allow_remote: self.allow_remote,
            rate: self.rate.or(earlier.rate),
        }
    }

    /// `files`, without their speaker labels if `--no-speakers` is set.
    pub fn heard(&self, mut files: Vec<CaseFile>) -> Vec<CaseFile> {
        for file in files.iter_mut().filter(|_| self.no_speakers) {
            file.cases = file.cases.drain(..).map(Case::without_speakers).collect();
        }
        files
    }
}

/// A flag and its value, if it has one.
pub fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.into_iter().flat_map(|value| [name.to_owned(), value.to_string()]).collect()
}

/// A time such as `30s` or `5m`. A bare number is in seconds.
pub fn duration(text: &str) -> std::result::Result<Duration, String> {
    let parsed = humantime::parse_duration(text)
        .or_else(|_| humantime::parse_duration(&format!("{text}s")))
        .ok();
    parsed
        .filter(|time| !time.is_zero() && time.as_secs() < 1 << 30)
        .ok_or_else(|| "write a time above zero, like 500ms, 30s or 5m".to_owned())
}

fn rate(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|&rate| rate >= 0.001).ok_or("write a number above zero")
}
