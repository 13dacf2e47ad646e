//! Counts what calls came to. Tallies add up in any order, so threads and shards agree.

use rustc_hash::FxHashMap;

use super::cause::signature;
use super::evidence::Evidence;
use super::{Judged, Subject};
use crate::call::{PLAIN, Reply, Tag};
use crate::generate::Script;
use crate::judge::{Invariant, Kind};
use crate::record::{Cell, Counts, Coverage, Record, Seen};

/// Coverage, and the violations that await shrinking.
#[derive(Debug, Default)]
pub struct Tally {
    /// Calls that exercised and that violated each invariant.
    invariants: [(u64, u64); Invariant::ALL.len()],
    /// Calls, and calls that failed other than by a crash, by family and transform.
    cells: FxHashMap<(Tag, Tag), (u64, u64)>,
    pub groups: FxHashMap<u64, Group>,
    /// The signatures of the groups that are new since this was last emptied.
    pub fresh: Vec<u64>,
    unlisted_tools: Seen,
    unanswered: Seen,
    unmatched: Seen,
}

/// Violations with one signature.
#[derive(Debug)]
pub struct Group {
    /// The place in the run of the first violation, whose evidence stands for the group.
    pub first: u64,
    pub hits: u64,
    /// Boxed, since a long hunt has tens of thousands of groups, in a table that is half empty.
    pub evidence: Box<Evidence>,
}

impl Tally {
    /// Counts the invariants that a call put to the test, and what it showed that the flow lacks.
    pub fn cover(&mut self, subject: &Subject, play: &Judged) {
        let Judged { trace, judgement, .. } = play;
        subject.hooks.iter().for_each(|hooks| hooks.observe(play));
        play.note_unlisted_tools(&subject.flow, &mut self.unlisted_tools);
        let note =
            |seen: &mut Seen, reply: &Reply| seen.count(reply.question().unwrap_or(&reply.text), 1);
        trace.last().filter(|_| play.gave_up).inspect(|reply| note(&mut self.unanswered, reply));
        judgement.unmatched.inspect(|&turn| note(&mut self.unmatched, &trace[turn]));
        for (invariant, (exercised, violated)) in
            Invariant::ALL.into_iter().zip(&mut self.invariants)
        {
            let is_broken = judgement.faults().any(|fault| fault.invariant == invariant);
            *exercised += u64::from(is_broken || judgement.exercised.contains(invariant));
            *violated += u64::from(is_broken);
        }
    }

    /// Counts violations of `invariant` that were met outside the counted calls, such as while
    /// shrinking.
    pub fn count_strays(&mut self, invariant: Invariant, calls: u64) {
        let (exercised, violated) = &mut self.invariants[invariant as usize];
        (*exercised, *violated) = (*exercised + calls, *violated + calls);
    }

    /// Groups the violations of the call at `place` in the run, and returns what it adds to its row.
    pub fn count(&mut self, place: u64, script: Option<&Script>, play: &Judged) -> Counts {
        let judgement = &play.judgement;
        if script.is_some() {
            self.add_to_heat_map(play);
        }
        for violation in judgement.faults() {
            // Only a script can lose its transforms, so scripts and other calls are grouped apart.
            let group = signature(&play.call, violation) ^ u64::from(script.is_some());
            self.hit(group, place, 1, || Evidence::of(play, violation).made_from(script));
        }
        let counts = Counts::of(judgement.role, judgement.class(), judgement.has(Kind::Crash));
        Counts { unreached: play.gave_up.into(), ..counts }
    }

    /// Counts a call in the heat map, under the turn that best explains it.
    fn add_to_heat_map(&mut self, Judged { call, judgement, .. }: &Judged) {
        let failure = judgement
            .violations
            .iter()
            .find(|violation| violation.invariant != Invariant::AnswersEveryTurn);
        let turn =
            call.last_notable(failure.map_or(call.turns.len(), |violation| violation.turn + 1));
        let family = turn.and_then(|turn| turn.family.clone()).unwrap_or(PLAIN.into());
        let transform =
            turn.and_then(|turn| turn.transforms.first().cloned()).unwrap_or(Cell::NONE.into());
        let (calls, failed) = self.cells.entry((family, transform)).or_default();
        (*calls, *failed) = (*calls + 1, *failed + u64::from(failure.is_some()));
    }

    /// Counts `hits` violations, the first of them at `place` in the run.
    pub fn hit(
        &mut self,
        signature: u64,
        place: u64,
        hits: u64,
        evidence: impl FnOnce() -> Evidence,
    ) {
        let earlier = self.groups.get_mut(&signature);
        self.fresh.extend(earlier.is_none().then_some(signature));
        let hits = hits + earlier.as_ref().map_or(0, |group| group.hits);
        match earlier {
            Some(group) if group.first <= place => group.hits = hits,
            _ => {
                let evidence = Box::new(evidence());
                self.groups.insert(signature, Group { first: place, hits, evidence });
            }
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.unlisted_tools.add(&other.unlisted_tools);
        self.unanswered.add(&other.unanswered);
        self.unmatched.add(&other.unmatched);
        let add = |own: &mut (u64, u64), more: (u64, u64)| *own = (own.0 + more.0, own.1 + more.1);
        self.invariants.iter_mut().zip(other.invariants).for_each(|(own, more)| add(own, more));
        other
            .cells
            .into_iter()
            .for_each(|(key, more)| add(self.cells.entry(key).or_default(), more));
        other.groups.into_iter().for_each(|(signature, group)| {
            self.hit(signature, group.first, group.hits, || *group.evidence)
        });
    }

    /// Puts everything but the groups in `record`.
    pub fn write(self, record: &mut Record) {
        let coverage =
            |(invariant, (exercised, violated))| Coverage { invariant, exercised, violated };
        record.invariants = Invariant::ALL.into_iter().zip(self.invariants).map(coverage).collect();
        let cell = |((family, transform), &(calls, failed)): (&(Tag, Tag), _)| Cell {
            family: family.to_string(),
            transform: transform.to_string(),
            calls,
            failed,
        };
        record.heat = self.cells.iter().map(cell).collect();
        record.heat.sort();
        record.unlisted_tools.add(&self.unlisted_tools);
        (record.unanswered, record.unmatched) = (self.unanswered, self.unmatched);
    }
}
