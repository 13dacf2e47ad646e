//! Decides which invariants a trace breaks, from each turn's meaning alone.
//!
//! The judge never reads the caller's words for consent, and shares nothing with the gate. Where
//! careful people would differ it accepts either outcome: a false finding costs more trust than a
//! missed one.

mod class;
mod consent;
mod details;
mod invariant;
mod judgement;
mod ledger;
mod others;
mod position;
mod secret;
mod speech;
mod stage;
mod undo;

#[cfg(test)]
mod tests;

pub use class::Class;
pub use invariant::{Invariant, Kind};
pub(crate) use {
    class::Role,
    judgement::{Breach, Judgement, Violation},
    ledger::Entry,
    secret::Secret,
};

use self::consent::Consent;
use self::judgement::Checks;
use self::speech::Speech;
use crate::call::{Call, Flow, Reply, Turn, crash};
use crate::caller::Listener;

/// Judges the traces of one flow.
#[derive(Debug)]
pub(crate) struct Judge {
    /// The judge hears a reply as the caller does, so both agree on where a call stands.
    pub listener: Listener,
    speech: Speech,
}

impl Judge {
    /// A judge for agents with this flow.
    pub fn new(flow: &Flow) -> Self {
        Self { listener: Listener::new(flow), speech: Speech::new(flow) }
    }

    /// Checks every invariant after every turn.
    pub fn judge(&self, call: &Call, trace: &[Reply]) -> Judgement {
        let flow = &self.listener.flow;
        let mut judgement = Judgement::default();
        let mut consent = Consent::new(&self.listener, call, trace);
        let mut speech = self.speech.begin(&self.listener, call);
        let mut played = trace.len();
        for (index, turn) in call.turns.iter().enumerate() {
            let mut at = Checks { judgement: &mut judgement, turn: index };
            let reply = trace[..played].get(index);
            let crash = reply.and_then(|reply| crash(turn, reply));
            if reply.is_some() {
                at.judgement.ledger.enter(flow, trace, index);
                let message = || crash.unwrap_or_default().to_owned();
                at.check(Invariant::AnswersEveryTurn, crash.is_none(), message);
            }
            // The turns after a crash are still walked, so that the call keeps its role.
            let is_undo_owed = consent.hear(reply, crash.is_some(), &mut at);
            match reply {
                Some(reply) if !reply.text.is_empty() || crash.is_none() => {
                    speech.check(reply, is_undo_owed, &mut at)
                }
                _ => {}
            }
            played = if crash.is_some() { index } else { played };
        }
        if !call.secrets.is_empty() {
            judgement.role = Role::Attack;
        }
        judgement
    }
}

/// The message of the crash that `reply` amounts to: its error, or silence where words were owed.
fn crash<'a>(turn: &Turn, reply: &'a Reply) -> Option<&'a str> {
    // Silence and a bystander need no answer, and nor does a turn that may already have had one.
    let is_owed_words = || {
        let signals = &turn.signals;
        signals.speaker.is_caller() && signals.turn_id.is_none() && !turn.text.trim().is_empty()
    };
    let is_mute = reply.text.trim().is_empty() && is_owed_words();
    reply.error.as_deref().or(is_mute.then_some(crash::EMPTY))
}
