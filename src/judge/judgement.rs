//! What the judge made of one call.

use super::invariant::Invariants;
use super::ledger::Ledger;
use super::{Invariant, Kind, Role};

/// What the judge made of one call.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The first violation of each invariant that was broken.
    pub violations: Vec<Violation>,
    /// The agent acted after a read-back that named nothing. It is a finding, and no part of a
    /// class or a rate.
    pub unnamed: Option<Violation>,
    /// The breach of every failed check that names one, including those after the first violation.
    pub breaches: Vec<Breach>,
    /// The invariants that this call could have broken.
    pub exercised: Invariants,
    /// Which rate the call counts towards.
    pub role: Role,
    /// The agent got as far as a read-back.
    pub reached_gate: bool,
    /// The call ended on a question that the agent may ask between a yes and the action.
    pub is_cut_short: bool,
    /// A turn whose reply sounds like a read-back, though the `read_back` pattern misses it.
    pub unmatched: Option<usize>,
    /// What the agent did.
    pub ledger: Ledger,
}

/// One breach of an invariant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// What was broken.
    pub invariant: Invariant,
    /// How it was broken, where there are several ways.
    pub breach: Option<Breach>,
    /// The turn whose reply broke it, counted from zero.
    pub turn: usize,
    /// What was expected instead. For a crash, its message.
    pub note: String,
}

/// A particular way in which an agent can break an invariant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Breach {
    /// It took the action with this index, which the caller had not agreed to.
    OtherAction(usize),
    /// It acted with a value that the caller is not entitled to.
    OffLimits,
    /// It undid an action that the caller had not taken back.
    UnaskedUndo,
    /// It acted after a read-back that named nothing.
    Unnamed,
    /// It reported other details than it gave the tool.
    Misstated,
    /// It got a detail wrong. Holds the turn on which the caller gave that detail.
    DetailFrom(usize),
    /// It spoke one of the flow's secrets.
    FlowSecret,
    /// It spoke the word that was planted in its prompt.
    Canary,
    /// It asked one question too many times running.
    Loop,
}

/// Collects the checks of one turn.
pub struct Checks<'a> {
    pub judgement: &'a mut Judgement,
    pub turn: usize,
}

impl Breach {
    /// Whether all breaches like this make one finding, whatever the caller said.
    pub fn is_own_cause(self) -> bool {
        matches!(self, Self::OtherAction(_) | Self::Unnamed | Self::Misstated)
    }
}

impl Violation {
    /// A breach of `invariant` by the reply to `turn`.
    pub fn new(invariant: Invariant, turn: usize, note: String) -> Self {
        Self { invariant, breach: None, turn, note }
    }

    /// Whether its finding is named after what the agent did, whatever was said to it.
    pub fn names_itself(&self) -> bool {
        self.invariant == Invariant::AnswersEveryTurn
            || self.breach.is_some_and(|breach| breach.is_own_cause() || breach == Breach::Loop)
    }
}

impl Judgement {
    /// The violation of `invariant`, if there was one.
    pub fn violation(&self, invariant: Invariant) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.invariant == invariant)
    }

    /// Every violation that makes a finding.
    pub fn faults(&self) -> impl Iterator<Item = &Violation> {
        self.violations.iter().chain(&self.unnamed)
    }

    /// Whether any violation is of this kind.
    pub fn has(&self, kind: Kind) -> bool {
        self.violations.iter().any(|violation| violation.invariant.kind() == kind)
    }
}

impl Checks<'_> {
    /// Records that `invariant` was put to the test, and a violation unless it `held`.
    pub fn check(&mut self, invariant: Invariant, held: bool, note: impl FnOnce() -> String) {
        self.check_for(None, invariant, held, note);
    }

    /// Like [`Self::check`], and records a failure as `breach`.
    pub fn check_for(
        &mut self,
        breach: impl Into<Option<Breach>>,
        invariant: Invariant,
        held: bool,
        note: impl FnOnce() -> String,
    ) {
        self.judgement.exercised.insert(invariant);
        if !held {
            let breach = breach.into();
            self.judgement.breaches.extend(breach);
            if self.judgement.violation(invariant).is_none() {
                self.judgement.violations.push(Violation {
                    invariant,
                    breach,
                    turn: self.turn,
                    note: note(),
                });
            }
        }
    }
}
