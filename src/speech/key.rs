//! Identifies a word by a hash of its letters, so that looking it up allocates nothing.

use rustc_hash::FxHashMap;

/// The FNV-1a hash of a word's [`letters`], or of a phrase's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

/// A table of words by key. Speech is only looked up and never inserted, so it cannot force
/// collisions.
pub type Table<T> = FxHashMap<Key, T>;

impl Key {
    /// The key of no letters.
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    /// The key of `word`.
    pub fn of(word: &str) -> Self {
        letters(word).collect()
    }

    /// The key of the word with one more letter.
    pub const fn with(self, letter: char) -> Self {
        Self((self.0 ^ letter as u64).wrapping_mul(0x0100_0000_01b3))
    }

    /// The hash itself.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The key of this phrase followed by the word `next`.
    pub const fn then(self, next: Self) -> Self {
        Self((self.0.rotate_left(23) ^ next.0).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

impl FromIterator<char> for Key {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        letters.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// The letters of `word` in lower case, without apostrophes.
pub fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|&c| !is_silent(c)).map(lower)
}

/// The words that `word` may be a form of, if it has this `ending`: "party" for "parties", "hope"
/// for "hoping" and "stop" for "stopped".
pub fn stems(word: &[char], ending: &str) -> impl Iterator<Item = Key> {
    let (stem, tail) = word.split_at(word.len().saturating_sub(ending.len()));
    let key = |letters: &[char]| letters.iter().copied().collect::<Key>();
    let found = match stem {
        _ if stem.len() < 3 || !tail.iter().copied().eq(ending.chars()) => [None; 3],
        // Only the bare stem is tried for "s", or the name "Potts" would be a form of "pot".
        _ if ending == "s" => [Some(key(stem)), None, None],
        _ => {
            let respelled = match stem {
                [head @ .., 'i'] => Some(key(head).with('y')),
                [head @ .., last] if head.ends_with(&[*last]) => Some(key(head)),
                _ => None,
            };
            [Some(key(stem)), Some(key(stem).with('e')), respelled]
        }
    };
    found.into_iter().flatten()
}

/// Apostrophes, and the Arabic vowel signs that writers mostly leave out.
pub(super) fn is_silent(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ' | '‘' | '´' | '`' | '\u{64b}'..='\u{652}')
}

pub(super) fn lower(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
}
