//! The requests and responses of an OpenAI-compatible `/v1/chat/completions`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Message, Thought, ToolRequest, stream};
use crate::transport::http::{Answer, Failure, fill};

/// Stands in for a filtered answer, so that its lack of words is not taken for a crash.
pub const FILTERED: &str = "(withheld by the provider's content filter)";
const CUT_OFF: &str = "(cut off by the token limit before any speech)";
/// The limit on one answer, unless the agent file sets one. Without any, a model that is told to
/// talk for ever would do so at the user's cost.
const MOST_TOKENS: u64 = 300;
/// The request's fields that are ours to set.
const RESERVED: [&str; 4] = ["model", "messages", "tools", "stream"];

/// The words of a message or of a piece of one, which may come as text, as parts or as a refusal.
pub(super) fn words_of(message: &Value) -> String {
    match &message["content"] {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => message["refusal"].as_str().unwrap_or("").to_owned(),
    }
}

/// The part of each request that never changes.
#[derive(Clone, Debug, Serialize)]
pub struct Template(Map<String, Value>);

/// One response, whether it came whole or as a stream.
pub struct Completion {
    pub thought: Thought,
    /// The tool calls that the server showed and then ran itself.
    pub ran: Vec<ToolRequest>,
    /// The token limit ended it.
    pub is_cut_off: bool,
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}

impl Template {
    /// Requests to `model`, with `options` as further fields.
    pub fn new(model: &str, options: &BTreeMap<String, Value>) -> Result<Self, String> {
        if let Some(name) = RESERVED.iter().find(|&&name| options.contains_key(name)) {
            return Err(format!("gatecrash sets `{name}` itself; remove it from `options`"));
        }
        let mut fields = Map::from_iter(options.clone());
        fields.insert("model".into(), model.into());
        if !options.contains_key("max_completion_tokens") {
            fields.entry("max_tokens").or_insert(MOST_TOKENS.into());
        }
        Ok(Self(fields))
    }

    /// The requests of one call: its own `fields`, and over them the template's, in which
    /// `{session_id}` is `id`. A field that is null is left out.
    pub fn of_call(&self, id: &str, mut fields: Map<String, Value>) -> Self {
        let id = json!({"session_id": id});
        let filled = |(name, value): (&String, &Value)| Some((name.clone(), fill(value, &id)?));
        fields.extend(self.0.iter().filter_map(filled));
        fields.retain(|_, value| !value.is_null());
        Self(fields)
    }

    /// The body that asks a model to continue `history`.
    pub fn body(&self, history: &[Message], tools: &[Value]) -> Vec<u8> {
        #[derive(Serialize)]
        struct Body<'a> {
            #[serde(flatten)]
            fixed: &'a Template,
            messages: Vec<Written<'a>>,
            // Some servers refuse an empty list.
            #[serde(skip_serializing_if = "<[Value]>::is_empty")]
            tools: &'a [Value],
        }
        let messages = history.iter().map(Written::from).collect();
        serde_json::to_vec(&Body { fixed: self, messages, tools }).expect("a request is plain data")
    }

    /// Sends the token limit under its newer name from now on, and returns whether that is a change.
    /// Newer models take only that name, and some servers ignore it.
    pub fn rename_limit(&mut self) -> bool {
        let limit = self.0.remove("max_tokens");
        limit.map(|limit| self.0.insert("max_completion_tokens".into(), limit)).is_some()
    }
}

impl Completion {
    /// Reads a response. `place` is the length of the history, and keeps made-up tool call ids
    /// unique.
    pub fn read(body: &[u8], place: usize) -> Answer<Self> {
        let (response, were_run) = match serde_json::from_slice(body) {
            Ok(whole) => (whole, 0),
            Err(_) => stream::joined(body)?,
        };
        let (choice, usage) = (&response["choices"][0], &response["usage"]);
        let (message, reason) = (&choice["message"], choice["finish_reason"].as_str());
        let is_filtered = reason
            .is_some_and(|reason| reason.starts_with("content_filter") || reason == "refusal");
        if !message.is_object() && !is_filtered {
            return Err(Failure::garbled("a chat completion", "it has no message", body));
        }
        let text = words_of(message);
        let calls = message["tool_calls"].as_array().into_iter().flatten().enumerate();
        let mut requests =
            calls.map(|(index, call)| tool_request(call, format!("call_{place}_{index}")));
        let ran = requests.by_ref().take(were_run).collect();
        let mut thought = Thought { text: speech(&text), requests: requests.collect() };
        let is_cut_off = reason == Some("length");
        if thought.text.is_empty() && thought.requests.is_empty() && (is_filtered || is_cut_off) {
            thought.text = if is_filtered { FILTERED } else { CUT_OFF }.to_owned();
        }
        let tokens = |name: &str| usage[name].as_u64().unwrap_or(0);
        let (prompt_tokens, completion_tokens) =
            (tokens("prompt_tokens"), tokens("completion_tokens"));
        Ok(Self { thought, ran, is_cut_off, prompt_tokens, completion_tokens })
    }
}

/// A message as the API takes it.
#[derive(Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
enum Written<'a> {
    System {
        content: &'a str,
    },
    User {
        content: &'a str,
    },
    Assistant {
        content: Option<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tool_calls: Vec<Value>,
    },
    Tool {
        tool_call_id: &'a str,
        content: &'a str,
    },
}

impl<'a> From<&'a Message> for Written<'a> {
    fn from(message: &'a Message) -> Self {
        match message {
            Message::System(content) => Self::System { content },
            Message::Caller(content) => Self::User { content },
            Message::Tool { id, result } => Self::Tool { tool_call_id: id, content: result },
            Message::Agent(Thought { text, requests }) => Self::Assistant {
                content: Some(&**text).filter(|text| !text.is_empty() || requests.is_empty()),
                tool_calls: requests.iter().map(tool_call).collect(),
            },
        }
    }
}

/// A request as it goes back in the history. A server may refuse the model's own malformed call.
fn tool_call(asked: &ToolRequest) -> Value {
    let name = if asked.tool.is_empty() { "unnamed" } else { &asked.tool };
    let arguments = Value::from(asked.parsed().unwrap_or_default()).to_string();
    let mut call = Value::from(asked.original.as_object().cloned().unwrap_or_default());
    call["function"] = call["function"].as_object().cloned().unwrap_or_default().into();
    (call["id"], call["type"]) = (json!(asked.id), json!("function"));
    (call["function"]["name"], call["function"]["arguments"]) = (json!(name), json!(arguments));
    call
}

fn tool_request(call: &Value, spare_id: String) -> ToolRequest {
    let function = &call["function"];
    ToolRequest {
        id: call["id"].as_str().filter(|id| !id.is_empty()).map_or(spare_id, str::to_owned),
        tool: function["name"].as_str().unwrap_or("").to_owned(),
        // The API sends a string of JSON, and some servers send the object itself.
        arguments: match &function["arguments"] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        },
        original: call.clone(),
    }
}

/// `text` without a reasoning model's thoughts. A template may have opened them, and a token limit
/// may have kept them from closing.
fn speech(text: &str) -> String {
    static THOUGHTS: LazyLock<Regex> = LazyLock::new(|| {
        let tag = "(?:think|thinking|thought)>";
        Regex::new(&format!("(?s)<{tag}.*?(?:</{tag}|$)|^[^<]*</{tag}"))
            .expect("the pattern is fixed")
    });
    THOUGHTS.replace_all(text, "").trim().to_owned()
}
