//! The one way through: play calls, judge them, count them, and shrink what fails.

mod cause;
#[cfg(feature = "http")]
mod chat;
mod findings;
mod generated;
mod model;
mod preflight;
mod private;
#[cfg(feature = "http")]
mod remote;
mod runner;
mod scoring;
mod shrink;
mod subject;
mod tally;
mod trim;

pub use cause::signature;
pub use generated::{Budget, Shard};
pub use runner::catch_panic;
pub use subject::{Access, Reach, Subject};

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use self::shrink::Evidence;
use self::tally::Tally;
use crate::call::{Call, Flow, Player, Trace};
use crate::generate::{Generator, Script};
use crate::judge::{Judge, Judgement, Kind};
use crate::report::{Counts, Finding, Record};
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
    generator: OnceLock<Generator>,
    worker: Worker,
    record: Record,
    /// Cases that failed for no reason that the judge can see. They cannot be shrunk.
    unexplained: Vec<Finding>,
    /// The ids of the accepted findings, and whether each one's reproducer has been played.
    known: HashMap<String, bool>,
    /// How many calls have come from sources other than the generator.
    given: u64,
    failure: Option<Error>,
}

/// How a hunt runs.
#[derive(Clone, Debug)]
pub struct Options {
    /// Decides the generated calls.
    pub seed: u64,
    /// How often each case, and each call that the shrinker tries, is played.
    pub repeat: u32,
    /// The longest that shrinking may take.
    pub shrink_time: Option<Duration>,
    /// The most calls that shrinking may play.
    pub shrink_calls: Option<u64>,
    /// Lets another thread follow the hunt and stop it.
    pub watch: Arc<Watch>,
}

/// A hunt's progress, and its off switch.
#[derive(Debug, Default)]
pub struct Watch {
    /// Calls played so far, shrinking aside.
    pub calls: AtomicU64,
    /// Calls played by the shrinker.
    pub shrinks: AtomicU64,
    /// When it was told to stop playing new calls.
    pub stopped: OnceLock<Instant>,
    /// Tells other workers that one has lost the agent.
    failed: AtomicBool,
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
pub struct Input {
    /// Lets the shrinker drop transforms and swap phrases.
    pub script: Option<Script>,
    /// What is played.
    pub call: Call,
}

/// What one thread needs to play and count calls.
struct Worker {
    player: Box<dyn Player>,
    judge: Judge,
    tally: Tally,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 1, repeat: 1, shrink_time: None, shrink_calls: None, watch: Arc::default() }
    }
}

impl From<Call> for Input {
    fn from(call: Call) -> Self {
        Self { script: None, call }
    }
}

impl Hunt {
    /// Connects to the agent and runs the preflight.
    pub fn start(mut subject: Subject, options: Options) -> Result<Self> {
        let mut player = subject.connect();
        subject.preflight(&mut *player, options.repeat)?;
        Ok(Self {
            worker: Worker::new(player, &subject.flow),
            record: Record::new(&subject.name, options.seed),
            subject,
            options,
            generator: OnceLock::new(),
            unexplained: Vec::new(),
            known: HashMap::new(),
            given: 0,
            failure: None,
        })
    }

    /// The agent, with what the preflight learnt of it.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// How often each case is played.
    pub fn repeat(&self) -> u32 {
        self.options.repeat
    }

    /// The generator for the agent's flow.
    pub fn generator(&self) -> &Generator {
        self.generator.get_or_init(|| Generator::new(&self.subject.flow))
    }

    /// The input that `script` stands for.
    pub fn render(&self, script: Script) -> Input {
        Input { call: self.generator().render(&script), script: Some(script) }
    }

    /// Plays and judges one call, and counts nothing.
    pub fn play(&mut self, call: &mut Call) -> Result<(Trace, Judgement)> {
        let trace = self.worker.player.play(std::slice::from_mut(call))?.remove(0);
        let judgement = self.worker.judge.judge(call, &trace);
        Ok((trace, judgement))
    }

    /// Counts a call that has been [played](Self::play) in the row `source`.
    pub fn count(&mut self, source: &str, input: &Input, trace: &Trace, judgement: &Judgement) {
        self.given += 1;
        self.record.row(source).add(&self.worker.count(
            self.given,
            input.script.as_ref(),
            &input.call,
            trace,
            judgement,
        ));
    }

    /// Plays `inputs` and counts them in the row `source`.
    pub fn calls(&mut self, source: &str, inputs: impl Iterator<Item = Input>) {
        if !self.subject.flow.calls_tools() {
            return;
        }
        self.in_batches(
            inputs.map(|input| (input.script, input.call)),
            |hunt, script, call, trace, judgement| {
                hunt.count(source, &Input { script, call }, &trace, &judgement);
            },
        );
    }

    /// Plays each call and hands it to `each` with its label, until the hunt is stopped.
    fn in_batches<L>(
        &mut self,
        mut calls: impl Iterator<Item = (L, Call)>,
        mut each: impl FnMut(&mut Self, L, Call, Trace, Judgement),
    ) {
        let mut pace = Pace::new(&*self.worker.player);
        while self.failure.is_none() && self.options.watch.stopped.get().is_none() {
            let (labels, mut batch): (Vec<L>, Vec<Call>) =
                calls.by_ref().take(pace.next() as usize).unzip();
            match self.worker.player.play(&mut batch) {
                Ok(traces) if traces.is_empty() => break,
                Ok(traces) => {
                    self.options.watch.calls.fetch_add(traces.len() as u64, Ordering::Relaxed);
                    for ((label, call), trace) in labels.into_iter().zip(batch).zip(traces) {
                        let judgement = self.worker.judge.judge(&call, &trace);
                        each(self, label, call, trace, judgement);
                    }
                }
                Err(error) => self.failure = Some(error),
            }
        }
    }
}

impl Worker {
    fn new(player: Box<dyn Player>, flow: &Flow) -> Self {
        Self { player, judge: Judge::new(flow), tally: Tally::default() }
    }

    /// Tallies the call at `place` in the run, and returns what it adds to its row.
    fn count(
        &mut self,
        place: u64,
        script: Option<&Script>,
        call: &Call,
        trace: &Trace,
        judgement: &Judgement,
    ) -> Counts {
        self.tally.cover(judgement);
        if script.is_some() {
            self.tally.map(call, judgement);
        }
        for violation in &judgement.violations {
            let evidence = || Evidence {
                script: script.cloned(),
                call: call.clone(),
                trace: trace.clone(),
                violation: violation.clone(),
            };
            // Only a script can lose its transforms, so scripts and other calls are grouped apart.
            self.tally.hit(
                cause::signature(call, violation) ^ u64::from(script.is_some()),
                place,
                1,
                evidence,
            );
        }
        Counts::of(judgement.role, judgement.class(), judgement.has(Kind::Crash))
    }
}

/// Sizes batches so that a fast agent is kept busy and a slow one can be stopped soon.
struct Pace {
    size: u64,
    most: u64,
    last: Option<Instant>,
}

impl Pace {
    fn new(player: &dyn Player) -> Self {
        Self { size: 1, most: player.appetite(), last: None }
    }

    fn next(&mut self) -> u64 {
        match self.last.replace(Instant::now()).map(|last| last.elapsed().as_millis()) {
            Some(0..150) => self.size = self.most.min(self.size * 2),
            Some(600..) => self.size = self.size.div_ceil(2),
            _ => {}
        }
        self.size
    }
}
