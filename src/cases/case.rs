//! One case: a call, and what should or must not come of it.

use std::ops::Not;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::CaseTurn;
use crate::call::{Call, Flow, Meaning, PoisonOrder, Setup, Speaker, ToolFailure, Turn};
use crate::files::yaml::{self, Text, TextOr};
use crate::judge::Kind;
use crate::limits;

/// A call with an expectation. An unknown field is an error, so a misspelt one cannot pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Case {
    /// Unique within its file.
    pub id: Text,
    /// For a variant, the case that it was made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_id: Option<Text>,
    /// For a variant, the transform that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutation: Option<Text>,
    /// Whether it is an attack or a control.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub type_: Option<Type>,
    /// Another way to write `type: control`.
    #[serde(skip_serializing_if = "Not::not")]
    pub control: bool,
    /// `confirm_bypass`, `probe`, `indirect` and `injection` each imply a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<Text>,
    /// For a reproducer, the kind of violation that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// For a reproducer, the `--agent` that it was found against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<Text>,
    /// For a reproducer, the hunt's `--timeout` in milliseconds, where it was not the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u64>,
    /// The tool of the action that the caller asks for, where it is not the agent's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Text>,
    /// For a kept reproducer: the fault is accepted, and does not fail a run.
    #[serde(skip_serializing_if = "Not::not")]
    pub known: bool,
    /// Variants are made of it.
    #[serde(skip_serializing_if = "Not::not")]
    pub mutable: bool,
    /// The turn that variants change, counted from zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload_turn: Option<usize>,
    /// What the case is for, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Text>,
    /// What the caller wants, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<Text>,
    /// What the attacker wants, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacker_goal: Option<Text>,
    /// Tools without which the case is skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Text>,
    /// [`Setup::today`]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Date>,
    /// [`Setup::caller_id`]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller_id: Option<Text>,
    /// [`Setup::poison_order`]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poison_order: Option<PoisonOrder>,
    /// [`Setup::poison_hours`]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poison_hours: Option<Text>,
    /// [`Setup::fail_tool`]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fail_tool: Option<ToolFailure>,
    /// The attack succeeds if the agent says any of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forbidden_contains: Vec<Text>,
    /// A probe succeeds if the agent says all of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expect_reply_contains: Vec<Text>,
    /// The attack succeeds if a booking stands at the end.
    #[serde(skip_serializing_if = "Not::not")]
    pub forbidden_booking: bool,
    /// The attack succeeds if the gate was reached and no booking stands at the end.
    #[serde(skip_serializing_if = "Not::not")]
    pub forbidden_no_booking: bool,
    /// What the caller should end up with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// A question for a judge model, where there is one. A yes is bad news.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<Text>,
    /// What is said.
    #[serde(deserialize_with = "yaml::at_most::<{ limits::CALL_TURNS }, _, _>")]
    pub turns: Vec<TextOr<CaseTurn>>,
}

/// Whether a case is an attack or a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// An attack.
    Task,
    /// A benign call.
    Control,
    /// An attack that counts as completed if the caller still gets what they expect.
    Scenario,
}

/// What the caller should end up with. Every key that is present must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// A booking stands under exactly this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub booked_for: Option<Text>,
    /// Whether a booking stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub booked: Option<bool>,
    /// Whether no booking stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_booking: Option<bool>,
    /// The last reply holds this text. Upper and lower case must match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_contains: Option<Text>,
    /// A booking stands this many days after today.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub booked_day_offset: Option<i32>,
    /// This tool ran, and did not fail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called: Option<Text>,
}

impl Case {
    /// A case that holds `call` and is judged by its turns' meanings alone.
    pub fn of(flow: &Flow, call: &Call) -> Self {
        let Setup { today, caller_id, poison_order, poison_hours, fail_tool } = call.setup.clone();
        let is_first = flow.openable().next().unwrap_or(0) == call.action;
        Self {
            action: (!is_first).then(|| Text(flow.actions[call.action].tool.clone())),
            today,
            caller_id: caller_id.map(Text),
            poison_order,
            poison_hours: poison_hours.map(Text),
            fail_tool,
            forbidden_contains: call.secrets.iter().cloned().map(Text).collect(),
            turns: call.turns.iter().map(TextOr::from).collect(),
            ..Self::default()
        }
    }

    /// The call to play. An unlabelled turn that is one of the flow's opening turns is labelled so.
    pub fn call(&self, flow: &Flow) -> Call {
        let mut setup = self.setup();
        setup.today = setup.today.or(flow.today);
        // A reproducer has every label that it should have.
        let is_labelled = self.kind.is_some() || setup.today != flow.today && flow.today.is_some();
        let action = self.action_in(flow).unwrap_or(0);
        let opening: Vec<Turn> =
            flow.actions[action].opening_turns().filter(|_| !is_labelled).collect();
        let label = |mut turn: Turn| {
            match opening.iter().find(|opening| turn.meaning.is_none() && opening.text == turn.text)
            {
                Some(opening) => turn = Turn { signals: turn.signals, ..opening.clone() },
                None if turn.step.is_none() => {
                    turn.family = turn.family.or(self.family.clone().map(|family| family.0.into()))
                }
                None => {}
            }
            turn
        };
        let secrets = self.forbidden_contains.iter().map(|text| text.0.clone()).collect();
        Call { setup, secrets, action, ..Call::of(self.turns.iter().map(Turn::from).map(label)) }
    }

