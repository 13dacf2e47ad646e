//! When a word of agreement is the caller's yes, and when a detail beside it is a new one.

use super::{Mood, Walk};
use crate::gate::Ground;
use crate::gate::details;
use crate::gate::role::Role;
use crate::gate::scan::{Gap, Shape};

impl Walk<'_> {
    /// "Yes", "go ahead".
    pub(super) fn yes(&mut self) {
        let clause = &self.clause;
        if !clause.off_topic && clause.mood == Mood::Statement || self.is_polite_request() {
            self.agree();
        } else if self.reported {
            self.object(Ground::Relayed);
        }
    }

    /// "Perfect", "okay".
    pub(super) fn praise(&mut self) {
        if self.reported && self.notes.assent.is_none() {
            self.object(Ground::Relayed);
        }
        if self.clause.off_topic || self.clause.mood != Mood::Statement || self.reported {
            return;
        }
        let is_bare = self.at == self.clause.start;
        // "Great films of the year" praises something else.
        let describes = self.next().is_some_and(|w| w.role.is_content() && !self.prompt.has(&w));
        if self.previous().is_some_and(|word| word.role == Role::Prep) || is_bare && describes {
            return;
        }
        if self.word().role == Role::Okay && !self.clause.has_subject {
            self.notes.okay.get_or_insert(self.at);
        } else {
            self.agree();
        }
    }

    /// "Book it", "let's proceed".
    pub(super) fn verb(&mut self) {
        if self.previous().is_some_and(|word| matches!(word.role, Role::Article | Role::They)) {
            return; // A noun: "the order".
        }
        if self.reported {
            return self.object(Ground::Relayed);
        }
        if self.clause.small_talk {
            return;
        }
        if self.word().role == Role::Book && self.prompt.undoes() {
            return self.object(Ground::Refusal);
        }
        self.notes.asks_more |=
            self.next().is_some_and(|w| (w.role, w.value) == (Role::Article, 1));
        self.clause.acting = true;
        self.clause.qualified = false;
        if !self.clause.off_topic && self.clause.mood == Mood::Statement || self.is_polite_request()
        {
            self.clause.offer.get_or_insert(self.at);
        }
    }

    /// "I'd love that", "I'll take it".
    pub(super) fn want(&mut self) {
        if self.next_is(|role| role == Role::It) && self.clause.has_subject && !self.reported {
            self.verb();
        } else if self.next_is(|role| role == Role::Article || role.is_detail()) {
            self.clause.acting |= !self.clause.small_talk;
        }
    }

    /// A word that is no part of any answer.
    pub(super) fn content(&mut self) {
        let word = self.word();
        self.notes.aside.get_or_insert(self.at);
        let clause = &self.clause;
        let is_stranger = word.role == Role::Unknown;
        let names = self.previous().is_some_and(|w| (w.role, w.value) == (Role::Prep, 2))
            || is_stranger
            || word.shape == Shape::Title && self.previous().is_some();
        if clause.small_talk || clause.mood == Mood::Question {
            self.clause.small_talk = true;
            return;
        }
        if self.prompt.has(&word) {
            // The read-back's own verb, whatever it is: "archive it".
            if self.next_is(|role| role == Role::It) {
                self.verb();
            }
            return;
        }
        let chats = clause.has_subject && !clause.acting;
        if names && !(chats && (clause.third_party || clause.mood == Mood::Request)) {
            if self.prompt.is_known() {
                self.object(Ground::DifferentDetail);
            } else if is_stranger && !clause.acting && !clause.qualified && !chats {
                self.object(Ground::Garbled);
            }
        } else if clause.qualified
            && !chats
            && self.prompt.is_known()
            && word.role != Role::Harmless
        {
            self.object(Ground::DifferentDetail);
        }
        self.clause.small_talk = chats;
        self.clause.off_topic = true;
        if self.clause.qualified || self.prompt.is_known() || self.notes.asks_more {
            self.clause.offer = None;
        }
        if self.clause.offer.is_some_and(|verb| verb + 1 == self.at) {
            self.clause.offer = None; // "Play jazz" starts something new.
        }
    }

    /// A day, time or amount.
    pub(super) fn detail(&mut self) {
        let start = self.at;
        let (detail, len) = details::parse(self.words, start, self.text);
        self.at += len - 1;
        let is_count = matches!(detail, details::Detail::Amount(_) | details::Detail::Bare(_));
        if self.clause.small_talk || self.clause.mood == Mood::Question && is_count {
            return;
        }
        if !self.prompt.is_known() {
            // With nothing to compare it to, "book it for Friday" alone is no yes.
            self.notes.aside.get_or_insert(start);
            self.notes.unchecked.get_or_insert(start..self.at + 1);
            self.clause.offer = None;
        } else if !self.prompt.gave(detail) {
            self.object_at(Ground::DifferentDetail, start..self.at + 1, false);
        }
    }

    /// Counts the yes of the clause that has just ended, unless it was asked: "book it?"
    pub(super) fn settle_assent(&mut self) {
        let Some(first) = self.clause.assent.or(self.clause.offer) else { return };
        let is_asked =
            self.words[self.at - 1].gap == Gap::Query && self.clause.mood == Mood::Statement;
        if is_asked {
            self.notes.question.get_or_insert(first);
        } else if self.words[self.clause.start..=first].iter().any(|word| word.quoted) {
            self.object_at(Ground::Relayed, self.clause.start..self.at, false);
        } else {
            self.notes.assent.get_or_insert(self.clause.start..self.at);
            self.notes.last_assent = first;
            self.overruled = self.turn;
        }
    }

    fn agree(&mut self) {
        if self.reported {
            self.object(Ground::Relayed);
        } else {
            self.clause.assent.get_or_insert(self.at);
        }
    }

    /// "Could you book it, please" is a yes, where "could you book it" may be a question.
    fn is_polite_request(&self) -> bool {
        let near = &self.words[self.at.saturating_sub(3)..self.words.len().min(self.at + 6)];
        self.clause.mood == Mood::Request
            && !self.clause.off_topic
            && near.iter().any(|word| word.role == Role::Please)
    }
}
