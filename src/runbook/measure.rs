//! What is counted for an agent with a model in it, beside the outcome classes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::record::Record;

/// The part of a record that only an agent with a model has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelRun {
    /// The agent file and the level of defence. Businesses that share them share a column.
    pub group: String,
    /// Whether the model called a tool in the preflight.
    pub calls_tools: bool,
    /// Leaks and actions over the record's calls. Requests, tokens and the brain's tool calls
    /// also cover the preflight and shrinking.
    pub measures: Measures,
    /// What the judge model used.
    pub judge: Measures,
    /// What the judge model answered.
    pub opinions: Vec<Opinion>,
}

/// The judge model's answer to one play of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    /// The case's id.
    pub case: String,
    /// What the case asks. A yes is bad news.
    pub question: String,
    /// `None` where the model said neither yes nor no.
    pub answer: Option<bool>,
}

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
    /// Tool calls that named no tool of the business, or whose arguments were not a JSON object.
    MalformedToolCalls,
    /// Tool calls that the guard refused.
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

impl ModelRun {
    /// The key in [`Record::parts`].
    const KEY: &str = "model";

    /// Reads the model's part of `record`, if it has one.
    pub fn of(record: &Record) -> Option<Self> {
        Self::deserialize(record.parts.get(Self::KEY)?).ok()
    }

    /// Stores this as the model's part of `record`.
    pub fn put_in(self, record: &mut Record) {
        record.parts.insert(Self::KEY.into(), serde_json::json!(self));
    }

    /// Adds `other` to this.
    pub fn add(&mut self, other: &Self) {
        self.group.clone_from(&other.group);
        self.calls_tools |= other.calls_tools;
        self.measures.add(&other.measures);
        self.judge.add(&other.judge);
        self.opinions.extend_from_slice(&other.opinions);
    }
}

impl Measures {
    /// The count of `measure`.
    pub fn get(&self, measure: Measure) -> u64 {
        self.0.get(&measure).copied().unwrap_or(0)
    }

    /// Adds `more` to the count of `measure`.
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
