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
use crate::memo::Memo;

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
    thread_local!(static MEMO: Memo<Rc<Values>> = Memo::default());
    MEMO.with(|memo| memo.get(text, || Rc::new(parse(text))))
}

/// The words of `text` in lower case, with a space before and after each, so that a substring
/// search for one such text in another matches whole words only.
pub fn spaced(text: &str) -> String {
    let lower = text.to_lowercase().replace(['\'', '’'], "");
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

/// Whether `part` is in `text` as whole words, in any case.
pub fn has_words(text: &str, part: &str) -> bool {
    spaced(text).contains(&spaced(part))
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
    let mut words = phrase.split(' ').enumerate();
    words.try_fold(0, |_, (index, word)| (at(tokens, index) == word).then_some(index + 1))
}
