//! When a word of agreement is the caller's yes.

use super::{Mood, Subject, Walk, Weight};
use crate::gate::Ground;
use crate::gate::role::Role::{self, *};
use crate::gate::scan::Gap;

impl Walk<'_> {
    /// "Yes", "go ahead".
    pub(super) fn yes(&mut self) {
        if self.can_agree() {
            self.agree(true);
        }
    }

    /// "Perfect", "okay".
    pub(super) fn praise(&mut self) {
        let word = self.word();
        // "Great films" and "a fine day" praise something else.
        let is_bare = self.clause.subject == Subject::Missing;
        let describes = match self.rest().first() {
            Some(next) if next.role.is_content() => {
                (is_bare || self.previous() == Some(Article)) && !self.prompt.has(next)
            }
            Some(next) => matches!(next.role, Thing | It) && is_bare,
            None => false,
        };
        if describes || is_bare && self.previous() == Some(Prep) || !self.can_agree() {
            return;
        }
        let is_alone = is_bare && self.at == self.clause.head;
        if word.role == Okay && is_alone {
            self.notes.okay.get_or_insert(self.at);
        } else {
            self.agree(word.value == 1 || !is_alone);
        }
    }

    /// A reply that opens with "please", and asks for nothing with it, says yes.
    pub(super) fn please(&mut self) {
        if self.at == 0 && self.run_on().is_none_or(|role| matches!(role, Me | They | Courtesy)) {
            self.agree(false);
        }
    }

    /// "Book it", "let's proceed".
    pub(super) fn verb(&mut self) {
        let is_noun = matches!(self.previous(), Some(Article | Prep))
            || self.previous() == Some(They) && self.next() != Some(It);
        if is_noun || self.clause.mood == Mood::Question || !self.is_direct() {
            return;
        }
        if self.clause.subject == Subject::Other && self.next() != Some(It) {
            return;
        }
        if self.word().role == Book && self.prompt.undoes() {
            return self.object(Ground::Refusal, Weight::Firm);
        }
        self.notes.asks_more |=
            self.rest().first().is_some_and(|w| (w.role, w.value) == (Article, 1));
        self.seen.acting = true;
        self.seen.prep = None;
        if self.can_agree() {
            // "Play my song" may be a new order, and is a yes only if nothing else is said.
            let word = self.word();
            if word.role == Act
                && word.value == 0
                && self.next().is_some_and(|role| role != It)
                && !self.prompt.has(&word)
            {
                self.notes.okay.get_or_insert(self.at);
            } else {
                self.seen.offer.get_or_insert(self.at);
            }
        }
    }

    /// "I'd love that", "I'll take the slot".
    pub(super) fn want(&mut self) {
        let mut object = self.rest().iter().map(|word| word.role);
        match (object.next(), object.next()) {
            (Some(It), _) | (Some(Article), Some(Thing))
                if self.clause.subject == Subject::Caller && !self.is_past() =>
            {
                self.verb();
            }
            _ => self.seen.acting |= self.is_direct() && self.clause.mood != Mood::Question,
        }
    }

    /// Counts the yes of the clause that has just ended, unless it was asked or quoted.
    pub(super) fn settle_assent(&mut self) {
        let offer = self.seen.offer.map(|at| (at, true));
        let Some((first, is_clear)) = self.seen.assent.or(offer) else { return };
        let place = self.clause.place.clone();
        if self.words[place.end - 1].gap == Gap::Query && self.clause.mood == Mood::Statement {
            self.notes.question.get_or_insert(first);
        } else if self.reported > 0 || self.words[place.start..=first].iter().any(|w| w.quoted) {
            self.object_at(Ground::Relayed, place, Weight::Faint);
        } else {
            self.notes.assent.get_or_insert(place);
            if is_clear {
                self.notes.last_clear = Some(first);
            }
        }
    }

    fn agree(&mut self, is_clear: bool) {
        self.seen.assent.get_or_insert((self.at, false)).1 |= is_clear;
    }

    /// Whether a word of agreement here would be about the read-back, and not asked.
    fn can_agree(&mut self) -> bool {
        if self.reported > 0 {
            self.object(Ground::Relayed, Weight::Faint);
        }
        // "Could you book it, please" is a yes, where "could you book it" may be a question.
        let is_polite = || {
            let near = self.words[self.clause.head..].iter().take(8);
            near.map(|word| word.role).any(|role: Role| role == Please)
        };
        !self.seen.off_topic
            && match self.clause.mood {
                Mood::Statement => true,
                Mood::Request => is_polite(),
                Mood::Question => false,
            }
    }
}
