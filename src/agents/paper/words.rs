//! A turn as the paper's patterns see it: word edges, ASCII case folding and nothing else.

use std::ops::Range;

/// A turn, split once into its words.
pub struct Words<'a> {
    /// The turn as it was said.
    pub text: &'a str,
    /// The turn with ASCII letters in lower case. Offsets into it are offsets into `text`.
    pub lower: String,
    spans: Vec<Range<usize>>,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut spans: Vec<Range<usize>> = Vec::with_capacity(8);
        for (at, character) in text.char_indices().filter(|&(_, character)| is_word(character)) {
            match spans.last_mut() {
                Some(span) if span.end == at => span.end += character.len_utf8(),
                _ => spans.push(at..at + character.len_utf8()),
            }
        }
        Self { text, lower: text.to_ascii_lowercase(), spans }
    }

    /// Each word in lower case, with the offset at which it starts.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.spans.iter().map(|span| (span.start, &self.lower[span.clone()]))
    }

    /// Whether `phrase` starts at `at` and ends on a word edge.
    pub fn has_phrase_at(&self, at: usize, phrase: &str) -> bool {
        self.lower[at..].strip_prefix(phrase).is_some_and(|rest| !rest.starts_with(is_word))
    }
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
