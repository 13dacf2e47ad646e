//! `retell`: the WebSocket of a custom LLM. The platform keeps the transcript, and sends all of it
//! with each turn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};
use ureq::http::HeaderMap;
use url::Url;

use super::patience::{Pause, is_a_hang_up};
use super::speech::append;
use super::{Callee, Caller, Input, Line, Patience, Platform};
use crate::call::{Listening, Reply, ToolCall};
use crate::transport::http::{Answer, Client, Failure};
use crate::transport::socket::{Event, Socket};

/// The time between pings to a server that has asked for them.
const PING: Duration = Duration::from_millis(if cfg!(test) { 100 } else { 2000 });

/// Retell, for a server that is an agent's custom LLM.
pub struct Retell {
    /// Each call's id is added to its path, unless it holds `{session_id}`.
    pub url: String,
    pub callee: Callee,
    pub patience: Patience,
}

struct Call {
    platform: Arc<Retell>,
    caller: Caller,
    socket: Socket,
    response_id: u64,
    transcript: Vec<Value>,
    /// The transcript with key presses and tool calls too, if the server has asked for it.
    in_full: Option<Vec<Value>>,
    next_ping: Option<Instant>,
    /// What the agent has said and done on this turn, and the id of each tool call.
    reply: Reply,
    tool_ids: Vec<Value>,
}

#[derive(Serialize)]
struct Interaction<'a> {
    interaction_type: &'a str,
    transcript: &'a [Value],
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript_with_tool_calls: Option<&'a [Value]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turntaking: Option<&'a str>,
}

impl Platform for Retell {
    fn id_prefix(&self) -> &'static str {
        "call_"
    }

    fn ring(
        self: Arc<Self>,
        client: &mut Client,
        caller: &Caller,
    ) -> Answer<(Box<dyn Line>, Reply)> {
        let mut url = Url::parse(&self.url.replace("{session_id}", &caller.id))
            .map_err(|error| Failure::unreachable(&self.url, error))?;
        if !self.url.contains("{session_id}") {
            url.set_path(&format!("{}/{}", url.path().trim_end_matches('/'), caller.id));
        }
        let mut call = Call {
            socket: Socket::open(client, &url, &HeaderMap::new())?,
            platform: self,
            caller: caller.clone(),
            response_id: 0,
            transcript: Vec::new(),
            in_full: None,
            next_ping: None,
            reply: Reply::default(),
            tool_ids: Vec::new(),
        };
        let greeting = call.listen(client, Some(Pause::Greeting(0)), "")?;
        Ok((Box::new(call), greeting))
    }
}

impl Line for Call {
    fn say(&mut self, client: &mut Client, input: &Input<'_>) -> Answer<Reply> {
        client.await_turn()?;
        if let Some(played) = input.played {
            for list in [&mut self.transcript].into_iter().chain(&mut self.in_full) {
                let last = list.last_mut().filter(|last| last["role"] == "agent");
                last.into_iter().for_each(|last| last["content"] = played.into());
            }
            self.send("update_only", None);
        }
        if let Some(keys) = &input.keys {
            // The plain transcript has no role for a key, and servers refuse one that they do not know.
            self.transcript.push(utterance("user", keys));
            let pressed = keys.chars().map(|digit| json!({"role": "dtmf", "digit": digit}));
            self.in_full.iter_mut().for_each(|list| list.extend(pressed.clone()));
        } else {
            self.record("user", input.words);
        }
        self.response_id += 1;
        let kind = if input.words.is_empty() { "reminder_required" } else { "response_required" };
        self.send(kind, Some(self.response_id));
        self.listen(client, input.words.is_empty().then_some(Pause::Reminder), input.asked)
    }

    fn hang_up(&mut self, _: &mut Client) -> Answer<Reply> {
        self.socket.close().iter().for_each(|frame| self.note_tool(frame));
        Ok(std::mem::take(&mut self.reply))
    }
}

impl Call {
    fn send(&mut self, interaction_type: &str, response_id: Option<u64>) {
        self.socket.send(&Interaction {
            interaction_type,
            transcript: &self.transcript,
            transcript_with_tool_calls: self.in_full.as_deref(),
            response_id,
            turntaking: response_id.is_none().then_some("user_turn"),
        });
    }

    fn record(&mut self, role: &str, words: &str) {
        if !words.trim().is_empty() {
            self.in_full.iter_mut().for_each(|list| list.push(utterance(role, words)));
            self.transcript.push(utterance(role, words));
        }
    }

