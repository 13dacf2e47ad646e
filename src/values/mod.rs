//! Reads days, times, amounts, digits and names out of text, and compares them by value.
//!
//! This is the suite's own reading. The gate and the built-in agents have another, so that one
//! mistake cannot be made on both sides of a test.

mod amount;
mod compare;
mod day;
mod number;
mod time;
mod token;

pub use amount::{Amount, with_unit};
pub use compare::{DetailKind, agrees, is_offered};
pub use day::{Day, weekday};
pub use time::Time;

use std::ops::Range;
use std::rc::Rc;

use self::token::Token;
use crate::memo::memoised;

/// The values in a text, and its other words.
#[derive(Debug, Default)]
pub struct Values {
    pub days: Vec<Day>,
    pub times: Vec<Time>,
    pub amounts: Vec<Amount>,
    /// Every digit in order, whether it is written or spoken.
    pub digits: String,
    /// The words that are no part of a day, a time or an amount, in lower case.
    pub words: Vec<String>,
    /// Where each day, time and amount stands in the text.
    pub spans: Vec<(DetailKind, Range<usize>)>,
}

/// The values in `text`.
pub fn read(text: &str) -> Rc<Values> {
    memoised!(Rc<Values>, text, Rc::new(parse(text)))
}

/// The words of `text` in lower case, with a space before and after each, so that a substring
/// search for one such text in another matches whole words only.
pub fn spaced(text: &str) -> String {
    let mut words = String::with_capacity(text.len() + 2);
    words.push(' ');
    for character in text.to_lowercase().chars().chain([' ']) {
        if character.is_alphanumeric() {
            words.push(character);
        } else if !matches!(character, '\'' | '’') && !words.ends_with(' ') {
            words.push(' ');
        }
    }
    words
}

/// Whether `part` is in `text` as whole words, in any case.
pub fn has_words(text: &str, part: &str) -> bool {
    memoised!(bool, (text, part), spaced(text).contains(&spaced(part)))
}

fn parse(text: &str) -> Values {
    let lower = text.to_ascii_lowercase();
    let tokens = token::split(&lower);
    let mut values = Values { digits: number::digits(&tokens), ..Values::default() };
    let mut rest = &tokens[..];
    while let [first, ..] = rest {
        let (kind, length) = if let Some((days, length)) = day::read(rest) {
            values.days.extend(days);
            (Some(DetailKind::Day), length)
        } else if let Some((time, length)) = time::read(rest) {
            values.times.push(time);
            (Some(DetailKind::Time), length)
        } else if let Some((amount, length)) = amount::read(rest) {
            values.amounts.push(amount);
            (Some(DetailKind::Amount), length)
        } else {
            values.words.extend(first.is_word().then(|| first.text.to_lowercase()));
            (None, 1)
        };
        let start = rest[..length].iter().find(|token| token.text != "at").unwrap_or(first).start;
        values.spans.extend(kind.map(|kind| (kind, start..rest[length - 1].end)));
        rest = &rest[length..];
    }
    values
}

/// The text of the token at `index`, or nothing past the end.
fn at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// The number of tokens in `phrase`, if `tokens` start with it.
fn starts(tokens: &[Token<'_>], phrase: &str) -> Option<usize> {
    let mut words = words_of(phrase).enumerate();
    words
        .try_fold(0, |_, (index, word)| (at(tokens, index).as_bytes() == word).then_some(index + 1))
}

/// The words of a list that is parted by spaces. For short words, `str::split` is far slower.
fn words_of(list: &str) -> impl Iterator<Item = &[u8]> {
    list.as_bytes().split(|&byte| byte == b' ')
}
