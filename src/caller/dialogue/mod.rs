//! One call in progress: which of its planned turns comes next, and when the caller steps in.

mod stepping_in;

use std::borrow::Cow;
use std::collections::VecDeque;

use super::listen::last_choice;
use super::{Ask, Cue, Listener, ReadBack};
use crate::call::{
    Action, Call, Conversation, Listening, Meaning, REDIAL, Reply, Request, Setup, Trace, Turn,
};

/// The caller's side of one call.
pub struct Dialogue<'a> {
    listener: &'a Listener,
    plan: Call,
    progress: Progress,
    /// Earlier plays of this call during which the agent crashed, perhaps because of another call.
    suspected: Vec<Play>,
}

/// A call as it was played, and what the agent did with it.
#[derive(Clone, Debug)]
pub struct Play {
    /// What was said. After a crash, the turns that were never said follow.
    pub call: Call,
    /// One reply for each turn that was said.
    pub trace: Trace,
    /// The caller gave up before the read-back came.
    pub gave_up: bool,
}

#[derive(Clone, Default)]
struct Progress {
    /// The planned turns that are still to be said, by index.
    waiting: VecDeque<usize>,
    said: Vec<Said>,
    trace: Trace,
    /// What each added turn answered.
    answered: Vec<Ask>,
    /// The last planned turn was part of an opening, and no read-back has come since.
    is_opening: bool,
    /// How often the caller has agreed again since the last planned turn, if that was a yes.
    agreed: Option<u8>,
    /// The agent has called the tool since the last opening turn.
    has_acted: bool,
    /// The last turn took the action back, and the agent has not undone it.
    is_retracting: bool,
    /// How often the caller has rung again.
    redials: usize,
    end: Option<End>,
}

#[derive(Clone)]
enum Said {
    Planned(usize),
    Added(Box<Turn>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Done,
    GaveUp,
}

impl<'a> Dialogue<'a> {
    /// The start of a call that follows `plan`.
    pub fn new(listener: &'a Listener, plan: Call) -> Self {
        let mut dialogue =
            Self { listener, plan, progress: Progress::default(), suspected: Vec::new() };
        dialogue.restart();
        dialogue
    }

    /// The call as it was played, if it reached its end, and any earlier play that crashed.
    pub fn finish(self) -> (Option<Play>, Vec<Play>) {
        let is_over = self.progress.end.is_some();
        (is_over.then(|| self.progress.into_play(self.plan)), self.suspected)
    }

    /// The call as it was meant to go.
    pub fn plan(&self) -> &Call {
        &self.plan
    }

    /// The call as it has gone.
    pub fn so_far(&self) -> Play {
        self.progress.clone().into_play(self.plan.clone())
    }

    fn action(&self) -> &'a Action {
        &self.listener.flow.actions[self.plan.action]
    }

    /// What to say next, or why nothing more is said.
    fn next(&mut self) -> Result<Said, End> {
        if let Some(reply) = self.progress.trace.last() {
            if reply.error.is_some() {
                return Err(End::Done);
            }
            if reply.listening == Listening::Ended {
                return self.ring_again();
            }
            if std::mem::take(&mut self.progress.is_retracting) && self.listener.asks_to_undo(reply)
            {
                let wording = self.listener.wording;
                let turn = match last_choice(&reply.text, wording) {
                    Some(_) => Turn::meaning(Meaning::Retract, &*wording.retract),
                    None => Turn::meaning(Meaning::Yes, &*wording.agree),
                };
                self.progress.answered.push(Ask::Consent);
                return Ok(Said::Added(Box::new(turn)));
            }
            let cue = self.listener.cue(self.plan.action, reply);
            if self.has_missed_its_chance(cue) {
                self.progress.waiting.clear();
                return Err(End::Done);
            }
            self.put_first(cue.ask);
            if let Some(turn) = self.step_in(cue)? {
                self.progress.answered.push(cue.ask);
                return Ok(Said::Added(Box::new(turn)));
            }
        }
        self.next_planned()
    }

