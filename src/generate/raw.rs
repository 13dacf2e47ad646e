//! Raw text for a fuzzer that loads no dictionary.
//!
//! UTF-8 decodes as itself, so any text file is a seed. The bytes that UTF-8 never uses draw a word
//! or a whole phrase from `seeds/phrasings/`, chosen with the byte that follows.

use std::collections::BTreeSet;

use super::phrase::{Slot, unmarked};
use super::{Author, Repertoire};
use crate::limits;

/// This byte and those above it draw a word.
const WORD: u8 = 0xF5;
/// This byte and those above it draw a phrase.
const PHRASE: u8 = 0xFB;

/// The words and phrases that bytes can draw.
#[derive(Debug)]
pub struct Vocabulary {
    words: Vec<String>,
    phrases: Vec<String>,
}

impl Vocabulary {
    /// The flow's own words come first, since the phrasings lack them.
    pub fn new(author: &Author, repertoire: &'static Repertoire) -> Self {
        let (action, book) = (author.action(), author.book);
        let detail = action.details.first();
        let value = |choice| detail.map(|detail| detail.value(choice, detail.counted_from).say);
        let said =
            book.families.iter().flat_map(|family| family.all_phrases(repertoire)).map(|phrase| {
                let mut text = String::new();
                phrase.write(&mut text, 0, |slot, out| match slot {
                    Slot::Verb => out.push_str(&action.verb),
                    Slot::Yes => out.push_str(&book.parts.assent[0]),
                    Slot::Same => out.extend(value(0)),
                    Slot::Other => out.extend(value(2)),
                    Slot::Label => out.extend(detail.map(|detail| &*detail.label)),
                });
                unmarked(text)
            });
        let phrases: Vec<String> = said.filter(|text| text.len() < 60).collect();
        let opening: Vec<_> = action.opening_turns().map(|turn| turn.text).collect();
        let values =
            action.details.iter().flat_map(|detail| &detail.values).map(|value| &value.say);
        let own = opening.iter().chain(values).flat_map(|text| text.split(' '));
        let distinct: BTreeSet<&str> =
            phrases.iter().flat_map(|text| text.split([' ', ','])).collect();
        let words = repertoire.words.split_whitespace().chain(own).chain(distinct);
        Self { words: words.map(str::to_owned).collect(), phrases }
    }

    /// The text that `bytes` encode, cut at the limit for a turn.
    pub fn decode(&self, mut bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len() * 2);
        while !bytes.is_empty() && text.len() < limits::TURN_BYTES {
            let (literal, rest) =
                bytes.split_at(bytes.iter().position(|&byte| byte >= WORD).unwrap_or(bytes.len()));
            text.push_str(&String::from_utf8_lossy(literal));
            let [escape, choice, ref after @ ..] = *rest else { break };
            let index = |first: u8| usize::from(escape - first) << 8 | usize::from(choice);
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(if escape < PHRASE {
                &self.words[index(WORD) % self.words.len()]
            } else {
                &self.phrases[index(PHRASE) % self.phrases.len()]
            });
            bytes = after;
        }
        text.truncate(text.floor_char_boundary(limits::TURN_BYTES));
        text
    }
}
