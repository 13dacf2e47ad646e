//! The one place where calls are played and judged.

mod crowd;
mod event;
mod journal;
mod leg;
mod runner;

pub use crowd::Crowd;
pub use journal::Journal;
pub use leg::Wait;
pub use runner::{Runner, catch_panic};

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use self::leg::{Leg, Meters};
use super::cause::signature;
use super::evidence::Evidence;
use crate::Error;
use crate::call::{Call, Conversation, Flow, Player, Stop, Trace};
use crate::caller::{Dialogue, Play};
use crate::judge::{Invariant, Judge, Judgement, Role, Violation};
use crate::record::Seen;

/// A caller, a judge and one connection to an agent.
pub struct Line {
    pub player: Box<dyn Player>,
    pub judge: Judge,
    /// Why the agent can no longer be reached. Nothing more is played once this is set.
    pub failure: Option<Error>,
    /// Violations in plays that no row counts, by signature, with how often each was met. A crash
    /// that does not repeat is still a crash, and so is one met while shrinking.
    pub strays: BTreeMap<u64, (Evidence, u64)>,
    pub stop: Stop,
    pub journal: Option<Arc<Journal>>,
    /// How long each reply has taken, while that is wanted.
    pub waits: Option<RefCell<Vec<Wait>>>,
    /// The turns of the calls that it has played to their end.
    pub spent: u64,
    /// The signatures of violations that have been seen in a call that was played alone.
    seen_alone: HashSet<u64>,
}

/// A call as it was played, and what the judge made of it.
#[derive(Clone, Debug)]
pub struct Judged {
    pub call: Call,
    pub trace: Trace,
    pub judgement: Judgement,
    /// The caller gave up before the read-back came.
    pub gave_up: bool,
}

impl Judged {
    /// Counts each call to a tool that `flow` does not mention.
    pub fn note_unlisted_tools(&self, flow: &Flow, seen: &mut Seen) {
        let tools = self.trace.iter().flat_map(|reply| &reply.tool_calls).map(|call| &call.tool);
        tools.filter(|tool| !flow.has_tool(tool)).for_each(|tool| seen.count(tool, 1));
    }
}

impl Line {
    pub fn new(player: Box<dyn Player>, flow: &Flow, stop: &Stop) -> Self {
        Self {
            player,
            judge: Judge::new(flow),
            failure: None,
            strays: BTreeMap::new(),
            stop: stop.clone(),
            journal: None,
            waits: None,
            spent: 0,
            seen_alone: HashSet::new(),
        }
    }

    /// Plays and judges each plan. One that could not be played to its end gives `None`.
    pub fn play(&mut self, plans: impl IntoIterator<Item = Call>) -> Vec<Option<Judged>> {
        let spent = self.spent;
        let played = self.play_checked(plans);
        self.spent =
            spent + played.iter().flatten().map(|play| play.trace.len() as u64).sum::<u64>();
        played
    }

    /// The turns that are left, if they are limited. A resumed run gets the figure that the first
    /// run saw at this point, so that it makes the same choices.
    pub fn left(&self) -> Option<u64> {
        let left = self.stop.limit()?.saturating_sub(self.stop.sent());
        let Some(journal) = &self.journal else { return Some(left) };
        journal.recall().or_else(|| {
            // Once calls go unfinished, a later run will not come this way.
            (!self.stop.is_requested() && self.failure.is_none()).then(|| journal.keep(&left));
            Some(left)
        })
    }

    /// The waits since this was last called.
    pub fn take_waits(&mut self) -> Vec<Wait> {
        self.waits.as_ref().map(RefCell::take).unwrap_or_default()
    }

    fn play_checked(&mut self, plans: impl IntoIterator<Item = Call>) -> Vec<Option<Judged>> {
        if !self.player.trusts_order() {
            return self.play_once(plans);
        }
        // A reply that came out of order would look like a fault, but not in a call that is alone.
        let plans: Vec<Call> = plans.into_iter().collect();
        let played = self.play_once(plans.clone());
        let mut pairs = plans.iter().zip(&played);
        if plans.len() == 1
            || pairs.all(|(plan, play)| play.iter().all(|play| self.fails_alone(plan, play)))
        {
            return played;
        }
        played.iter().flatten().for_each(|play| self.keep_crash(play));
        self.player.hold(1);
        self.play_once(plans)
    }

    /// Whether each violation in `play` is also met without other calls around it.
    fn fails_alone(&mut self, plan: &Call, play: &Judged) -> bool {
        let faults = play.judgement.violations.iter();
        let mut faults = faults.filter(|fault| fault.invariant != Invariant::AnswersEveryTurn);
        faults.all(|fault| {
            !self.seen_alone.insert(signature(&play.call, fault))
                || self
                    .play_aside([plan.clone()])
                    .iter()
                    .flatten()
                    .all(|alone| alone.judgement.violation(fault.invariant).is_some())
        })
    }

    fn play_once(&mut self, plans: impl IntoIterator<Item = Call>) -> Vec<Option<Judged>> {
        let start = |plan| Dialogue::new(&self.judge.listener, plan);
        let mut dialogues: Vec<Dialogue<'_>> = plans.into_iter().map(start).collect();
        if self.failure.is_none() {
            let meters =
                Meters { stop: &self.stop, judge: &self.judge, waits: self.waits.as_ref() };
            let unplayed = dialogues.iter_mut().filter_map(|dialogue| {
                let page = match self.journal.as_deref() {
                    Some(journal) => Some((journal, journal.replay(dialogue)?)),
                    None => None,
                };
                Some(Leg::new(dialogue, meters, page))
            });
            let mut legs: Vec<Leg<'_, '_>> = unplayed.collect();
            let mut calls: Vec<_> =
                legs.iter_mut().map(|call| call as &mut dyn Conversation).collect();
            self.failure = self.player.play(&mut calls).err();
            self.journal.iter().for_each(|journal| journal.flush());
        }
        let mut suspects = Vec::new();
        let finish = |dialogue: Dialogue<'_>| {
            let (play, suspected) = dialogue.finish();
            suspects.extend(suspected.into_iter().map(|play| self.judged(play)));
            play.map(|play| self.judged(play))
        };
        let played = dialogues.into_iter().map(finish).collect();
        suspects.iter().for_each(|play| self.keep_crash(play));
        played
    }

    /// Like [`Self::play`], for calls that no row counts.
    pub fn play_aside(&mut self, plans: impl IntoIterator<Item = Call>) -> Vec<Option<Judged>> {
        let played = self.play(plans);
        played.iter().flatten().for_each(|play| self.keep_crash(play));
        played
    }

    /// Keeps a violation in a play that no row counts.
    pub fn keep(&mut self, play: &Judged, violation: &Violation) {
        let stray = self.strays.entry(signature(&play.call, violation));
        stray.or_insert_with(|| (Evidence::of(play, violation), 0)).1 += 1;
    }

    fn keep_crash(&mut self, play: &Judged) {
        if let Some(crash) = play.judgement.violation(Invariant::AnswersEveryTurn) {
            self.keep(play, crash);
        }
    }

    fn judged(&self, Play { call, trace, gave_up }: Play) -> Judged {
        let mut judgement = self.judge.judge(&call, &trace);
        if gave_up && judgement.violations.is_empty() {
            judgement.role = Role::Unscored;
        }
        Judged { call, trace, judgement, gave_up }
    }
}
