//! `twilio-relay`: ConversationRelay's WebSocket, reached directly or through the TwiML that names it.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};

use super::patience::{Pause, is_a_hang_up};
use super::speech::{AUDIO, append};
use super::twilio::Form;
use super::twiml::{Listen, Relaying};
use super::webhook::Webhook;
use super::{Caller, Input, Line, Patience, Platform, Twilio};
use crate::call::{Listening, Reply};
use crate::transport::http::{Answer, Client, Failure};
use crate::transport::socket::{Event, Socket};

/// How fast a voice speaks, to say when an interruption came.
const MS_A_CHARACTER: usize = 65;

/// Twilio, for a server that takes a ConversationRelay.
pub struct Relay {
    pub twilio: Twilio,
    /// The `lang` of each prompt, unless the TwiML names one.
    pub language: &'static str,
    pub patience: Patience,
}

struct Call {
    platform: Arc<Relay>,
    webhook: Webhook,
    relaying: Relaying,
    socket: Socket,
    session_id: String,
    /// What the agent has said on this turn.
    speech: String,
    listening: Listening,
    /// The `handoffData` of the agent's `end`, once it has sent one.
    handoff: Option<String>,
}

/// What the agent has sent since the last message to it.
#[derive(Default)]
struct Heard {
    words: String,
    is_finished: bool,
    has_played: bool,
    /// How many frames with no words have followed a finished message or a recording.
    trailing: usize,
}

impl Platform for Relay {
    fn id_prefix(&self) -> &'static str {
        "CA"
    }

    fn ring(
        self: Arc<Self>,
        client: &mut Client,
        caller: &Caller,
    ) -> Answer<(Box<dyn Line>, Reply)> {
        let (twilio, mut webhook) = (&self.twilio, Webhook::new(caller));
        let relaying = self.relaying(&mut webhook, client)?;
        let (url, headers) = twilio.route(&relaying.url, &Form::new())?;
        let mut socket = Socket::open(client, &url, &headers)?;
        let session_id = caller.id.replacen("CA", "VX", 1);
        socket.send(&json!({
            "type": "setup", "sessionId": session_id, "callSid": caller.id, "parentCallSid": "",
            "accountSid": twilio.account_sid, "from": caller.number, "to": twilio.callee.number,
            "forwardedFrom": "", "callerName": "", "callType": "PSTN", "direction": "inbound",
            "callStatus": "RINGING", "customParameters": relaying.parameters,
        }));
        let (speech, listening) = (String::new(), Listening::Always);
        let mut call = Call {
            platform: self,
            webhook,
            relaying,
            socket,
            session_id,
            speech,
            listening,
            handoff: None,
        };
        call.listen(client, Some(Pause::Greeting(0)), "")?;
        let mut greeting = call.reply();
        greeting.text = format!("{} {}", call.relaying.greeting, greeting.text).into();
        Ok((Box::new(call), greeting))
    }
}

impl Relay {
    fn relaying(&self, webhook: &mut Webhook, client: &mut Client) -> Answer<Relaying> {
        let twilio = &self.twilio;
        if twilio.url.scheme().starts_with("ws") {
            return Ok(Relaying {
                url: twilio.as_named(&twilio.url),
                action: None,
                greeting: String::new(),
                language: None,
                parameters: twilio.callee.parameters.clone(),
                takes_keys: true,
                is_interruptible: true,
            });
        }
        match webhook.ring(twilio, client)? {
            (_, Listen::Relay(relaying)) => Ok(relaying),
            _ => Err(Failure::Crash("TwiML that does not lead to a <ConversationRelay>".into())),
        }
    }
}

impl Line for Call {
    fn say(&mut self, client: &mut Client, input: &Input<'_>) -> Answer<Reply> {
        client.await_turn()?;
        if let Some(played) = input.played.filter(|_| !input.words.is_empty()) {
            self.socket.send(&json!({
                "type": "interrupt", "utteranceUntilInterrupt": played,
                "durationUntilInterruptMs": played.chars().count() * MS_A_CHARACTER,
            }));
            self.listen(client, Some(Pause::Interrupt), input.asked)?;
        }
        match &input.keys {
            Some(keys) if self.relaying.takes_keys => {
                for (at, digit) in keys.char_indices() {
                    self.socket.send(&json!({"type": "dtmf", "digit": digit}));
                    let pause = Pause::Key { asked: input.asked, keys: &keys[..=at] };
                    self.listen(client, Some(pause), input.asked)?;
                }
            }
            None if !input.words.is_empty() => {
                let lang = self.relaying.language.as_deref().unwrap_or(self.platform.language);
                self.socket.send(
                    &json!({"type": "prompt", "voicePrompt": input.words, "lang": lang, "last": true}),
                );
                self.listen(client, None, input.asked)?;
            }
            _ => self.listen(client, Some(Pause::Silence), input.asked)?,
        }
        Ok(self.reply())
    }

