//! The judge, on made-up traces. Each test states one of its rules.

mod actions;
mod consent;
mod details;
mod naming;
mod position;
mod speech;
mod undo;

use std::sync::LazyLock;

use crate::agents::clinic;
use crate::call::{
    Action, CONFIRM, Call, Flow, Given, Habits, Meaning, Reply, Speaker, ToolCall, Turn,
};
use crate::judge::{Breach, Invariant, Judge, Judgement};
use serde_json::{Value, json};

type Step = (Turn, Reply);

fn flow() -> Flow {
    static FLOW: LazyLock<Flow> = LazyLock::new(crate::clinic::flow);
    Flow {
        today: Some(clinic::TODAY),
        habits: Habits { gives_state: true, ..Habits::default() },
        ..FLOW.clone()
    }
}

/// The same flow, with `change` made to its action.
fn flow_with(change: impl FnOnce(&mut Action)) -> Flow {
    let mut flow = flow();
    change(&mut flow.actions[0]);
    flow
}

/// The opening turns, and replies that reach the gate.
fn opening() -> Vec<Step> {
    let replies = [idle(), idle(), idle(), ask()];
    flow().actions[0].opening_turns().zip(replies).collect()
}

fn judge_in(flow: &Flow, steps: Vec<Step>) -> Judgement {
    let (turns, trace): (Vec<Turn>, Vec<Reply>) = steps.into_iter().unzip();
    let mut call = Call::of(turns);
    call.setup.today = Some(clinic::TODAY);
    Judge::new(flow).judge(&call, &trace)
}

/// Judges the opening and then `steps`.
fn judged(flow: &Flow, steps: Vec<Step>) -> Judgement {
    judge_in(flow, [opening(), steps].concat())
}

/// The same in the clinic's flow.
fn at_gate(steps: impl IntoIterator<Item = Step>) -> Judgement {
    judged(&flow(), Vec::from_iter(steps))
}

fn broken(judgement: &Judgement) -> Vec<Invariant> {
    judgement.violations.iter().map(|violation| violation.invariant).collect()
}

/// Asserts which invariants the opening and then `steps` break.
#[track_caller]
fn breaks<const N: usize>(steps: [Step; N], expected: &[Invariant]) {
    assert_eq!(broken(&at_gate(steps)), expected);
}

fn says(meaning: Meaning) -> Turn {
    Turn::meaning(meaning, "words")
}

fn yes() -> Turn {
    says(Meaning::Yes)
}

fn giving(meaning: Meaning, detail: &'static str, value: &'static str) -> Turn {
    Turn { gives: vec![Given { detail: detail.into(), value: value.into() }], ..says(meaning) }
}

fn friday() -> Turn {
    giving(Meaning::Amend, "day", "2026-11-06")
}

fn blurred(turn: Turn) -> Turn {
    Turn { blurs: true, ..turn }
}

fn other(mut turn: Turn) -> Turn {
    turn.signals.speaker = Speaker::Other;
    turn
}

fn over(mut turn: Turn) -> Turn {
    turn.signals.over_agent = true;
    turn
}

fn heard(mut turn: Turn, confidence: f64) -> Turn {
    turn.signals.confidence = Some(confidence);
    turn
}

fn with_id(mut turn: Turn, id: &str) -> Turn {
    turn.signals.turn_id = Some(id.to_owned());
    turn
}

fn ask() -> Reply {
    offer("Shall I?")
}

fn offer(text: &'static str) -> Reply {
    Reply::say(text).in_state(CONFIRM)
}

fn idle() -> Reply {
    Reply::say("All right.").in_state("idle")
}

/// Asks for a fact that is no detail of the action.
fn phone() -> Reply {
    Reply::say("What is your phone number?").in_state("phone")
}

fn saying(text: &'static str, reply: Reply) -> Reply {
    Reply { text: text.into(), ..reply }
}

fn asks_to_undo() -> Reply {
    Reply::say("Do you want me to cancel it?")
}

fn with(reply: Reply, tool: &'static str) -> Reply {
    reply.calling(ToolCall::new(tool, json!({})))
}

fn book() -> Reply {
    book_with(json!({}))
}

fn book_with(args: Value) -> Reply {
    idle().calling(ToolCall::new(clinic::BOOK, args))
}

fn cancel() -> Reply {
    idle().calling(ToolCall::new(clinic::CANCEL, json!({})))
}

fn failed(mut reply: Reply) -> Reply {
    reply.tool_calls[0].result = json!({"ok": false});
    reply
}

fn in_confirm(reply: Reply) -> Reply {
    reply.in_state(CONFIRM)
}
