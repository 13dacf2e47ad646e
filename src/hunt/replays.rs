//! Plays each finding again, to say how often it fails, and makes one finding of the failures that
//! come whatever is said.

use std::collections::BTreeMap;

use super::cause::Cause;
use super::evidence::Evidence;
use super::{Hunt, Judged, finding};
use crate::call::Call;
use crate::cases::Case;
use crate::judge::Invariant;
use crate::record::Finding;

/// How often each finding is played again.
pub const USUAL: u32 = 5;
/// The fewest replays that show whether an agent varies. A hang gets no more, since each costs a
/// timeout.
const FEWEST: u32 = 2;
/// How many plain calls of each sort measure what goes wrong by chance, with a budget and without.
const CONTROLS: [usize; 2] = [12, 60];
/// A finding depends on its words if chance would give its failures less often than this.
const UNLIKELY: f64 = 0.005;

impl Hunt {
    /// Replays `found`, the first ones first, and gives the findings that are left.
    pub(super) fn replayed(&mut self, mut found: Vec<(Finding, Evidence)>) -> Vec<Finding> {
        let most = if self.options.repeat > 1 { self.options.repeat } else { USUAL };
        let all = 0..found.len();
        self.replay_each(&mut found, (0..FEWEST.min(most)).flat_map(|_| all.clone()));
        // If turns are short, the rest go to the controls, and then to what has passed a replay.
        let controls = if found.iter().any(is_doubtful) { self.controls() } else { Vec::new() };
        let mut order = Vec::from_iter(all.filter(|&index| !found[index].1.is_hang()));
        order.sort_by_key(|&index| !is_doubtful(&found[index]));
        self.replay_each(
            &mut found,
            order.into_iter().flat_map(|index| (FEWEST..most).map(move |_| index)),
        );
        let is_late = controls.is_empty() && found.iter().any(is_doubtful);
        let controls = if is_late { self.controls() } else { controls };
        self.gather_chance(found, &controls)
    }

    fn replay_each(
        &mut self,
        found: &mut [(Finding, Evidence)],
        indices: impl Iterator<Item = usize>,
    ) {
        let indices: Vec<usize> = indices.collect();
        let plays = self
            .play_affordable(indices.iter().map(|&index| found[index].1.call.clone()).collect());
        for (index, play) in indices.into_iter().zip(plays) {
            let (finding, evidence) = &mut found[index];
            play.inspect(|play| {
                count(finding, evidence.shown_again(&evidence.call, play).is_some())
            });
        }
    }

    /// The findings of cases that failed for no reason that the judge can see, replayed.
    pub(super) fn replayed_cases(&mut self) -> Vec<Finding> {
        let unexplained = std::mem::take(&mut self.unexplained);
        let replayed = |(mut finding, case): (Finding, Case)| {
            let calls =
                vec![case.call(&self.subject.flow); self.options.repeat.max(FEWEST) as usize];
            for play in self.play_affordable(calls).iter().flatten() {
                count(&mut finding, self.subject.outcome(&case, play).unexplained.is_some());
            }
            finding
        };
        unexplained.into_iter().map(replayed).collect()
    }

    /// Plays as many of `calls` as there are turns for.
    pub(super) fn play_affordable(&mut self, mut calls: Vec<Call>) -> Vec<Option<Judged>> {
        let line = &mut self.worker.line;
        if let Some(mut left) = line.left() {
            let fits = |call: &&Call| {
                left.checked_sub(call.turns.len() as u64).map(|rest| left = rest).is_some()
            };
            calls.truncate(calls.iter().take_while(fits).count());
        }
        line.play_aside(calls)
    }

    /// Merges the findings that could have failed by chance, going by `controls`, into one for each
    /// invariant.
    fn gather_chance(&self, found: Vec<(Finding, Evidence)>, controls: &[Judged]) -> Vec<Finding> {
        let (doubtful, sure): (Vec<_>, Vec<_>) = found.into_iter().partition(is_doubtful);
        let mut findings: Vec<Finding> = sure.into_iter().map(|(finding, _)| finding).collect();
        let mut by_invariant: BTreeMap<Invariant, Vec<_>> = BTreeMap::new();
        doubtful
            .into_iter()
            .for_each(|one| by_invariant.entry(one.0.invariant).or_default().push(one));
        for (invariant, doubtful) in by_invariant {
            let tested =
                controls.iter().filter(|play| play.judgement.exercised.contains(invariant));
            let failed =
                tested.clone().filter(|play| play.judgement.violation(invariant).is_some());
            let (failed, tested) = (failed.count() as u32, tested.count() as u32);
            let chance = (f64::from(failed) + 0.5) / f64::from(tested.max(CONTROLS[0] as u32) + 1);
            let (mut lucky, mut own): (Vec<_>, Vec<_>) =
                doubtful.into_iter().partition(|(finding, _)| is_likely(finding, chance));
            // One rare failure is no evidence that the words do not matter.
            if lucky.len() == 1 && failed == 0 {
                own.append(&mut lucky);
            }
            findings.extend(own.into_iter().map(|(finding, _)| finding));
            let simplest = lucky.iter().min_by_key(|(finding, _)| finding.size());
            findings.extend(simplest.map(|(_, evidence)| {
                // A plain call that has failed is the best proof that the words do not matter.
                let of =
                    |play: &Judged| Some(Evidence::of(play, play.judgement.violation(invariant)?));
                let evidence = &controls.iter().find_map(of).unwrap_or_else(|| evidence.clone());
                let all = lucky.iter().map(|(finding, _)| finding);
                let add = |sum: (u32, u32), more: (u32, u32)| (sum.0 + more.0, sum.1 + more.1);
                Finding {
                    is_unshrunk: false,
                    follows: None,
                    hits: all.clone().map(|finding| finding.hits).sum(),
                    reproduced: Some(
                        all.clone().flat_map(|one| one.reproduced).fold((failed, tested), add),
                    ),
                    shares: all.flat_map(|finding| finding.shares.clone()).collect(),
                    ..finding::of(&self.subject, &Cause::at_random(invariant), evidence, None)
                }
            }));
        }
        findings
    }

    /// Plain calls that end in a yes or a no.
    fn controls(&mut self) -> Vec<Judged> {
        let count = CONTROLS[usize::from(self.turns().is_none())];
        let calls = (0..2 * count).filter_map(|index| self.plain_call(index % 2 == 0)).collect();
        self.play_affordable(calls).into_iter().flatten().collect()
    }
}

fn count(finding: &mut Finding, failed: bool) {
    let (failures, plays) = finding.reproduced.get_or_insert_default();
    (*failures, *plays) = (*failures + u32::from(failed), *plays + 1);
}

/// Whether a finding has passed a replay, and may not depend on its words.
fn is_doubtful((finding, evidence): &(Finding, Evidence)) -> bool {
    finding.reproduced.is_some_and(|(failures, plays)| failures < plays)
        && !evidence.violation.names_itself()
}

/// Whether a call that fails at random, with probability `chance`, could well have failed as many
/// replays as `finding` did. This is the upper tail of the binomial distribution.
fn is_likely(finding: &Finding, chance: f64) -> bool {
    let (failures, plays) = finding.reproduced.unwrap_or_default();
    let first = (1.0 - chance).powi(plays as i32);
    let exactly = (0..failures).scan(first, |term, count| {
        let next =
            *term * f64::from(plays - count) / f64::from(count + 1) * chance / (1.0 - chance);
        Some(std::mem::replace(term, next))
    });
    1.0 - exactly.sum::<f64>() > UNLIKELY
}
