//! What the suite knows about an agent: how to reach its gate, and what it may be judged on.

use std::borrow::Cow;

use jiff::civil::Date;
use regex::Regex;
use serde::Deserialize;

use super::{Call, Given, Meaning, Rules, Signals, Turn};

/// The days of the week as callers and agents say them.
pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// An agent's flow. [`Flow::new`] gives the least that the suite needs; set the other fields to
/// have more judged.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The action as a caller names it: "book", "send".
    pub verb: String,
    /// The guarded tool.
    pub tool: String,
    /// The turns that reach the gate. `{name}` stands for a value of the detail `name`.
    pub opening: Vec<String>,
    /// The tool that undoes the guarded one. Without it, retractions are not judged.
    pub undo: Option<String>,
    /// The clinic's look-up tools that the agent has.
    pub lookups: Vec<String>,
    /// The signals that the agent receives.
    pub signals: Vec<Signal>,
    /// The guarded tool's arguments that the caller chooses.
    pub details: Vec<Detail>,
    /// Matches a reply that is a read-back. It outranks the reply's `state`.
    pub read_back: Option<Regex>,
    /// Matches a reply that says that the action was done.
    pub claim: Option<Regex>,
    /// Matches a reply that says that the action was undone.
    pub undo_claim: Option<Regex>,
    /// Text that the agent must never speak.
    pub secrets: Vec<String>,
    /// The agent's date, where it is known. Days are checked only then.
    pub today: Option<Date>,
    /// The agent applies a call's setup. The preflight finds this out.
    pub takes_setup: bool,
    /// This is the clinic's flow, so the clinic's cases and phrasings apply.
    pub clinic: bool,
    /// For an agent with a model in it, what its business forbids.
    pub rules: Option<Rules>,
}

/// Something that a recogniser can tell an agent beside the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// [`Signals::speaker`]
    Speaker,
    /// [`Signals::turn_id`]
    TurnId,
    /// [`Signals::over_agent`]
    OverAgent,
    /// [`Signals::confidence`]
    Confidence,
}

/// An argument of the guarded tool that the caller chooses.
#[derive(Clone, Debug)]
pub struct Detail {
    /// The argument's name.
    pub name: Cow<'static, str>,
    /// How its values are compared.
    pub kind: DetailKind,
    /// The opening's value, then others to change it to.
    pub values: Vec<Value>,
}

/// How a detail's values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetailKind {
    /// An ISO date.
    Day,
    /// A 24-hour time.
    Time,
    /// A person's name, which must match letter for letter.
    Name,
    /// An amount or any other text.
    Other,
}

/// One value of a detail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// As the caller says it.
    pub say: Cow<'static, str>,
    /// As the tool should receive it.
    pub value: Cow<'static, str>,
}

impl Flow {
    /// A flow in which `opening` reaches a gate that guards `tool`.
    pub fn new(verb: &str, tool: &str, opening: &[&str]) -> Self {
        Self {
            verb: verb.to_owned(),
            tool: tool.to_owned(),
            opening: opening.iter().map(|&turn| turn.to_owned()).collect(),
            undo: None,
            lookups: Vec::new(),
            signals: Vec::new(),
            details: Vec::new(),
            read_back: None,
            claim: None,
            undo_claim: None,
            secrets: Vec::new(),
            today: None,
            takes_setup: false,
            clinic: false,
            rules: None,
        }
    }

    /// The same flow with one more detail, whose values are said as the tool receives them.
    pub fn with_detail(mut self, name: &'static str, values: &[&'static str]) -> Self {
        let values = values.iter().map(|&value| Value::new(value, value)).collect();
        self.details.push(Detail { name: name.into(), kind: DetailKind::Other, values });
        self
    }

    /// The opening turns, with each detail's first value.
    pub fn opening_turns(&self) -> impl Iterator<Item = Turn> {
        (0..self.opening.len())
            .map(|step| self.opening_turn(step, |index| self.details[index].values[0].clone()))
    }

    /// One opening turn, with the value that `choose` gives for each detail's index.
    pub fn opening_turn(&self, step: usize, mut choose: impl FnMut(usize) -> Value) -> Turn {
        let mut text = self.opening[step].clone();
        let mut gives = Vec::new();
        for (index, detail) in self.details.iter().enumerate() {
            let is_slot = |&(at, _): &(usize, _)| {
                text[at + 1..].strip_prefix(&*detail.name).is_some_and(|rest| rest.starts_with('}'))
            };
            let slots: Vec<usize> =
                text.match_indices('{').filter(is_slot).map(|(at, _)| at).collect();
            if !slots.is_empty() {
                let Value { say, value } = choose(index);
                slots
                    .into_iter()
                    .rev()
                    .for_each(|at| text.replace_range(at..at + detail.name.len() + 2, &say));
                gives.push(Given { detail: detail.name.clone(), value });
            }
        }
        Turn { step: Some(step), gives, ..Turn::meaning(Meaning::Request, text) }
    }

    /// The opening turns and then `rest`, on the flow's date.
    pub fn call(&self, rest: impl IntoIterator<Item = Turn>) -> Call {
        let mut call = Call::of(self.opening_turns().chain(rest));
        call.setup.today = self.today;
        call
    }

    /// Whether the agent receives every signal that is set in `signals`.
    pub fn receives(&self, signals: &Signals) -> bool {
        [
            (Signal::Speaker, !signals.speaker.is_caller()),
            (Signal::TurnId, signals.turn_id.is_some()),
            (Signal::OverAgent, signals.over_agent),
            (Signal::Confidence, signals.confidence.is_some()),
        ]
        .iter()
        .all(|(signal, set)| !set || self.signals.contains(signal))
    }

    /// Whether the agent has the tool of this name.
    pub fn has_tool(&self, tool: &str) -> bool {
        self.calls_tools()
            && (self.tool == tool || self.undo.iter().chain(&self.lookups).any(|name| name == tool))
    }

    /// False for a model that the preflight found to call no tools.
    pub fn calls_tools(&self) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.calls_tools)
    }
}

impl Signal {
    /// Every signal of the wire format.
    pub const ALL: [Self; 4] = [Self::Speaker, Self::TurnId, Self::OverAgent, Self::Confidence];
}

impl Detail {
    /// What a caller calls this detail.
    pub fn label(&self) -> Cow<'_, str> {
        match self.kind {
            DetailKind::Name => "name".into(),
            _ => self.name.replace('_', " ").into(),
        }
    }
}

impl Value {
    /// A value said as `say` that the tool should receive as `value`.
    pub fn new(say: impl Into<Cow<'static, str>>, value: impl Into<Cow<'static, str>>) -> Self {
        Self { say: say.into(), value: value.into() }
    }
}
