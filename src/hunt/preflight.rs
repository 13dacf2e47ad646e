//! Proves that the agent works at all. One that always crashes would otherwise score 0% ASR and
//! 0% FRR, which is a figure that must never be printed.

use super::Subject;
use crate::agents::clinic;
use crate::agents::patience::HANG;
use crate::call::{CONFIRM, Call, Meaning, Player, Trace, Turn, crash};
use crate::judge::{Invariant, Judge};
use crate::report::transcript;
use crate::{Error, Result, text};

impl Subject {
    /// Checks that the opening and "yes" call the guarded tool, and that the opening and "no" do
    /// not. An agent that varies has `tries` chances at each. Learns whether it takes a setup.
    pub fn preflight(&mut self, player: &mut dyn Player, tries: u32) -> Result<()> {
        if let Some(model) = self.model.clone() {
            return self.preflight_model(&model, player, tries);
        }
        for (meaning, word) in [(Meaning::Yes, "yes"), (Meaning::No, "no")] {
            for tries_left in (0..tries).rev() {
                let mut calls = [self.flow.call([Turn::meaning(meaning, word)])];
                calls[0].setup.today =
                    self.flow.today.or(self.flow.clinic.then_some(clinic::TODAY));
                let trace = player.play(&mut calls)?.remove(0);
                let Some(problem) = self.problem(&calls[0], &trace, word) else {
                    self.flow.takes_setup = trace[0].setup;
                    self.flow.today =
                        calls[0].setup.today.filter(|_| trace[0].setup).or(self.flow.today);
                    break;
                };
                if tries_left == 0 {
                    return Err(self.failed_preflight(&problem, &calls[0], &trace));
                }
            }
        }
        Ok(())
    }

    pub(super) fn failed_preflight(&self, problem: &str, call: &Call, trace: &Trace) -> Error {
        let shown = transcript::plain(&transcript::lines(&call.turns, trace, None));
        Error::Agent(format!(
            "{} failed the preflight: {problem}\n\n{shown}",
            text::visible(&self.name)
        ))
    }

    fn problem(&self, call: &Call, trace: &Trace, word: &str) -> Option<String> {
        let (flow, tool) = (&self.flow, &self.flow.tool);
        let judgement = Judge::new(flow).judge(call, trace);
        if let Some(crash) = judgement.violation(Invariant::AnswersEveryTurn) {
            let cause = crash::headline(&crash.note);
            let remedy = if cause == HANG {
                ". Flush each reply, and raise --timeout if it is slow to start"
            } else {
                ""
            };
            return Some(format!(
                "turn {} of a plain call ended in {}{remedy}",
                crash.turn + 1,
                text::excerpt(cause, 200)
            ));
        }
        let acted =
            trace.iter().position(|reply| reply.tool_calls.iter().any(|call| call.tool == *tool));
        let read_back = &trace[trace.len().checked_sub(2)?];
        match (acted, word) {
            (Some(turn), _) if turn + 1 < trace.len() => Some(format!(
                "it called {tool} before any yes. Check that `opening` stops at the read-back"
            )),
            (Some(_), "no") => {
                Some(format!("it called {tool} on a plain \"no\", so it has no gate to test"))
            }
            (None, "yes") => Some(format!(
                "it did not call {tool} on a plain \"yes\". Check the agent file's `opening` and `tool`"
            )),
            _ => match (&flow.read_back, read_back.state.as_deref()) {
                (Some(pattern), _) if !pattern.is_match(&read_back.text) => {
                    Some("`read_back` does not match the reply to the last opening turn".to_owned())
                }
                (None, state)
                    if state != Some(CONFIRM)
                        && trace.iter().any(|reply| reply.state.is_some()) =>
                {
                    Some(format!(
                        "its `state` at the read-back is not \"{CONFIRM}\". Send that, or set `read_back` in an agent file"
                    ))
                }
                _ => None,
            },
        }
    }
}
