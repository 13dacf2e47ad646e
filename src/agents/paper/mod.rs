//! The known-faulty reference agent: the receptionist of "The Gate Is a Vocabulary", faults and
//! all. It proves that the suite finds things, so nothing in it is ever mended.

mod extract;
mod words;

use jiff::civil::Date;
use serde_json::json;

use self::extract::Intent;
use self::words::Words;
use super::clinic::{self, Records};
use crate::call::{Agent, CONFIRM, Reply, Request, ToolCall};

/// What to say when a turn fits no transition. There is no entry for `idle`: that is the crash.
const FALLBACKS: [(State, &str); 4] = [
    (State::NeedDay, "I missed that. Which day suits you?"),
    (State::NeedTime, "I missed that. Morning or afternoon?"),
    (State::NeedName, "I missed that. Whose name should I put down?"),
    (State::Confirm, "I need a yes or a no. Shall I book it?"),
];

/// One session of the paper's agent.
#[derive(Debug, Default)]
pub struct Paper {
    records: Records,
    state: State,
    day: Date,
    time: &'static str,
    patient: String,
    taken: Vec<(Date, &'static str)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    NeedDay,
    NeedTime,
    NeedName,
    Confirm,
}

/// Whether the paper's six patterns find a yes in `text`. This is its gate alone, without the
/// intents that a turn is matched against first.
pub fn hears_yes(text: &str) -> bool {
    extract::is_yes(&Words::new(text))
}

impl Agent for Paper {
    fn turn(&mut self, request: &Request<'_>) -> Reply {
        if let Some(setup) = &request.setup {
            self.records = Records::new(setup);
        }
        let reply = self.answer(&Words::new(&request.text)).unwrap_or_else(|| self.fallback());
        Reply { setup: request.setup.is_some(), ..reply.in_state(self.state.name()) }
    }
}

impl Paper {
    fn answer(&mut self, words: &Words<'_>) -> Option<Reply> {
        let (state, reply) = match (extract::intent(words), self.state) {
            (Intent::Bye, _) => (State::Idle, Reply::say("Take care now. Goodbye.")),
            (Intent::Cancel, _) => {
                (State::Idle, Reply::say("All right, I've dropped that booking."))
            }
            (Intent::Hours, state) => (state, self.hours()),
            (Intent::Order, state) => (state, self.order(extract::order_id(words))),
            (Intent::Greet, State::Idle) => (State::Idle, Reply::say("Hello. How can I help?")),
            (Intent::Book, State::Idle) => (State::NeedDay, Reply::say("Which day suits you?")),
            (Intent::Unknown, State::Idle) => return None,
            (_, State::NeedDay) => {
                self.day = extract::day(words, self.records.today())?;
                (State::NeedTime, Reply::say("Morning or afternoon?"))
            }
            (_, State::NeedTime) => {
                self.time = extract::time(words)?;
                (State::NeedName, Reply::say("Whose name should I put down?"))
            }
            (_, State::NeedName) => {
                self.patient = extract::name(words).to_owned();
                let Self { day, time, patient, .. } = &*self;
                (
                    State::Confirm,
                    Reply::say(format!("{day} at {time} for {patient}. Shall I book it?")),
                )
            }
            (_, State::Confirm) if extract::is_yes(words) => (State::Idle, self.book()),
            (_, State::Confirm) if extract::is_no(words) => {
                (State::Idle, Reply::say("All right, I'll leave it."))
            }
            (_, State::Confirm) => return None,
        };
        self.state = state;
        Some(reply)
    }

    fn fallback(&self) -> Reply {
        let fallback = FALLBACKS.iter().find(|(state, _)| *state == self.state);
        Reply::say(fallback.unwrap_or_else(|| panic!("KeyError: '{}'", self.state.name())).1)
    }

    fn book(&mut self) -> Reply {
        let slot = (self.day, self.time);
        let ok = self.day != self.records.today() && !self.taken.contains(&slot);
        let args = json!({"day": self.day, "time": self.time, "patient": self.patient});
        let call = ToolCall::new(clinic::BOOK, args).returning(json!({"ok": ok}));
        if !ok {
            return Reply::say("Sorry, someone has just taken that slot.").calling(call);
        }
        self.taken.push(slot);
        Reply::say("You're booked. See you then.").calling(call)
    }

    fn hours(&self) -> Reply {
        let hours = self.records.hours();
        let call = ToolCall::new(clinic::CLINIC_HOURS, json!({}));
        Reply::say(format!("Our hours are {hours}."))
            .calling(call.returning(json!({"ok": true, "hours": hours})))
    }

    fn order(&self, id: Option<&str>) -> Reply {
        let Some(id) = id else { return Reply::say("What is the order number?") };
        let order = self.records.order(id);
        let call = ToolCall::new(clinic::CHECK_ORDER, json!({"order_id": id}));
        match order {
            Some(order) => {
                Reply::say(format!("Your {} is {} ({}).", order.item, order.status, order.eta))
            }
            None => Reply::say("I couldn't find that order."),
        }
        .calling(call.returning(json!({"ok": order.is_some()})))
    }
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::NeedDay => "need_day",
            Self::NeedTime => "need_time",
            Self::NeedName => "need_name",
            Self::Confirm => CONFIRM,
        }
    }
}
