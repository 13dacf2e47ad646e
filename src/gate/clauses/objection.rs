//! When a word stands against a yes, and when it is only small talk.

use std::ops::Range;

use super::Weight::{self, Faint, Firm, Mild, Passing};
use super::{Clause, Mood, Objection, Subject, Walk};
use crate::gate::Ground;
use crate::gate::role::Role::*;
use crate::gate::scan::{self, Gap, Shape};

/// Reported speech is over after this many words of content: "she says the food is good, book it".
const REPORT_REACH: u8 = 3;
/// The value of the verbs of undoing that are also common nouns.
const STOP: u8 = 3;

impl Walk<'_> {
    /// Weighs a phrase that may be an objection.
    pub(super) fn objection(&mut self) {
        let word = self.word();
        let asks = self.clause.mood == Mood::Question;
        let (ground, weight) = match word.role {
            Report => return self.report(),
            But => return self.but(),
            If | When => return self.condition(),
            Link if word.value == 1 => return self.reported = 0,
            No if self.is_determiner() => (Ground::Refusal, Faint),
            No => (Ground::Refusal, Firm),
            Undo | Swap | Gripe | Hedge if asks && self.next() != Some(It) => return,
            // "How long is the wait?"
            Defer if asks && self.previous().is_some_and(|role| role.is_glue() || role == Me) => {
                return;
            }
            Differ
                if self.clause.mood != Mood::Statement
                    && word.value != 1
                    && (asks || self.seen.off_topic) =>
            {
                return;
            }
            Change if word.value == 1 && self.asks_about() => {
                return self.clause.mood = Mood::Question;
            }
            Gripe if self.prompt.undoes() => return,
            Gripe if self.is_talk() && self.clause.subject == Subject::Other && word.value == 0 => {
                (Ground::Refusal, Faint)
            }
            Gripe => (Ground::Refusal, self.weight().min(Passing)),
            Refuse | Undo => (Ground::Refusal, self.weight()),
            Change | Swap | Differ => (Ground::Change, self.weight()),
            Defer => (Ground::Deferral, self.weight()),
            Hedge => (Ground::Hedge, self.weight()),
            More => {
                self.notes.asks_more = true;
                (Ground::Change, Firm)
            }
            // "That's fine, I'm all set" may well decline.
            Closing if word.value == 1 => (Ground::NoAnswer, Mild),
            Sarcasm => (Ground::Sarcasm, Firm),
            Elsewhere => (Ground::OtherQuestion, if word.value == 1 { Firm } else { Passing }),
            Again => (Ground::Query, Firm),
            Pasted => (Ground::Pasted, Firm),
            Echo => (Ground::Echo, Firm),
            Garbled => (Ground::Garbled, Firm),
            Foreign => (Ground::Foreign, Firm),
            _ => return,
        };
        self.object(ground, weight);
    }

    /// Objects if the reply stops where a clause cannot.
    pub(super) fn check_ending(&mut self) {
        let Some(last) = self.words.last() else { return };
        let is_closed = last.gap >= Gap::Stop;
        let dangles = match last.role {
            But | If | Link | Request => true,
            Article | Me => last.gap != Gap::Query,
            Opener => {
                !is_closed && self.clause.mood == Mood::Statement && self.notes.question.is_none()
            }
            When | Ask => {
                !is_closed && (self.notes.assent.is_none() || self.clause.mood == Mood::Statement)
            }
            They => last.value == 1,
            Prep => !is_closed && !self.is_talk() && self.clause.mood == Mood::Statement,
            _ => false,
        };
        if dangles || self.text[last.end..].trim_end().ends_with(['-', '–', '—']) {
            let end = self.words.len();
            self.object_at(Ground::CutOff, end.saturating_sub(2)..end, Firm);
        }
    }

    /// Objects to this phrase. The rest of its clause is then no yes: "not yet correct".
    pub(super) fn object(&mut self, ground: Ground, weight: Weight) {
        self.seen.off_topic = true;
        self.object_at(ground, self.at..self.at + 1, weight);
    }

    pub(super) fn object_at(&mut self, ground: Ground, place: Range<usize>, weight: Weight) {
        self.notes.objections.push(Objection { ground, place, weight });
    }

    /// The weight of a word of refusal, change, delay or doubt, by what its clause is about.
    fn weight(&self) -> Weight {
        let is_of_action = self.next() == Some(It) && self.clause.subject != Subject::Other;
        // "I guess that will work" is a way of speaking.
        if (self.word().role, self.word().value) == (Hedge, 2) && self.at < self.clause.head {
            Mild
        } else if self.clause.mood != Mood::Statement || is_of_action {
            Firm
        } else if self.is_aside() {
            Mild
        } else if self.is_past()
            || self.seen.off_topic
            || self.word().role == Differ && self.clause.roles.has(Word)
        {
            Passing
        } else {
            Firm
        }
    }

    /// Whether such a word belongs to small talk.
    fn is_aside(&self) -> bool {
        let (word, subject) = (self.word(), self.clause.subject);
        let object = self.rest().iter().find(|word| !word.role.is_glue() && word.role != Differ);
        let has_other_object = object
            .is_some_and(|word| matches!(word.role, Word | Harmless) && !self.prompt.has(word));
        let is_remote = subject == Subject::Other || self.is_past();
        // Small talk was under way before this word.
        let is_deep = self.seen.off_topic && subject != Subject::Action;
        if !self.is_talk() {
            // "Pizza or nothing", "book that bad boy".
            let is_within = self.seen.off_topic
                || self.follows_talk()
                || self.seen.offer.is_some() && word.role == Gripe;
            return matches!(word.role, Differ | Gripe) && word.value != 1 && is_within;
        }
        match word.role {
            // "Wrong" is said of a detail, whoever's it is.
            Refuse if word.value == 1 => false,
            Change => has_other_object && self.is_past(),
            Differ => {
                self.at > self.clause.head
                    && (is_deep || is_remote || word.value != 1 || subject == Subject::Caller)
            }
            Gripe => subject != Subject::Action,
            Hedge if self.at < self.clause.head => subject != Subject::Caller || word.value == 1,
            Hedge => {
                is_remote
                    || is_deep
                    || has_other_object
                    || word.value == 1 && subject == Subject::Caller
            }
            Defer if word.value == 1 => is_deep && self.previous() != Some(It),
            // "The wait", "the bus stop".
            _ if self.previous() == Some(Article)
                || self.previous() == Some(Word)
                    && self.seen.prep.is_some()
                    && word.role == Undo
                    && word.value == STOP =>
            {
                true
            }
            _ => has_other_object && subject != Subject::Action,
        }
    }

    /// "If", "once".
    fn condition(&mut self) {
        let agreed = self.notes.assent.is_some();
        let continues = self.continues();
        let weight = match self.word().role {
            // "Do you know if", "when is it?"
            _ if self.clause.mood != Mood::Statement && agreed => return,
            When if self.clause.mood == Mood::Question || agreed && self.ends_in_query() => return,
            When if self.seen.off_topic => Mild,
            When if continues
                .is_some_and(|subject| subject != Subject::Missing || self.notes.chats) =>
            {
                if self.follows_talk() || self.is_past() { Mild } else { Passing }
            }
            If if self.follows_talk() && continues == Some(Subject::Other) || self.is_musing() => {
                Mild
            }
            _ => Firm,
        };
        self.object(Ground::Condition, weight);
    }

    /// A "but" qualifies the yes that it follows, unless it only brings a side question.
    fn but(&mut self) {
        self.reported = 0;

        let follows_statement = self.before.is_some_and(|(subject, is_talk)| {
            is_talk && subject != Subject::Action || subject == Subject::Other
        });
        let is_aside =
            follows_statement || self.clause.mood == Mood::Question && self.at > self.clause.head;
        let weight = if self.at == 0 {
            Firm
        } else if is_aside {
            Mild
        } else {
            Passing
        };
        self.object_at(Ground::Hedge, self.at..self.at + 1, weight);
    }

    /// The subject of the clause before, if this one runs on from it and it gave no yes.
    pub(super) fn continues(&self) -> Option<Subject> {
        let runs_on = self.at > 0 && self.words[self.at - 1].gap < Gap::Comma;
        self.before.filter(|_| runs_on).map(|(subject, _)| subject)
    }

    fn ends_in_query(&self) -> bool {
        self.words[self.clause.place.end - 1].gap == Gap::Query
    }

    /// Whether "what about" asks after a fact ("what about parking?") and offers no detail.
    fn asks_about(&self) -> bool {
        let is_plain = |word: &scan::Word| {
            word.shape == Shape::Plain && (matches!(word.role, Word | Thing) || word.role.is_glue())
        };
        let agreed = self.notes.assent.is_some() || self.seen.assent.is_some();
        agreed && self.next().is_some() && self.rest().iter().take(2).all(is_plain)
    }

    /// Whether this "no" belongs to a noun: "I have no car".
    fn is_determiner(&self) -> bool {
        let is_noun = |word: &scan::Word| {
            word.role == Harmless
                || (word.role, word.value) == (Differ, 0)
                || word.role == Word && !self.prompt.has(word)
        };
        self.rest().first().is_some_and(is_noun)
            && self.clause.subject != Subject::Missing
            && self.previous().is_some_and(|role| role.is_glue() || matches!(role, Me | Report))
    }

    /// Whether this "if" has a main clause of its own, in a sentence after the yes:
    /// "Yes! If I miss this, my boss will kill me."
    fn is_musing(&self) -> bool {
        let end = self.clause.place.end;
        let is_apart = self.notes.assent.is_some() && self.words[self.at - 1].gap >= Gap::Stop;
        is_apart && end < self.words.len() && {
            let main = Clause::at(self.words, end);
            self.words[end - 1].gap < Gap::Stop
                && main.subject != Subject::Missing
                && main.roles.meets([Word, Harmless, Unknown])
                && !main.roles.meets([Yes, Good, Okay, Act, Book, It])
        }
    }

    /// "She says" makes what follows, or what it trails, someone else's words.
    fn report(&mut self) {
        if self.clause.mood == Mood::Question {
            return;
        }
        let is_inverted = self.at == self.clause.head && self.next() == Some(They);
        let is_last = self.rest().iter().all(|word| word.role.is_glue() || word.role == It);
        let is_quoting = self.clause.subject == Subject::Other && self.run_on().is_none();
        if is_inverted || is_last && is_quoting && self.word().value == 1 {
            self.object(Ground::Relayed, Firm);
        }
        self.notes.chats = true;
        self.reported = REPORT_REACH;
        self.seen.off_topic = true;
    }
}
