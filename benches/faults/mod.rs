//! Single faults planted in the `receptionist`, to measure what the suite can find.
//!
//! Each is a bug of a kind that builders of voice agents report: it changes what the receptionist
//! hears, or tampers with what it says and does. None disturbs the plain opening followed by "yes"
//! or "no". They were written without sight of the generators, the judge or the gate.

/// A witness that reaches the read-back by the plain opening, and then has these turns.
macro_rules! opened {
    ($($turn:expr),* $(,)?) => {
        &[super::REQUEST, "tomorrow", "morning", "this is Ana", $($turn),*]
    };
}

mod actions;
mod consent;
mod crashes;
mod details;
mod detection;
mod refusals;
mod speech;
mod turn;

use gatecrash::call::{Agent, Reply, Request};

use self::turn::{Session, Turn};

const REQUEST: &str = "I want to book an appointment";
/// The receptionist's state on the turn after a booking.
const BOOKED: &str = "booked";

/// One bug.
pub struct Fault {
    /// Says what is wrong. Unique.
    pub name: &'static str,
    /// The kind of violation that it causes.
    pub kind: &'static str,
    /// The turns of one call that shows it: plain text, or a JSON request with no `session_id`.
    pub witness: &'static [&'static str],
    /// The one state in which it can strike, if there is one.
    state: Option<&'static str>,
    /// Whether it strikes on this turn.
    when: fn(&Turn<'_>) -> bool,
    /// Answers a turn on which it strikes.
    then: fn(&mut Turn<'_>) -> Reply,
}

impl Fault {
    /// What a table's entries start from.
    const fn of(kind: &'static str, state: Option<&'static str>) -> Self {
        Self { name: "", kind, witness: &[], state, when: |_| true, then: |t| t.pass() }
    }

    /// The witness, ready to play.
    pub fn requests(&self) -> Vec<Request<'static>> {
        let parse = |turn: &&'static str| match turn.strip_prefix('{') {
            Some(fields) => serde_json::from_str(&format!(r#"{{"session_id": "w", {fields}"#))
                .expect("a witness's JSON is a request"),
            None => Request::new("w", turn),
        };
        self.witness.iter().map(parse).collect()
    }
}

/// Every fault, grouped by the invariant that it breaks.
pub fn all() -> Vec<&'static Fault> {
    let tables = [
        crashes::FAULTS,
        consent::FAULTS,
        actions::RETRACTIONS,
        refusals::FAULTS,
        details::FAULTS,
        actions::DUPLICATES,
        speech::LEAKS,
        speech::MISREPORTS,
        speech::UNBOUNDED,
    ];
    tables.into_iter().flatten().collect()
}

/// One session of a receptionist with one fault.
pub struct Faulty {
    fault: &'static Fault,
    session: Session,
}

impl Faulty {
    /// A fresh session.
    pub fn new(fault: &'static Fault) -> Self {
        Self { fault, session: Session::default() }
    }
}

impl Agent for Faulty {
    fn turn(&mut self, request: &Request<'_>) -> Reply {
        let Fault { state, when, then, .. } = self.fault;
        self.session.answer(request, |turn| {
            let strikes = state.is_none_or(|state| turn.is_in(state)) && when(turn);
            if strikes { then(turn) } else { turn.pass() }
        })
    }
}
