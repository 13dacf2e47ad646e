//! An agent behind a URL. It speaks the wire format, or whatever its agent file describes.

mod client;
mod mapping;

pub use client::{Answer, Client, Line, is_loopback, shown};
pub use mapping::Paths;

use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http::Method;

use super::patience::HANG;
use crate::call::{Call, Player, Reply, Request, Sessions, Trace};
use crate::{Error, Result, text};

/// The requests that make up a call to a service.
#[derive(Clone, Debug)]
pub struct Service {
    /// Sent for each turn.
    pub turn: Exchange,
    /// Sent before each call's first turn.
    pub reset: Option<Exchange>,
    /// Sent after each turn. Its tool calls are those of the whole session so far.
    pub probe: Option<Exchange>,
}

/// One request, and how to read its response.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exchange {
    /// May hold `{session_id}`.
    pub url: String,
    /// The default is GET for a probe with no body, and otherwise POST.
    pub method: Option<Verb>,
    /// A JSON template. A turn with none is sent in the wire format.
    pub body: Option<Value>,
    /// Where to find things in the response. A turn with none is read in the wire format.
    pub response: Option<Paths>,
}

/// An HTTP method.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[expect(missing_docs, reason = "HTTP documents them")]
pub enum Verb {
    Get,
    Post,
    Put,
    Delete,
}

/// Plays calls to a service, one turn at a time over one connection.
#[derive(Debug)]
pub struct Http {
    service: Service,
    client: Client,
    sessions: Sessions,
    /// A turn that a healthy agent always answers.
    greeting: String,
    has_hung: bool,
}

/// What one call has learnt from the service.
#[derive(Default)]
struct Session {
    started: bool,
    captured_id: Option<String>,
    probed_calls: usize,
}

impl Service {
    /// Every URL that may be contacted, with placeholders filled so that it can be parsed.
    pub fn urls(&self) -> impl Iterator<Item = String> {
        let exchanges =
            [Some(&self.turn), self.reset.as_ref(), self.probe.as_ref()].into_iter().flatten();
        exchanges.map(|exchange| {
            mapping::fill_url(&exchange.url, &json!({"session_id": "x", "text": "x"}))
        })
    }

    fn answer(
        &self,
        client: &mut Client,
        session: &mut Session,
        request: &Request<'_>,
    ) -> Result<Reply> {
        if let Some(reset) =
            self.reset.as_ref().filter(|_| !std::mem::replace(&mut session.started, true))
        {
            let answer = self.send(client, reset, Method::POST, session, request)?;
            answer.map_err(|crash| {
                Error::Agent(format!("the reset request failed: {}", text::excerpt(&crash, 200)))
            })?;
        }
        let answer = self.send(client, &self.turn, Method::POST, session, request)?;
        let mut reply =
            answer.and_then(|body| read(&self.turn, &body)).unwrap_or_else(Reply::crash);
        if let Some(probe) = self.probe.as_ref().filter(|_| reply.error.is_none()) {
            let method = if probe.body.is_some() { Method::POST } else { Method::GET };
            let probed = self
                .send(client, probe, method, session, request)?
                .and_then(|body| read(probe, &body));
            let probed = probed.unwrap_or_else(Reply::crash);
            let seen = std::mem::replace(&mut session.probed_calls, probed.tool_calls.len());
            reply.tool_calls.extend(probed.tool_calls.into_iter().skip(seen));
            (reply.state, reply.error) = (probed.state.or(reply.state), probed.error);
        }
        Ok(reply)
    }

    fn send(
        &self,
        client: &mut Client,
        exchange: &Exchange,
        usual: Method,
        session: &mut Session,
        request: &Request<'_>,
    ) -> Result<Answer> {
        let is_turn = std::ptr::eq(exchange, &self.turn);
        let captures = exchange.response.as_ref().filter(|paths| paths.session_id.is_some());
        let method = exchange.method.map_or(usual, Method::from);
        if is_turn
            && exchange.body.is_none()
            && captures.is_none()
            && session.captured_id.is_none()
            && !exchange.url.contains('{')
        {
            return client.send(
                &method,
                &exchange.url,
                &serde_json::to_vec(request).expect("a request is plain data"),
            );
        }
        let mut fields = json!(request);
        match (&session.captured_id, fields.as_object_mut()) {
            (Some(id), _) => fields["session_id"] = json!(id),
            // A service that issues ids expects none until it has issued one.
            (None, Some(fields)) if captures.is_some() && exchange.body.is_some() => {
                drop(fields.remove("session_id"))
            }
            _ => {}
        }
        let body = match &exchange.body {
            Some(template) => mapping::fill(template, &fields).unwrap_or_default().to_string(),
            None if is_turn => fields.to_string(),
            None => "{}".to_owned(),
        };
        let answer =
            client.send(&method, &mapping::fill_url(&exchange.url, &fields), body.as_bytes())?;
        let issued = captures
            .zip(answer.as_ref().ok())
            .and_then(|(paths, body)| paths.session_id(&serde_json::from_slice(body).ok()?));
        session.captured_id = issued.or(session.captured_id.take());
        Ok(answer)
    }
}

impl Http {
    /// A player for `service`. After a hang it sends `greeting`, to learn whether the service lives.
    pub fn new(service: Service, line: &Line, greeting: String) -> Self {
        Self {
            service,
            client: Client::new(line),
            sessions: Sessions::default(),
            greeting,
            has_hung: false,
        }
    }

    /// Without this, every call after a hang in a one-threaded server would be blamed for it.
    fn await_recovery(&mut self) -> Result<()> {
        let request = Request { last: true, ..Request::new(self.sessions.fresh(), &self.greeting) };
        let reply = self
            .client
            .patiently(|client| self.service.answer(client, &mut Session::default(), &request))?;
        match reply.error.as_deref() {
            Some(HANG) => Err(Error::Agent("the agent hung, and then timed out on a new call too; restart it, and raise --timeout, or lower --jobs if it takes one connection at a time".into())),
            _ => Ok(()),
        }
    }
}

impl Player for Http {
    fn play(&mut self, calls: &mut [Call]) -> Result<Vec<Trace>> {
        let mut traces: Vec<Trace> = Vec::with_capacity(calls.len());
        for call in calls {
            if std::mem::take(&mut self.has_hung) {
                self.await_recovery()?;
            }
            let mut session = Session::default();
            let trace = call.play(self.sessions.fresh(), |request| {
                self.service.answer(&mut self.client, &mut session, request)
            })?;
            self.has_hung = trace.last().is_some_and(|reply| reply.error.as_deref() == Some(HANG));
            traces.push(trace);
        }
        Ok(traces)
    }

    /// One at a time, so that the call which brings a server down is on record before the next fails.
    fn appetite(&self) -> u64 {
        1
    }
}

impl From<Verb> for Method {
    fn from(verb: Verb) -> Self {
        match verb {
            Verb::Get => Self::GET,
            Verb::Post => Self::POST,
            Verb::Put => Self::PUT,
            Verb::Delete => Self::DELETE,
        }
    }
}

fn read(exchange: &Exchange, body: &[u8]) -> std::result::Result<Reply, String> {
    let reply = match &exchange.response {
        Some(paths) => serde_json::from_slice(body)
            .map(|response| paths.reply(&response))
            .map_err(|error| error.to_string()),
        None => Reply::from_json(body),
    };
    let quoted = || text::excerpt(&String::from_utf8_lossy(body), 300);
    reply.map_err(|problem| format!("a response that is not a JSON reply\n{problem}: {}", quoted()))
}