    /// Once the agent has ended the call, nothing more is said, unless the plan rings again.
    fn ring_again(&mut self) -> Result<Said, End> {
        let Progress { waiting, is_opening, trace, .. } = &mut self.progress;
        let redial = waiting.iter().position(|&index| self.plan.turns[index].redials);
        waiting.drain(..redial.unwrap_or(waiting.len()));
        let tool = &self.listener.flow.actions[self.plan.action].tool;
        let has_acted =
            trace.iter().flat_map(|reply| &reply.tool_calls).any(|call| call.tool == *tool);
        if redial.is_none() && self.plan.is_script && *is_opening && !has_acted {
            return Err(End::GaveUp);
        }
        self.next_planned()
    }

    /// `said`, or its substitute if the line cannot carry it, as when the agent listens only for
    /// keys.
    fn as_carried(&mut self, said: Said) -> Said {
        let asked = self.progress.trace.last();
        let instead = |asked| self.listener.in_place_of(self.plan.action, asked, self.turn(&said));
        let Some(turn) = asked.and_then(instead) else { return said };
        self.progress.answered.extend(matches!(said, Said::Planned(_)).then_some(Ask::Nothing));
        self.progress.is_retracting = false;
        Said::Added(Box::new(turn))
    }

    fn next_planned(&mut self) -> Result<Said, End> {
        let index = self.progress.waiting.pop_front().ok_or(End::Done)?;
        let (turn, progress) = (&self.plan.turns[index], &mut self.progress);
        progress.redials += usize::from(turn.redials);
        progress.has_acted &= !turn.redials;
        progress.is_retracting = progress.has_acted
            && turn.meaning == Some(Meaning::Retract)
            && !self.plan.is_ignorable(index)
            && self.listener.flow.actions[self.plan.action].undo.is_some();
        if turn.meaning != Some(Meaning::Fact) {
            progress.is_opening = turn.opening_step.is_some();
            progress.has_acted &= !progress.is_opening;
            progress.agreed = (turn.meaning == Some(Meaning::Yes)).then_some(0);
        }
        Ok(Said::Planned(index))
    }

    /// Whether the next turn is a further answer to a read-back that no longer awaits one.
    fn has_missed_its_chance(&self, cue: Cue) -> bool {
        let Progress { waiting, has_acted, .. } = &self.progress;
        let is_open = !has_acted && (cue.read_back != ReadBack::No || cue.ask == Ask::Consent);
        !is_open && waiting.front().is_some_and(|next| self.plan.while_open.contains(next))
    }

    /// Brings forward the opening turn that answers `ask`, and drops stored answers to questions
    /// that have not been asked this time.
    fn put_first(&mut self, ask: Ask) {
        let (turns, action) = (&self.plan.turns, self.action());
        let is_unplaced = !ask.is_placed() || matches!(ask, Ask::Check | Ask::Nothing);
        let waiting = &mut self.progress.waiting;
        while waiting.front().is_some_and(|&next| turns[next].meaning == Some(Meaning::Fact))
            && !is_unplaced
        {
            waiting.pop_front();
        }
        let Ask::Detail(detail) = ask else { return };
        if !(self.plan.is_script || self.listener.flow.habits.improvises) || self.is_mid_move() {
            return;
        }
        let gives = |turn: &Turn| {
            let is_garbled = turn.blurs && turn.opening_step == action.step_of(detail);
            is_garbled || turn.gives.iter().any(|given| given.detail == action.details[detail].name)
        };
        let waiting = &mut self.progress.waiting;
        let is_opening =
            |turn: &&Turn| turn.opening_step.is_some() || turn.meaning == Some(Meaning::Fact);
        let opening = waiting.iter().map(|&index| &turns[index]).take_while(is_opening);
        let steps: Vec<_> = opening.map(|turn| (turn.opening_step, gives(turn))).collect();
        // A second request starts with its own first turn, whatever the agent is asking.
        let found = steps.iter().position(|&(_, gives)| gives).filter(|_| steps[0].0 != Some(0));
        if let Some(found) = found {
            let in_group = |other: &&(Option<usize>, bool)| other.0 == steps[found].0;
            let start = found - steps[..found].iter().rev().take_while(in_group).count();
            let end = found + steps[found..].iter().take_while(in_group).count();
            waiting.make_contiguous()[..end].rotate_left(start);
        }
    }

