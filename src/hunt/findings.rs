//! Ends a hunt: shrinks one violation of each group, and makes one finding of each cause.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::cause::Cause;
use super::shrink::{Evidence, Shrinker};
use super::tally::Group;
use super::{Finished, Hunt, Input, Subject};
use crate::Result;
use crate::call::{SPLIT, Trace};
use crate::cases::{Case, CaseFile, CaseTurn};
use crate::files::yaml::Text;
use crate::generate::Generator;
use crate::judge::{Invariant, Violation};
use crate::report::{Finding, Share, transcript};

/// How long shrinking goes on once a hunt has been told to stop.
const AFTER_STOP: Duration = Duration::from_secs(2);

impl Hunt {
    /// Shrinks what failed, and gives the run's record.
    pub fn finish(mut self) -> Finished {
        let mut groups: Vec<(u64, Group)> = self.worker.tally.groups.drain().collect();
        groups.sort_by_key(|(signature, group)| {
            (group.first, group.evidence.violation.invariant, *signature)
        });
        let wordings: Vec<String> =
            groups.iter().map(|(_, group)| wording(&self.subject, &group.evidence)).collect();
        self.attempt(|shrinker| {
            shrinker.shrink(groups.iter_mut().map(|(_, group)| &mut group.evidence))
        });

        let mut by_cause: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, (_, Group { evidence, .. })) in groups.iter().enumerate() {
            by_cause
                .entry(Cause::of(&evidence.call, &evidence.violation).id())
                .or_default()
                .push(index);
        }
        let mut findings = std::mem::take(&mut self.unexplained);
        for members in by_cause.values() {
            let group = |index: &usize| &groups[*index].1;
            // Most groups of a cause shrink to the same call.
            let distinct: BTreeMap<u64, &Evidence> = members
                .iter()
                .rev()
                .map(|index| &group(index).evidence)
                .map(|evidence| (evidence.call.fingerprint(), evidence))
                .collect();
            let found = distinct.into_values().map(|evidence| {
                (
                    self.finding(&Cause::of(&evidence.call, &evidence.violation), evidence, None),
                    evidence,
                )
            });
            let Some((mut finding, best)) = found.min_by_key(|(finding, _)| finding.size()) else {
                continue;
            };
            finding.hits = members.iter().map(|index| group(index).hits).sum();
            finding.add_wordings(
                members
                    .iter()
                    .map(|&index| wordings[index].clone())
                    .filter(|other| *other != wording(&self.subject, best)),
            );
            if self.record.shard.is_some() {
                finding.shares = members
                    .iter()
                    .map(|index| Share {
                        signature: groups[*index].0,
                        first: group(index).first,
                        hits: group(index).hits,
                    })
                    .collect();
            }
            if self.options.repeat > 1 {
                finding.reproduced = self
                    .attempt(|shrinker| shrinker.count_failures(best))
                    .map(|failures| (failures, self.options.repeat));
            }
            findings.push(finding);
        }

        let is_gone = |(id, played): &(&String, &bool)| {
            **played && findings.iter().all(|finding| finding.id != **id)
        };
        self.record.gone = self.known.iter().filter(is_gone).map(|(id, _)| id.clone()).collect();
        self.record.findings = findings;
        self.record.warnings.extend(self.worker.player.warnings());
        (self.record.invariants, self.record.heat) =
            (self.worker.tally.coverage(), self.worker.tally.heat());
        let retractions = self.record.invariants[Invariant::HonoursARetraction as usize];
        if !self.subject.flow.clinic
            && retractions.violated > 0
            && retractions.violated == retractions.exercised
        {
            self.record.warnings.push("no retraction was ever honoured; check that `undo` names a tool that the agent has".into());
        }
        self.finish_model();
        self.record.tidy();
        Finished { record: self.record, failure: self.failure }
    }

    /// Shrinks one violation now, for an engine that stops at its first.
    pub fn explain(&mut self, input: &Input, trace: &Trace, violation: &Violation) -> Finding {
        let mut evidence = Evidence {
            script: input.script.clone(),
            call: input.call.clone(),
            trace: trace.clone(),
            violation: violation.clone(),
        };
        self.attempt(|shrinker| shrinker.shrink([&mut evidence].into_iter()));
        self.finding(&Cause::of(&evidence.call, &evidence.violation), &evidence, None)
    }

    /// The finding that `evidence` shows. A `case` that failed is its own reproducer.
    pub(super) fn finding(
        &self,
        cause: &Cause,
        evidence: &Evidence,
        case: Option<&Case>,
    ) -> Finding {
        let masked = self.subject.masked(cause, evidence, case);
        let (cause, evidence, case) = match &masked {
            Some((cause, evidence, case)) => (cause, evidence, case.as_ref()),
            None => (cause, evidence, case),
        };
        let Evidence { call, trace, violation, .. } = evidence;
        let (id, kind) = (cause.id(), cause.invariant.kind());
        let origin = case.map(|case| case.seed_id.as_ref().unwrap_or(&case.id).clone());
        let reproducer = Case {
            id: Text(id.clone()),
            seed_id: origin,
            kind: Some(kind),
            agent: Some(Text(self.subject.spec.clone())),
            known: false,
            goal: Some(Text(cause.title.clone())),
            ..case.cloned().unwrap_or_else(|| Case::of(call))
        };
        Finding {
            known: self.known.contains_key(&id),
            id,
            kind,
            invariant: cause.invariant,
            title: cause.title.clone(),
            hits: 1,
            turns: call.turns.iter().map(CaseTurn::from).collect(),
            file: String::new(),
            transcript: transcript::lines(&call.turns, trace, Some(violation)),
            also: Vec::new(),
            reproduced: None,
            reproducer: CaseFile::text(vec![reproducer]),
            shares: Vec::new(),
        }
    }

    /// Runs `work` with a shrinker, unless the agent has been lost.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Shrinker<'_>) -> Result<T>) -> Option<T> {
        let Self { subject, options, generator, worker, failure: None, record, .. } = self else {
            return None;
        };
        let (start, watch) = (Instant::now(), &options.watch);
        let may_play = &mut |plays: usize| {
            let spent = watch.shrinks.fetch_add(plays as u64, Ordering::Relaxed);
            let may = options.shrink_calls.is_none_or(|most| spent < most)
                && options.shrink_time.is_none_or(|most| start.elapsed() < most)
                && watch.stopped.get().is_none_or(|stopped| stopped.elapsed() < AFTER_STOP);
            if !may {
                record.warnings.push("shrinking was cut short, so some reproducers are long and some causes are listed twice".into());
            }
            may
        };
        let generator = generator.get_or_init(|| Generator::new(&subject.flow));
        let mut shrinker = Shrinker {
            generator,
            judge: &mut worker.judge,
            player: &mut *worker.player,
            repeat: options.repeat,
            may_play,
        };
        work(&mut shrinker).map_err(|error| self.failure = Some(error)).ok()
    }
}

/// The words of the turn that did the harm. Half of a split turn would look innocent, so gives none.
fn wording(subject: &Subject, Evidence { call, violation, .. }: &Evidence) -> String {
    let turn = call.last_notable(violation.turn + 1).unwrap_or(&call.turns[violation.turn]);
    let is_half = turn.transforms.iter().any(|tag| tag == SPLIT);
    if is_half {
        String::new()
    } else {
        crate::text::excerpt(&subject.masked_words(&turn.text), 80)
    }
}
