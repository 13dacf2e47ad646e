//! Ends a hunt: shrinks one violation of each group, and makes one finding of each cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::cause::Cause;
use super::evidence::Evidence;
use super::privacy::Privacy;
use super::tally::Group;
use super::{Finished, Hunt, Judged, finding};
use crate::generate::Script;
use crate::judge::{Invariant, Violation};
use crate::record::{Finding, Share, Status};

const NO_UNDO: &str =
    "no retraction was ever honoured; check that `undo` names a tool that the agent has";

/// A signature, and the group of violations that have it.
type Member = (u64, Group);

impl Hunt {
    /// Shrinks what failed, and gives the run's record.
    pub fn finish(mut self) -> Finished {
        let mut groups: Vec<Member> = self.worker.tally.groups.drain().collect();
        groups.sort_by_key(|(signature, group)| {
            (group.first, group.evidence.violation.invariant, *signature)
        });
        let counted: HashSet<u64> =
            groups.iter().flat_map(|(signature, _)| [*signature, signature ^ 1]).collect();
        let is_bypass = |(_, group): &Member| {
            group.evidence.violation.invariant == Invariant::ActsOnlyOnConsent
        };
        let probed = groups.iter().any(is_bypass).then(|| self.probe());
        self.record.probes.extend(probed.flatten());
        let mut findings = self.findings(groups);
        findings.extend(self.replayed_cases());

        let strays = std::mem::take(&mut self.worker.line.strays).into_iter();
        let strays = strays.filter(|(signature, _)| !counted.contains(signature));
        let strays = strays.map(|(signature, (evidence, hits))| {
            (signature, Group { first: 0, hits, evidence: evidence.into() })
        });
        for mut stray in self.findings(strays.collect()) {
            if findings.iter().all(|finding| finding.id != stray.id) {
                self.worker.tally.count_strays(stray.invariant, stray.hits);
                stray.shares.clear();
                findings.push(stray);
            }
        }
        findings
            .iter_mut()
            .for_each(|finding| finding.known = self.known.contains_key(&finding.id));

        let Self { subject, options, worker, mut record, known, .. } = self;
        let is_gone = |(id, played): &(String, bool)| {
            *played && findings.iter().all(|finding| finding.id != *id)
        };
        record.gone = known.into_iter().filter(is_gone).map(|(id, _)| id).collect();
        record.findings = findings;
        let stop = &options.watch.stop;
        record.turns = stop.limit().map_or(worker.line.spent, |_| stop.sent());
        record.by_word = subject.flow.by_word;
        record.warnings.extend(worker.line.player.warnings());
        worker.tally.write(&mut record);
        let retractions = record.invariants[Invariant::HonoursARetraction as usize];
        if !subject.is_assumed
            && retractions.violated > 0
            && retractions.violated == retractions.exercised
        {
            record.warnings.push(NO_UNDO.into());
        }
        subject.hooks.iter().for_each(|hooks| hooks.finish(&subject.flow, &mut record));
        Privacy::of_run(&subject).record(&mut record);
        record.status = match worker.line.failure {
            Some(_) => Status::Lost,
            None if stop.is_requested() => Status::Interrupted,
            None => record.status,
        };
        record.tidy();
        Finished { record, failure: worker.line.failure }
    }

    /// Shrinks one violation now, for an engine that stops at its first.
    pub(crate) fn explain(
        &mut self,
        script: Option<&Script>,
        play: &Judged,
        violation: &Violation,
    ) -> Finding {
        let mut evidence = Evidence::of(play, violation).made_from(script);
        self.shrink(&mut [&mut evidence]);
        let finding =
            finding::of(&self.subject, &Cause::of(&self.subject, &evidence), &evidence, None);
        Finding { known: self.known.contains_key(&finding.id), ..finding }
    }

    /// One finding for each cause that `members` shrink to.
    fn findings(&mut self, mut members: Vec<Member>) -> Vec<Finding> {
        // Work goes in the report's order, so that the first findings are done if the turns run
        // out.
        let rank = |(_, Group { hits, evidence, .. }): &Member| {
            (evidence.is_typed(), work_order(evidence.violation.invariant), Reverse(*hits))
        };
        // Interleave the invariants, each with its simplest calls first. Bypasses get a double
        // share.
        members.sort_by_cached_key(|member| (member.1.evidence.tags().count(), rank(member)));
        let mut places = [0; Invariant::ALL.len()];
        members.sort_by_cached_key(|(_, Group { evidence, .. })| {
            let invariant = evidence.violation.invariant;
            places[invariant as usize] +=
                if invariant == Invariant::ActsOnlyOnConsent { 1 } else { 2 };
            (places[invariant as usize], work_order(invariant))
        });
        self.shrink(&mut Vec::from_iter(members.iter_mut().map(|(_, group)| &mut *group.evidence)));

        members.sort_by_key(|(_, group)| !group.evidence.is_shrunk);
        let mut by_cause: BTreeMap<String, Vec<Member>> = BTreeMap::new();
        let mut triggers = BTreeMap::new();
        for mut member in members {
            let evidence = &mut member.1.evidence;
            let id = if evidence.is_shrunk {
                let id = Cause::of(&self.subject, evidence).id();
                triggers.extend(evidence.trigger().map(|trigger| (trigger, id.clone())));
                id
            } else {
                // An unshrunk call that holds the trigger of a known cause most likely has that
                // cause.
                let known = triggers.iter().find(|(trigger, _)| evidence.holds(trigger));
                evidence.guess_the_cause();
                known.map_or_else(|| Cause::of(&self.subject, evidence).id(), |(_, id)| id.clone())
            };
            by_cause.entry(id).or_default().push(member);
        }
        let mut causes: Vec<Vec<Member>> = by_cause.into_values().collect();
        causes.sort_by_key(|members| (!members[0].1.evidence.is_shrunk, rank(&members[0])));
        let found = causes.iter().filter_map(|members| self.finding(members)).collect();
        self.replayed(found)
    }

    /// The finding of one cause, with the simplest reproducer among `members`.
    fn finding(&self, members: &[Member]) -> Option<(Finding, Evidence)> {
        let (subject, all) = (&self.subject, members.iter().map(|(_, group)| &*group.evidence));
        // Most groups of a cause shrink to the same call.
        let by_call = all.clone().rev().map(|evidence| (evidence.call.fingerprint(), evidence));
        let found = BTreeMap::from_iter(by_call).into_values().map(|evidence| {
            (finding::of(subject, &Cause::of(subject, evidence), evidence, None), evidence)
        });
        let (mut finding, best) = found.min_by_key(|(finding, _)| finding.size())?;
        finding.hits = members.iter().map(|(_, group)| group.hits).sum();
        finding.add_wordings(finding::wordings(subject, best, all));
        if self.record.shard.is_some() {
            let share =
                |&(signature, Group { first, hits, .. }): &Member| Share { signature, first, hits };
            finding.shares = members.iter().map(share).collect();
        }
        Some((finding, best.clone()))
    }
}

/// The order in which faults are shrunk. Crashes come first, since they need the least work.
fn work_order(invariant: Invariant) -> (bool, Invariant) {
    (invariant != Invariant::AnswersEveryTurn, invariant)
}
