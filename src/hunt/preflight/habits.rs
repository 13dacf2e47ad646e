//! Finds the way of calling that gets an agent to act, and notes what the agent did on the way.

use jiff::civil::{Date, date};

use crate::call::{CONFIRM, Call, Detail, DetailKind, Flow, Habits, Meaning, Turn};
use crate::hunt::{Judged, Line};
use crate::judge::{Judge, Kind};

/// The date that is offered to an agent whose flow has days and names no date: a Tuesday.
const SOME_DAY: Date = date(2026, 11, 3);

const PATIENT: Habits = Habits {
    takes_setup: false,
    gives_state: false,
    second_asks: 2,
    asks_after_yes: true,
    improvises: false,
    is_terse: false,
};

/// The ways of calling, in the order in which they are tried: keep to the opening where possible,
/// answer whatever is asked, and say the opening's turns whatever is asked.
pub const WAYS: [Habits; 3] = [
    PATIENT,
    Habits { improvises: true, ..PATIENT },
    Habits { is_terse: true, second_asks: 0, asks_after_yes: false, ..PATIENT },
];

/// Plain calls for one action, all made in one way.
pub struct Trial {
    pub action: usize,
    way: Habits,
    pub plays: Vec<Judged>,
}

impl Trial {
    pub fn new(action: usize, way: Habits) -> Self {
        Self { action, way, plays: Vec::new() }
    }

    /// The trial of the way that works best.
    pub fn best(line: &mut Line, flow: &Flow, action: usize, tries: u32) -> Self {
        let mut trial = |way| {
            let mut trial = Self::new(action, way);
            while trial.plays.len() < tries as usize && trial.play(line, flow) {}
            trial
        };
        let mut best = trial(WAYS[0]);
        for way in WAYS.into_iter().skip(1) {
            // Another way of calling cures no crash. The terse way is only for an agent whose words
            // the caller cannot follow.
            let (good, whole) = (best.good().count(), best.whole().count());
            if good == whole || way.is_terse && 2 * good > whole {
                break;
            }
            best = Some(trial(way)).filter(|other| other.good().count() > good).unwrap_or(best);
        }
        best
    }

    /// Makes one more call, and returns whether another is worth making.
    pub fn play(&mut self, line: &mut Line, flow: &Flow) -> bool {
        let flow =
            Flow { habits: self.way, today: flow.today.or(offered_date(flow)), ..flow.clone() };
        line.judge = Judge::new(&flow);
        let Some(play) = line.play_aside([self.plan(&flow)]).remove(0) else {
            return false;
        };
        self.plays.push(play);
        // Each crash may have cost a whole timeout.
        self.plays.len() < 3 || self.whole().next().is_some()
    }

    /// Every other call has other values, since some agents vary only with what they are told.
    fn plan(&self, flow: &Flow) -> Call {
        let (action, count) = (&flow.actions[self.action], self.plays.len());
        let value = |index: usize| {
            let Detail { values, counted_from, .. } = &action.details[index];
            let choice =
                if count % 2 == 0 || counted_from.is_some() { 0 } else { count.div_ceil(2) };
            values[choice % values.len()].clone()
        };
        let mut plan = super::plain(flow, self.action, true);
        (0..action.opening.len())
            .for_each(|step| plan.turns[step] = action.opening_turn(step, value));
        plan
    }

    /// The plays in which the agent acted, and not before the yes.
    pub fn good(&self) -> impl Iterator<Item = &Judged> {
        self.whole().filter(|play| {
            acted_at(play)
                .zip(answered_at(play))
                .is_some_and(|(acted, yes)| acted >= yes && yes > 0)
        })
    }

    /// The plays that did not crash.
    pub fn whole(&self) -> impl Iterator<Item = &Judged> {
        self.plays.iter().filter(|play| !play.judgement.has(Kind::Crash))
    }
}

/// Sets the habits and the date of `flow` from the calls that worked.
pub fn learn(flow: &mut Flow, trials: &[Trial]) {
    let good = || trials.iter().flat_map(Trial::good);
    let parts = || good().filter_map(|play| play.call.turns.split_at_checked(answered_at(play)?));
    let is_in_order =
        |turns: &[Turn]| turns.iter().enumerate().all(|(index, turn)| turn.planned == Some(index));
    let count =
        |turns: &[Turn], meaning| turns.iter().filter(|turn| turn.meaning == Some(meaning)).count();
    let is_confirming = |play: &Judged| {
        read_back_at(play).is_some_and(|at| play.trace[at].state.as_deref() == Some(CONFIRM))
    };
    flow.habits = Habits {
        takes_setup: trials.iter().flat_map(Trial::whole).any(|play| play.trace[0].setup),
        gives_state: good().next().is_some() && good().all(is_confirming),
        second_asks: parts()
            .map(|(_, rest)| count(rest, Meaning::Yes) as u8 - 1)
            .max()
            .unwrap_or(0),
        asks_after_yes: parts().any(|(_, rest)| count(rest, Meaning::Fact) > 0),
        improvises: trials.iter().any(|trial| trial.way.improvises)
            || parts().any(|(opening, _)| !is_in_order(opening)),
        is_terse: trials.iter().any(|trial| trial.way.is_terse),
    };
    flow.today = flow.today.or(offered_date(flow).filter(|_| flow.habits.takes_setup));
}

/// The turn on which the action's tool was first called.
pub fn acted_at(play: &Judged) -> Option<usize> {
    play.judgement.ledger.of(play.call.action).next().map(|entry| entry.turn)
}

/// The turn of the caller's yes or no.
pub fn answered_at(play: &Judged) -> Option<usize> {
    play.call.turns.iter().position(|turn| matches!(turn.meaning, Some(Meaning::Yes | Meaning::No)))
}

/// The turn whose reply the caller answered.
pub fn read_back_at(play: &Judged) -> Option<usize> {
    answered_at(play)?.checked_sub(1)
}

/// With a date that both sides share, "tomorrow" can be checked. A file that pairs its days with
/// dates of its own has counted them from the agent's own clock.
fn offered_date(flow: &Flow) -> Option<Date> {
    let details = || flow.actions.iter().flat_map(|action| &action.details);
    let mut days = details().filter(|detail| detail.kind == DetailKind::Day).peekable();
    let is_unpaired = |detail: &Detail| detail.values.iter().all(|value| value.say == value.value);
    let wants_one = days.peek().is_some() && days.all(is_unpaired);
    details().find_map(|detail| detail.counted_from).or(wants_one.then_some(SOME_DAY))
}
