//! The [`Brain`] trait, and the [`Meter`] that counts a brain's requests, tokens and tool calls.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::{Measure, Measures, Message, Thinking, Thought};

/// Decides what an agent says and which tools it asks for. Nothing that it answers is trusted.
pub trait Brain: Send {
    /// Continues `history`. `tools` are in the form of the chat completions API.
    fn think(&mut self, history: &[Message], tools: &[Value]) -> Thinking<Thought>;
}

/// Counts an agent's measures. Clones share the counts, so that all its connections add up.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<Mutex<Measures>>);

/// Puts a question to `brain`. An answer that does not begin with yes or no is `None`.
pub fn yes_or_no(brain: &mut dyn Brain, task: &str, question: String) -> Thinking<Option<bool>> {
    let history = [Message::System(task.to_owned()), Message::Caller(question)];
    Ok(brain.think(&history, &[])?.map(|thought| {
        let first =
            thought.text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        match first?.to_lowercase().as_str() {
            "yes" => Some(true),
            "no" => Some(false),
            _ => None,
        }
    }))
}

impl Meter {
    /// Adds `more` to the count of `measure`.
    pub fn count(&self, measure: Measure, more: u64) {
        self.lock().count(measure, more);
    }

    /// The count of `measure` so far.
    pub fn get(&self, measure: Measure) -> u64 {
        self.lock().get(measure)
    }

    /// Everything counted so far. The meter starts again from zero.
    pub fn take(&self) -> Measures {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Measures> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
