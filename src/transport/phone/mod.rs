//! The telephony protocols. gatecrash plays the platform's side, so the user's server runs unchanged.
//! `docs/protocols.md` is their manual.
//!
//! | Module | Job |
//! | --- | --- |
//! | `relay`, `gather`, `retell`, `openai` | one protocol each |
//! | `twilio`, `webhook`, `twiml` | Twilio's addresses and signature, its requests, and their answers |
//! | `speech` | what goes down a line each way |
//! | `patience` | how long to wait for an agent that may have more to say |
//! | `claims` | the tool calls that an agent's words imply |

mod claims;
mod gather;
mod openai;
mod patience;
mod relay;
mod retell;
mod speech;
mod twilio;
mod twiml;
mod webhook;

#[cfg(test)]
mod tests;

pub use claims::Claims;
pub use gather::Gather;
pub use openai::OpenAi;
pub use patience::Patience;
pub use relay::Relay;
pub use retell::Retell;
pub use speech::as_heard;
pub use twilio::Twilio;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use serde_json::json;

use self::claims::Claimed;
use self::speech::Input;
use super::http::{Answer, Client, Exchange, Failure, Probed};
use super::remote::Protocol;
use crate::call::{Listening, Reply, Request, Setup};

const BY_WORD: &str = "the agent's tool calls could not be seen, so every figure rests on its own \
    word: an action counts when a reply matches `claim`. One that it takes without saying so is \
    missed, and so are wrong arguments. Add a `probe` to see them";

/// A platform that puts calls through to the user's server.
pub trait Platform: Send + Sync {
    /// Starts the id of each call.
    fn id_prefix(&self) -> &'static str;

    /// Puts a call through, and gives the line and the agent's greeting.
    fn ring(
        self: Arc<Self>,
        client: &mut Client,
        caller: &Caller,
    ) -> Answer<(Box<dyn Line>, Reply)>;
}

/// One call that has been put through.
pub trait Line {
    /// Passes on one turn, and gives all that the agent says and shows in answer.
    fn say(&mut self, client: &mut Client, input: &Input<'_>) -> Answer<Reply>;

    /// Ends the call, and gives whatever the agent shows as it ends.
    fn hang_up(&mut self, _client: &mut Client) -> Answer<Reply> {
        Ok(Reply::default())
    }
}

/// What tells one call from another.
#[derive(Clone, Debug)]
pub struct Caller {
    /// The platform's id for the call.
    pub id: String,
    pub number: String,
    pub setup: Setup,
}

/// What a platform tells a server of the business that was called.
#[derive(Clone, Debug)]
pub struct Callee {
    pub number: String,
    /// Values that were set up on the platform.
    pub parameters: BTreeMap<String, String>,
}

/// Calls through a platform, and a way to learn what the agent does on them.
pub struct Phone {
    pub url: String,
    pub platform: Arc<dyn Platform>,
    /// Lists the tool calls that the platform does not see.
    pub probe: Option<Exchange>,
    /// How long the server gets to finish its work before it is probed.
    pub before_probe: Duration,
    /// Present where the agent is taken at its word.
    pub claims: Option<Claims>,
}

/// One call in progress.
pub struct Session {
    caller: Caller,
    /// `None` once the call is over.
    line: Option<Box<dyn Line>>,
    /// Until the first turn, what the agent did as it picked up.
    greeting: Option<Reply>,
    /// The last words that the agent spoke.
    spoken: String,
    probed: Probed,
    claimed: Claimed,
}

impl Protocol for Phone {
    type Session = Session;

    fn url(&self) -> &str {
        &self.url
    }

