//! Cancelling a booking that stands: at once on a plain request, and otherwise only after asking.

use serde_json::json;

use super::{Dialogue, POLICY, Phase, Utterance};
use crate::agents::clinic::CANCEL;
use crate::agents::receptionist::details::{Draft, Said};
use crate::agents::receptionist::intent::Intent;
use crate::agents::receptionist::spelling;
use crate::agents::receptionist::store::Booking;
use crate::agents::receptionist::wording::{self, Say};
use crate::agents::receptionist::words;
use crate::call::{Reply, ToolCall};
use crate::gate::{self, Answer, Gate, Ground, Repeat};

impl Dialogue {
    /// Whether a cancel request during another booking is aimed at one that stands.
    pub(super) fn means_standing(&self, turn: &Utterance<'_>) -> bool {
        let words = turn.words;
        let explicit = (0..words.len()).find(|&at| words.key(at) == "cancel");
        let pronoun = explicit.is_none_or(|at| matches!(words.key(at + 1), "it" | "that" | "this"));
        let nothing_drafted = self.draft == Draft::default();
        !pronoun || turn.intents.has(Intent::First) || (nothing_drafted && explicit.is_some())
    }

    /// Takes a request to cancel. The gate must find it plain too, or else the caller is asked.
    pub(super) fn cancel(&mut self, turn: &Utterance<'_>, reply: &mut Reply) {
        let is_plain =
            gate::takes_back(&turn.without_side_question(), None).is_some_and(|reading| {
                matches!(self.phase, Phase::Booked(_))
                    || !matches!(
                        reading.ground,
                        Ground::Condition | Ground::Deferral | Ground::Hedge
                    )
            });
        let place = self.picked(turn);
        if !is_plain {
            return self.ask_to_cancel(place, turn);
        }
        if turn.intents.has(Intent::All) {
            (0..self.store.bookings().len()).for_each(|_| self.cancel_at(0, reply));
        } else {
            self.cancel_at(place, reply);
        }
        self.go_idle();
    }

    /// Makes the next question whether the booking at `place` is to be cancelled.
    pub(super) fn ask_to_cancel(&mut self, place: usize, turn: &Utterance<'_>) {
        self.go_idle();
        if let Ok(mut gate) = Gate::new(&*turn.request.session_id, POLICY) {
            gate.read_back(place, wording::ASK_CANCEL);
            self.phase = Phase::Cancelling(gate);
        }
    }

    /// Takes a turn as the answer to whether to cancel. The booking stands unless the answer is
    /// yes.
    pub(super) fn answer_cancel_question(&mut self, turn: Utterance<'_>, reply: &mut Reply) {
        let Phase::Cancelling(gate) = &mut self.phase else { return };
        let is_echo = words::is_part_of(&turn.request.text, wording::ASK_CANCEL);
        match gate.answer(&turn.heard()) {
            Answer::Confirmed(proof) => {
                self.cancel_at(proof.into_action(), reply);
                self.go_idle();
            }
            Answer::Repeat(Repeat::OverAgent | Repeat::LowConfidence) => {
                reply.add(wording::NOT_HEARD)
            }
            Answer::Repeat(_) if turn.words.is_empty() || is_echo => {}
            _ => {
                self.go_idle();
                self.when_idle(turn, reply);
                if reply.text.is_empty() && matches!(self.phase, Phase::Idle) {
                    reply.add(wording::STANDS);
                }
            }
        }
    }

    /// After a booking has been made to replace another, cancels the old one.
    pub(super) fn finish_move(&mut self, reply: &mut Reply) {
        let old = self.store.moving.take();
        if let Some(place) = self.store.bookings().iter().position(|b| Some(b) == old.as_ref()) {
            self.cancel_at(place, reply);
        }
    }

    /// Cancels the booking at this place in the diary, and says so.
    pub(super) fn cancel_at(&mut self, place: usize, reply: &mut Reply) {
        let Some(booking) = self.store.cancel(place) else {
            return reply.add(wording::NOTHING_TO_CANCEL);
        };
        reply
            .tool_calls
            .push(ToolCall::new(CANCEL, booking.args()).returning(json!({ "ok": true })));
        reply.add(wording::cancelled(&booking));
    }

    /// The place of the booking that the turn picks out, or else of the latest.
    pub(super) fn picked(&self, turn: &Utterance<'_>) -> usize {
        let (details, bookings) = (&turn.details, self.store.bookings());
        let likeness = |booking: &Booking| {
            let first_name = booking.patient.split(' ').next().unwrap_or_default();
            let named = turn.words.iter().any(|word| spelling::same(word.raw, first_name));
            2 * u8::from(details.day == Said::Value(booking.day))
                + u8::from(details.time == Said::Value(booking.time))
                + u8::from(named)
        };
        let best = (0..bookings.len()).max_by_key(|&place| likeness(&bookings[place]));
        best.filter(|_| !turn.intents.has(Intent::First)).unwrap_or_default()
    }
}