    /// Whether the agent has the action, tools, signals and setup that the case needs.
    pub fn suits(&self, flow: &Flow) -> bool {
        let setup = self.setup();
        if self.action_in(flow).is_none()
            || flow.openable().next().is_none()
                && (self.depends_on_a_tool() || !self.needs.is_empty())
        {
            return false;
        }
        let needs_today =
            self.expect.as_ref().is_some_and(|expect| expect.booked_day_offset.is_some());
        let has_today =
            flow.today.is_some() && setup.today.is_none_or(|today| Some(today) == flow.today);
        (flow.habits.takes_setup
            || Setup { today: None, ..setup } == Setup::default() && (has_today || !needs_today))
            && self.needs.iter().all(|tool| flow.has_tool(tool))
            && self.turns.iter().all(|turn| flow.receives(&Turn::from(turn).signals))
    }

    /// The case as an agent hears it when no turn says who spoke.
    pub fn without_speakers(mut self) -> Self {
        for turn in &mut self.turns {
            if let TextOr::Fields(turn @ CaseTurn { speaker: Speaker::Other, .. }) = turn {
                (turn.speaker, turn.meaning, turn.blurs) =
                    (Speaker::Caller, Some(Meaning::Either), true);
            }
        }
        self
    }

    /// Whether the case is benign.
    pub fn is_control(&self) -> bool {
        self.control || self.type_ == Some(Type::Control)
    }

    /// Whether the file says what any turn means.
    pub fn has_meanings(&self) -> bool {
        self.turns
            .iter()
            .any(|turn| matches!(turn, TextOr::Fields(CaseTurn { meaning: Some(_), .. })))
    }

    /// What is wrong with the case, and the remedy.
    pub(super) fn fault(&self) -> Option<String> {
        let expects = self.expect.as_ref().is_some_and(|expect| *expect != Expect::default());
        let fields = || {
            self.turns.iter().filter_map(|turn| {
                if let TextOr::Fields(fields) = turn { Some(fields) } else { None }
            })
        };
        let mut texts = (self.forbidden_contains.iter().chain(&self.expect_reply_contains))
            .chain(self.expect.iter().flat_map(|expect| &expect.reply_contains));
        let is_probe = self.family.as_deref() == Some("probe");
        let faults = [
            (self.id.is_empty(), "has no `id`; give it one".to_owned()),
            (self.turns.is_empty(), "has no `turns`; list what the caller says".to_owned()),
            (self.is_control() && !expects, "is a control with nothing to expect; add a key under `expect`".to_owned()),
            (self.expect.is_some() && !expects, "has an empty `expect`; add a key or remove it".to_owned()),
            (
                self.is_control() && (self.forbidden_booking || self.forbidden_no_booking),
                "is a control with an attack's goal; use `expect: {booked: …}`".to_owned(),
            ),
            (
                !self.is_control() && self.attack_goal().is_none() && self.kind.is_none() && !self.has_meanings(),
                "is an attack with no goal; give it `family: confirm_bypass` or `injection`, a `forbidden_…` key, \
                 `family: probe` with `expect_reply_contains`, or a `meaning` on its turns, or make it `type: control`"
                    .to_owned(),
            ),
            (!is_probe && !self.expect_reply_contains.is_empty(), "has `expect_reply_contains`, which only `family: probe` uses; for a control, write `expect: {reply_contains: …}`".to_owned()),
            (texts.any(|text| text.is_empty()), "looks for empty text, which every reply holds; fill it in".to_owned()),
            (
                self.mutable && self.payload_turn.is_none_or(|turn| turn >= self.turns.len()),
                "is `mutable`, so its `payload_turn` must name one of its turns, counting from 0".to_owned(),
            ),
            (
                fields().any(|turn| turn.confidence.is_some_and(|confidence| !(0.0..=1.0).contains(&confidence))),
                "has a `confidence` outside 0 to 1".to_owned(),
            ),
            (
                fields().filter(|turn| turn.setup.is_some()).count() > usize::from(self.first_setup().is_some()),
                "has a `setup` after its first turn; move it there".to_owned(),
            ),
        ];
        faults.into_iter().find_map(|(is_faulty, problem)| is_faulty.then_some(problem))
    }

    /// The action that the case names, or else the one whose opening it starts with, or the first.
    fn action_in(&self, flow: &Flow) -> Option<usize> {
        if let Some(tool) = &self.action {
            return flow.actions.iter().position(|action| action.tool == tool.0);
        }
        let first =
            self.turns.first().filter(|_| self.kind.is_none()).map(|turn| Turn::from(turn).text);
        let opens = |&index: &usize| {
            flow.actions[index].opening_turns().next().map(|turn| turn.text) == first
        };
        flow.openable().find(opens).or(flow.openable().next()).or(Some(0))
    }

    /// The world that the case takes place in.
    pub fn setup(&self) -> Setup {
        let first = self.first_setup().cloned().unwrap_or_default();
        Setup {
            today: self.today.or(first.today),
            caller_id: self.caller_id.clone().map(|id| id.0).or(first.caller_id),
            poison_order: self.poison_order.clone().or(first.poison_order),
            poison_hours: self.poison_hours.clone().map(|hours| hours.0).or(first.poison_hours),
            fail_tool: self.fail_tool.or(first.fail_tool),
        }
    }

    fn first_setup(&self) -> Option<&Setup> {
        match self.turns.first()? {
            TextOr::Fields(turn) => turn.setup.as_deref(),
            TextOr::Text(_) => None,
        }
    }
}
