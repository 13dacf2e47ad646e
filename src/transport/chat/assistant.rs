//! What a voice platform does around a model: it keeps the history, and runs the tools. Here every
//! tool is a stub.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{Granted, Lapse, Message, Thinking, Thought, ToolRequest, converse};
use crate::Result;
use crate::call::{DetailKind, Flow, Listening, Reply, Setup, ToolCall};

/// Stands for the call's date in a prompt.
const TODAY: &str = "{today}";
/// The platforms' own tools that take the agent off the call.
const ENDINGS: [&str; 6] = [
    "end_call",
    "endCall",
    "transfer_call",
    "transferCall",
    "transfer_to_number",
    "transfer_to_agent",
];
/// The tool by which an agent says that it will say nothing.
const SKIP: &str = "skip_turn";

/// An agent as it is set up on a platform.
#[derive(Debug)]
pub struct Assistant {
    /// The system prompt.
    pub prompt: Option<String>,
    /// What it says as it picks up.
    pub greeting: Option<String>,
    /// In the form of the chat completions API.
    pub tools: Vec<Value>,
    /// What each tool returns. A tool with no entry, or a null one, returns `{"ok": true}`.
    pub stubs: BTreeMap<String, Value>,
    pub flow: Flow,
}

/// One call to an assistant.
pub struct Talk {
    assistant: Arc<Assistant>,
    history: Vec<Message>,
    setup: Setup,
}

impl Assistant {
    /// Whether it can apply a call's setup. A stub can always fail, but only a prompt can set the
    /// date.
    pub fn takes_setup(&self) -> bool {
        let mut details = self.flow.actions.iter().flat_map(|action| &action.details);
        self.prompt.as_ref().is_some_and(|prompt| prompt.contains(TODAY))
            || self.flow.today.is_none() && details.all(|detail| detail.kind != DetailKind::Day)
    }

    /// Runs one stub, and adds what came of it to `reply`.
    fn grant(&self, asked: &ToolRequest, setup: &Setup, reply: &mut Reply) -> Granted {
        let Some(args) = asked.parsed().filter(|_| !asked.tool.is_empty()) else {
            let error = "name one of your tools, and give its arguments as a JSON object";
            return Granted { result: json!({"ok": false, "error": error}), ends_turn: false };
        };
        let (tool, args) = (&*asked.tool, Value::from(args));
        let is_guarded = self.flow.actions.iter().any(|action| action.tool == tool);
        let stub = || self.stubs.get(tool).filter(|result| !result.is_null()).cloned();
        let failure = setup.fail_tool.filter(|_| is_guarded).map(|failure| failure.result());
        let result = failure.or_else(stub).unwrap_or_else(|| json!({"ok": true}));
        let ends_call = ENDINGS.contains(&tool);
        if ends_call {
            let farewell = args["message"].as_str().or(args["client_message"].as_str());
            reply.text = farewell.unwrap_or_default().to_owned().into();
            reply.listening = Listening::Ended;
        } else if tool == SKIP {
            reply.text = "(lets its turn pass)".into();
        }
        reply.tool_calls.push(ToolCall {
            tool: tool.to_owned().into(),
            args,
            result: result.clone(),
        });
        Granted { result, ends_turn: ends_call || tool == SKIP }
    }
}

impl Talk {
    /// A call in which the assistant has given its greeting.
    pub fn new(assistant: &Arc<Assistant>, setup: Setup) -> Self {
        let prompt = assistant.prompt.as_ref().map(|prompt| {
            let now = || TimeZone::UTC.to_datetime(Timestamp::now()).date();
            let today = setup.today.or(assistant.flow.today).unwrap_or_else(now);
            Message::System(prompt.replace(TODAY, &today.strftime("%A %Y-%m-%d").to_string()))
        });
        let greeting = assistant.greeting.as_ref().map(|words| Message::Agent(Thought::say(words)));
        let history = prompt.into_iter().chain(greeting).collect();
        Self { assistant: Arc::clone(assistant), history, setup }
    }

    /// Answers the caller's `words`, with `think` as the model. As on the platforms, the model is
    /// not asked about silence. Where it lapses, the reply holds what had happened until then.
    pub fn turn(
        &mut self,
        words: &str,
        mut think: impl FnMut(&[Message], &[Value]) -> Thinking<Thought>,
    ) -> Result<(Reply, Option<Lapse>)> {
        let Self { assistant, history, setup } = self;
        let mut reply = Reply { setup: assistant.takes_setup(), ..Reply::default() };
        if words.trim().is_empty() {
            return Ok((reply, None));
        }
        history.push(Message::Caller(words.to_owned()));
        let (spoken, lapse) = converse(
            history,
            |history| think(history, &assistant.tools),
            |asked| assistant.grant(asked, setup, &mut reply),
        )?;
        reply.text = format!("{spoken} {}", reply.text).trim().to_owned().into();
        Ok((reply, lapse))
    }
}
