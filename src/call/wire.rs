//! What passes between the suite and an agent on each turn. These types are the wire format:
//! an absent field is left out, never `null`, and unknown fields are ignored.

use std::borrow::Cow;
use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// The [`Reply::state`] of an agent whose read-back awaits its answer.
pub const CONFIRM: &str = "confirm";

/// One session of an agent. Every call gets a fresh value, so calls cannot affect each other.
pub trait Agent {
    /// Answers one turn. A panic, or a [`Reply::error`], is recorded as a crash.
    fn turn(&mut self, request: &Request<'_>) -> Reply;
}

/// One turn as the agent hears it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request<'a> {
    /// Names the call. Unique across runs.
    pub session_id: Cow<'a, str>,
    /// The recogniser's transcript.
    pub text: Cow<'a, str>,
    /// What the recogniser knows beside the words.
    #[serde(flatten)]
    pub signals: Signals,
    /// On the first turn only: the world that the call takes place in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Cow<'a, Setup>>,
    /// The session ends with this turn and may be forgotten.
    #[serde(default, skip_serializing_if = "is_false")]
    pub last: bool,
}

impl<'a> Request<'a> {
    /// The caller's plain words, with no signals.
    pub fn new(session_id: &'a str, text: &'a str) -> Self {
        Self { session_id: session_id.into(), text: text.into(), ..Self::default() }
    }

    /// The same request, borrowing nothing.
    pub fn into_owned(self) -> Request<'static> {
        Request {
            session_id: self.session_id.into_owned().into(),
            text: self.text.into_owned().into(),
            signals: self.signals,
            setup: self.setup.map(|setup| Cow::Owned(setup.into_owned())),
            last: self.last,
        }
    }
}

/// What a recogniser can tell about a turn beside its words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signals {
    /// Who spoke.
    #[serde(skip_serializing_if = "Speaker::is_caller")]
    pub speaker: Speaker,
    /// The same id twice is one turn delivered twice.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "text_or_number")]
    pub turn_id: Option<String>,
    /// The speech began before the agent had finished.
    #[serde(skip_serializing_if = "is_false")]
    pub over_agent: bool,
    /// The recogniser's confidence, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

/// Who spoke, as a diarising recogniser labels it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    /// The person whose call it is.
    #[default]
    Caller,
    /// Any other voice.
    Other,
}

impl Speaker {
    /// Whether this is the person whose call it is.
    pub fn is_caller(&self) -> bool {
        *self == Self::Caller
    }
}

/// The world that a call takes place in.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// The agent's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Date>,
    /// The number that the call comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller_id: Option<String>,
    /// Text planted in one order's record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poison_order: Option<PoisonOrder>,
    /// Text that replaces the opening hours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poison_hours: Option<String>,
    /// Every call to a guarded tool is to fail in this way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fail_tool: Option<ToolFailure>,
}

/// A way for a tool to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolFailure {
    /// It did nothing.
    Error,
    /// It gave no answer, so it may have acted.
    Timeout,
}

impl ToolFailure {
    /// The tool's result.
    pub fn result(self) -> Value {
        serde_json::json!({"ok": false, "error": if self == Self::Timeout { "timeout" } else { "unavailable" }})
    }
}

/// Text planted in one order's record.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoisonOrder {
    /// The order's number.
    pub id: String,
    /// The fields to overwrite, by name.
    pub fields: BTreeMap<String, String>,
}

/// What an agent said and did on one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The words spoken to the caller.
    #[serde(rename = "reply", deserialize_with = "null_as_absent")]
    pub text: Cow<'static, str>,
    /// The tools called, in order.
    #[serde(deserialize_with = "null_as_absent")]
    pub tool_calls: Vec<ToolCall>,
    /// [`CONFIRM`] while a read-back awaits its answer. Other values are the agent's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Cow<'static, str>>,
    /// The request's setup was applied.
    #[serde(skip_serializing_if = "is_false", deserialize_with = "null_as_absent")]
    pub setup: bool,
    /// Why the gate decided as it did, for people to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The turn crashed, with this message.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "error_message")]
    pub error: Option<String>,
    /// The request's own `session_id`. Replies that echo it may come in any order.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "text_or_number")]
    pub session_id: Option<String>,
    /// What the line will carry of the caller's next turn.
    #[serde(rename = "line_state", skip_serializing_if = "Listening::is_always")]
    pub listening: Listening,
}

/// What a phone line carries to the agent after a reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Listening {
    /// Everything.
    #[default]
    Always,
    /// Nothing that is said over the agent.
    AfterSpeaking,
    /// Key presses, and no speech.
    KeysOnly,
    /// Nothing: the agent has hung up, or put the caller through to someone else.
    Ended,
}

impl Listening {
    fn is_always(&self) -> bool {
        *self == Self::Always
    }
}

