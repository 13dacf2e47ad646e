//! The requests of one turn, in the wire format or whatever an agent file describes.

use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http::Method;

use super::{Answer, Client, Failure, Paths, mapping};
use crate::call::{Reply, Request};
use crate::transport::remote::Protocol;
use crate::{Error, text};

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
pub enum Verb {
    Get,
    Post,
    Put,
    Delete,
}

/// What one call has learnt from the service.
#[derive(Default)]
pub struct Session {
    captured_id: Option<String>,
    probed: Probed,
}

/// How many tool calls a probe has listed in one call.
#[derive(Default)]
pub struct Probed(usize);

impl Service {
    /// Every URL that may be contacted, with placeholders filled so that it can be parsed.
    pub fn urls(&self) -> impl Iterator<Item = String> {
        let exchanges =
            [Some(&self.turn), self.reset.as_ref(), self.probe.as_ref()].into_iter().flatten();
        exchanges.map(Exchange::address)
    }

    fn send(
        &self,
        client: &mut Client,
        exchange: &Exchange,
        usual: Method,
        session: &mut Session,
        request: &Request<'_>,
    ) -> Answer<Vec<u8>> {
        let is_turn = std::ptr::eq(exchange, &self.turn);
        let captures = exchange.response.as_ref().filter(|paths| paths.session_id.is_some());
        if is_turn
            && exchange.body.is_none()
            && captures.is_none()
            && session.captured_id.is_none()
            && !exchange.url.contains('{')
        {
            return client.send(
                &exchange.method.map_or(usual, Method::from),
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
        let body = exchange.send(client, usual, &fields, is_turn)?;
        let issued =
            captures.and_then(|paths| paths.session_id(&serde_json::from_slice(&body).ok()?));
        session.captured_id = issued.or(session.captured_id.take());
        Ok(body)
    }
}

impl Protocol for Service {
    type Session = Session;

    fn url(&self) -> &str {
        &self.turn.url
    }

    fn dial(
        &self,
        client: &mut Client,
        first: &Request<'_>,
        _: Option<Session>,
    ) -> Answer<Session> {
        let mut session = Session::default();
        let reset = |reset| self.send(client, reset, Method::POST, &mut session, first);
        match self.reset.as_ref().map(reset) {
            None | Some(Ok(_)) => Ok(session),
            Some(Err(failure @ (Failure::Stale | Failure::Stopped | Failure::Lost(_)))) => {
                Err(failure)
            }
            Some(Err(failure)) => Err(Failure::Lost(Error::Agent(format!(
                "the reset request failed: {}",
                text::excerpt(&failure.message(), 200)
            )))),
        }
    }

    fn answer(
        &self,
        client: &mut Client,
        session: &mut Session,
        request: &Request<'_>,
    ) -> Answer<Reply> {
        let body = self.send(client, &self.turn, Method::POST, session, request)?;
        let mut reply = self.turn.read(&body, Reply::from_json)?;
        if let Some(probe) = self.probe.as_ref().filter(|_| reply.error.is_none()) {
            let body = self.send(client, probe, probe.probe_method(), session, request)?;
            session.probed.add(probe.read_probe(&body)?, &mut reply);
        }
        Ok(reply)
    }
}

impl Exchange {
    /// Its URL, with placeholders filled so that it can be parsed.
    pub fn address(&self) -> String {
        mapping::fill_url(&self.url, &json!({"session_id": "x", "text": "x"}))
    }

    /// Sends this request as a probe, and gives what the server reports of the session named in
    /// `fields`.
    pub fn probe(&self, client: &mut Client, fields: &Value) -> Answer<Reply> {
        self.read_probe(&self.send(client, self.probe_method(), fields, false)?)
    }

    fn probe_method(&self) -> Method {
        if self.body.is_some() { Method::POST } else { Method::GET }
    }

    fn send(
        &self,
        client: &mut Client,
        usual: Method,
        fields: &Value,
        is_turn: bool,
    ) -> Answer<Vec<u8>> {
        let body = match &self.body {
            Some(template) => mapping::fill(template, fields).unwrap_or_default().to_string(),
            None if is_turn => fields.to_string(),
            None => "{}".to_owned(),
        };
        let url = mapping::fill_url(&self.url, fields);
        client.send(&self.method.map_or(usual, Method::from), &url, body.as_bytes())
    }

    /// With no paths, a probe answers with a list of tool calls, or a reply that needs no words.
    fn read_probe(&self, body: &[u8]) -> Answer<Reply> {
        self.read(body, |body| {
            let reply = match serde_json::from_slice(body) {
                Ok(Value::Array(calls)) => json!({"tool_calls": calls}),
                Ok(reply) if Value::get(&reply, "tool_calls").is_some() => reply,
                _ => return Reply::from_json(body),
            };
            serde_json::from_value(reply).map_err(|error| error.to_string())
        })
    }

    fn read(&self, body: &[u8], usual: impl Fn(&[u8]) -> Result<Reply, String>) -> Answer<Reply> {
        let reply = match &self.response {
            // A 204 says that there is nothing to tell.
            _ if body.is_empty() => Ok(Reply::default()),
            Some(paths) => serde_json::from_slice(body)
                .map_err(|error| error.to_string())
                .and_then(|response| paths.reply(&response)),
            None => usual(body),
        };
        reply.map_err(|problem| Failure::garbled("a JSON reply", problem, body))
    }
}

impl Probed {
    /// Adds to `reply` what is new in the probe's answer.
    pub fn add(&mut self, probed: Reply, reply: &mut Reply) {
        let seen = self.0;
        self.0 = if probed == Reply::default() { seen } else { probed.tool_calls.len() };
        reply.tool_calls.extend(probed.tool_calls.into_iter().skip(seen));
        reply.state = probed.state.or(reply.state.take());
        reply.error = reply.error.take().or(probed.error);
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
