//! Plays generated calls on several threads. The record is the same however many there are.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::{Hunt, Shard, Worker};
use crate::generate::Generator;
use crate::record::{COMPOSED, Counts, GENERATED, HELD_OUT, Record, row_in};

/// Generated calls take their places in a run after the calls of every other source.
pub const FIRST_PLACE: u64 = 1 << 40;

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

impl Budget {
    /// This many calls on one thread.
    pub fn calls(calls: u64) -> Self {
        Self { calls, time: None, jobs: 1, shard: None }
    }
}

impl Hunt {
    /// Plays generated calls until the budget is spent, or the [turns](super::Options::turns).
    pub fn generated(&mut self, budget: &Budget) {
        if self.turns().is_some() {
            return self.sample(budget.calls, 0, budget.time);
        }
        self.record.shard = budget.shard;
        self.record.planned = budget.shard.map(|_| budget.calls);
        let Self { subject, options, generator, worker, record, .. } = self;
        let generator = generator.get_or_init(|| Generator::new(&subject.flow, subject.repertoire));
        let Some(generator) = generator.as_ref().filter(|_| worker.line.failure.is_none()) else {
            return;
        };
        let shard = budget.shard.unwrap_or(Shard { index: 1, count: 1 });
        let share = budget.calls.saturating_sub(shard.index - 1).div_ceil(shard.count);
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        let (dealt, is_lost) = (AtomicU64::new(0), AtomicBool::new(false));

        let deal = |size: usize| {
            let is_over = is_lost.load(Ordering::Relaxed)
                || deadline.is_some_and(|end| Instant::now() >= end);
            let size = if is_over { 0 } else { size as u64 };
            let first = dealt.fetch_add(size, Ordering::Relaxed);
            let call = |dealt: u64| {
                let index = dealt * shard.count + shard.index - 1;
                let script = generator.draw(options.seed, index);
                let call = generator.render(&script);
                ((FIRST_PLACE + index, script), call)
            };
            (first..share.min(first + size)).map(call).collect()
        };
        let work = |worker: &mut Worker| {
            // Calls with no composed reply, with ordinary clauses, and with held-out ones.
            let mut counts = [Counts::default(); 3];
            worker.work(subject, &options.watch, deal, |tally, (place, script), play| {
                let sort = generator
                    .holds_out(&script)
                    .map_or(0, |is_held_out| 1 + usize::from(is_held_out));
                counts[sort].add(&tally.count(place, Some(&script), &play));
            });
            is_lost.fetch_or(worker.line.failure.is_some(), Ordering::Relaxed);
            counts
        };
        let (journal, pace) = (worker.line.journal.clone(), worker.pace);
        // A slow agent's one line already holds as many calls as it can take.
        let jobs =
            if pace.gains_from_width() && options.side_by_side > 1 { 1 } else { budget.jobs };
        let help = || {
            let mut helper = Worker::new(pace.line(subject, &options.watch.stop), pace);
            helper.line.journal.clone_from(&journal);
            (work(&mut helper), helper)
        };
        thread::scope(|scope| {
            let helpers: Vec<_> = (1..jobs).map(|_| scope.spawn(help)).collect();
            add_to_record(record, work(worker));
            for helper in helpers {
                let (counts, helper) =
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                add_to_record(record, counts);
                record.warnings.extend(helper.line.player.warnings());
                worker.tally.absorb(helper.tally);
                worker.line.spent += helper.line.spent;
                worker.line.strays.extend(helper.line.strays);
                worker.line.failure = worker.line.failure.take().or(helper.line.failure);
            }
        });
    }
}

fn add_to_record(record: &mut Record, counts: [Counts; 3]) {
    counts.iter().for_each(|counts| record.row(GENERATED).add(counts));
    for (name, counts) in [COMPOSED, HELD_OUT].into_iter().zip(&counts[1..]) {
        row_in(&mut record.clauses, name).add(counts);
    }
}
