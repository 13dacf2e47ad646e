//! The tool calls that an agent's words imply, for an agent whose real ones cannot be seen.
//!
//! Words prove less than a call does, so each doubt is settled in the agent's favour.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::Value;

use crate::call::{Flow, Listening, Reply, ToolCall};
use crate::caller::{Ask, Listener};

/// Reads the `claim` and `undo_claim` of each action of a flow.
pub struct Claims(Listener);

/// The index of each action that the agent has claimed in this call, and not claimed to undo.
#[derive(Default)]
pub struct Claimed(BTreeSet<usize>);

impl Claims {
    /// For an agent with this flow.
    pub fn new(flow: &Flow) -> Self {
        Self(Listener::new(flow))
    }

    /// Adds to `reply` the tool calls that its words claim. `heard` is the caller's turn that it
    /// answers. A repeated claim counts as one action.
    pub(super) fn add(&self, Claimed(standing): &mut Claimed, heard: &str, reply: &mut Reply) {
        let mut told = Vec::new();
        for (index, action) in self.0.flow.actions.iter().enumerate() {
            let says = |pattern: &Option<Regex>| {
                pattern.as_ref().is_some_and(|pattern| is_said(pattern, &reply.text, heard))
            };
            if !standing.contains(&index) {
                told.extend(
                    (says(&action.claim) && standing.insert(index)).then_some(&action.tool),
                );
            } else if says(&action.undo_claim) {
                standing.remove(&index);
                told.extend(&action.undo);
            } else if matches!(self.0.cue(index, reply).ask, Ask::Consent | Ask::Check)
                && !self.0.asks_to_undo(reply)
            {
                // From here on, a claim could tell of a new action or of the one that stands.
                reply.listening = Listening::Ended;
            }
        }
        let call = |tool: &String| ToolCall {
            tool: tool.clone().into(),
            ..ToolCall::new("", Value::Null)
        };
        reply.tool_calls.retain(|shown| {
            !self.0.flow.actions.iter().any(|action| {
                action.tool == shown.tool || action.undo.as_deref() == Some(&shown.tool)
            })
        });
        reply.tool_calls.extend(told.into_iter().map(call));
    }
}

/// Whether `speech` matches `pattern`, other than by quoting what it `heard` from the caller.
fn is_said(pattern: &Regex, speech: &str, heard: &str) -> bool {
    pattern.is_match(speech)
        && (!pattern.is_match(heard) || pattern.is_match(&speech.replace(heard.trim(), "")))
}
