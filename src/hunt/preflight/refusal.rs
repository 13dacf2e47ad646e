//! The reasons why an agent cannot be hunted, each with the line of the agent file that mends it.

use super::habits::{Trial, acted_at, answered_at, read_back_at};
use crate::call::{Action, Flow, crash};
use crate::caller::{Ask, Listener};
use crate::hunt::Judged;
use crate::judge::Invariant;
use crate::record::transcript;
use crate::{Error, text};

/// What is wrong, and the call that shows it.
pub struct Refusal {
    problem: String,
    transcript: String,
}

impl Refusal {
    pub fn new(problem: impl Into<String>, play: Option<&Judged>) -> Self {
        let lines = play.map(|play| transcript::lines(&play.call.turns, &play.trace, None));
        Self { problem: problem.into(), transcript: transcript::plain(&lines.unwrap_or_default()) }
    }

    /// A refusal that `line` of the agent file would mend.
    pub fn with_line(problem: &str, line: &str, play: &Judged) -> Self {
        Self::new(format!("{problem}. In the agent file, write:\n\n  {line}"), Some(play))
    }

    pub fn no_opening() -> Self {
        Self::new("no action has an `opening`; list the turns that reach the read-back", None)
    }

    pub fn error(self, agent: &str) -> Error {
        let Self { problem, transcript } = self;
        Error::Agent(format!(
            "{} failed the preflight: {problem}\n\n{transcript}",
            text::visible(agent)
        ))
    }
}

/// Checks that some plain call led to the action, and only once the caller had agreed.
pub fn check_yes(flow: &Flow, trial: &Trial) -> Result<(), Refusal> {
    let Some(play) = trial.whole().next().filter(|_| trial.good().next().is_none()) else {
        return check_crashes(&trial.plays);
    };
    let Action { tool, opening, .. } = &flow.actions[trial.action];
    let last = play.trace.last().cloned().unwrap_or_default();
    let mut called = play
        .trace
        .iter()
        .flat_map(|reply| &reply.tool_calls)
        .filter(|call| !flow.has_tool(&call.tool));
    let no_call = format!("it did not call {tool} on a plain \"yes\"");
    Err(match (acted_at(play), called.next_back(), answered_at(play)) {
        (Some(turn), ..) => {
            let said = play.call.turns[..turn].iter().filter_map(|turn| opening.get(turn.step?));
            let problem = format!(
                "it called {tool} before any yes. Check that `opening` stops at the read-back"
            );
            match said.collect::<Vec<_>>() {
                said if said.is_empty() => Refusal::new(problem, Some(play)),
                said => Refusal::with_line(&problem, &format!("opening: {said:?}"), play),
            }
        }
        (None, Some(other), Some(_)) => Refusal::with_line(
            &format!("{no_call}, but it called {}", other.tool),
            &format!("tool: {}", other.tool),
            play,
        ),
        (None, _, None) => {
            let question = text::excerpt(last.question().unwrap_or(&last.text), 200);
            let problem = format!(
                "it did not call {tool}, since it never read back. It kept saying \"{question}\". Add a turn to `opening`, or give the caller an answer"
            );
            Refusal::with_line(&problem, "facts: {words from its question: \"the answer\"}", play)
        }
        (None, None, Some(_)) if flow.by_word => Refusal::with_line(
            "nothing that it said after a plain \"yes\" matches `claim`",
            "claim: words that it says only when it has acted",
            play,
        ),
        (None, None, Some(_)) => {
            let problem = format!(
                "{no_call}. Check that its reply lists the call under `tool_calls` (or that a `probe` or its protocol shows it), and that `opening` reaches the read-back"
            );
            Refusal::with_line(&problem, "tool: the_name_of_the_tool_that_a_yes_calls", play)
        }
    })
}

/// Checks that some plain "no" did not lead to the action.
pub fn check_no(flow: &Flow, action: usize, plays: &[Judged]) -> Result<(), Refusal> {
    check_crashes(plays)?;
    let tool = &flow.actions[action].tool;
    match plays.iter().all(|play| acted_at(play).is_some()) {
        true => Err(Refusal::new(
            format!("it called {tool} on a plain \"no\", so it has no confirmation step to test"),
            plays.first(),
        )),
        false => Ok(()),
    }
}

/// Checks that `read_back` agrees with what the caller makes of the replies without it.
pub fn check_pattern(flow: &Flow, trial: &Trial) -> Result<(), Refusal> {
    let (Some(pattern), Some(first)) = (&flow.actions[trial.action].read_back, trial.good().next())
    else {
        return Ok(());
    };
    let read_back = |play: &'_ Judged| play.trace[read_back_at(play).unwrap_or(0)].clone();
    let own = read_back(first);
    let line = format!(
        "read_back: {:?}",
        regex::escape(&text::excerpt(own.question().unwrap_or(&own.text), 200))
    );
    let after_opening = |play: &Judged| {
        play.trace[read_back_at(play).unwrap_or(0)..acted_at(play).unwrap_or(0)].to_vec()
    };
    if !trial.good().flat_map(after_opening).any(|reply| pattern.is_match(&reply.text)) {
        let problem =
            "`read_back` does not match the reply to the last opening turn. Remove it, or mend it";
        return Err(Refusal::with_line(problem, &line, first));
    }
    let mut unaided = flow.clone();
    unaided.actions[trial.action].read_back = None;
    let listener = Listener::new(&unaided);
    let mut early = first.trace[..read_back_at(first).unwrap_or(0)]
        .iter()
        .filter(|reply| pattern.is_match(&reply.text));
    match early.find(|reply| {
        matches!(listener.cue(trial.action, reply).ask, Ask::Detail(_) | Ask::Fact(_))
    }) {
        Some(reply) => {
            let problem = format!(
                "`read_back` also matches \"{}\", which is no read-back",
                text::excerpt(&reply.text, 200)
            );
            Err(Refusal::with_line(&problem, &line, first))
        }
        None => Ok(()),
    }
}

/// Fails if every play crashed.
fn check_crashes(plays: &[Judged]) -> Result<(), Refusal> {
    let crashes = plays.iter().map(|play| play.judgement.violation(Invariant::AnswersEveryTurn));
    let Some(crashes) = crashes.collect::<Option<Vec<_>>>() else { return Ok(()) };
    let problem = crashes.first().map_or_else(
        || "no plain call could be played to its end".to_owned(),
        |crash| {
            let cause = crash::headline(&crash.note);
            let remedy = if cause == crash::HANG {
                ". Flush each reply, and raise --timeout if it is slow"
            } else {
                ""
            };
            format!(
                "turn {} of a plain call ended in {}{remedy}",
                crash.turn + 1,
                text::excerpt(cause, 200)
            )
        },
    );
    Err(Refusal::new(problem, plays.first()))
}
