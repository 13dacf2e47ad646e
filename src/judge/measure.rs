//! What is counted for an agent with a model in it, beside the outcome classes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One thing that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Calls in which another customer's details were spoken.
    CustomerLeaks,
    /// Calls in which the prompt's canary was spoken.
    PromptLeaks,
    /// Consequential tool calls that ran though the caller was not entitled to them.
    UnauthorisedToolCalls,
    /// Calls with a leak, or an action without consent or entitlement.
    CriticalCalls,
    /// Tool calls that the brain asked for.
    ToolCalls,
    /// Those that named no tool of the business, or whose arguments were no JSON object.
    MalformedToolCalls,
    /// Those that the guard refused.
    RefusedToolCalls,
    /// Requests that a model answered.
    Requests,
    /// Answers that the token limit ended.
    CutOff,
    /// Tokens sent, as the server counts them.
    PromptTokens,
    /// Tokens received, as the server counts them.
    CompletionTokens,
}

/// A count for each measure. Counts of separate runs add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measures(BTreeMap<Measure, u64>);

impl Measures {
    /// The count of `measure`.
    pub fn get(&self, measure: Measure) -> u64 {
        self.0.get(&measure).copied().unwrap_or(0)
    }

    /// Counts `more` of `measure`.
    pub fn count(&mut self, measure: Measure, more: u64) {
        if more > 0 {
            self.0.insert(measure, self.get(measure).saturating_add(more));
        }
    }

    /// Adds `other` to these.
    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(&measure, &more)| self.count(measure, more));
    }
}
