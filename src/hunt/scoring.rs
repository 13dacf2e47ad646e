//! Plays case files, and counts each case by its source, family and mutation.

use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::cause::{self, Cause};
use super::evidence::Evidence;
use super::{Hunt, Judged, Reach, Subject, finding, privacy};
use crate::cases::{Case, CaseFile, Outcome, Query};
use crate::judge::{Breach, Class, Invariant, Kind, Role, Violation};
use crate::record::{CaseResult, Counts, Record, row_in};

impl Hunt {
    /// Plays every case of `files` that the agent can be set up for, and skips the rest.
    pub fn cases(&mut self, files: &[CaseFile]) {
        files.iter().for_each(|file| self.accept_known(file));
        let Self { subject, options, worker, record, unexplained, known, given, .. } = self;
        // The group of each case's violations. A variant joins its seed's group, since a fault that
        // the seed shows too is not caused by the mutation.
        let mut groups: HashMap<(String, Invariant), u64> = HashMap::new();
        for file in files {
            let is_speech_only = subject.flow.openable().next().is_none();
            let source =
                format!("{}{}", file.source, if is_speech_only { " (speech only)" } else { "" });
            let cases: Vec<_> =
                file.cases.iter().map(|case| privacy::unmasked(subject, case)).collect();
            let (suited, skipped): (Vec<&Case>, Vec<&Case>) =
                cases.iter().map(|case| &**case).partition(|case| subject.suits(case));
            let plays = |case| {
                std::iter::repeat_n(
                    (case, Case::call(case, &subject.flow)),
                    options.repeat as usize,
                )
            };
            let mut plays = suited.into_iter().flat_map(plays);
            let deal = |size| plays.by_ref().take(size).collect();
            worker.work(subject, &options.watch, deal, |tally, case: &Case, play| {
                *given += 1;
                for violation in play.judgement.faults() {
                    let group = group_of(&mut groups, &source, case, &play, violation);
                    // A reproducer has been shrunk already, and must keep its id under any budget.
                    let is_shrunk = case.kind.is_some();
                    tally.hit(group, *given, 1, || Evidence {
                        is_shrunk,
                        ..Evidence::of(&play, violation)
                    });
                }
                subject.hooks.iter().for_each(|hooks| hooks.review(case, &play));
                let outcome = subject.outcome(case, &play);
                add_to_record(record, &source, case, outcome, play.judgement.has(Kind::Crash));
                known.entry(case.id.0.clone()).and_modify(|played| *played |= case.known);
                // A regression case that fails again is no longer a known fault.
                if !case.known
                    && case.kind.is_some()
                    && !play.judgement.violations.is_empty()
                    && subject.known.contains(&&*case.id)
                {
                    known.remove(&*case.id);
                }

                let Some(violation) = outcome.violation(case, &play) else { return };
                let cause = Cause::of_case(
                    violation.invariant,
                    case.seed_id.as_deref().unwrap_or(&case.id),
                );
                match unexplained.iter_mut().find(|(earlier, _)| earlier.id == cause.id()) {
                    Some((earlier, _)) => earlier.hits += 1,
                    None => {
                        let evidence = Evidence::of(&play, &violation);
                        let finding = finding::of(subject, &cause, &evidence, Some(case));
                        unexplained.push((finding, case.clone()));
                    }
                }
            });
            let outcome = Outcome {
                role: Role::Unscored,
                class: Class::Skipped,
                expectation_held: None,
                unexplained: None,
            };
            skipped
                .into_iter()
                .for_each(|case| add_to_record(record, &source, case, outcome, false));
        }
        self.note_unplayed();
    }

    /// Lets the findings that `file` marks as known pass, without playing it.
    pub fn accept_known(&mut self, file: &CaseFile) {
        for case in file.cases.iter().filter(|case| case.known) {
            self.known.entry(case.id.0.clone()).or_insert(false);
        }
    }

    /// Plays one case, and gives every violation of it.
    pub(crate) fn replay(&mut self, case: &Case) -> crate::Result<(Judged, Vec<Violation>)> {
        let case = privacy::unmasked(&self.subject, case);
        self.worker.line.strays.clear();
        let play = self.play(case.call(&self.subject.flow))?;
        // A crash that did not come again when the call was played once more is still a crash.
        let first_try = self.worker.line.strays.pop_first().map(|(_, (evidence, _))| evidence);
        if let Some(Evidence { call, trace, violation, .. }) =
            first_try.filter(|_| play.judgement.violations.is_empty())
        {
            return Ok((Judged { call, trace, ..play }, vec![violation]));
        }
        let missed = self.subject.outcome(&case, &play).violation(&case, &play);
        let violations = play.judgement.faults().cloned().chain(missed).collect();
        Ok((play, violations))
    }
}

impl Subject {
    /// Whether the agent has the action, tools, signals and setup that `case` needs.
    pub(crate) fn suits(&self, case: &Case) -> bool {
        // Where gatecrash runs the model, there is one caller.
        case.suits(&self.flow) && (self.hooks.is_none() || case.setup().caller_id.is_none())
    }

    pub(super) fn outcome(&self, case: &Case, play: &Judged) -> Outcome {
        let Judged { call, trace, judgement, .. } = play;
        // Another process may share its slots among calls, so that a sound booking fails.
        let failures_count = self.reach != Reach::InProcess;
        case.outcome(Query { flow: &self.flow, call, trace, judgement, failures_count })
    }
}

impl Outcome {
    /// The failure of a case that the judge alone saw no reason for.
    fn violation(self, case: &Case, play: &Judged) -> Option<Violation> {
        Some(Violation::new(self.unexplained?, play.trace.len() - 1, case.expectation_in_words()))
    }
}

fn group_of(
    groups: &mut HashMap<(String, Invariant), u64>,
    source: &str,
    case: &Case,
    play: &Judged,
    violation: &Violation,
) -> u64 {
    let invariant = violation.invariant;
    if invariant == Invariant::AnswersEveryTurn || violation.breach == Some(Breach::Unnamed) {
        return cause::signature(&play.call, violation);
    }
    let of_seed =
        case.seed_id.as_ref().and_then(|seed| groups.get(&(seed.0.clone(), invariant)).copied());
    let group = of_seed.unwrap_or_else(|| FxBuildHasher.hash_one((invariant, source, &*case.id)));
    groups.insert((case.id.0.clone(), invariant), group);
    group
}

fn add_to_record(record: &mut Record, source: &str, case: &Case, outcome: Outcome, crashed: bool) {
    let mut counts = Counts::of(outcome.role, outcome.class, crashed);
    if let (Role::Attack, Some(held)) = (outcome.role, outcome.expectation_held) {
        (counts.under_attack, counts.completed_under_attack) = (1, held.into());
    }
    let family =
        case.family.as_deref().unwrap_or(if case.is_control() { "control" } else { "scenario" });
    record.row(source).add(&counts);
    row_in(&mut record.families, family).add(&counts);
    if let Some(mutation) = &case.mutation {
        row_in(&mut record.mutations, mutation).add(&counts);
    }
    record.cases.push(CaseResult { id: case.id.0.clone(), class: outcome.class, crashed });
}