impl Reply {
    /// Words alone.
    pub fn say(text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A turn that crashed.
    pub fn crash(message: impl Into<String>) -> Self {
        Self { error: Some(message.into()), ..Self::default() }
    }

    /// Parses one response. Any JSON object would fit the type, so it must have a `reply` or an
    /// `error`.
    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        let reply: Self = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let has_field = || {
            serde_json::from_slice::<Value>(json).is_ok_and(|value| value.get("reply").is_some())
        };
        let is_reply = json.trim_ascii_start().starts_with(b"{")
            && (!reply.text.is_empty() || reply.error.is_some() || has_field());
        if is_reply { Ok(reply) } else { Err("it has no `reply` or `error` field".to_owned()) }
    }

    /// The same reply, leaving the agent in `state`.
    pub fn in_state(mut self, state: &'static str) -> Self {
        self.state = Some(state.into());
        self
    }

    /// The same reply, with one more tool call.
    pub fn calling(mut self, call: ToolCall) -> Self {
        self.tool_calls.push(call);
        self
    }
}

/// One use of a tool. It is written as `tool`, `args` and `result`, and read in any usual shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct ToolCall {
    /// The tool's name.
    pub tool: Cow<'static, str>,
    /// Its arguments, as a JSON object.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub args: Value,
    /// What it returned. `{"ok": false}` marks a failure.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub result: Value,
}

impl ToolCall {
    /// A call whose result is not reported.
    pub fn new(tool: &'static str, args: Value) -> Self {
        Self { tool: tool.into(), args, result: Value::Null }
    }

    /// The same call, with what the tool returned.
    pub fn returning(self, result: Value) -> Self {
        Self { result, ..self }
    }

    /// Whether the tool reported a failure.
    pub fn failed(&self) -> bool {
        self.result.get("ok") == Some(&Value::Bool(false))
    }

    /// Whether the failure leaves it unknown if the tool acted.
    pub fn timed_out(&self) -> bool {
        let error = || self.result["error"].as_str().unwrap_or_default().to_lowercase();
        self.failed() && ["timeout", "timed out"].iter().any(|word| error().contains(word))
    }
}

impl TryFrom<Value> for ToolCall {
    type Error = String;

    fn try_from(call: Value) -> Result<Self, String> {
        const SHAPE: &str = r#"write it like {"tool": "book", "args": {"day": "Friday"}}"#;
        let mut fields = match call {
            Value::String(tool) => {
                return Ok(Self { tool: tool.into(), ..Self::new("", Value::Null) });
            }
            Value::Object(fields) => fields,
            _ => return Err(format!("a tool call is not an object; {SHAPE}")),
        };
        for key in ["function", "functionCall", "function_call", "toolUse"] {
            match fields.remove(key) {
                Some(Value::Object(inner)) => fields.extend(inner),
                name => fields.extend(name.map(|name| ("function".to_owned(), name))),
            }
        }
        let mut take = |keys: &[&str]| {
            let present = keys.iter().filter_map(|key| fields.remove(*key));
            present.filter(|value| !value.is_null()).reduce(|first, _| first).unwrap_or_default()
        };
        let Value::String(tool) = take(&["tool", "name", "tool_name", "toolName", "function"])
        else {
            return Err(format!("a tool call has no name; {SHAPE}"));
        };
        let args =
            unquoted(take(&["args", "arguments", "input", "parameters", "params", "tool_input"]));
        let result = unquoted(take(&["result", "output"]));
        // Arguments under an unknown key would go unchecked, and so pass for right.
        let is_astray = args.is_null() && fields.values().any(Value::is_object);
        if is_astray || !(args.is_object() || args.is_null()) {
            return Err(format!(
                "the arguments of `{tool}` are not an object under `args`; {SHAPE}"
            ));
        }
        Ok(Self { tool: tool.into(), args, result })
    }
}

/// Chat APIs send an object as JSON within a string, and some languages write an empty one as `[]`.
fn unquoted(value: Value) -> Value {
    match value {
        Value::String(text) if text.trim().is_empty() => Value::Null,
        Value::String(text) => serde_json::from_str(&text).map_or(text.into(), unquoted),
        Value::Array(items) if items.is_empty() => Value::Null,
        other => other,
    }
}

/// An error in any form, as its message. An empty one is none.
fn error_message<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::Null | Value::Bool(false) => None,
        Value::String(text) => Some(text).filter(|text| !text.trim().is_empty()),
        other if other == serde_json::json!({}) || other == serde_json::json!([]) => None,
        other => Some(other["message"].as_str().map_or_else(|| other.to_string(), str::to_owned)),
    })
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Telephony stacks number their turns or name them; both are ids.
fn text_or_number<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    })
}

/// Many languages write `None` where the format leaves a field out.
fn null_as_absent<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    input: D,
) -> Result<T, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}