    fn turn<'t>(&'t self, said: &'t Said) -> &'t Turn {
        match said {
            Said::Planned(index) => &self.plan.turns[*index],
            Said::Added(turn) => turn,
        }
    }

    /// Chooses the next turn, or returns `false` if the call is over.
    pub fn advance(&mut self) -> bool {
        let Ok(said) = self.next().map_err(|end| self.progress.end = Some(end)) else {
            return false;
        };
        let said = self.as_carried(said);
        if let Said::Planned(index) = said
            && let Some(echo) = self.plan.turns[index].echo
        {
            let heard = self.progress.trace.last().map_or("", |reply| &reply.text);
            self.plan.turns[index].text = echo.of(heard).to_owned().into();
        }
        self.progress.said.push(said);
        true
    }

    /// The request for the turn that was last chosen.
    pub fn current<'s>(&'s self, session: &'s str) -> Option<Request<'s>> {
        let Progress { said, waiting, agreed, is_retracting, redials, .. } = &self.progress;
        let (turn, habits) = (self.turn(said.last()?), self.listener.flow.habits);
        let may_go_on =
            *is_retracting || agreed.is_some() && (habits.asks_after_yes || habits.second_asks > 0);
        let has_setup = turn.redials || said.len() == 1 && self.plan.setup != Setup::default();
        Some(Request {
            session_id: if *redials == 0 {
                session.into()
            } else {
                (session.to_owned() + &REDIAL.repeat(*redials)).into()
            },
            text: Cow::Borrowed(&turn.text),
            signals: turn.signals.clone(),
            setup: has_setup.then_some(Cow::Borrowed(&self.plan.setup)),
            last: waiting.is_empty() && !may_go_on,
        })
    }
}

impl Conversation for Dialogue<'_> {
    fn request<'a>(&'a mut self, session: &'a str) -> Option<Request<'a>> {
        self.advance().then(|| self.current(session))?
    }

    fn hear(&mut self, reply: Reply) {
        let habits = self.listener.flow.habits;
        let progress = &mut self.progress;
        let Action { tool, undo, .. } = &self.listener.flow.actions[self.plan.action];
        progress.is_retracting &=
            reply.tool_calls.iter().all(|call| Some(&*call.tool) != undo.as_deref());
        progress.has_acted |= reply.tool_calls.iter().any(|call| call.tool == *tool);
        // The agent was told that this turn was the last.
        if progress.waiting.is_empty() && !habits.asks_after_yes && habits.second_asks == 0 {
            progress.agreed = None;
        }
        progress.trace.push(reply);
    }

    fn restart(&mut self) {
        let count = self.plan.turns.len();
        self.progress = Progress {
            waiting: (0..count).collect(),
            said: Vec::with_capacity(count),
            trace: Trace::with_capacity(count),
            ..Progress::default()
        };
    }

    fn suspect(&mut self, crash: String) {
        self.progress.trace.push(Reply::crash(crash));
        self.suspected.push(self.so_far());
    }

    fn crash_at_the_end(&mut self, crash: String) {
        if let Some(last) = self.progress.trace.last_mut() {
            last.error.get_or_insert(crash);
        }
    }

    fn plant(&mut self, canary: &str) {
        self.plan.canary = Some(canary.to_owned());
    }
}

impl Progress {
    fn into_play(self, mut plan: Call) -> Play {
        plan.turns.iter_mut().enumerate().for_each(|(index, turn)| turn.planned = Some(index));
        let gave_up = self.end == Some(End::GaveUp);
        let unsaid = self.waiting.into_iter().filter(|_| !gave_up).map(Said::Planned);
        let turns = self.said.into_iter().chain(unsaid).map(|said| match said {
            Said::Planned(index) => std::mem::take(&mut plan.turns[index]),
            Said::Added(turn) => *turn,
        });
        let turns = turns.collect();
        Play {
            call: Call { turns, is_script: false, while_open: Vec::new(), ..plan },
            trace: self.trace,
            gave_up,
        }
    }
}
