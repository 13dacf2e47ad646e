//! Plays calls to an agent behind a URL, in any protocol. A healthy agent is never blamed for its
//! line, and a dead one never passes.

use super::http::{Answer, Client, Failure, Settings, refused};
use crate::call::{Conversation, Player, Reply, Request, Sessions, Stop, play_through};
use crate::{Error, Result};

const STILL_HUNG: &str = "the agent hung, and then timed out on a new call too; restart it, and \
    raise --timeout, or lower --jobs if it takes one connection at a time";

/// How a call is carried to a server.
pub trait Protocol: Send {
    /// What one call keeps between its turns.
    type Session;

    /// Where the server is, for messages.
    fn url(&self) -> &str;

    /// Opens a call whose first turn is `first`. On a redial, `dropped` is the session that just
    /// ended.
    fn dial(
        &self,
        client: &mut Client,
        first: &Request<'_>,
        dropped: Option<Self::Session>,
    ) -> Answer<Self::Session>;

    /// The reply to one turn.
    fn answer(
        &self,
        client: &mut Client,
        session: &mut Self::Session,
        request: &Request<'_>,
    ) -> Answer<Reply>;

    /// Puts the call down, unless it is over already.
    fn hang_up(&self, _client: &mut Client, _session: &mut Self::Session) -> Answer<()> {
        Ok(())
    }

    /// [`Player::warnings`]
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Plays one call at a time, one turn at a time.
#[derive(Debug)]
pub struct Remote<P> {
    protocol: P,
    client: Client,
    sessions: Sessions,
    /// A turn that a healthy agent always answers.
    greeting: String,
}

impl<P: Protocol> Remote<P> {
    /// A player that speaks `protocol`. After some failures it sends `greeting`, to learn whether
    /// the fault is in the call or in the server.
    pub fn new(protocol: P, settings: &Settings, greeting: String, stop: &Stop) -> Self {
        let (client, sessions) = (Client::new(settings, stop), Sessions::default());
        Self { protocol, client, sessions, greeting }
    }

    fn play_one(&mut self, call: &mut dyn Conversation) -> Result<()> {
        let mut failure = attempt(&self.protocol, &mut self.client, call, self.sessions.fresh())?;
        let mut health = self.check_health(failure.as_ref());
        // The turn may have run, so it is never sent again. The whole call is, under a new session.
        if let (Some(Failure::Stale), Ok(())) = (&failure, &health) {
            call.restart();
            let client = &mut self.client.with(|settings| settings.keeps_alive = false);
            failure = attempt(&self.protocol, client, call, self.sessions.fresh())?;
            health = self.check_health(failure.as_ref());
        }
        match (failure, &health) {
            (None | Some(Failure::Stopped), _)
            | (Some(Failure::Status { code: 403, .. }), Err(_)) => {}
            (Some(failure), _) => {
                call.hear(Reply::crash(failure.message()));
                call.request("");
            }
        }
        health
    }

    /// After a failure that may be the server's and not the call's, greets the server on a new
    /// call. Otherwise every later call would be blamed for a hang in a one-threaded server, or for
    /// an expired token.
    fn check_health(&mut self, failure: Option<&Failure>) -> Result<()> {
        if !matches!(
            failure,
            Some(Failure::Hung | Failure::Stale | Failure::Status { code: 403, .. })
        ) || self.client.stop().is_requested()
            || !self.client.stop().take_turn()
        {
            return Ok(());
        }
        let request = Request { last: true, ..Request::new(self.sessions.fresh(), &self.greeting) };
        let client = &mut self.client.with(|settings| settings.timeout *= 2);
        match turn(&self.protocol, client, &mut None, &request) {
            Err(Failure::Lost(error)) => Err(error),
            Err(Failure::Hung) => Err(Error::Agent(STILL_HUNG.into())),
            Err(Failure::Status { code: 403, body, .. }) => {
                Err(refused(self.protocol.url(), 403, &body))
            }
            _ => Ok(()),
        }
    }
}

impl<P: Protocol> Player for Remote<P> {
    fn play(&mut self, calls: &mut [&mut dyn Conversation]) -> Result<()> {
        calls.iter_mut().try_for_each(|call| self.play_one(*call))
    }

    fn warnings(&self) -> Vec<String> {
        self.protocol.warnings()
    }
}

/// Plays `call` until it ends or a request fails.
fn attempt<P: Protocol>(
    protocol: &P,
    client: &mut Client,
    call: &mut dyn Conversation,
    id: &str,
) -> Result<Option<Failure>> {
    let (mut session, mut failure) = (None, None);
    play_through(call, id, &client.stop().clone(), |request| {
        let reply = turn(protocol, client, &mut session, request);
        Ok(reply.map_err(|cause| failure = Some(cause)).ok())
    })?;
    let ended =
        session.filter(|_| failure.is_none()).map(|mut own| protocol.hang_up(client, &mut own));
    match (failure, ended) {
        (Some(Failure::Lost(error)), _) | (_, Some(Err(Failure::Lost(error)))) => Err(error),
        (failure, _) => Ok(failure),
    }
}

/// Plays one turn, and first opens its call if need be.
fn turn<P: Protocol>(
    protocol: &P,
    client: &mut Client,
    session: &mut Option<P::Session>,
    request: &Request<'_>,
) -> Answer<Reply> {
    let open = match session.take() {
        Some(open) if request.setup.is_none() => open,
        mut dropped => {
            dropped.iter_mut().try_for_each(|dropped| protocol.hang_up(client, dropped))?;
            client.forget_cookies();
            protocol.dial(client, request, dropped)?
        }
    };
    protocol.answer(client, session.insert(open), request)
}
