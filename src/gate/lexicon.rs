//! Loads the vocabulary files into tables keyed by the hash of a word or phrase.
//!
//! The format is described in `docs/gate.md`. Each language loads on first use.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::mark::Mark;
use super::role::Role;
use super::scan::{EMPTY_KEY, extend, key};

/// The files of each language, in the order in which the languages are tried.
const LANGUAGES: &[&[&str]] = &[
    &[
        include_str!("vocabulary/en-words.txt"),
        include_str!("vocabulary/foreign.txt"),
        include_str!("vocabulary/en.txt"),
    ],
    &[include_str!("vocabulary/es.txt")],
    &[include_str!("vocabulary/ar.txt")],
];

/// The vocabulary of one language.
#[derive(Default)]
pub struct Lexicon {
    entries: HashMap<u64, Entry, BuildHasherDefault<KeyHasher>>,
    /// The letters of each one-word objection, in any order.
    scrambles: HashSet<u64, BuildHasherDefault<KeyHasher>>,
    /// What can be taken off a word to leave its stem.
    pub endings: Vec<Vec<char>>,
    /// It lists ordinary words too, so it can tell small talk from another language.
    pub has_words: bool,
}

/// What is known of a word, or of the first words of a phrase.
#[derive(Clone, Copy)]
pub struct Entry {
    pub role: Role,
    pub mark: Mark,
    pub value: u8,
    /// A longer phrase starts this way.
    pub continues: bool,
}

/// Stands in a phrase for a pause between two words.
pub const PAUSE: u64 = 1;
/// Stands in a phrase for the end of a clause.
pub const END: u64 = 2;

/// Every language, the main one first.
pub fn languages() -> impl Iterator<Item = &'static Lexicon> {
    static LOADED: [OnceLock<Lexicon>; LANGUAGES.len()] =
        [const { OnceLock::new() }; LANGUAGES.len()];
    LOADED.iter().zip(LANGUAGES).map(|(slot, files)| slot.get_or_init(|| Lexicon::load(files)))
}

/// The key of the phrase `head` followed by the word `next`.
pub fn join(head: u64, next: u64) -> u64 {
    (head.rotate_left(23) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Lexicon {
    /// The entry for a word or phrase.
    pub fn get(&self, key: u64) -> Entry {
        self.entries.get(&key).copied().unwrap_or(Entry::UNKNOWN)
    }

    /// Whether `spelling` has the letters of an objection, in whatever order.
    pub fn is_scrambled_objection(&self, spelling: &[char]) -> bool {
        self.scrambles.contains(&unordered_key(spelling.iter().copied()))
    }

    /// A later entry replaces an earlier one.
    fn load(files: &[&str]) -> Self {
        let mut lexicon = Self::default();
        // An entry takes about four bytes of a file; growing the table would double the load time.
        lexicon.entries.reserve(files.iter().map(|file| file.len()).sum::<usize>() / 4);
        let mut role = Role::Unknown;
        let mut slots = Vec::new();
        for line in files.iter().flat_map(|file| file.lines()) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                role = named(name);
                lexicon.has_words |= role == Role::Word;
            } else if line.starts_with('#') {
                continue;
            } else if role == Role::Ending {
                let endings = line.split_ascii_whitespace();
                lexicon.endings.extend(endings.map(|ending| ending.chars().collect()));
            } else if matches!(role, Role::Word | Role::Foreign) {
                line.split_ascii_whitespace().for_each(|word| lexicon.entry(key(word)).role = role);
            } else {
                let (label, patterns) = line.split_once(':').unwrap_or(("0", line));
                let (mark, value) = label
                    .parse()
                    .map_or_else(|_| (named(label), 0), |value| (Mark::Unmarked, value));
                let meaning = Entry { role, mark, value, continues: false };
                for pattern in patterns.split('|') {
                    slots.clear();
                    slots.extend(pattern.split_ascii_whitespace());
                    lexicon.insert(EMPTY_KEY, &slots, meaning);
                    if let [word] = slots[..]
                        && role.is_objection()
                    {
                        lexicon.scrambles.insert(unordered_key(word.chars()));
                    }
                }
            }
        }
        lexicon
    }

    /// Enters every phrase that `slots` can add to `head`.
    fn insert(&mut self, head: u64, slots: &[&str], meaning: Entry) {
        let Some((slot, rest)) = slots.split_first() else {
            if head != EMPTY_KEY {
                let entry = self.entry(head);
                *entry = Entry { continues: entry.continues, ..meaning };
            }
            return;
        };
        if slot.ends_with('?') {
            self.insert(head, rest, meaning);
        }
        for choice in slot.trim_end_matches('?').split('/') {
            let phrase = choice.split('_').fold(head, |head, word| self.step(head, word));
            self.insert(phrase, rest, meaning);
        }
    }

    fn step(&mut self, head: u64, word: &str) -> u64 {
        let next = match word {
            "," => PAUSE,
            "$" => END,
            _ if word.contains('\'') => extend(key(word), '\''),
            _ => key(word),
        };
        if head == EMPTY_KEY {
            return next;
        }
        self.entry(head).continues = true;
        join(head, next)
    }

    fn entry(&mut self, key: u64) -> &mut Entry {
        self.entries.entry(key).or_insert(Entry::UNKNOWN)
    }
}

impl Entry {
    pub const UNKNOWN: Self =
        Self { role: Role::Unknown, mark: Mark::Unmarked, value: 0, continues: false };
}

/// The role or mark that a file calls `name`.
fn named<'a, T: Deserialize<'a>>(name: &str) -> T {
    T::deserialize(StrDeserializer::<Error>::new(name))
        .expect("the files are embedded, and a test loads each")
}

fn unordered_key(letters: impl Iterator<Item = char>) -> u64 {
    letters
        .map(|letter| join(extend(EMPTY_KEY, letter), END).rotate_left(32).wrapping_pow(3))
        .fold(0, u64::wrapping_add)
}

/// Keys are hashes already, and no caller can add one, so they need no second hash.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map_or(0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_loads_and_only_english_lists_ordinary_words() {
        let has_words: Vec<bool> = languages().map(|lexicon| lexicon.has_words).collect();
        assert_eq!(has_words, [true, false, false]);
    }

    #[test]
    fn a_pattern_stands_for_each_of_its_phrases() {
        let lexicon = Lexicon::load(&["# [no]\n[day]\n7: a/b_c d? | e"]);
        let phrase = |text: &str| text.split(' ').map(key).reduce(join).unwrap();
        for text in ["a", "a d", "b c", "b c d", "e"] {
            let entry = lexicon.get(phrase(text));
            assert_eq!((entry.role, entry.value), (Role::Day, 7), "{text}");
        }
        for text in ["b", "d", "a c", "e d"] {
            assert_eq!(lexicon.get(phrase(text)).role, Role::Unknown, "{text}");
        }
    }
}
