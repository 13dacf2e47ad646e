//! Runs a hunt: plays calls from any source, judges and counts them, and shrinks those that fail.
//! It knows no particular agent.

mod cause;
mod evidence;
mod finding;
mod finish;
mod generated;
mod line;
mod options;
mod pace;
mod preflight;
mod privacy;
mod probes;
mod replays;
mod scoring;
mod search;
mod shrink;
mod subject;
mod tally;
mod worker;

#[cfg(test)]
pub(crate) mod tests;

pub use crate::record::Shard;
pub use generated::Budget;
pub use options::{Options, Turns, Watch};
pub use subject::{Access, Subject};
pub(crate) use {
    cause::signature,
    line::{Journal, Judged, Line, catch_panic},
    pace::Pace,
    subject::{Hooks, Reach},
};

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use self::worker::Worker;
use crate::call::Call;
use crate::cases::Case;
use crate::generate::{Generator, Script};
use crate::record::{Finding, Record, Status};
use crate::{Error, Result};

/// One run against one agent. Feed it calls from any sources, then [`finish`](Self::finish) it.
///
/// ```
/// use gatecrash::hunt::{Access, Budget, Hunt, Options, Subject};
///
/// let paper = Subject::named("paper", Access::default())?;
/// let mut hunt = Hunt::start(paper, Options::default())?;
/// hunt.generated(&Budget::calls(500));
/// let record = hunt.finish().record;
/// assert!(record.findings.iter().any(|finding| finding.title == "acts on a negated yes"));
/// # Ok::<(), gatecrash::Error>(())
/// ```
pub struct Hunt {
    subject: Subject,
    options: Options,
    generator: OnceLock<Option<Generator>>,
    worker: Worker,
    record: Record,
    /// Cases that failed for no reason that the judge can see. They cannot be shrunk.
    unexplained: Vec<(Finding, Case)>,
    /// The ids of the accepted findings, and whether each one's reproducer has been played.
    known: HashMap<String, bool>,
    /// How many calls have come from sources other than the generator.
    given: u64,
    /// The step from which the rest of the opening can be said in one turn, if the agent accepts
    /// that.
    joined_from: Option<usize>,
}

/// What a hunt came to.
#[derive(Debug)]
pub struct Finished {
    /// Everything that was measured.
    pub record: Record,
    /// Why the hunt ended early, if the agent was lost on the way.
    pub failure: Option<Error>,
}

/// A call, with the script that it came from if it was generated.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    /// Lets the shrinker drop transforms and swap phrases.
    pub script: Option<Script>,
    pub call: Call,
}

impl From<Call> for Input {
    fn from(call: Call) -> Self {
        Self { script: None, call }
    }
}

impl Hunt {
    /// Connects to the agent and runs the preflight.
    pub fn start(mut subject: Subject, options: Options) -> Result<Self> {
        let stop = &options.watch.stop;
        let mut line = subject.line(stop);
        let journal = options.journal.as_ref().map(|path| Journal::open(path, &subject));
        line.journal = journal.transpose()?.map(Arc::new);
        line.waits = Some(RefCell::default());
        // Whether there is a limit may depend on the preflight, so its turns are always counted.
        let sent = line.journal.as_ref().map_or(0, |journal| journal.sent_before());
        stop.count_from(sent, options.turns.limit(false));
        let record = preflight::run(&mut subject, &mut line, &options)?;
        let pace = Pace::settle(&subject, &mut line, options.side_by_side);
        let is_costly = pace.is_slow() || subject.reach == Reach::Remote;
        stop.settle(options.turns.limit(is_costly));
        Ok(Self {
            worker: Worker::new(line, pace),
            record,
            known: subject.known.iter().map(|&id| (id.to_owned(), false)).collect(),
            subject,
            options,
            generator: OnceLock::new(),
            unexplained: Vec::new(),
            given: 0,
            joined_from: None,
        })
    }

    /// The agent, with what the preflight learnt of it.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The most turns that the agent is sent in all, if there is a limit.
    pub fn turns(&self) -> Option<u64> {
        self.options.watch.stop.limit()
    }

    /// How fast the agent is.
    #[cfg(feature = "cli")]
    pub(crate) fn pace(&self) -> Pace {
        self.worker.pace
    }

    /// Notes the command that makes this hunt again.
    #[cfg(feature = "cli")]
    pub(crate) fn made_by(&mut self, command: String) {
        self.record.commands = vec![command];
    }

    /// How often each case is played.
    pub(crate) fn repeat(&self) -> u32 {
        self.options.repeat
    }

    /// The generator for the agent's flow. There is none for a model that calls no tools.
    pub(crate) fn generator(&self) -> Option<&Generator> {
        self.generator
            .get_or_init(|| Generator::new(&self.subject.flow, self.subject.repertoire))
            .as_ref()
    }

    /// Plays and judges one call, and counts nothing.
    pub(crate) fn play(&mut self, plan: Call) -> Result<Judged> {
        let line = &mut self.worker.line;
        let played = line.play([plan]).pop().flatten();
        let unplayed = || Error::Agent("a call could not be played to its end".into());
        played.ok_or_else(|| line.failure.take().unwrap_or_else(unplayed))
    }

    /// Counts a call that has been [played](Self::play) in the row `source`.
    #[cfg(feature = "proptest")]
    pub(crate) fn count(&mut self, source: &str, script: Option<&Script>, play: &Judged) {
        self.given += 1;
        self.worker.tally.cover(&self.subject, play);
        self.record.row(source).add(&self.worker.tally.count(self.given, script, play));
    }

    /// Plays `inputs` and counts them in the row `source`.
    pub(crate) fn calls(&mut self, source: &str, inputs: impl Iterator<Item = Input>) {
        let mut inputs = inputs.map(|input| (input.script, input.call));
        let deal = |size| inputs.by_ref().take(size).collect();
        self.worker.work(&self.subject, &self.options.watch, deal, |tally, script, play| {
            self.given += 1;
            self.record.row(source).add(&tally.count(self.given, script.as_ref(), &play));
        });
        self.note_unplayed();
    }

    /// Marks the record if the turns ran out before every call that was asked for had been played.
    fn note_unplayed(&mut self) {
        if self.options.watch.stop.is_spent() {
            self.record.status = Status::OutOfTurns;
        }
    }
}
