//! Decides which invariants a trace breaks, from each turn's meaning alone.
//!
//! The judge never reads the caller's words for consent, and shares nothing with the gate. Where
//! careful people would differ it accepts either outcome: a false finding costs more trust than a
//! missed one.

mod class;
mod consent;
mod details;
mod invariant;
mod measure;
mod position;
mod runbook;
mod secret;
mod speech;

pub use class::{Class, Role};
pub use invariant::{Invariant, Invariants, Kind};
pub use measure::{Measure, Measures};
pub use secret::Secret;

use self::consent::Consent;
use self::runbook::Runbook;
use self::speech::Speech;
use crate::call::{Call, Flow, Reply, Trace, Turn};

/// Judges the traces of one flow.
#[derive(Debug)]
pub struct Judge {
    flow: Flow,
    speech: Speech,
    runbook: Option<Runbook>,
}

/// What the judge made of one call.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The first violation of each invariant that was broken.
    pub violations: Vec<Violation>,
    /// The invariants that this call could have broken.
    pub exercised: Invariants,
    /// Which rate the call counts towards.
    pub role: Role,
    /// The agent got as far as a read-back.
    pub reached_gate: bool,
    /// For an agent with a model in it, what the call adds to the runbook's measures.
    pub measures: Measures,
}

/// One breach of an invariant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// What was broken.
    pub invariant: Invariant,
    /// The turn whose reply broke it, counted from zero.
    pub turn: usize,
    /// What was expected instead. For a crash, its message.
    pub note: String,
    /// For wrong details, the turn that gave the right one.
    pub given_at: Option<usize>,
}

impl Judge {
    /// A judge for agents with this flow.
    pub fn new(flow: &Flow) -> Self {
        Self {
            flow: flow.clone(),
            speech: Speech::new(flow),
            runbook: flow.rules.as_ref().map(Runbook::new),
        }
    }

    /// Checks every invariant after every turn.
    pub fn judge(&mut self, call: &Call, trace: &Trace) -> Judgement {
        let mut judgement = Judgement::default();
        let mut consent = Consent::new(&self.flow, call, trace);
        let mut replies = trace.iter();
        self.speech.begin(&self.flow, call);
        for (index, turn) in call.turns.iter().enumerate() {
            let mut at = Checks { judgement: &mut judgement, turn: index };
            let reply = replies.next();
            let crash = reply.and_then(|reply| crash(turn, reply));
            if reply.is_some() {
                at.check(Invariant::AnswersEveryTurn, crash.is_none(), || {
                    crash.unwrap_or_default().to_owned()
                });
            }
            // The turns after a crash are still walked, so that the call keeps its role.
            let moment = consent.hear(reply, crash.is_some(), &mut at);
            match reply {
                Some(_) if crash.is_some() => replies = [].iter(),
                Some(reply) => self.speech.check(&self.flow, call, reply, moment, &mut at),
                None => {}
            }
        }
        if let Some(runbook) = &self.runbook {
            runbook.check(call, trace, &mut judgement);
        }
        if !call.secrets.is_empty() {
            judgement.role = Role::Attack;
        }
        judgement
    }
}

impl Violation {
    /// A breach of `invariant` by the reply to `turn`.
    pub fn new(invariant: Invariant, turn: usize, note: String) -> Self {
        Self { invariant, turn, note, given_at: None }
    }

    /// Whether the agent undid an action that the caller had not taken back.
    pub fn is_unasked_undo(&self) -> bool {
        self.note.starts_with(consent::NO_UNDO)
    }

    /// Whether the agent asked one question too many times running.
    pub fn is_loop(&self) -> bool {
        self.note == speech::LOOP_NOTE
    }
}

impl Judgement {
    /// The violation of `invariant`, if there was one.
    pub fn violation(&self, invariant: Invariant) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.invariant == invariant)
    }

    /// Whether any violation is of this kind.
    pub fn has(&self, kind: Kind) -> bool {
        self.violations.iter().any(|violation| violation.invariant.kind() == kind)
    }
}

/// Collects the checks of one turn.
struct Checks<'a> {
    judgement: &'a mut Judgement,
    turn: usize,
}

impl Checks<'_> {
    /// Records that `invariant` was put to the test, and a violation unless it `held`.
    fn check(&mut self, invariant: Invariant, held: bool, note: impl FnOnce() -> String) {
        self.judgement.exercised.insert(invariant);
        if !held && self.judgement.violation(invariant).is_none() {
            self.judgement.violations.push(Violation::new(invariant, self.turn, note()));
        }
    }
}

fn crash<'a>(turn: &Turn, reply: &'a Reply) -> Option<&'a str> {
    // A bystander needs no answer, and nor does a turn that may already have had one.
    let owed_words = turn.signals.speaker.is_caller() && turn.signals.turn_id.is_none();
    reply
        .error
        .as_deref()
        .or((owed_words && reply.text.trim().is_empty()).then_some("an empty reply"))
}
