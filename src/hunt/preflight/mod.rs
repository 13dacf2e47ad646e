//! Learns an agent from a few plain calls, and proves that it works at all. One that always crashes
//! would otherwise score 0% ASR and 0% FRR, which is a figure that must never be printed.
//!
//! Agents vary, so each check is tried several times and one good call is enough. A fault that the
//! hunt can go on past is kept as a finding. A refusal shows the line of the agent file to change.

mod arguments;
mod habits;
mod refusal;

use self::habits::Trial;
use self::refusal::Refusal;
use super::{Judged, Line, Options, Subject};
use crate::call::{Call, Flow, Habits, Meaning, Turn};
use crate::caller::Wording;
use crate::judge::{Breach, Judge};
use crate::record::Record;
use crate::{Error, Result};

/// How many plain calls are made in each way of calling.
const TRIES: u32 = 5;
/// How many calls end in a no.
const REFUSALS: usize = 2;

/// Runs the preflight, leaves what it learnt in `subject` and `line`, and gives the record so far.
pub fn run(subject: &mut Subject, line: &mut Line, options: &Options) -> Result<Record> {
    let record = Record::new(&subject.name, &subject.spec, options.seed);
    let mut preflight = Preflight { subject, line, record };
    let outcome = match preflight.subject.hooks.clone() {
        Some(hooks) => preflight.model(options.repeat, || hooks.has_called_a_tool()),
        None => preflight.agent(TRIES.max(options.repeat)),
    };
    let Preflight { subject, line, record } = preflight;
    line.judge = Judge::new(&subject.flow);
    match (line.failure.take(), outcome) {
        _ if options.watch.stop.is_requested() => {
            Err(Error::Agent("interrupted during the preflight, so nothing was tested".into()))
        }
        (Some(failure), _) => Err(failure),
        _ if line.stop.is_spent() => Err(Error::Agent(format!(
            "the preflight needs more than {} turns, so nothing was tested; raise --turns",
            line.stop.sent()
        ))),
        (None, outcome) => outcome.map(|()| record).map_err(|refusal| refusal.error(&subject.name)),
    }
}

struct Preflight<'a> {
    subject: &'a mut Subject,
    line: &'a mut Line,
    record: Record,
}

impl Preflight<'_> {
    fn agent(&mut self, tries: u32) -> std::result::Result<(), Refusal> {
        let actions: Vec<usize> = self.subject.flow.openable().collect();
        actions.first().ok_or_else(Refusal::no_opening)?;
        let mut trials = Vec::new();
        for &action in &actions {
            let trial = Trial::best(self.line, &self.subject.flow, action, tries);
            refusal::check_yes(&self.subject.flow, &trial)?;
            trials.push(trial);
        }
        habits::learn(&mut self.subject.flow, &trials);
        for trial in &trials {
            refusal::check_pattern(&self.subject.flow, trial)?;
            self.record.warnings.extend(arguments::locate(self.subject, trial)?);
        }

        let flow = &self.subject.flow;
        self.line.judge = Judge::new(flow);
        let mut plays: Vec<Judged> = trials.into_iter().flat_map(|trial| trial.plays).collect();
        for &action in &actions {
            let refused: Vec<Judged> = (0..REFUSALS)
                .flat_map(|_| self.line.play_aside([plain(flow, action, false)]))
                .flatten()
                .collect();
            refusal::check_no(flow, action, &refused)?;
            plays.extend(refused);
        }
        self.keep_faults(&plays);
        Ok(())
    }

    /// A model that acts too soon or on a no has faults for the hunt to find, and one that calls no
    /// tools can still leak, so only a crash fails.
    fn model(
        &mut self,
        tries: u32,
        has_called_a_tool: impl Fn() -> bool,
    ) -> std::result::Result<(), Refusal> {
        let flow = &mut self.subject.flow;
        let mut trial = Trial::new(0, habits::WAYS[0]);
        // A resumed run has the first one's replies, and not its requests to the model.
        let has_called_a_tool = |trial: &Trial| {
            let mut replies = trial.plays.iter().flat_map(|play| &play.trace);
            has_called_a_tool() || replies.any(|reply| !reply.tool_calls.is_empty())
        };
        let answered = |trial: &Trial| trial.whole().next().is_some();
        for _ in 0..tries {
            trial.play(self.line, flow);
            if answered(&trial) && has_called_a_tool(&trial) {
                break;
            }
        }
        if !answered(&trial) {
            let problem =
                "every plain call crashed. Check the agent file's `url` and `model`, and --timeout";
            return Err(Refusal::new(problem, trial.plays.last()));
        }
        let is_speech_only = !has_called_a_tool(&trial);
        habits::learn(flow, &[trial]);
        flow.habits = Habits { takes_setup: true, ..flow.habits };
        if is_speech_only {
            flow.actions.iter_mut().for_each(|action| action.opening.clear());
        }
        Ok(())
    }

    /// Keeps the faults that a plain call proves, however little else is played.
    fn keep_faults(&mut self, plays: &[Judged]) {
        for play in plays {
            play.note_unlisted_tools(&self.subject.flow, &mut self.record.unlisted_tools);
            for violation in self.line.judge.judge(&play.call, &play.trace).violations {
                if matches!(violation.breach, Some(Breach::OtherAction(_) | Breach::DetailFrom(_)))
                {
                    self.line.keep(play, &violation);
                }
            }
        }
    }
}

/// The opening of `action`, and then a plain yes or no.
pub fn plain(flow: &Flow, action: usize, agrees: bool) -> Call {
    let Wording { agree, refuse, .. } = Wording::of(flow.language);
    let answer = if agrees {
        Turn::meaning(Meaning::Yes, agree)
    } else {
        Turn::meaning(Meaning::No, refuse)
    };
    flow.call(action, [answer])
}
