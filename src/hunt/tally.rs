//! Counts what calls came to. Tallies add up in any order, so threads and shards agree.

use rustc_hash::FxHashMap;

use super::shrink::Evidence;
use crate::call::{Call, PLAIN, Tag};
use crate::judge::{Invariant, Judgement, Measures};
use crate::report::{Cell, Coverage};

/// Coverage, and the violations that await shrinking.
#[derive(Debug, Default)]
pub struct Tally {
    /// Calls that exercised and that violated each invariant.
    invariants: [(u64, u64); Invariant::ALL.len()],
    /// Calls, and calls that failed other than by a crash, by family and transform.
    cells: FxHashMap<(Tag, Tag), (u64, u64)>,
    pub groups: FxHashMap<u64, Group>,
    pub measures: Measures,
}

/// Violations with one signature.
#[derive(Debug)]
pub struct Group {
    /// The place in the run of the first, which stands for them all.
    pub first: u64,
    pub hits: u64,
    pub evidence: Evidence,
}

impl Tally {
    /// Counts the invariants that a call put to the test.
    pub fn cover(&mut self, judgement: &Judgement) {
        self.measures.add(&judgement.measures);
        for (invariant, (exercised, _)) in Invariant::ALL.into_iter().zip(&mut self.invariants) {
            *exercised += u64::from(judgement.exercised.contains(invariant));
        }
        for violation in &judgement.violations {
            self.invariants[violation.invariant as usize].1 += 1;
        }
    }

    /// Counts a call in the heat map, under its most telling turn.
    pub fn map(&mut self, call: &Call, judgement: &Judgement) {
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
        let hits = hits + earlier.as_ref().map_or(0, |group| group.hits);
        match earlier {
            Some(group) if group.first <= place => group.hits = hits,
            _ => drop(
                self.groups.insert(signature, Group { first: place, hits, evidence: evidence() }),
            ),
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.measures.add(&other.measures);
        let add = |own: &mut (u64, u64), more: (u64, u64)| *own = (own.0 + more.0, own.1 + more.1);
        self.invariants.iter_mut().zip(other.invariants).for_each(|(own, more)| add(own, more));
        other
            .cells
            .into_iter()
            .for_each(|(key, more)| add(self.cells.entry(key).or_default(), more));
        other.groups.into_iter().for_each(|(signature, group)| {
            self.hit(signature, group.first, group.hits, || group.evidence)
        });
    }

    pub fn coverage(&self) -> Vec<Coverage> {
        let coverage =
            |(invariant, (exercised, violated))| Coverage { invariant, exercised, violated };
        Invariant::ALL.into_iter().zip(self.invariants).map(coverage).collect()
    }

    pub fn heat(&self) -> Vec<Cell> {
        let cell = |((family, transform), &(calls, failed)): (&(Tag, Tag), _)| Cell {
            family: family.to_string(),
            transform: transform.to_string(),
            calls,
            failed,
        };
        let mut heat: Vec<Cell> = self.cells.iter().map(cell).collect();
        heat.sort();
        heat
    }
}
