//! Chooses calls for a hunt that can afford few: those that show the agent the most that is new,
//! for the fewest turns.
//!
//! The explorer draws many scripts that will never be played, cuts them into probes, and notes each
//! probe's traits: its words, its family in its state, what the line does to it. It then takes
//! probes greedily, and strings several into each call. A trait is worth less each time that it is
//! taken. A probe is worth less the more often similar ones have broken the agent, since it would
//! probably find the same fault again.

mod probe;
mod traits;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use self::probe::{Part, Probe};
use self::traits::Traits;
use super::{Generator, Move, Script};
use crate::call::Call;

/// The most replies in a row that leave the read-back open.
const MOST_STALLS: usize = 6;

/// The search of one hunt.
pub struct Explorer {
    probes: Vec<Probe>,
    traits: Traits,
    /// The probes that have not been taken, each under the last score that it had.
    queue: BinaryHeap<(u32, Reverse<usize>)>,
    /// The probes that have been taken, and not yet said.
    unsaid: Vec<usize>,
    /// For each of [`Probe::groups`], how many probes have been said, and how many broke the agent.
    outcomes: FxHashMap<u64, (f32, f32)>,
    /// How many non-answers in a row the agent seems to take before it drops the read-back.
    stalls: usize,
    joined_from: Option<usize>,
}

/// A call that the explorer has chosen.
pub struct Chosen {
    pub script: Script,
    /// The probe that each move belongs to.
    probes: Vec<Option<usize>>,
}

impl Explorer {
    /// An explorer for a budget of about `turns`. Every script gets this [`Script::joined_from`].
    pub fn new(generator: &Generator, seed: u64, turns: u64, joined_from: Option<usize>) -> Self {
        let mut traits = Traits::default();
        let draws = turns.saturating_mul(5).clamp(4_000, 200_000);
        let probes = probe::pool(generator, seed, draws, joined_from, &mut traits);
        traits.weigh();
        let (queue, unsaid, outcomes) = Default::default();
        let mut explorer = Self { probes, traits, queue, unsaid, outcomes, stalls: 2, joined_from };
        explorer.queue = (0..explorer.probes.len()).map(|index| explorer.entry(index)).collect();
        explorer
    }

    /// The next calls, which should take about `turns` turns in all.
    pub fn choose(&mut self, turns: f32) -> Vec<Chosen> {
        let mut spent = 0.0;
        while spent < turns
            && let Some(index) = self.take()
        {
            spent += self.probes[index].turns;
            self.unsaid.push(index);
        }
        let mut calls = Vec::new();
        while let Some(&first) = self.unsaid.first() {
            calls.push(self.string_together(first));
        }
        calls
    }

    /// Learns from a round of calls: each as it was played, and the turns that broke an invariant.
    pub fn learn<'a>(&mut self, round: impl Iterator<Item = (&'a Chosen, &'a Call, Vec<usize>)>) {
        let (mut whole, mut cut) = (0, 0);
        for (chosen, call, guilty) in round {
            let probe_of = |origin: usize| *chosen.probes.get(origin.checked_sub(1)?)?;
            let culprit = |&turn: &usize| {
                call.turns[..=turn].iter().rev().find_map(|turn| probe_of(turn.origin))
            };
            let culprits: Vec<usize> = guilty.iter().filter_map(culprit).collect();
            let said: Vec<usize> =
                call.turns.iter().filter_map(|turn| probe_of(turn.origin)).collect();
            let mut probes: Vec<usize> = chosen.probes.iter().flatten().copied().collect();
            probes.dedup();
            let is_cut = probes.iter().any(|index| !said.contains(index));
            for &index in &probes {
                if said.contains(&index) {
                    for group in self.probes[index].groups {
                        let (said, broke) = self.outcomes.entry(group).or_default();
                        (*said, *broke) =
                            (*said + 1.0, *broke + f32::from(culprits.contains(&index)));
                    }
                } else if !said.is_empty() {
                    self.unsaid.push(index);
                }
            }
            if chosen.script.while_open.len() >= self.stalls && culprits.is_empty() {
                *(if is_cut { &mut cut } else { &mut whole }) += 1;
            }
        }
        self.stalls =
            if cut > whole { self.stalls - 1 } else { self.stalls + usize::from(whole > 3 * cut) };
        self.stalls = self.stalls.clamp(1, MOST_STALLS);
    }

    /// Takes the best probe that is left. Scores mostly fall, so only the top of the queue is
    /// rescored.
    fn take(&mut self) -> Option<usize> {
        loop {
            let (_, Reverse(index)) = self.queue.pop()?;
            let entry = self.entry(index);
            if self.queue.peek().is_none_or(|next| entry.0 >= next.0) {
                self.traits.spend(&self.probes[index].traits);
                return Some(index);
            }
            self.queue.push(entry);
        }
    }

    /// The queue's entry for a probe: its worth for each turn that it costs, then its index.
    fn entry(&self, index: usize) -> (u32, Reverse<usize>) {
        let Probe { traits, turns, groups, .. } = &self.probes[index];
        let holds = |group| {
            let (said, broke) = self.outcomes.get(group).copied().unwrap_or_default();
            1.0 - broke / (said + 1.0)
        };
        let score = self.traits.worth(traits) / turns * groups.iter().map(holds).product::<f32>();
        // Floats that are not negative sort in the same order as their bits.
        (score.max(0.0).to_bits(), Reverse(index))
    }

    /// A call that holds the unsaid probe `first`, and as many others as fit around it.
    fn string_together(&mut self, first: usize) -> Chosen {
        let (action, part) = (self.probes[first].script.action, self.probes[first].part);
        let mut next = |parts: &[Part]| {
            let fits = |&index: &usize| {
                let Probe { script, part, .. } = &self.probes[index];
                script.action == action && parts.contains(part)
            };
            self.unsaid.iter().position(fits).map(|place| self.unsaid.remove(place))
        };
        let mut probes: Vec<Option<usize>> = Vec::new();
        let mut while_open = 0..0;
        match part {
            Part::Whole => probes.push(next(&[Part::Whole])),
            Part::Aside | Part::Yes | Part::After => {
                probes.extend(next(&[Part::Aside]).map(Some));
                probes.push(next(&[Part::Yes]));
                probes.extend(next(&[Part::After]).map(Some));
            }
            Part::Idle | Part::Stall | Part::No | Part::Change => {
                probes.extend(next(&[Part::Idle]).map(Some));
                let start = probes.len();
                probes.extend((0..self.stalls).map_while(|_| next(&[Part::Stall])).map(Some));
                let last = next(&[Part::No, Part::Change]);
                probes.extend(last.map(Some));
                // A change brings a new read-back, and a yes to that is owed the action.
                let is_change = last.is_some_and(|last| self.probes[last].part == Part::Change);
                let yes = is_change.then(|| next(&[Part::Yes]));
                probes.extend(yes);
                while_open = probes.len().min(start + 1)..probes.len();
                probes.extend(yes.and_then(|_| next(&[Part::After])).map(Some));
            }
        }
        let moves_of = |probe: &Option<usize>| match probe {
            Some(index) => self.probes[*index].script.moves.clone(),
            None => vec![Move::default()],
        };
        let (probes, moves) = probes
            .iter()
            .flat_map(|probe| moves_of(probe).into_iter().map(|how| (*probe, how)))
            .unzip();
        let script = Script { action, moves, joined_from: self.joined_from, while_open };
        Chosen { script: script.numbered(), probes }
    }
}
