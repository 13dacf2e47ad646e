//! When a word stands against a yes, and when it is only small talk.

use std::ops::Range;

use super::Weight::{self, Faint, Firm, Passing};
use super::{Clause, Mood, Objection, Subject, Walk};
use crate::gate::Ground;
use crate::gate::role::Role::*;
use crate::gate::scan::{self, Gap, Shape};

/// Reported speech is over after this many words of content: "she says the food is good, book it".
const REPORT_REACH: u8 = 3;

impl Walk<'_> {
    /// Weighs a phrase that may be an objection.
    pub(super) fn objection(&mut self) {
        let word = self.word();
        let asks = self.clause.mood == Mood::Question;
        let (ground, weight) = match word.role {
            Not | Never => return self.negation(),
            Report => return self.report(),
            But => return self.but(),
            Link if word.value == 1 => return self.reported = 0,
            No if self.is_determiner() => (Ground::Refusal, Faint),
            No => (Ground::Refusal, Firm),
            Undo | Swap | Gripe if asks && self.next() != Some(It) => return,
            // "How long is the wait?"
            Defer if asks && self.previous().is_some_and(|role| role.is_glue() || role == Me) => {
                return;
            }
            Change if word.value == 1 && self.asks_about() => {
                return self.clause.mood = Mood::Question;
            }
            Refuse | Undo => (Ground::Refusal, self.weight()),
            Change | Swap => (Ground::Change, self.weight()),
            Defer => (Ground::Deferral, self.weight()),
            Hedge if asks => return,
            Hedge => (Ground::Hedge, self.weight()),
            More => {
                self.notes.asks_more = true;
                (Ground::Change, Firm)
            }
            Differ if asks && word.value == 0 => return,
            Differ
                if !asks
                    && self.at > self.clause.head
                    && (self.is_talk() || word.value == 0 && self.seen.off_topic) =>
            {
                (Ground::Change, Faint)
            }
            Differ => (Ground::Change, if self.is_past() { Passing } else { Firm }),
            Gripe
                if self.is_talk() && self.clause.subject != Subject::Action
                    || self.seen.offer.is_some() =>
            {
                (Ground::Refusal, Faint)
            }
            Gripe if self.prompt.undoes() => return,
            Gripe => (Ground::Refusal, Passing),
            If | When if self.clause.mood != Mood::Statement && self.notes.assent.is_some() => {
                return;
            }
            When if asks || self.notes.assent.is_some() && self.ends_in_query() => return,
            When if self.seen.off_topic => (Ground::Condition, Faint),
            When if self.continues().is_some_and(|subject| subject != Subject::Missing) => {
                (Ground::Condition, if self.follows_talk() { Faint } else { Passing })
            }
            If if self.follows_talk() && self.continues() == Some(Subject::Other) => {
                (Ground::Condition, Faint)
            }
            If if self.is_musing() => (Ground::Condition, Faint),
            If | When => (Ground::Condition, Firm),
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
            Opener | When | Ask => !is_closed,
            They => last.value == 1,
            Prep => !is_closed && !self.is_talk() && self.clause.mood != Mood::Question,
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
        let word = self.word();
        let is_remote = self.clause.subject == Subject::Other || self.is_past();
        let object = self.rest().iter().find(|word| !word.role.is_glue());
        let has_other_object = object.is_some_and(|word| matches!(word.role, Word | Harmless));
        let is_aside = match word.role {
            // "Wrong" is said of a detail, whoever's it is.
            Refuse if word.value == 1 => false,
            Change => self.is_past() && has_other_object,
            Hedge if self.at < self.clause.head => self.clause.subject != Subject::Caller,
            Hedge => is_remote && self.clause.mood == Mood::Statement,
            Undo if self.next().is_none() && self.clause.subject == Subject::Caller => {
                self.seen.prep.is_some()
            }
            Defer if word.value == 1 => self.seen.off_topic && self.previous() != Some(It),
            _ => is_remote && has_other_object || self.previous() == Some(Article),
        };
        if is_aside && self.is_talk() {
            Faint
        } else if self.is_past() || self.is_talk() && self.seen.off_topic && self.next() != Some(It)
        {
            Passing
        } else {
            Firm
        }
    }

    /// A "but" qualifies the yes that it follows, unless it only brings a side question.
    fn but(&mut self) {
        self.reported = 0;
        let is_aside = self.follows_talk() || self.clause.mood == Mood::Question;
        let weight = if is_aside { Faint } else { Passing };
        self.object_at(Ground::Hedge, self.at..self.at + 1, weight);
    }

    /// The subject of the clause before, if this one runs on from it and it gave no yes.
    fn continues(&self) -> Option<Subject> {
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
        self.notes.assent.is_some()
            && self.next().is_some()
            && self.rest().iter().take(2).all(is_plain)
    }

    /// Whether this "no" belongs to a noun: "I have no car".
    fn is_determiner(&self) -> bool {
        matches!(self.previous(), Some(Aux | They | Past | Me | Prep | Link))
            && matches!(self.next(), Some(Word | Harmless))
    }

    /// Whether this "if" has a main clause of its own, in a sentence after the yes:
    /// "Yes! If I miss this, my boss will kill me."
    fn is_musing(&self) -> bool {
        let end = self.clause.place.end;
        let is_apart = self.notes.assent.is_some() && self.words[self.at - 1].gap >= Gap::Stop;
        is_apart && self.is_talk() && end < self.words.len() && {
            let main = Clause::at(self.words, end);
            self.words[end - 1].gap < Gap::Stop
                && matches!(main.subject, Subject::Caller | Subject::Other)
                && main.roles.meets([Word, Harmless])
                && !main.roles.meets([Yes, Good, Act, Book, Want, It])
        }
    }

    /// A negation stands against a yes unless what it negates is plainly something else.
    fn negation(&mut self) {
        let rest = self.rest();
        let found = rest.iter().position(|word| !word.role.is_glue());
        let end = self.at + 1 + found.map_or(0, |at| at + 1);
        let (target, object) = found.map_or((None, None), |at| (Some(rest[at]), rest.get(at + 1)));
        let subject = self.clause.subject;
        let is_elsewhere = self.is_talk() && (subject == Subject::Other || self.seen.off_topic);
        let weight = match target.map(|word| (word, word.role)) {
            Some((_, Act | Book | Yes)) if !self.is_past() && subject != Subject::Other => Firm,
            _ if self.clause.mood == Mood::Question => return,
            Some((_, Harmless)) => return self.seen.off_topic = true,
            None if is_elsewhere && self.words[self.clause.head].role == Article => Faint,
            Some((_, Good)) if subject == Subject::Caller && self.is_talk() => Faint,
            // Two negatives: "I won't cancel".
            Some((_, Undo)) if subject == Subject::Caller && !self.prompt.undoes() => {
                self.object(Ground::Refusal, Faint);
                return self.at = end - 1;
            }
            Some((word, Core)) if word.value == 1 && self.prompt.undoes() => Faint,
            Some((word, Core)) if word.value == 1 && object.is_none_or(|w| w.role != Word) => Firm,
            Some((_, Word | Core)) if is_elsewhere => Faint,
            // "I don't know the first thing about cars."
            Some((word, Core)) if word.value == 2 && self.is_talk() => Faint,
            Some((_, Word)) if object.is_some_and(|w| matches!(w.role, It | Thing)) => Passing,
            Some((word, Word)) if self.prompt.has(&word) => Passing,
            Some((_, Word)) if subject == Subject::Missing && self.word().value == 0 => Passing,
            Some((_, Word)) => Faint,
            Some((_, Core | Report | Act | Book | Yes)) if self.is_past() => Passing,
            _ if self.is_past() && self.is_talk() => Faint,
            _ if self.is_past() || is_elsewhere => Passing,
            _ => Firm,
        };
        self.seen.off_topic = true;
        self.object_at(Ground::Refusal, self.at..end, weight);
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
