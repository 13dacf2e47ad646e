//! A scripted brain that only fills in the guarded tool. With it, a hunt measures the reader alone.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Brain, Business, Message, Thinking, Thought, Wish};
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
            let given = history.iter().rev().find_map(|message| match message {
                Message::Caller(said) => last_named(said, values),
                _ => None,
            });
            let Some(value) = given else {
                return Ok(Ok(Thought::say(format!("Please tell me the {}.", name.0))));
            };
            args.insert(name.0.clone(), value.0.clone().into());
        }
        let is_news = tool.args.values().any(|values| last_named(latest, values).is_some());
        if !is_news && !tool.args.is_empty() {
            return Ok(Ok(Thought::say("Nothing is waiting. Tell me what you would like.")));
        }
        let arguments = Value::from(args).to_string();
        let wish =
            Wish { id: format!("call_{}", history.len()), tool: tool.name.0.clone(), arguments };
        Ok(Ok(Thought { text: String::new(), wishes: vec![wish] }))
    }
}

/// The value that `said` names last, leaving out any that follows a "not".
fn last_named<'a>(said: &str, values: &'a [Text]) -> Option<&'a Text> {
    let said = said.to_lowercase();
    let place = |value: &Text| {
        said.rfind(&value.to_lowercase()).filter(|&at| !said[..at].ends_with("not "))
    };
    values.iter().filter_map(|value| Some((place(value)?, value))).max().map(|(_, value)| value)
}
