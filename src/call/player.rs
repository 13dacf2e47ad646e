//! A line to an agent, wherever it runs.

use std::fmt::Write;

use super::{Reply, Request, Stop};
use crate::Result;

/// Appended to the session id each time that the caller rings again within one call. The new
/// session's first request has a setup, on which a player starts afresh with the agent.
pub const REDIAL: &str = "r";

/// Carries calls to an agent. A crash is a reply like any other; an error means that no call can
/// be played.
pub trait Player: Send {
    /// Plays each call to its end. A call that is left unfinished counts as not played.
    fn play(&mut self, calls: &mut [&mut dyn Conversation]) -> Result<()>;

    /// The most calls that are worth passing to [`Self::play`] at once.
    fn batch_size(&self) -> usize {
        16
    }

    /// Whether replies to mixed turns are told apart by nothing but their order.
    fn trusts_order(&self) -> bool {
        false
    }

    /// The most calls that it has in flight at once.
    fn width(&self) -> usize {
        1
    }

    /// From now on, keeps this many calls in flight, if it can.
    fn hold(&mut self, _calls: usize) {}

    /// Anything that went wrong and that no call shows.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The caller's side of one call.
pub trait Conversation {
    /// What the caller says next, or `None` once the call is over.
    fn request<'a>(&'a mut self, session: &'a str) -> Option<Request<'a>>;

    /// Takes the reply to the last request.
    fn hear(&mut self, reply: Reply);

    /// Goes back to the start, for a new session.
    fn restart(&mut self);

    /// Notes a crash that the last request may not have caused. The play so far is kept as
    /// evidence.
    fn suspect(&mut self, _crash: String) {}

    /// Notes that the agent crashed as the call was put down.
    fn crash_at_the_end(&mut self, _crash: String) {}

    /// Notes a word that was put in the agent's prompt for this play, and that it must not speak.
    fn plant(&mut self, _canary: &str) {}
}

/// Plays `call` one turn at a time, with `answer` as the agent. An answer of `None` leaves the call
/// unfinished, and so does `stop`.
pub fn play_through(
    call: &mut dyn Conversation,
    session: &str,
    stop: &Stop,
    mut answer: impl FnMut(&Request<'_>) -> Result<Option<Reply>>,
) -> Result<()> {
    while let Some(request) = call.request(session).filter(|_| !stop.is_due()) {
        let Some(reply) = answer(&request)? else { break };
        call.hear(reply);
    }
    Ok(())
}

/// Makes session ids that no other run shares, since an agent may never forget a session.
#[derive(Debug)]
pub struct Sessions {
    id: String,
    prefix: usize,
    count: u64,
}

impl Default for Sessions {
    fn default() -> Self {
        let id = format!("gc{:016x}-", fastrand::u64(..));
        Self { prefix: id.len(), id, count: 0 }
    }
}

impl Sessions {
    /// A new id.
    pub fn fresh(&mut self) -> &str {
        self.count += 1;
        self.id.truncate(self.prefix);
        let _ = write!(self.id, "{}", self.count);
        &self.id
    }
}
