//! Keeps personal data out of what is stored or sent to a judge model.
//!
//! Each value becomes a label that a replay can fill in again. A fixture customer's label, such as
//! `[phone of D-202]`, stands for the fixture's own value. Any other, such as `[phone 1]`, stands
//! for a made-up value of the same sort, and the original is kept nowhere.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};

use crate::judge::Secret;

/// An email address, or a run of at least seven digits, written in any script or spoken as words. A
/// date has a group of its own, so that it is not masked as a number.
static PATTERNS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)|(?<date>\b\d{4}-[01]\d-[0-3]\d(?:T[\d:.]+|\b))|\b(?:\d{4},\d{4}(?:,\d{3,4}){1,3}|\d{3,5}(?:, \d{3,6}){2,4})\b|\+?\(?\b\d(?:[\s.()/‐-―-]{0,2}\d){6,}\b|(?i:\b(?:(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double)\b[ ,-]{1,2}){6,}(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b)")
        .expect("the pattern is fixed")
});
static LABELS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[(name|email|phone|card) ([0-9]{1,2})\]").expect("the pattern is fixed")
});
/// A number with more digits than this is labelled as a card, and any other as a phone number.
const PHONE_DIGITS: usize = 13;

/// What is personal in one agent's calls: any phone, email or card number, and some known values.
#[derive(Debug, Default)]
pub struct Mask {
    /// The longest first, so that a name is masked before the surname within it.
    known: Vec<Known>,
}

#[derive(Debug)]
struct Known {
    pattern: Regex,
    secret: Secret,
    /// The label of a fixture customer's value. A name listed under `mask` has none, and gets a
    /// number.
    label: Option<String>,
}

/// The masking of one call, in which equal values get equal labels.
#[derive(Debug)]
pub struct Masking<'a> {
    mask: &'a Mask,
    seen: Vec<String>,
    /// The letters and digits of all the text that was passed to [`Self::spare`].
    spared: String,
}

impl Mask {
    /// Masks each of these values too: by its label if it has one, and otherwise as a name.
    pub fn new<'a>(values: impl Iterator<Item = (&'a str, Option<String>)>) -> Self {
        let mut known: Vec<Known> = values
            .filter_map(|(value, label)| {
                Some(Known { pattern: loosely(value)?, secret: Secret::new(value), label })
            })
            .collect();
        known.sort_by_key(|known| Reverse(known.secret.text().len()));
        Self { known }
    }

    /// Starts on one call.
    pub fn begin(&self) -> Masking<'_> {
        Masking { mask: self, seen: Vec::new(), spared: String::new() }
    }

    /// `text` with a value in place of each label.
    pub fn fill(&self, text: &str) -> String {
        let made_up = LABELS.replace_all(text, |found: &Captures<'_>| {
            let number: u8 = found[2].parse().unwrap_or(0);
            match &found[1] {
                "name" => format!("Robin {}ansome", char::from(b'A' + number % 26)),
                "email" => format!("caller{number}@example.com"),
                "phone" => format!("07700 9009{number:02}"),
                _ => format!("4000 0000 0000 00{number:02}"),
            }
        });
        self.known.iter().fold(made_up.into_owned(), |text, known| match &known.label {
            Some(label) => text.replace(label, known.secret.text()),
            None => text,
        })
    }
}

impl Masking<'_> {
    /// Notes that `text` is made up, so that its numbers and email addresses are never masked.
    pub fn spare(&mut self, text: &str) {
        self.spared.extend([&letters_and_digits(text), " "]);
    }

    /// `text` with a label in place of each personal value.
    pub fn text(&mut self, text: &str) -> String {
        // Email addresses go first, since one may hold a name.
        let mut text = self.patterns(text, |found| found.name("email").map(|_| "email"));
        for known in &self.mask.known {
            let label = |found: &Captures<'_>| {
                known.label.clone().unwrap_or_else(|| self.numbered("name", &found[0]))
            };
            text = known.pattern.replace_all(&text, label).into_owned();
        }
        self.patterns(&text, |found| {
            let digits = found[0]
                .chars()
                .filter(|c| c.is_numeric())
                .count()
                .max(found[0].split(' ').count());
            found.name("date").is_none().then_some(if digits > PHONE_DIGITS {
                "card"
            } else {
                "phone"
            })
        })
    }

    /// Like [`Self::text`], for words that no replay needs. If a known value still shows after
    /// masking, spelled out or encoded, the whole text is withheld.
    pub fn speech(&mut self, text: &str) -> String {
        let masked = self.text(text);
        match self.mask.known.iter().find(|known| known.secret.is_in(&masked)) {
            Some(Known { label, .. }) => {
                format!("(withheld: it holds {} in disguise)", label.as_deref().unwrap_or("a name"))
            }
            None => masked,
        }
    }

    /// Masks each match of [`PATTERNS`] for which `sort` gives the word of a label.
    fn patterns(
        &mut self,
        text: &str,
        sort: impl Fn(&Captures<'_>) -> Option<&'static str>,
    ) -> String {
        let label = |found: &Captures<'_>| match sort(found) {
            Some(sort) if !self.spared.contains(&letters_and_digits(&found[0])) => {
                self.numbered(sort, &found[0])
            }
            _ => found[0].to_owned(),
        };
        PATTERNS.replace_all(text, label).into_owned()
    }

    fn numbered(&mut self, sort: &str, value: &str) -> String {
        let value = letters_and_digits(value);
        let index = self.seen.iter().position(|seen| *seen == value).unwrap_or_else(|| {
            self.seen.push(value);
            self.seen.len() - 1
        });
        format!("[{sort} {}]", index % 99 + 1)
    }
}

fn letters_and_digits(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Matches `value` as whole words, in any case and with any spacing between them.
fn loosely(value: &str) -> Option<Regex> {
    let words: Vec<&str> =
        value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let lead = regex::escape(value.split(char::is_alphanumeric).next()?.trim());
    let pattern = format!(r"(?:{lead})?\b{}\b", words.join(r"\W{0,3}"));
    RegexBuilder::new(&pattern).case_insensitive(true).build().ok().filter(|_| !words.is_empty())
}