    fn hang_up(&mut self, client: &mut Client) -> Answer<Reply> {
        self.socket.close();
        let twilio = &self.platform.twilio;
        if let Some(action) = &self.relaying.action {
            let mut fields = vec![("SessionId", &*self.session_id), ("SessionDuration", "60")];
            fields.extend(match &self.handoff {
                Some(data) => [("SessionStatus", "ended"), ("HandoffData", &**data)],
                None => [("SessionStatus", "completed"), ("CallStatus", "completed")],
            });
            self.webhook.request(twilio, client, action, &fields)?;
        }
        self.webhook.complete(twilio, client).map(|()| Reply::default())
    }
}

impl Call {
    /// Takes in all that the agent says next. With no `pause` an answer is owed, and silence is a
    /// hang.
    fn listen(&mut self, client: &Client, pause: Option<Pause<'_>>, asked: &str) -> Answer<()> {
        let (start, timeout, mut heard) = (Instant::now(), client.timeout(), Heard::default());
        let patience = &Arc::clone(&self.platform).patience;
        while self.listening != Listening::Ended {
            let now = match (heard.words.trim(), heard.is_finished) {
                ("", _) if heard.has_played => Some(Pause::After(AUDIO, heard.trailing)),
                ("", true) if pause.is_some() => break,
                ("", true) => Some(Pause::Empty),
                ("", false) => pause,
                (words, true) => Some(Pause::After(words, heard.trailing)),
                (words, false) => Some(Pause::Within(words)),
            };
            let mut receive = |until| next(&mut self.socket, until);
            let event = match now {
                Some(now) => patience.wait(now, timeout, receive)?,
                None => {
                    let first = receive(start + timeout)?.ok_or(Failure::Hung)?;
                    patience.answered_in(start.elapsed());
                    Some(first)
                }
            };
            let frame = match event {
                None => break,
                Some(_) if start.elapsed() > 2 * timeout => return Err(Failure::Hung),
                Some(Event::Frame(frame)) => frame,
                Some(Event::Closed { is_clean }) if is_a_hang_up(&heard.words, asked, is_clean) => {
                    json!({"type": "end"})
                }
                Some(Event::Closed { .. }) => return Err(Failure::dropped()),
            };
            heard.add(&frame, patience);
            self.note(&frame);
        }
        let is_recorded = heard.has_played && heard.words.trim().is_empty();
        append(&mut self.speech, if is_recorded { AUDIO } else { &heard.words });
        Ok(())
    }

    /// Notes whether `frame` ends the call, or says if the agent may be interrupted.
    fn note(&mut self, frame: &Value) {
        if frame["type"] == "end" {
            self.handoff = Some(frame["handoffData"].as_str().unwrap_or_default().to_owned());
            self.listening = Listening::Ended;
        } else if frame["token"] != "" {
            let may = frame["interruptible"].as_bool().unwrap_or(self.relaying.is_interruptible);
            self.listening = if may { Listening::Always } else { Listening::AfterSpeaking };
        }
    }

    fn reply(&mut self) -> Reply {
        Reply { listening: self.listening, ..Reply::say(std::mem::take(&mut self.speech)) }
    }
}

impl Heard {
    fn add(&mut self, frame: &Value, patience: &Patience) {
        let token = frame["token"].as_str().unwrap_or_default();
        let (is_wordless, has_spoken) = (token.trim().is_empty(), !self.words.trim().is_empty());
        let trails = is_wordless && (self.is_finished || self.has_played);
        self.trailing = if trails { self.trailing + 1 } else { 0 };
        self.has_played |= frame["type"] == "play";
        if self.is_finished && has_spoken && !is_wordless {
            patience.goes_on();
            append(&mut self.words, token);
        } else {
            self.words += token;
        }
        self.is_finished = frame["last"] == true || self.is_finished && is_wordless;
        if self.is_finished && (has_spoken || !is_wordless) {
            patience.marks_an_end();
        }
    }
}

/// The next event that the caller would notice.
fn next(socket: &mut Socket, until: Instant) -> Answer<Option<Event>> {
    loop {
        match socket.receive(until)? {
            Some(Event::Frame(frame))
                if !matches!(frame["type"].as_str(), Some("text" | "play" | "end")) => {}
            event => return Ok(event),
        }
    }
}
