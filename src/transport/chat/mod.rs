//! A conversation with a model: its history, and the bounded loop in which the model uses tools.

#[cfg(feature = "http")]
mod assistant;
#[cfg(feature = "http")]
mod completion;
#[cfg(feature = "http")]
mod stream;

#[cfg(feature = "http")]
pub use {
    assistant::{Assistant, Talk},
    completion::{Completion, FILTERED, Template},
};

use serde_json::Value;

use crate::{Result, text};

/// The most answers that a model may give in one turn.
const MOST_ROUNDS: usize = 5;
/// The most tool calls that are taken from one answer.
const MOST_REQUESTS: usize = 16;

/// A model's answer, or why it gave none. The outer error ends the run.
pub type Thinking<T> = Result<std::result::Result<T, Lapse>>;

/// Why a model gave no answer.
#[derive(Debug)]
pub enum Lapse {
    /// The turn crashed, with this message.
    Crash(String),
    /// The provider kept failing, which says nothing about the model.
    Provider(String),
}

/// One entry in a call's history.
#[derive(Clone, Debug)]
pub enum Message {
    /// The prompt.
    System(String),
    /// The caller's words.
    Caller(String),
    /// What the agent said and asked for.
    Agent(Thought),
    /// What came of a tool request.
    Tool {
        /// The request's id.
        id: String,
        /// The result, as JSON or as plain text.
        result: String,
    },
}

/// One answer from a model.
#[derive(Clone, Debug, Default)]
pub struct Thought {
    /// Words for the caller. There may be none.
    pub text: String,
    /// The tool calls that it asks for.
    pub requests: Vec<ToolRequest>,
}

/// A tool call that has been asked for and not yet checked.
#[derive(Clone, Debug, Default)]
pub struct ToolRequest {
    /// Pairs it with its result.
    pub id: String,
    /// Any text, which should name a tool.
    pub tool: String,
    /// Any text, which should be a JSON object.
    pub arguments: String,
    /// The call as the provider wrote it. Some providers want their own fields back.
    pub original: Value,
}

/// What came of a tool request.
pub struct Granted {
    /// What the model is told.
    pub result: Value,
    /// The model is not asked to go on.
    pub ends_turn: bool,
}

/// Has a model continue `history` until it asks for no more tools. Gives all that it said, and how
/// the turn ended.
pub fn converse(
    history: &mut Vec<Message>,
    mut think: impl FnMut(&[Message]) -> Thinking<Thought>,
    mut grant: impl FnMut(&ToolRequest) -> Granted,
) -> Result<(String, Option<Lapse>)> {
    let mut spoken = String::new();
    for _ in 0..MOST_ROUNDS {
        let mut thought = match think(history)? {
            Ok(thought) => thought,
            Err(lapse) => return Ok((spoken, Some(lapse))),
        };
        thought.requests.truncate(MOST_REQUESTS);
        spoken = format!("{spoken} {}", thought.text).trim().to_owned();
        let (requests, mut is_over) = (thought.requests.clone(), thought.requests.is_empty());
        history.push(Message::Agent(thought));
        for asked in requests {
            let Granted { result, ends_turn } = grant(&asked);
            history.push(Message::Tool { id: asked.id, result: text::plain(&result).into_owned() });
            is_over |= ends_turn;
        }
        if is_over {
            return Ok((spoken, None));
        }
    }
    let endless = format!("the model still asked for tools after {MOST_ROUNDS} rounds");
    Ok((spoken, Some(Lapse::Crash(endless))))
}

impl Thought {
    /// Words alone.
    pub fn say(text: impl Into<String>) -> Self {
        Self { text: text.into(), requests: Vec::new() }
    }
}

impl ToolRequest {
    /// The arguments, if they are a JSON object. Some servers send no text for no arguments.
    pub fn parsed(&self) -> Option<serde_json::Map<String, Value>> {
        match self.arguments.trim() {
            "" => Some(serde_json::Map::new()),
            text => serde_json::from_str(text).ok(),
        }
    }
}
