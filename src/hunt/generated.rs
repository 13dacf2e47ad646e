//! Plays generated calls on several threads. The record is the same however many there are.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Hunt, Pace, Watch, Worker};
use crate::Error;
use crate::generate::{Generator, Script};
use crate::report::{Counts, GENERATED};

/// Generated calls take their places in a run after the calls of every other source.
const FIRST_PLACE: u64 = 1 << 40;

/// How many calls to generate.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Calls in the whole hunt, over all its shards.
    pub calls: u64,
    /// Stops the hunt sooner.
    pub time: Option<Duration>,
    /// Threads, each with its own line to the agent.
    pub jobs: usize,
    /// The share that this run plays.
    pub shard: Option<Shard>,
}

/// One of several runs that together make a hunt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which one, counted from 1.
    pub index: u64,
    /// Of how many.
    pub count: u64,
}

impl Budget {
    /// This many calls on one thread.
    pub fn calls(calls: u64) -> Self {
        Self { calls, time: None, jobs: 1, shard: None }
    }
}

/// Hands out the indices of calls to threads.
struct Dealer<'a> {
    generator: &'a Generator,
    watch: &'a Watch,
    seed: u64,
    shard: Shard,
    /// How many calls are this shard's, and how many of them have been handed out.
    share: u64,
    dealt: AtomicU64,
    deadline: Option<Instant>,
}

impl Hunt {
    /// Plays generated calls until the budget is spent.
    pub fn generated(&mut self, budget: &Budget) {
        if self.failure.is_some() || !self.subject.flow.calls_tools() {
            return;
        }
        let shard = budget.shard.unwrap_or(Shard { index: 1, count: 1 });
        let Self { subject, options, generator, worker, .. } = self;
        let dealer = Dealer {
            generator: generator.get_or_init(|| Generator::new(&subject.flow)),
            watch: &options.watch,
            seed: options.seed,
            shard,
            share: budget.calls.saturating_sub(shard.index - 1).div_ceil(shard.count),
            dealt: AtomicU64::new(0),
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
        };
        let help = || {
            let mut helper = Worker::new(subject.connect(), &subject.flow);
            (dealer.work(&mut helper), helper.player.warnings(), helper.tally)
        };
        let (own, helped) = thread::scope(|scope| {
            let helpers: Vec<_> = (1..budget.jobs).map(|_| scope.spawn(help)).collect();
            let own = dealer.work(worker);
            (
                own,
                helpers
                    .into_iter()
                    .map(|helper| {
                        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    })
                    .collect::<Vec<_>>(),
            )
        });
        self.record.shard = budget.shard;
        let own = (own, Vec::new(), super::Tally::default());
        for ((counts, failure), warnings, tally) in helped.into_iter().chain([own]) {
            self.record.row(GENERATED).add(&counts);
            self.record.warnings.extend(warnings);
            self.worker.tally.absorb(tally);
            self.failure = self.failure.take().or(failure);
        }
    }
}

impl Dealer<'_> {
    fn work(&self, worker: &mut Worker) -> (Counts, Option<Error>) {
        let (mut counts, mut pace) = (Counts::default(), Pace::new(&*worker.player));
        while self.is_open() {
            let size = pace.next();
            let first = self.dealt.fetch_add(size, Ordering::Relaxed);
            let indices = (first..self.share.min(first + size))
                .map(|dealt| dealt * self.shard.count + self.shard.index - 1);
            let scripts: Vec<Script> =
                indices.clone().map(|index| self.generator.draw(self.seed, index)).collect();
            let mut calls: Vec<_> =
                scripts.iter().map(|script| self.generator.render(script)).collect();
            let traces = match worker.player.play(&mut calls) {
                Ok(traces) if traces.is_empty() => break,
                Ok(traces) => traces,
                Err(error) => {
                    self.watch.failed.store(true, Ordering::Relaxed);
                    return (counts, Some(error));
                }
            };
            for ((index, script), (call, trace)) in
                indices.zip(&scripts).zip(calls.iter().zip(&traces))
            {
                let judgement = worker.judge.judge(call, trace);
                counts.add(&worker.count(
                    FIRST_PLACE + index,
                    Some(script),
                    call,
                    trace,
                    &judgement,
                ));
            }
            self.watch.calls.fetch_add(calls.len() as u64, Ordering::Relaxed);
        }
        (counts, None)
    }

    fn is_open(&self) -> bool {
        let in_time = self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        in_time && self.watch.stopped.get().is_none() && !self.watch.failed.load(Ordering::Relaxed)
    }
}
