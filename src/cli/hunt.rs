//! `gatecrash hunt`: plays cases and generated calls to each agent, and reports what they find.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;

use super::agent::{self, AgentArgs, SIDE_BY_SIDE, flag};
use super::output::{OutputArgs, Run};
use super::progress;
use super::resume::Unfinished;
use crate::cases::{self, CaseFile};
use crate::connect::BUILT_IN;
use crate::hunt::{Budget, Hunt, Options, Reach, Shard, Subject, Turns};
use crate::report::terminal::Figures;
use crate::text::{counted, excerpt, shell_word, thousands};
use crate::{Error, Exit, Result, secrets};

const CALLS: u64 = 10_000;
const REMOTE_CALLS: u64 = 200;
const MODEL_CALLS: u64 = 100;
/// The number of calls in a hunt that only `--time` ends.
const ENDLESS: u64 = 1 << 60;
/// A hunt that should take longer than this says so first, and prints what it finds as it goes.
const LONG: Duration = Duration::from_secs(10);
/// The agent file that `init` writes.
pub const AGENT_FILE: &str = "agent.yaml";

#[derive(Debug, Parser)]
pub struct Args {
    /// The most turns that the agent is sent, in all [default: 2000 for a slow or remote agent, unless
    /// --calls, --time or --shard is given].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..ENDLESS), conflicts_with = "shard")]
    turns: Option<u64>,
    /// Play this many generated calls in their fixed order, in place of a search for faults [default, with no limit on turns: 10000].
    #[arg(long, value_name = "N")]
    calls: Option<u64>,
    /// Generate calls for this long, such as 30s.
    #[arg(long, value_parser = agent::duration)]
    time: Option<Duration>,
    /// Decides which calls are generated [default: 1].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on from a hunt that was interrupted or killed.
    #[arg(long)]
    resume: bool,
    /// Calls side by side [default: up to 16 for a slow agent, every core for a built-in one, else 1].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Play share I of N. `gatecrash report` merges the shares' records.
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Also play this case file.
    #[arg(long, value_name = "FILE")]
    cases: Vec<PathBuf>,
    /// Also play these labelled replies: JSON lines or CSV, of `text` and `label`.
    #[arg(long, value_name = "FILE")]
    replies: Option<PathBuf>,
    #[command(flatten)]
    agent: AgentArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        let name = self
            .shard
            .map_or("hunt".to_owned(), |shard| format!("hunt-{}-of-{}", shard.index, shard.count));
        let unfinished = Unfinished::at(&self.output.out, &name);
        if self.resume {
            self = self.after(&unfinished.flags()?)?;
        }
        let own_cases =
            self.cases.iter().map(|path| CaseFile::read(path)).collect::<Result<Vec<_>>>()?;
        let replies =
            self.replies.as_deref().map(cases::labelled_replies).transpose()?.unwrap_or_default();
        let subjects = self.agent.subjects(&BUILT_IN)?;
        if !self.resume {
            let agent = self.agent.agent.as_deref().map(secrets::redact);
            unfinished.begin(&self.flags(agent.as_deref(), self.turns, self.calls))?;
        }
        let run = Run::of(subjects, |subject| {
            let (budget, kept) =
                (self.budget(&subject), cases::kept(Path::new(cases::KEPT), &subject.spec)?);
            let journal = (subject.reach != Reach::InProcess).then(|| unfinished.journal(&subject));
            let mut hunt = self.agent.start(subject, Options { journal, ..self.options() })?;
            hunt.accept_known(&kept);
            self.announce(&mut hunt, &budget);
            // The calls that are not generated belong to the first shard.
            if self.shard.is_none_or(|shard| shard.index == 1) {
                let flow = hunt.subject().flow.clone();
                let built_in = hunt.affordable_cases();
                hunt.cases(&self.agent.heard([built_in, own_cases.clone(), vec![kept]].concat()));
                let first = flow.openable().next();
                hunt.calls(
                    "replies",
                    replies
                        .iter()
                        .filter_map(|reply| Some(flow.call(first?, [reply.clone()]).into())),
                );
            }
            match hunt.turns() {
                Some(_) if self.calls.is_none() => hunt.search(self.time),
                _ => hunt.generated(&budget),
            }
            Ok(hunt)
        });
        let mut run = run.inspect_err(|_| {
            let is_worth_keeping =
                self.resume || progress::watch().stop.is_requested() && unfinished.has_calls();
            if !is_worth_keeping {
                unfinished.remove();
            }
        })?;
        let out = &self.output.out;
        self.output.save(&mut run, &name, out)?;
        if run.is_unfinished() {
            super::note("To go on from here, run the same command with --resume");
        } else {
            unfinished.remove();
        }
        if self.agent.agent.is_none() && Path::new(AGENT_FILE).exists() {
            super::note(&format!(
                "These are the built-in agents. To hunt yours, add --agent {AGENT_FILE}"
            ));
        }
        let shown = run.records.clone();
        self.output.publish(run, &shown, Figures::Rates, out)
    }

    /// These options, with the flags of the interrupted hunt where they are not set.
    fn after(self, flags: &[String]) -> Result<Self> {
        let earlier =
            Self::try_parse_from([&["hunt".to_owned()], flags].concat()).map_err(|_| {
                Error::Usage(
                    "the interrupted hunt's flags cannot be read; leave out --resume".into(),
                )
            })?;
        // Naming the agent makes its credentials known, and the stored flags hold none.
        self.agent.subjects(&[])?;
        let agent = self.agent.agent.as_deref().map(secrets::redact);
        if self.seed.is_some_and(|seed| Some(seed) != earlier.seed)
            || agent.is_some_and(|agent| Some(&*agent) != earlier.agent.agent.as_deref())
        {
            return Err(Error::Usage(format!(
                "the interrupted hunt had another agent or seed; add --resume to `{}`",
                command(flags)
            )));
        }
        Ok(Self {
            turns: self.turns.or(earlier.turns),
            calls: self.calls.or(earlier.calls),
            time: self.time.or(earlier.time),
            seed: earlier.seed,
            cases: if self.cases.is_empty() { earlier.cases } else { self.cases },
            replies: self.replies.or(earlier.replies),
            agent: self.agent.or(earlier.agent),
            ..self
        })
    }

    /// The flags that decide what is played.
    fn flags(&self, agent: Option<&str>, turns: Option<u64>, calls: Option<u64>) -> Vec<String> {
        let own = [
            flag("--agent", agent),
            flag("--turns", turns),
            flag("--calls", calls),
            flag("--time", self.time.map(humantime::format_duration)),
            flag("--seed", Some(self.options().seed)),
            self.cases.iter().flat_map(|path| flag("--cases", Some(path.display()))).collect(),
            flag("--replies", self.replies.as_ref().map(|path| path.display())),
            self.agent.flags(),
        ];
        own.concat()
    }

    /// Says what the hunt is about to cost, and notes the command that repeats it.
    fn announce(&self, hunt: &mut Hunt, budget: &Budget) {
        let (subject, pace, limit) = (hunt.subject(), hunt.pace(), hunt.turns());
        let calls = Some(budget.calls).filter(|&calls| calls < ENDLESS && limit.is_none());
        let command = command(&self.flags(Some(&subject.spec), limit, self.calls.or(calls)));
        let share = calls.map(|calls| calls / budget.shard.map_or(1, |shard| shard.count));
        // A generated call has its opening and about three more turns.
        let steps = subject.flow.longest_opening() as u64;
        let likely = share.map(|calls| calls.saturating_mul(steps + 3));
        let time = limit.or(likely).map(|turns| pace.time_for(turns));
        let time = time.into_iter().chain(self.time).min().unwrap_or_default();
        let size = match (limit, likely) {
            (Some(turns), _) => format!("at most {}", counted(turns, "turn")),
            (_, Some(turns)) => format!("about {} turns", thousands(turns)),
            _ => "calls until the time is up".to_owned(),
        };
        let is_long = subject.reach != Reach::InProcess && (limit.is_some() || time > LONG);
        if is_long || limit.is_some() {
            progress::say(&format!(
                "{}: {size}, {} at a time, in about {}. To repeat it: {command}",
                excerpt(&subject.name, 60),
                counted(pace.width as u64, "call"),
                progress::roughly(time),
            ));
        }
        progress::expect(share, is_long);
        hunt.made_by(command);
    }

    fn options(&self) -> Options {
        let is_sized = self.calls.is_some() || self.time.is_some() || self.shard.is_some();
        let usual = if is_sized { Turns::Unlimited } else { Turns::IfCostly };
        Options {
            seed: self.seed.unwrap_or(Options::default().seed),
            turns: self.turns.map_or(usual, Turns::AtMost),
            side_by_side: self.jobs.map_or(SIDE_BY_SIDE, usize::from),
            shrink_time: self.time.map(|time| time.max(Duration::from_secs(10))),
            ..Options::default()
        }
    }

    fn budget(&self, subject: &Subject) -> Budget {
        let (calls, jobs) = match subject.reach {
            _ if subject.hooks.is_some() => (MODEL_CALLS, 1),
            Reach::InProcess => {
                (CALLS, std::thread::available_parallelism().map_or(1, NonZero::get))
            }
            // A second copy of a user's agent might fight the first for a port or a file.
            Reach::Local => (CALLS, 1),
            Reach::Remote => (REMOTE_CALLS, 1),
        };
        let calls =
            self.calls.unwrap_or(if self.time.is_some() { ENDLESS } else { calls }).min(ENDLESS);
        Budget {
            calls,
            time: self.time,
            jobs: self.jobs.map_or(jobs, usize::from),
            shard: self.shard,
        }
    }
}

/// The hunt with these flags, as it would be typed.
fn command(flags: &[String]) -> String {
    let words: Vec<String> = flags.iter().map(|word| shell_word(word)).collect();
    crate::text::visible(&format!("gatecrash hunt {}", words.join(" ")))
}

fn shard(text: &str) -> std::result::Result<Shard, &'static str> {
    let parsed = text.split_once('/').and_then(|(index, count)| {
        Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
    });
    parsed
        .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 1 << 20)
        .ok_or("write it like 2/4, counting from 1")
}
