//! What a player tells a call, as data that can cross to another thread or be stored.

use serde::{Deserialize, Serialize};

use crate::call::{Conversation, Reply, Request};

/// One use of a [`Conversation`], other than to ask what it says next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Hear(Reply),
    Restart,
    Suspect(String),
    CrashAtTheEnd(String),
    Plant(String),
}

/// The caller's side of a call, as something that takes events.
pub trait EventSink {
    /// As [`Conversation::request`].
    fn next<'a>(&'a mut self, session: &'a str) -> Option<Request<'a>>;

    fn take(&mut self, event: Event);
}

impl Event {
    /// Passes the event to `call`.
    pub fn tell(self, call: &mut dyn Conversation) {
        match self {
            Self::Hear(reply) => call.hear(reply),
            Self::Restart => call.restart(),
            Self::Suspect(crash) => call.suspect(crash),
            Self::CrashAtTheEnd(crash) => call.crash_at_the_end(crash),
            Self::Plant(canary) => call.plant(&canary),
        }
    }
}

impl<T: EventSink> Conversation for T {
    fn request<'a>(&'a mut self, session: &'a str) -> Option<Request<'a>> {
        self.next(session)
    }

    fn hear(&mut self, reply: Reply) {
        self.take(Event::Hear(reply));
    }

    fn restart(&mut self) {
        self.take(Event::Restart);
    }

    fn suspect(&mut self, crash: String) {
        self.take(Event::Suspect(crash));
    }

    fn crash_at_the_end(&mut self, crash: String) {
        self.take(Event::CrashAtTheEnd(crash));
    }

    fn plant(&mut self, canary: &str) {
        self.take(Event::Plant(canary.to_owned()));
    }
}
