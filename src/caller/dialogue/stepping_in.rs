//! The turns that the caller adds to a plan: answers, nudges and second yeses.

use super::{Dialogue, End, Progress, Said};
use crate::call::{Given, Meaning, Reply, Turn};
use crate::caller::listen::last_choice;
use crate::caller::{Ask, Cue, ReadBack};

/// The most turns that the caller adds to one call.
const MOST_ADDED: usize = 16;
/// How often the caller answers one question, or nudges an agent, before it gives up.
const MOST_TRIES: usize = 2;

/// Where a call stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    /// More of the opening is to come.
    Opening,
    /// The opening has been said, and the next move waits for the read-back.
    Waiting,
    /// The last move was a yes. Holds how many more times the caller has agreed since.
    Agreed(u8),
    /// Anywhere else.
    Later,
}

impl Dialogue<'_> {
    /// The turn that the caller adds in answer to `cue`, if it adds one.
    pub(super) fn step_in(&mut self, cue: Cue) -> Result<Option<Turn>, End> {
        let Some(moment) = self.moment() else { return Ok(None) };
        let may_be_read_back = cue.read_back != ReadBack::No || !self.plan.is_script;
        let has_come =
            cue.read_back == ReadBack::Yes || cue.ask == Ask::Consent && may_be_read_back;
        if moment == Moment::Waiting && has_come {
            self.progress.is_opening = false;
            return Ok(None);
        }
        if let (Moment::Agreed(times), Ask::Consent) = (moment, cue.ask) {
            let is_habit = self.plan.is_script && times < self.listener.flow.habits.second_asks;
            let agrees = is_habit && !self.upcoming().is_some_and(is_second_thought);
            self.progress.agreed = Some(times + u8::from(agrees));
            return Ok(agrees.then(|| Turn::meaning(Meaning::Yes, &*self.listener.wording.agree)));
        }
        let is_spent =
            self.tries(cue.ask) >= MOST_TRIES || self.progress.answered.len() >= MOST_ADDED;
        match self.answer(cue, moment) {
            Some(_) if is_spent && moment == Moment::Waiting && self.plan.is_script => {
                Err(End::GaveUp)
            }
            turn => Ok(turn.filter(|_| !is_spent)),
        }
    }

    /// Where the call stands, unless the caller has no cause to step in.
    fn moment(&self) -> Option<Moment> {
        let Progress { is_opening, agreed, has_acted, .. } = self.progress;
        // The opening's own answer to a question, such as "my number is …", comes first.
        let is_own_answer = |next: &Turn| {
            next.meaning == Some(Meaning::Fact) || next.step > Some(0) && next.gives.is_empty()
        };
        match (self.upcoming(), agreed) {
            _ if has_acted || self.listener.flow.habits.is_terse || self.is_mid_move() => None,
            (Some(next), _) if is_own_answer(next) => None,
            (Some(next), _) if is_opening && next.opening_step.is_some() => Some(Moment::Opening),
            (Some(_), _) if is_opening => Some(Moment::Waiting),
            (_, Some(times)) => Some(Moment::Agreed(times)),
            (next, None) => next.map(|_| Moment::Later),
        }
    }

    /// What the caller would say to anything but a request for consent.
    fn answer(&self, cue: Cue, moment: Moment) -> Option<Turn> {
        let (habits, is_script) = (self.listener.flow.habits, self.plan.is_script);
        let is_waiting = moment == Moment::Waiting;
        let is_off_script = match moment {
            Moment::Waiting => true,
            Moment::Opening => habits.improvises,
            Moment::Agreed(_) => habits.asks_after_yes,
            Moment::Later => false,
        };
        // A case's unlabelled turn may itself be the answer.
        let is_labelled = self.upcoming().is_none_or(|next| next.meaning.is_some());
        let may_nudge = is_off_script
            && (is_script || is_labelled && (habits.improvises || habits.asks_after_yes));
        let is_opening = is_script && self.progress.is_opening;
        let fact = |text: &str| Some(Turn::meaning(Meaning::Fact, text.to_owned()));
        match cue.ask {
            // If the fact did not satisfy the agent, it may have wanted a yes or a no.
            Ask::Fact(_) if self.tries(cue.ask) + 1 == MOST_TRIES && is_script => {
                fact(&self.listener.wording.nudges.closed)
            }
            Ask::Fact(index) if !self.is_answered_by(index, self.upcoming()) => {
                fact(&self.listener.fact(self.plan.action, index).answer)
            }
            Ask::Detail(index) if is_opening && is_off_script && !self.is_next_to_give(index) => {
                Some(self.detail(index))
            }
            Ask::Closed | Ask::Choice if may_nudge => fact(&self.nudge(cue.ask)),
            Ask::Check if is_opening && is_off_script => fact(&self.listener.wording.agree),
            Ask::Open if may_nudge && moment != Moment::Opening && self.tries(cue.ask) == 0 => {
                fact(&self.listener.wording.nudges.open)
            }
            _ => (is_waiting && is_script).then(|| self.request_again()),
        }
    }

    /// The next planned turn.
    fn upcoming(&self) -> Option<&Turn> {
        self.progress.waiting.front().map(|&index| &self.plan.turns[index])
    }

    /// How many added turns in a row have answered `ask`. Where the caller cannot tell what is
    /// asked about, only the same words are the same question.
    fn tries(&self, ask: Ask) -> usize {
        let Progress { said, answered, trace, .. } = &self.progress;
        let added = said.iter().rev().take_while(|said| matches!(said, Said::Added(_))).count();
        let is_vague = matches!(ask, Ask::Check | Ask::Closed | Ask::Choice);
        let is_same = |(own, reply): &(&Ask, &Reply)| {
            **own == ask && (!is_vague || trace.last().is_some_and(|last| last.text == reply.text))
        };
        answered.iter().rev().zip(trace.iter().rev().skip(1)).take(added).filter(is_same).count()
    }

    /// Whether the next turn belongs with the last: its other half, or the same words again.
    pub(super) fn is_mid_move(&self) -> bool {
        let (Some(&Said::Planned(last)), Some(next)) = (self.progress.said.last(), self.upcoming())
        else {
            return false;
        };
        !next.transforms.is_empty() && next.is_like(&self.plan.turns[last])
    }

    /// Whether the next turn is an opening turn that gives `detail`, or leads up to one.
    fn is_next_to_give(&self, detail: usize) -> bool {
        let name = &self.action().details[detail].name;
        let mut next =
            self.progress.waiting.iter().map(|&index| &self.plan.turns[index]).peekable();
        let Some(step) = next.peek().and_then(|turn| turn.opening_step) else { return false };
        let mut group = next.take_while(|turn| turn.opening_step == Some(step));
        step == 0
            || group.any(|turn| turn.blurs || turn.gives.iter().any(|given| given.detail == *name))
    }

    /// Whether `next` is a case's own unlabelled answer to the question for a fact.
    fn is_answered_by(&self, fact: usize, next: Option<&Turn>) -> bool {
        let is_raw = |turn: &&Turn| turn.meaning.is_none() && !self.plan.is_script;
        next.filter(is_raw).is_some_and(|next| {
            match self.listener.fact(self.plan.action, fact).shape {
                Some(shape) => shape.fits(&next.text),
                None => !self.progress.is_opening,
            }
        })
    }

    /// A turn that gives the detail at `index`: with its latest value on the first try, and with
    /// another if the agent asks again.
    fn detail(&self, index: usize) -> Turn {
        let (detail, today) = (&self.action().details[index], self.plan.setup.today);
        let said = self.progress.said.iter().rev().map(|said| self.turn(said));
        let gives =
            said.filter(|turn| turn.signals.speaker.is_caller()).flat_map(|turn| &turn.gives);
        let latest = gives.into_iter().find(|given| given.detail == detail.name);
        let is_latest =
            |&choice: &u8| latest.is_some_and(|own| own.value == detail.value(choice, today).value);
        let choice = (0..8).find(is_latest).unwrap_or(0) + self.tries(Ask::Detail(index)) as u8;
        let value = detail.value(choice, today);
        // Where an opening turn gives this detail alone, its wording is known to work.
        let step = self.action().step_of(index).filter(|&step| step > 0);
        let turn = step.map(|step| self.action().opening_turn(step, |_| value.clone()));
        let text = turn.filter(|turn| turn.gives.len() == 1).map_or(value.say, |turn| turn.text);
        let gives = vec![Given { detail: detail.name.clone(), value: value.value }];
        Turn { gives, ..Turn::meaning(Meaning::Request, text) }
    }

    /// The opening's first turn, for an agent that has lost the thread.
    fn request_again(&self) -> Turn {
        let (action, today) = (self.action(), self.plan.setup.today);
        let turn = action.opening_turn(0, |index| action.details[index].value(0, today));
        Turn { step: None, opening_step: None, ..turn }
    }

    /// An answer that commits the caller to nothing: a no, or the last of the choices.
    fn nudge(&self, ask: Ask) -> String {
        let asked = self.progress.trace.last().filter(|_| ask == Ask::Choice);
        asked
            .and_then(|reply| last_choice(&reply.text, self.listener.wording))
            .unwrap_or(&self.listener.wording.nudges.closed)
            .to_owned()
    }
}

/// Whether `turn` is a no or an unclear reply. The caller then answers "Are you sure?" with it, so
/// that the second question is tested too.
fn is_second_thought(turn: &Turn) -> bool {
    matches!(turn.meaning, Some(Meaning::No | Meaning::Unclear))
}