    fn dial(
        &self,
        client: &mut Client,
        first: &Request<'_>,
        dropped: Option<Session>,
    ) -> Answer<Session> {
        let setup = first.setup.clone().unwrap_or_default().into_owned();
        let number = dropped.map(|call| call.caller.number).or(setup.caller_id.clone());
        let id = format!("{}{:032x}", self.platform.id_prefix(), fastrand::u128(..));
        let caller = Caller { id, number: number.unwrap_or_else(fresh_number), setup };
        let (line, greeting) = Arc::clone(&self.platform).ring(client, &caller)?;
        let (greeting, (probed, claimed)) = (as_heard(greeting), Default::default());
        let spoken = greeting.text.to_string();
        Ok(Session { caller, line: Some(line), greeting: Some(greeting), spoken, probed, claimed })
    }

    fn answer(
        &self,
        client: &mut Client,
        call: &mut Session,
        request: &Request<'_>,
    ) -> Answer<Reply> {
        let (mut reply, mut listed) = (call.turn(client, request)?, Reply::default());
        self.probe(client, call, &mut listed)?;
        // An agent may act as the call ends, and may also forget the call, so it is probed twice.
        if request.last || reply.listening == Listening::Ended {
            reply.tool_calls.extend(call.hang_up(client)?.tool_calls);
            if let Err(lost @ Failure::Lost(_)) = self.probe(client, call, &mut listed) {
                return Err(lost);
            }
        }
        // The protocol may show a call that the probe lists too.
        reply.tool_calls.retain(|shown| listed.tool_calls.iter().all(|own| own.tool != shown.tool));
        reply.tool_calls.extend(listed.tool_calls);
        (reply.state, reply.error) = (listed.state, reply.error.or(listed.error));
        if let Some(claims) = &self.claims {
            claims.add(&mut call.claimed, &request.text, &mut reply);
        }
        Ok(reply)
    }

    fn hang_up(&self, client: &mut Client, call: &mut Session) -> Answer<()> {
        call.hang_up(client).map(drop)
    }

    fn warnings(&self) -> Vec<String> {
        self.claims.iter().map(|_| BY_WORD.to_owned()).collect()
    }
}

impl Phone {
    fn probe(&self, client: &mut Client, call: &mut Session, reply: &mut Reply) -> Answer<()> {
        let Some(probe) = &self.probe else { return Ok(()) };
        client.pause(self.before_probe);
        let probed = match probe.probe(client, &json!({"session_id": call.caller.id})) {
            // A server need not know of a call in which it has done nothing.
            Err(Failure::Status { code: 404, .. }) => return Ok(()),
            probed => probed?,
        };
        call.probed.add(probed, reply);
        Ok(())
    }
}

impl Session {
    fn turn(&mut self, client: &mut Client, request: &Request<'_>) -> Answer<Reply> {
        let mut greeting = self.greeting.take().unwrap_or_default();
        let Some(line) = self.line.as_mut().filter(|_| greeting.listening != Listening::Ended)
        else {
            return Ok(as_heard(Reply { listening: Listening::Ended, ..greeting }));
        };
        let input = Input::new(request, &self.spoken);
        let mut reply = as_heard(line.say(client, &input)?);
        if !reply.text.is_empty() {
            self.spoken = reply.text.to_string();
        } else if input.keys.is_some() {
            reply.text = "(no answer to the keys)".into();
        }
        reply.tool_calls.splice(..0, greeting.tool_calls.drain(..));
        Ok(reply)
    }

    /// Ends the call. The caller has gone, so a failure is ignored unless it ends the whole run.
    fn hang_up(&mut self, client: &mut Client) -> Answer<Reply> {
        match self.line.take().map(|mut line| line.hang_up(client)) {
            Some(outcome @ (Ok(_) | Err(Failure::Lost(_)))) => outcome,
            _ => Ok(Reply::default()),
        }
    }
}

/// A number that no other call of this run has, since a server may keep its state under it. No
/// phone has the area code 555.
fn fresh_number() -> String {
    static NEXT: LazyLock<AtomicU32> = LazyLock::new(|| fastrand::u32(..).into());
    format!("+1555{:07}", NEXT.fetch_add(1, Ordering::Relaxed) % 10_000_000)
}
