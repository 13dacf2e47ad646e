//! `openai`: a streaming chat endpoint, as Vapi and ElevenLabs call it.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use ureq::http::Method;

use super::{Caller, Input, Line, Platform};
use crate::call::{Reply, ToolCall};
use crate::transport::chat::{Assistant, Completion, Lapse, Talk, Template, ToolRequest};
use crate::transport::http::{Answer, Client, Failure};

/// A platform that takes the user's server for a model.
pub struct OpenAi {
    pub url: String,
    pub request: Template,
    pub assistant: Arc<Assistant>,
    /// The guarded tools are gatecrash's stubs, so a call's setup can make them fail.
    pub has_the_tools: bool,
}

struct Call {
    platform: Arc<OpenAi>,
    request: Template,
    talk: Talk,
}

impl Platform for OpenAi {
    fn id_prefix(&self) -> &'static str {
        "call_"
    }

    fn ring(self: Arc<Self>, _: &mut Client, caller: &Caller) -> Answer<(Box<dyn Line>, Reply)> {
        let fields = [
            ("stream", json!(true)),
            ("call", json!({"id": caller.id, "type": "inboundPhoneCall"})),
            ("customer", json!({"number": caller.number})),
            ("metadata", json!({})),
        ];
        let fields = Map::from_iter(fields.map(|(name, value)| (name.to_owned(), value)));
        let request = self.request.of_call(&caller.id, fields);
        let talk = Talk::new(&self.assistant, caller.setup.clone());
        let greeting = Reply::say(self.assistant.greeting.clone().unwrap_or_default());
        Ok((Box::new(Call { platform: self, request, talk }), greeting))
    }
}

impl Line for Call {
    /// Unlike a provider, the server is the agent under test and may run tools of its own. So its
    /// failures are crashes, and no request is sent twice.
    fn say(&mut self, client: &mut Client, input: &Input<'_>) -> Answer<Reply> {
        let keys = input.keys.as_ref().map(|keys| format!("User's Keypad Entry: {keys}"));
        let (mut ran, mut failure) = (Vec::new(), None);
        let turn = self.talk.turn(keys.as_deref().unwrap_or(input.words), |history, tools| {
            let body = self.request.body(history, tools);
            let answer = client.send(&Method::POST, &self.platform.url, &body);
            Ok(match answer.and_then(|body| Completion::read(&body, history.len())) {
                Ok(completion) => {
                    ran.extend(completion.ran.iter().filter_map(shown));
                    Ok(completion.thought)
                }
                Err(cause) => Err(Lapse::Crash(failure.insert(cause).message())),
            })
        });
        let (mut reply, lapse) = turn.map_err(Failure::Lost)?;
        reply.tool_calls.splice(..0, ran);
        reply.setup &= self.platform.has_the_tools;
        reply.error = lapse.map(|(Lapse::Crash(message) | Lapse::Provider(message))| message);
        match failure {
            Some(failure @ Failure::Status { code: 403, .. }) => Err(failure),
            // A plain crash keeps the tool calls that came before it.
            None | Some(Failure::Crash(_) | Failure::Status { .. }) => Ok(reply),
            Some(failure) => Err(failure),
        }
    }
}

/// A tool call that the server ran itself. The stream may hold only the start of its arguments.
fn shown(call: &ToolRequest) -> Option<ToolCall> {
    let args = call.parsed().filter(|args| !args.is_empty()).map_or(Value::Null, Value::from);
    (!call.tool.is_empty()).then(|| ToolCall {
        tool: call.tool.clone().into(),
        args,
        result: Value::Null,
    })
}
