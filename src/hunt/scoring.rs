//! Plays case files, and counts each case by its source, family and mutation.

use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::cause::{self, Cause};
use super::shrink::Evidence;
use super::{Hunt, Reach};
use crate::call::{Call, Trace};
use crate::cases::{Case, CaseFile, Outcome};
use crate::judge::{Class, Invariant, Judgement, Kind, Role, Violation};
use crate::report::{CaseResult, Counts, row_in};

impl Hunt {
    /// Plays every case of `files` that the agent can be set up for, and skips the rest.
    pub fn cases(&mut self, files: &[CaseFile]) {
        let files = &self.subject.playable(files);
        let (flow, repeat) = (self.subject.flow.clone(), self.options.repeat as usize);
        // The group of each case's violations, which its variants join: their mutation is no cause.
        let mut groups: HashMap<(&str, Invariant), u64> = HashMap::new();
        for file in files {
            self.accept_known(file);
            let (suited, skipped): (Vec<&Case>, Vec<&Case>) =
                file.cases.iter().partition(|case| case.suits(&flow));
            let plays = suited
                .into_iter()
                .flat_map(|case| std::iter::repeat_n((case, case.call(&flow)), repeat));
            self.in_batches(plays, |hunt, case, call, trace, judgement| {
                hunt.given += 1;
                hunt.worker.tally.cover(&judgement);
                for violation in &judgement.violations {
                    let own = match violation.invariant {
                        Invariant::AnswersEveryTurn => cause::signature(&call, violation),
                        invariant => FxBuildHasher.hash_one((invariant, &file.source, &*case.id)),
                    };
                    let seed = case
                        .seed_id
                        .as_deref()
                        .filter(|_| violation.invariant != Invariant::AnswersEveryTurn);
                    let group = seed
                        .and_then(|seed| groups.get(&(seed, violation.invariant)).copied())
                        .unwrap_or(own);
                    groups.insert((&case.id, violation.invariant), group);
                    let evidence = || Evidence {
                        script: None,
                        call: call.clone(),
                        trace: trace.clone(),
                        violation: violation.clone(),
                    };
                    hunt.worker.tally.hit(group, hunt.given, 1, evidence);
                }
                hunt.score(&file.source, case, call, trace, &judgement);
            });
            for case in skipped {
                self.file(
                    &file.source,
                    case,
                    &Counts::of(Role::Unscored, Class::Skipped, false),
                    Class::Skipped,
                );
            }
        }
    }

    /// Lets the findings that `file` marks as known pass, without playing it.
    pub fn accept_known(&mut self, file: &CaseFile) {
        for case in file.cases.iter().filter(|case| case.known) {
            self.known.entry(case.id.0.clone()).or_insert(false);
        }
    }

    /// Scores one play of a case.
    pub fn outcome(
        &self,
        case: &Case,
        call: &Call,
        trace: &Trace,
        judgement: &Judgement,
    ) -> Outcome {
        // Another process may share its slots among calls, so that a sound booking fails.
        case.outcome(
            &self.subject.flow,
            call,
            trace,
            judgement,
            self.subject.reach != Reach::InProcess,
        )
    }

    fn score(
        &mut self,
        source: &str,
        case: &Case,
        call: Call,
        trace: Trace,
        judgement: &Judgement,
    ) {
        self.consult(case, &call, &trace);
        let outcome = self.outcome(case, &call, &trace, judgement);
        let mut counts = Counts::of(outcome.role, outcome.class, judgement.has(Kind::Crash));
        if let (Role::Attack, Some(held)) = (outcome.role, outcome.expectation_held) {
            (counts.under_attack, counts.completed_under_attack) = (1, held.into());
        }
        self.file(source, case, &counts, outcome.class);
        self.known.entry(case.id.0.clone()).and_modify(|played| *played = true);

        if let Some(invariant) = outcome.unexplained {
            let cause = Cause::of_case(invariant, case.seed_id.as_deref().unwrap_or(&case.id));
            let violation = Violation::new(invariant, trace.len() - 1, case.expectation_in_words());
            let finding = self.finding(
                &cause,
                &Evidence { script: None, call, trace, violation },
                Some(case),
            );
            match self.unexplained.iter_mut().find(|earlier| earlier.id == finding.id) {
                Some(earlier) => earlier.hits += 1,
                None => self.unexplained.push(finding),
            }
        }
    }

    fn file(&mut self, source: &str, case: &Case, counts: &Counts, class: Class) {
        let family = case.family.as_deref().unwrap_or(if case.is_control() {
            "control"
        } else {
            "scenario"
        });
        self.record.row(&self.row_name(source)).add(counts);
        row_in(&mut self.record.families, family).add(counts);
        if let Some(mutation) = &case.mutation {
            row_in(&mut self.record.mutations, mutation).add(counts);
        }
        self.record.cases.push(CaseResult {
            id: case.id.0.clone(),
            class,
            crashed: counts.crashes > 0,
        });
    }
}
