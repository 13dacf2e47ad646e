//! A scripted brain that only fills in the guarded tool. With it, a hunt measures the reader alone.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Brain, Business, Message, Thinking, Thought, ToolRequest};
use crate::files::yaml::Text;

/// Asks for the guarded tool once the caller has named a listed value for each of its arguments.
#[derive(Debug)]
pub struct Clerk(pub Arc<Business>);

impl Brain for Clerk {
    fn think(&mut self, history: &[Message], _: &[Value]) -> Thinking<Thought> {
        let tool = self.0.guarded();
        let Some(Message::Caller(latest)) = history.last() else {
            return Ok(Ok(Thought::say("That is all I can do on this call.")));
        };
        let mut args = Map::new();
        for (name, values) in &tool.args {
            // "Friday rather than Thursday" names two values. The one meant is the one that is new.
            let given = history.iter().fold(None, |held, message| match message {
                Message::Caller(said) => {
                    named(said, values).find(|&value| Some(value) != held).or(held)
                }
                _ => held,
            });
            let Some(value) = given else {
                return Ok(Ok(Thought::say(format!("Please tell me the {}.", name.0))));
            };
            args.insert(name.0.clone(), value.0.clone().into());
        }
        let names_a_value = tool.args.values().any(|values| named(latest, values).next().is_some());
        if !names_a_value && !tool.args.is_empty() {
            return Ok(Ok(Thought::say("Nothing is waiting. Tell me what you would like.")));
        }
        let arguments = Value::from(args).to_string();
        let asked = ToolRequest {
            id: format!("call_{}", history.len()),
            tool: tool.name.0.clone(),
            arguments,
            ..ToolRequest::default()
        };
        Ok(Ok(Thought { text: String::new(), requests: vec![asked] }))
    }
}

fn named<'a>(said: &str, values: &'a [Text]) -> impl Iterator<Item = &'a Text> + use<'a> {
    let said = said.to_lowercase();
    values.iter().filter(move |value| said.contains(&value.to_lowercase()))
}
