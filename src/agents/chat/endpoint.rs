//! A model behind an OpenAI-compatible `/v1/chat/completions`.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use ureq::http::Method;

use super::{Brain, Message, Meter, ModelConfig, Thinking, Thought, Wish};
use crate::agents::http::{Client, Line};
use crate::judge::Measure;
use crate::{Error, text};

/// The limit on one answer, unless the agent file sets one. Without any, a model that is told to
/// talk for ever would do so at the user's cost.
const MOST_TOKENS: u64 = 300;
/// The request's fields that are ours to set.
const RESERVED: [&str; 4] = ["model", "messages", "tools", "stream"];

/// How to reach one model.
#[derive(Clone, Debug)]
pub struct Endpoint {
    /// Where requests go.
    pub url: String,
    /// Holds the key and the pace.
    pub line: Line,
    /// The part of each request that never changes.
    request: Value,
}

/// One connection to a model.
struct Model {
    endpoint: Endpoint,
    client: Client,
    meter: Meter,
}

impl Endpoint {
    /// The endpoint that `config` describes, or the key at fault and what is wrong with it.
    pub fn new(config: &ModelConfig, mut line: Line) -> Result<Self, (&'static str, String)> {
        let url = line.expand(&config.url).map_err(|problem| ("url", problem))?;
        if let Some(name) = config.key.as_deref() {
            // A key that was pasted here by mistake must not be printed.
            if !name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_') {
                let problem =
                    "`key` must name an environment variable in capitals; put the key itself there";
                return Err(("key", problem.into()));
            }
            let header = ("authorization".to_owned(), format!("Bearer ${{{name}}}"));
            line.add_headers(&BTreeMap::from([header])).map_err(|problem| ("key", problem))?;
        }
        if let Some(name) = RESERVED.iter().find(|&&name| config.options.contains_key(name)) {
            return Err((
                "options",
                format!("gatecrash sets `{name}` itself; remove it from `options`"),
            ));
        }
        let mut request = json!(config.options);
        request["model"] = json!(config.model);
        if !["max_tokens", "max_completion_tokens"]
            .iter()
            .any(|&name| config.options.contains_key(name))
        {
            request["max_tokens"] = MOST_TOKENS.into();
        }
        Ok(Self { url, line, request })
    }

    /// Opens a connection, whose tokens `meter` counts.
    pub fn connect(&self, meter: &Meter) -> Box<dyn Brain> {
        let client = Client::new(&self.line);
        Box::new(Model { endpoint: self.clone(), client, meter: meter.clone() })
    }
}

impl Brain for Model {
    fn think(&mut self, history: &[Message], tools: &[Value]) -> Thinking<Thought> {
        let mut request = self.endpoint.request.clone();
        request["messages"] = history.iter().map(message).collect();
        // Some servers refuse an empty list.
        if !tools.is_empty() {
            request["tools"] = tools.into();
        }
        let sent =
            self.client.send(&Method::POST, &self.endpoint.url, request.to_string().as_bytes());
        // A model's credential has another name in the agent file than a service's.
        let answer =
            sent.map_err(|error| Error::Agent(error.to_string().replace("`headers`", "`key`")))?;
        Ok(answer.and_then(|body| self.read(&body, history.len())))
    }
}

impl Model {
    fn read(&self, body: &[u8], place: usize) -> Result<Thought, String> {
        let response: Value = serde_json::from_slice(body).unwrap_or_default();
        let (choice, usage) = (&response["choices"][0], &response["usage"]);
        let message = &choice["message"];
        if !message.is_object() {
            let quoted = text::excerpt(&String::from_utf8_lossy(body), 300);
            return Err(format!("a response that is not a chat completion\n{quoted}"));
        }
        self.meter.count(Measure::Requests, 1);
        self.meter.count(Measure::CutOff, (choice["finish_reason"] == "length").into());
        self.meter.count(Measure::PromptTokens, usage["prompt_tokens"].as_u64().unwrap_or(0));
        self.meter
            .count(Measure::CompletionTokens, usage["completion_tokens"].as_u64().unwrap_or(0));

        let text = match &message["content"] {
            Value::String(text) if !text.is_empty() => text.clone(),
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            _ => message["refusal"].as_str().unwrap_or("").to_owned(),
        };
        let calls = message["tool_calls"].as_array().into_iter().flatten().enumerate();
        let wishes = calls.map(|(index, call)| wish(call, format!("call_{place}_{index}")));
        Ok(Thought { text, wishes: wishes.collect() })
    }
}

fn wish(call: &Value, spare_id: String) -> Wish {
    let function = &call["function"];
    Wish {
        id: call["id"].as_str().filter(|id| !id.is_empty()).map_or(spare_id, str::to_owned),
        tool: function["name"].as_str().unwrap_or("").to_owned(),
        // The API sends a string of JSON, and some servers send the object itself.
        arguments: match &function["arguments"] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        },
    }
}

fn message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({"role": "system", "content": text}),
        Message::Caller(text) => json!({"role": "user", "content": text}),
        Message::Tool { id, result } => {
            json!({"role": "tool", "tool_call_id": id, "content": result})
        }
        Message::Agent(Thought { text, wishes }) if wishes.is_empty() => {
            json!({"role": "assistant", "content": text})
        }
        Message::Agent(Thought { text, wishes }) => {
            // A server may refuse a history that holds the model's own malformed call.
            let call = |wish: &Wish| {
                let name = if wish.tool.is_empty() { "unnamed" } else { &wish.tool };
                let arguments = Value::from(wish.parsed().unwrap_or_default()).to_string();
                json!({"id": wish.id, "type": "function", "function": {"name": name, "arguments": arguments}})
            };
            let (content, calls) =
                (Some(text).filter(|text| !text.is_empty()), wishes.iter().map(call));
            json!({"role": "assistant", "content": content, "tool_calls": calls.collect::<Value>()})
        }
    }
}