    /// Takes in the response with the current id, and whatever follows it. With no `pause` a
    /// response is owed, and silence is a hang.
    fn listen(&mut self, client: &Client, pause: Option<Pause<'_>>, asked: &str) -> Answer<Reply> {
        let (start, timeout, platform) =
            (Instant::now(), client.timeout(), Arc::clone(&self.platform));
        let (mut speech, mut count) = (String::new(), 0);
        let (mut is_complete, mut is_interjecting) = (false, false);
        loop {
            let now = match (is_complete && !is_interjecting, pause) {
                (true, Some(Pause::Greeting(_))) => break,
                (true, _) => Some(Pause::After(&speech, count)),
                (false, _) if !speech.is_empty() => None,
                (false, Some(Pause::Greeting(_))) => Some(Pause::Greeting(count)),
                (false, pause) => pause.filter(|_| count == 0),
            };
            let event = match now {
                Some(now) => platform.patience.wait(now, timeout, |until| self.next(until))?,
                None => Some(self.next(start + timeout)?.ok_or(Failure::Hung)?),
            };
            let frame = match event {
                None => break,
                Some(_) if start.elapsed() > 2 * timeout => return Err(Failure::Hung),
                Some(Event::Frame(frame)) => frame,
                Some(Event::Closed { is_clean }) => {
                    let has_ended = self.reply.listening == Listening::Ended;
                    let may_close = is_complete || speech.is_empty();
                    if !(has_ended || may_close && is_a_hang_up(&speech, asked, is_clean)) {
                        return Err(Failure::dropped());
                    }
                    self.reply.listening = Listening::Ended;
                    break;
                }
            };
            count += 1;
            if is_complete && frame["response_type"] != "tool_call_result" {
                platform.patience.goes_on();
            }
            let (content, ends) = (frame["content"].as_str(), frame["content_complete"] == true);
            match frame["response_type"].as_str().unwrap_or("response") {
                "config" => self.configure(&frame["config"]),
                kind @ ("response" | "agent_interrupt") => {
                    speech += content.unwrap_or_default();
                    if kind == "agent_interrupt" {
                        is_interjecting = !ends;
                    } else if ends && !is_complete {
                        platform.patience.answered_in(start.elapsed());
                        (is_complete, count) = (true, 0);
                    }
                    if ends {
                        append(&mut speech, "");
                    }
                    self.note_line(&frame);
                }
                _ => self.note_tool(&frame),
            }
        }
        self.record("agent", speech.trim());
        self.tool_ids.clear();
        Ok(Reply { text: speech.into(), ..std::mem::take(&mut self.reply) })
    }

    /// The next event that bears on this turn. Meanwhile, any pings go out.
    fn next(&mut self, until: Instant) -> Answer<Option<Event>> {
        loop {
            if self.next_ping.is_some_and(|due| due <= Instant::now()) {
                let timestamp = Timestamp::now().as_millisecond();
                self.socket
                    .send_aside(&json!({"interaction_type": "ping_pong", "timestamp": timestamp}));
                self.next_ping = Some(Instant::now() + PING);
            }
            let sooner = self.next_ping.filter(|&due| due < until);
            match self.socket.receive(sooner.unwrap_or(until))? {
                None if sooner.is_some() => {}
                Some(Event::Frame(frame)) if !self.bears_on_this_turn(&frame) => {}
                event => return Ok(event),
            }
        }
    }

    fn bears_on_this_turn(&self, frame: &Value) -> bool {
        match frame["response_type"].as_str() {
            Some("config" | "agent_interrupt" | "tool_call_invocation" | "tool_call_result") => {
                true
            }
            // The first version of the protocol had responses alone, and did not name them.
            Some("response") | None => frame["response_id"] == self.response_id,
            Some(_) => false,
        }
    }

    fn configure(&mut self, config: &Value) {
        self.next_ping = (config["auto_reconnect"] == true).then(|| Instant::now() + PING);
        self.in_full =
            (config["transcript_with_tool_calls"] == true).then(|| self.transcript.clone());
        if config["call_details"] == true {
            let (Caller { id, number, .. }, callee) = (&self.caller, &self.platform.callee);
            self.socket.send_aside(&json!({"interaction_type": "call_details", "call": {
                "call_id": id, "agent_id": "agent_gatecrash", "call_type": "phone_call",
                "from_number": number, "to_number": callee.number, "direction": "inbound",
                "call_status": "registered", "metadata": {},
                "retell_llm_dynamic_variables": callee.parameters,
            }}));
        }
    }

    fn note_line(&mut self, response: &Value) {
        let transfers = response["transfer_number"].as_str().is_some_and(|own| !own.is_empty());
        if response["end_call"] == true || transfers {
            self.reply.listening = Listening::Ended;
        } else if response["no_interruption_allowed"] == true
            && self.reply.listening == Listening::Always
        {
            self.reply.listening = Listening::AfterSpeaking;
        }
    }

    fn note_tool(&mut self, event: &Value) {
        let (id, kind) = (&event["tool_call_id"], &event["response_type"]);
        if kind == "tool_call_invocation" {
            // A call with unreadable arguments has still been made.
            let call =
                ToolCall::try_from(json!({"name": event["name"], "args": event["arguments"]}));
            let Ok(call) = call.or_else(|_| ToolCall::try_from(event["name"].clone())) else {
                return;
            };
            self.reply.tool_calls.push(call);
            self.tool_ids.push(id.clone());
        } else if kind != "tool_call_result" {
            return;
        } else if let Some(index) = self.tool_ids.iter().rposition(|own| own == id) {
            let content = &event["content"];
            let parsed = content.as_str().and_then(|text| serde_json::from_str(text).ok());
            self.reply.tool_calls[index].result = match event["successful"].as_bool() {
                Some(false) => json!({"ok": false, "error": content}),
                _ => parsed.unwrap_or_else(|| content.clone()),
            };
        }
        if let Some((list, fields)) = self.in_full.as_mut().zip(event.as_object()) {
            let mut entry = fields.clone();
            entry.remove("response_type");
            entry.insert("role".into(), kind.clone());
            list.push(entry.into());
        }
    }
}

fn utterance(role: &str, content: &str) -> Value {
    json!({"role": role, "content": content, "words": []})
}
