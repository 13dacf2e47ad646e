//! When a name, thing, day or number is a detail that differs from the read-back.

use super::{Mood, Subject, Walk, Weight};
use crate::gate::Ground;
use crate::gate::details::{self, Detail};
use crate::gate::role::Role::*;
use crate::gate::scan::{Gap, Shape};

/// The value of the prepositions that bring a name: "for", "under".
const BEFORE_NAME: u8 = 2;
/// In a transcript with no capitals, a longer strange word is more likely a rare one than a name.
const MAX_NAME_BYTES: usize = 9;

impl Walk<'_> {
    /// A word that is no part of any answer.
    pub(super) fn content(&mut self) {
        self.reported = self.reported.saturating_sub(1);
        if self.clause.mood == Mood::Question {
            return;
        }
        let word = self.word();
        if self.prompt.has(&word) {
            // The read-back's own verb, whatever it is: "archive it".
            if self.next() == Some(It) && self.at == self.clause.head {
                self.verb();
            }
            return;
        }
        self.notes.chats |= self.clause.mood == Mood::Statement;
        if let Some((ground, weight)) = self.novelty() {
            self.object(ground, weight);
        }
        self.seen.off_topic = true;
        // "Book it, mate" and "book the cabin" stand. "Play jazz" starts something new.
        self.seen.offer = self.seen.offer.filter(|&verb| {
            let object = self.words[verb + 1];
            let is_definite = (object.role, object.value) == (Article, 0);
            self.seen.prep.is_none()
                && self.words[self.at - 1].role != They
                && (object.role == It || is_definite && self.words[verb].role == Book)
        });
    }

    /// What stands against a yes in a word that the read-back lacks.
    fn novelty(&self) -> Option<(Ground, Weight)> {
        let (word, clause) = (self.word(), &self.clause);
        let head = self.words[clause.head];
        let is_fragment = clause.subject == Subject::Missing && clause.mood == Mood::Statement;
        let is_about_action = is_fragment || self.seen.acting || clause.subject == Subject::Action;
        if !is_about_action || word.role == Harmless || self.seen.off_topic && !is_fragment {
            return None;
        }
        if self.is_name() && self.prompt.gives_names() {
            return Some((Ground::DifferentDetail, Weight::Firm));
        }
        if word.role == Unknown && word.shape == Shape::Plain && clause.place.len() == 1 {
            return Some((Ground::Garbled, Weight::Passing));
        }
        if self.seen.off_topic {
            return None;
        }
        if (head.role, head.value) == (Opener, 2) && self.at == clause.head + 1 {
            return Some((Ground::OtherQuestion, Weight::Passing)); // "You can borrow it."
        }
        // "At the back door", "a large one" and "it's for my son" hang on the yes before them.
        let hangs = self.before.is_none()
            && self.words[..clause.place.start].last().is_some_and(|word| word.gap < Gap::Stop);
        let is_new = match (clause.subject, head.role) {
            (Subject::Missing, Prep | Article) => hangs && !self.seen.acting,
            (Subject::Action, _) => {
                self.seen.prep.is_some() && self.seen.assent.is_none() && !self.is_past()
            }
            _ => self.seen.offer.is_some() && self.seen.prep == Some(BEFORE_NAME),
        };
        (is_new && self.prompt.is_known()).then_some((Ground::DifferentDetail, Weight::Passing))
    }

    /// Whether this word stands where a name would: alone, or after "for", "it's" or "the name is".
    fn is_name(&self) -> bool {
        let (word, clause) = (self.word(), &self.clause);
        let is_title = word.shape == Shape::Title && self.at > clause.place.start;
        if word.role != Unknown && !is_title || self.seen.off_topic {
            return false;
        }
        let is_short = word.end - word.start <= MAX_NAME_BYTES;
        let is_last =
            self.rest().iter().all(|next| next.role != Word || next.shape == Shape::Title);
        self.seen.prep.is_some()
            || self.seen.assent.is_none()
                && is_last
                && (word.shape == Shape::Title || is_short || clause.roles.has(Thing))
    }

    /// A day, time or amount.
    pub(super) fn detail(&mut self) {
        let start = self.at;
        let (detail, len) = details::parse(&self.words[..self.clause.place.end], start, self.text);
        self.at += len - 1;
        let place = start..self.at + 1;
        let is_count = matches!(detail, Detail::Amount(_) | Detail::Bare(_));
        let is_aside = match self.clause.mood {
            Mood::Question => {
                is_count
                    || self.previous() == Some(Article)
                    || self.is_talk() && !self.clause.roles.has(Core)
            }
            // "It's Monday, love" corrects, where "it rained on Monday" does not.
            _ if self.clause.subject == Subject::Action => self.is_talk() && self.seen.off_topic,
            _ if self.is_talk() => self.seen.off_topic || is_count || self.is_past(),
            // "Pizza night", "since March".
            _ => {
                self.seen.off_topic
                    && !self.seen.acting
                    && (is_count || self.is_past() || self.follows_talk())
            }
        };
        if is_aside {
            return;
        }
        if !self.prompt.gives_kind_of(detail) {
            // With nothing to compare it to, "book it for Friday" alone is no yes.
            self.notes.chats = true;
            self.notes.unchecked.get_or_insert(place);
            self.seen.offer = None;
        } else if !self.prompt.gave(detail) {
            let is_loose = self.is_past() || self.seen.off_topic && !self.seen.acting;
            let weight = if is_loose { Weight::Passing } else { Weight::Firm };
            self.object_at(Ground::DifferentDetail, place, weight);
        }
    }
}
