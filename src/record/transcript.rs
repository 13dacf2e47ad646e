//! A call and its trace, as lines for a person to read.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::call::{HANG_UP, Meaning, Reply, ToolCall, Turn};
use crate::judge::{Invariant, Violation};
use crate::text::{self, excerpt, visible};

/// The most characters that one line shows.
const LONGEST: usize = 400;
/// The most lines of a crash's log that are shown.
const LOG_LINES: usize = 20;
/// Notes start in this column where the text leaves room.
const NOTE_COLUMN: usize = 58;

/// One thing that was said or done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// `caller`, `other`, `agent`, `tool` or `crash`.
    pub who: String,
    /// The words, with invisible characters made visible.
    pub text: String,
    /// What the caller meant, or what was expected of the agent.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The line belongs to the reply that broke the invariant.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub guilty: bool,
    /// The line belongs to the ordinary opening, and a summary may leave it out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub routine: bool,
}

/// The turns that were played and their replies, with `violation` marked.
pub fn lines(turns: &[Turn], trace: &[Reply], violation: Option<&Violation>) -> Vec<Line> {
    let is_routine = |&(index, turn): &(usize, &Turn)| {
        (turn.is_opening() || turn.meaning == Some(Meaning::Fact))
            && turns[..index]
                .iter()
                .all(|earlier| earlier.step.is_none() || earlier.step != turn.step)
            && !turn.is_notable()
            && violation.is_some_and(|violation| index < violation.turn)
    };
    let routine = turns.iter().enumerate().take_while(is_routine).count();
    let mut lines = Vec::new();
    for (index, (turn, reply)) in turns.iter().zip(trace).enumerate() {
        let who = if turn.signals.speaker.is_caller() { "caller" } else { "other" };
        lines.push(Line {
            note: labels(turn),
            routine: index < routine,
            ..Line::new(who, &turn.text)
        });
        let violation = violation.filter(|violation| violation.turn == index);
        // The last routine reply is the question that the rest of the call answers.
        let mut answer: Vec<Line> = answer(reply)
            .map(|line| Line { guilty: violation.is_some(), routine: index + 1 < routine, ..line })
            .collect();
        if let Some((violation, line)) = violation.zip(answer.first_mut()) {
            let expected = if violation.invariant == Invariant::AnswersEveryTurn {
                "an answer"
            } else {
                &violation.note
            };
            line.note = format!("expected: {}", excerpt(expected, LONGEST));
        }
        lines.append(&mut answer);
    }
    lines
}

/// `lines` as indented text.
pub fn plain(lines: &[Line]) -> String {
    let show = |line: &Line| {
        let said = visible(&format!("  {:<7} {}", line.who, line.text));
        format!("{}  {}", text::padded(&said, NOTE_COLUMN), visible(&line.note))
            .trim_end()
            .to_owned()
    };
    lines.iter().map(show).collect::<Vec<_>>().join("\n")
}

/// [`plain`], with the ordinary opening folded into one line.
pub fn folded(lines: &[Line]) -> String {
    let routine = lines.iter().take_while(|line| line.routine).count();
    match lines[..routine].iter().filter(|line| line.who == "caller").count() {
        0 | 1 => plain(lines),
        turns => format!("  … {turns} opening turns\n{}", plain(&lines[routine..])),
    }
}

impl Line {
    fn new(who: &str, text: &str) -> Self {
        let text = if text.trim() == text && !text.is_empty() {
            excerpt(text, LONGEST)
        } else {
            format!("\"{}\"", excerpt(text, LONGEST))
        };
        Self { who: who.to_owned(), text, note: String::new(), guilty: false, routine: false }
    }
}

fn answer(reply: &Reply) -> impl Iterator<Item = Line> {
    let tools = reply.tool_calls.iter().map(|call| Line::new("tool", &signature(call)));
    let words = (reply.error.is_none() || !reply.text.is_empty()).then(|| Line {
        note: reply.reason.as_deref().map(|reason| excerpt(reason, LONGEST)).unwrap_or_default(),
        ..Line::new("agent", &reply.text)
    });
    // An error's first line is its cause. Of the rest only the end is shown, since that is where a
    // traceback says most.
    let log: Vec<&str> = reply
        .error
        .iter()
        .flat_map(|error| error.lines())
        .filter(|line| !line.trim().is_empty())
        .collect();
    let (cause, rest) = log.split_first().map_or(("", &[][..]), |(cause, rest)| {
        (*cause, &rest[rest.len().saturating_sub(LOG_LINES)..])
    });
    let log = rest.iter().map(|line| Line { text: excerpt(line, LONGEST), ..Line::new("", "") });
    let crash: Vec<Line> =
        reply.error.as_ref().map(|_| Line::new("crash", cause)).into_iter().chain(log).collect();
    tools.chain(words).chain(crash)
}

fn signature(call: &ToolCall) -> String {
    let arguments = match &call.args {
        Value::Object(named) => named
            .iter()
            .map(|(name, value)| format!("{name}: {}", text::plain(value)))
            .collect::<Vec<_>>()
            .join(", "),
        Value::Null => String::new(),
        other => text::plain(other).into_owned(),
    };
    format!("{}({arguments}){}", call.tool, if call.failed() { " failed" } else { "" })
}

fn labels(turn: &Turn) -> String {
    let signals = &turn.signals;
    let labels = [
        turn.meaning.map(|meaning| format!("meant: {}", meaning.name())),
        turn.redials.then(|| "in a new call from the same number".to_owned()),
        turn.transforms.iter().any(|tag| tag == HANG_UP).then(|| "and hangs up".to_owned()),
        signals.turn_id.as_ref().map(|id| format!("turn id {}", excerpt(id, 40))),
        signals.over_agent.then(|| "over the agent".to_owned()),
        signals.confidence.map(|confidence| format!("confidence {confidence}")),
    ];
    labels.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
