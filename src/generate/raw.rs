//! Raw text for a fuzzer that loads no dictionary.
//!
//! UTF-8 decodes as itself, so any text file is a seed. The bytes that UTF-8 never uses draw a word
//! or a whole phrase from `seeds/phrasings/`, chosen with the byte that follows.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};

use super::family::every_phrase;
use super::phrase::{Slot, unmarked};
use crate::limits;

/// This byte and those above it draw a word.
const WORD: u8 = 0xF5;
/// This byte and those above it draw a phrase.
const PHRASE: u8 = 0xFB;

/// What the phrasings lack: the words that start a flow and give its details.
const FLOW_WORDS: &str = "book appointment schedule cancel order 1001 1003 hours open today tomorrow \
    monday friday sunday morning afternoon 10 2:30 am pm this is my name Ana hello bye";

static PHRASES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let said = every_phrase().map(|phrase| {
        let mut text = String::new();
        phrase.write(&mut text, 0, |slot, out| {
            out.push_str(match slot {
                Slot::Verb => "book",
                Slot::Yes => "yes",
                Slot::Same => "tomorrow",
                Slot::Other => "Friday",
                Slot::Label => "day",
            });
        });
        unmarked(text)
    });
    said.filter(|text| text.len() < 60).collect()
});

static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let distinct: BTreeSet<&str> = PHRASES.iter().flat_map(|text| text.split([' ', ','])).collect();
    FLOW_WORDS.split(' ').chain(distinct).collect()
});

/// Text with no known meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RawText(pub String);

impl RawText {
    /// The text that `bytes` encode, cut at the limit for a turn.
    pub fn decode(mut bytes: &[u8]) -> Self {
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
                WORDS[index(WORD) % WORDS.len()]
            } else {
                &PHRASES[index(PHRASE) % PHRASES.len()]
            });
            bytes = after;
        }
        text.truncate(text.floor_char_boundary(limits::TURN_BYTES));
        Self(text)
    }
}

impl<'a> Arbitrary<'a> for RawText {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.bytes(input.len()).map(Self::decode)
    }
}
