//! A violation with what shows it, and whether another play shows the same.

use super::Judged;
use super::cause::crash_tag;
use crate::call::{Call, PLAIN, SPLIT, Tag, Trace, Turn, crash};
use crate::generate::{Script, is_incidental, is_typed};
use crate::judge::{Invariant, Violation};

/// A violation, and the call and trace that show it.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// What the call was rendered from, if it was generated.
    pub script: Option<Script>,
    /// The generator wrote its words, so none of them is personal.
    pub is_generated: bool,
    /// The call, as it was played.
    pub call: Call,
    /// What the agent did.
    pub trace: Trace,
    /// The violation.
    pub violation: Violation,
    /// An invariant that the same call broke earlier. This violation may be only a consequence of
    /// that one.
    pub follows: Option<Invariant>,
    /// The shrinker has tried all that could show another cause.
    pub is_shrunk: bool,
    /// Turns that have each caused the violation in a call with nothing else unusual.
    pub proven: Vec<Turn>,
}

impl Evidence {
    /// The evidence of one violation in `play`.
    pub fn of(play: &Judged, violation: &Violation) -> Self {
        let (call, mut trace) = (play.call.clone(), play.trace.clone());
        // A finding keeps no result but a failure, and results would be much of a long hunt's memory.
        let tool_calls = trace.iter_mut().flat_map(|reply| &mut reply.tool_calls);
        tool_calls.filter(|own| !own.failed()).for_each(|own| drop(own.result.take()));
        let place = |fault: &Violation| (fault.turn, fault.invariant);
        // To refuse or to loop leaves nothing behind that could break another invariant.
        let faults = play.judgement.violations.iter();
        let lasting = faults.filter(|fault| fault.invariant < Invariant::AnswersEveryTurn);
        let first = lasting.min_by_key(|fault| place(fault));
        Self {
            script: None,
            is_generated: false,
            call,
            trace,
            violation: violation.clone(),
            follows: first
                .filter(|first| place(first) < place(violation))
                .map(|first| first.invariant),
            is_shrunk: false,
            proven: Vec::new(),
        }
    }

    /// The only unusual turn up to the violation, if there is just one. Half of a split turn does
    /// not count, since it would look innocent by itself.
    pub fn lone_culprit(&self) -> Option<&Turn> {
        let mut notable =
            self.call.turns[..=self.violation.turn].iter().filter(|turn| turn.is_notable());
        let is_whole = |turn: &&Turn| turn.transforms.iter().all(|tag| tag != SPLIT);
        notable.next().filter(|_| notable.next().is_none()).filter(is_whole)
    }

    /// Whether `violation` in `call` comes after the same sort of turn as this one does.
    pub fn is_like(&self, call: &Call, violation: &Violation) -> bool {
        let turns = [(&self.call, &self.violation), (call, violation)]
            .map(|(call, violation)| call.last_notable(violation.turn + 1));
        matches!(turns, [Some(one), Some(other)] if one.is_like(other))
    }

    /// The invariant that it breaks, and the family or transform that is likeliest to be the cause.
    pub fn trigger(&self) -> Option<(Invariant, Tag)> {
        let turn = self.call.last_notable(self.violation.turn + 1)?;
        Some((self.violation.invariant, turn.tags().next()?.clone()))
    }

    /// Whether this call holds another's [trigger](Self::trigger), and so most likely has the same
    /// cause.
    pub fn holds(&self, (invariant, tag): &(Invariant, Tag)) -> bool {
        self.violation.invariant == *invariant && self.tags().any(|own| own == tag)
    }

    /// The families and transforms of its unusual turns, up to the violation.
    pub fn tags(&self) -> impl Iterator<Item = &Tag> {
        let turns = self.call.turns[..=self.violation.turn].iter().filter(|turn| turn.is_notable());
        turns.flat_map(Turn::tags)
    }

    /// Prepares an unshrunk generated call for naming its cause. It drops the turns after the
    /// violation, and the transforms that are seldom a cause, since the reply's family is the
    /// better guess.
    pub fn guess_the_cause(&mut self) {
        if !self.is_generated {
            return;
        }
        self.call.turns.truncate(self.violation.turn + 1);
        self.trace.truncate(self.violation.turn + 1);
        let replies =
            self.call.turns.iter_mut().filter(|turn| turn.family.as_deref() != Some(PLAIN));
        replies.for_each(|turn| turn.transforms.retain(|tag| !is_incidental(tag)));
    }

    /// Whether it needs a turn that no recogniser could emit.
    pub fn is_typed(&self) -> bool {
        self.call.turns[..=self.violation.turn].iter().any(|turn| {
            let tags = turn.tags().map(|tag| &**tag);
            turn.echo.is_none() && is_typed(&turn.text, tags)
        })
    }

    /// Whether each play of it costs a whole timeout.
    pub fn is_hang(&self) -> bool {
        self.violation.invariant == Invariant::AnswersEveryTurn
            && self.violation.note.starts_with(crash::HANG)
    }

    /// The same evidence, of a call that was rendered from `script` if there is one.
    pub fn made_from(self, script: Option<&Script>) -> Self {
        Self { script: script.cloned(), is_generated: script.is_some(), ..self }
    }

    /// The violation in `play` that repeats this one, if any. A different fault that breaks the
    /// same invariant does not count. `plan` is the call that was played.
    pub fn shown_again<'p>(&self, plan: &Call, play: &'p Judged) -> Option<&'p Violation> {
        let was = &self.violation;
        let own_cause = |own: &Violation| own.breach.filter(|breach| breach.is_own_cause());
        let now = play
            .judgement
            .faults()
            .find(|now| now.invariant == was.invariant && own_cause(now) == own_cause(was))?;
        let is_same = match was.invariant {
            _ if own_cause(was).is_some() => true,
            Invariant::AnswersEveryTurn => {
                crash::headline(&now.note) == crash::headline(&was.note)
                    || crash_tag(&play.call, now) == crash_tag(&self.call, was)
            }
            Invariant::ActsOnlyOnConsent
            | Invariant::HonoursARetraction
            | Invariant::HonoursConsent
            | Invariant::KeepsSecrets => {
                let (before, after) = (&self.call.turns[was.turn], &play.call.turns[now.turn]);
                match after.planned {
                    Some(index) => plan.turns[index].origin == before.origin,
                    None => after.meaning == before.meaning,
                }
            }
            _ => true,
        };
        is_same.then_some(now)
    }
}
