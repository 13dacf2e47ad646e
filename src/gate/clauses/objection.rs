//! When a word stands against a yes, and when it is only small talk.

use std::ops::Range;

use super::{Mood, Objection, Walk};
use crate::gate::Ground;
use crate::gate::role::Role;
use crate::gate::scan::Gap;

/// How many phrases a negation can reach over.
const NEGATION_REACH: usize = 8;

impl Walk<'_> {
    /// Weighs a phrase that may be an objection.
    pub(super) fn objection(&mut self) {
        let role = self.word().role;
        let on_topic = !self.clause.small_talk && self.clause.mood != Mood::Question;
        match role {
            Role::No if self.is_determiner() => self.chat(),
            Role::No | Role::Refuse => self.object(Ground::Refusal),
            Role::Undo if self.clause.mood == Mood::Question => self.chat(),
            Role::Undo => self.object(Ground::Refusal),
            Role::Not | Role::Never => self.negation(),
            Role::Change => self.object(Ground::Change),
            Role::More => {
                self.notes.asks_more = true;
                self.object(Ground::Change);
            }
            Role::Swap | Role::Differ if !self.clause.small_talk => self.object(Ground::Change),
            Role::Gripe if on_topic && !self.clause.third_party => {
                self.object_at(Ground::Refusal, self.at..self.at + 1, true);
            }
            Role::When if on_topic => self.object(Ground::Condition),
            Role::Swap | Role::Differ | Role::Gripe | Role::When => self.chat(),
            Role::But => {
                self.turn = self.at + 1;
                self.reported = false;
                self.object_at(Ground::Hedge, self.at..self.at + 1, self.notes.assent.is_none());
            }
            Role::Link if self.word().value == 1 => self.reported = false,
            Role::If => self.object(Ground::Condition),
            Role::Defer => self.object(Ground::Deferral),
            Role::Hedge => self.object(Ground::Hedge),
            Role::Report => self.report(),
            Role::Sarcasm => self.object(Ground::Sarcasm),
            Role::Elsewhere => self.object_at(Ground::OtherQuestion, self.at..self.at + 1, true),
            Role::Again => {
                self.ask(Mood::Question);
                self.object(Ground::Query);
            }
            Role::Pasted => self.object(Ground::Pasted),
            Role::Echo => self.object(Ground::Echo),
            Role::Garbled => self.object(Ground::Garbled),
            Role::Foreign => self.object(Ground::Foreign),
            _ => {}
        }
    }

    /// Objects if the reply stops where a clause cannot.
    pub(super) fn check_ending(&mut self) {
        let Some(last) = self.words.last() else { return };
        let tail = self.text[last.end..].trim_end();
        let is_closed = last.gap >= Gap::Stop;
        let dangles = match last.role {
            Role::But | Role::If | Role::Link | Role::Request => true,
            Role::Article | Role::Me => last.gap != Gap::Query,
            Role::Opener | Role::When | Role::Ask => !is_closed,
            Role::They => last.value == 1,
            Role::Prep => {
                !is_closed && !self.clause.small_talk && self.clause.mood != Mood::Question
            }
            _ => false,
        };
        if dangles || tail.ends_with(['-', '–', '—']) {
            let end = self.words.len();
            self.object_at(Ground::CutOff, end.saturating_sub(2)..end, false);
        }
    }

    /// Objects to this phrase. What was only so in the past can be overruled.
    pub(super) fn object(&mut self, ground: Ground) {
        let yields = self.clause.past
            && matches!(
                ground,
                Ground::Deferral | Ground::Hedge | Ground::Refusal | Ground::Change
            );
        self.object_at(ground, self.at..self.at + 1, yields);
    }

    pub(super) fn object_at(&mut self, ground: Ground, place: Range<usize>, yields: bool) {
        // "Not yet", "if that's right": the rest of the clause is no yes.
        self.clause.off_topic |= !matches!(ground, Ground::DifferentDetail | Ground::OtherQuestion)
            && self.words[place.start].role != Role::But;
        self.notes.objections.push(Objection { ground, place, yields });
    }

    fn chat(&mut self) {
        self.notes.aside.get_or_insert(self.at);
        self.clause.off_topic = true;
        self.clause.small_talk = true;
    }

    /// Whether this "no" belongs to a noun: "I have no car".
    fn is_determiner(&self) -> bool {
        self.clause.has_subject
            && self
                .previous()
                .is_some_and(|word| matches!(word.role, Role::Aux | Role::They | Role::Past))
            && self.next_is(|role| matches!(role, Role::Word | Role::Harmless))
    }

    /// A negation stands against a yes unless what it negates is plainly something else.
    fn negation(&mut self) {
        let mut target = self.at;
        let last = self.words.len().min(self.at + NEGATION_REACH) - 1;
        while target < last && self.words[target].gap < Gap::Comma {
            target += 1;
            use Role::*;
            if !matches!(
                self.words[target].role,
                Frame | Aux | Want | Prep | Article | Past | Padding | They
            ) {
                break;
            }
        }
        let negated = self.words[target];
        let clause = &self.clause;
        let is_remote = clause.has_subject
            && (clause.third_party
                || clause.small_talk
                || clause.past
                || self.word().role == Role::Never);
        self.clause.past |= self.word().role == Role::Never && self.clause.has_subject;
        match negated.role {
            Role::Harmless => self.chat(),
            Role::Word if is_remote => self.chat(),
            Role::Core if negated.value == 1 && self.prompt.undoes() => self.chat(),
            role => {
                let ground = if role.is_content() { Ground::NoAnswer } else { Ground::Refusal };
                self.object_at(ground, self.at..target + 1, self.clause.past);
            }
        }
    }

    /// "She says" makes what follows, or what it trails, someone else's words.
    fn report(&mut self) {
        if self.clause.mood == Mood::Question {
            return self.chat();
        }
        let trails = self.words[self.at + 1..].iter().take(3).all(|word| {
            matches!(word.role, Role::Frame | Role::It | Role::Link | Role::Prep | Role::They)
        });
        if trails {
            self.object(Ground::Relayed);
        }
        self.notes.aside.get_or_insert(self.at);
        self.reported = true;
        self.clause.off_topic = true;
    }
}
