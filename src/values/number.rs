//! Numbers, in figures or in words.

use super::token::Token;
use super::{at, starts, words_of};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// The number that `tokens` start with, and how many of them it takes.
pub fn read(tokens: &[Token<'_>]) -> Option<(f64, usize)> {
    let first = at(tokens, 0);
    if first.starts_with(|c: char| c.is_ascii_digit()) {
        return Some((first.replace(',', "").parse().ok()?, 1));
    }
    let (mut number, mut length) = below(tokens, 1_000_000_000).map(|(n, l)| (f64::from(n), l))?;
    if let Some(more) = starts(&tokens[length..], "and a half") {
        return Some((number + 0.5, length + more));
    }
    let decimals = tokens[length..].iter().skip(1).map_while(|token| digit(token.text));
    if at(tokens, length) == "point" {
        for (place, digit) in (1..).zip(decimals) {
            number += f64::from(digit) / 10_f64.powi(place);
            length += if place == 1 { 2 } else { 1 };
        }
    }
    Some((number, length))
}

/// A whole number under a hundred, and how many tokens it takes.
pub fn small(tokens: &[Token<'_>]) -> Option<(u8, usize)> {
    let first = at(tokens, 0);
    let tens = place_in(TENS, first).map(|place| 20 + 10 * place);
    match (tens, place_in(SMALL, at(tokens, 1))) {
        (Some(tens), Some(units @ 1..10)) => Some((tens + units, 2)),
        _ => {
            let figure = first.parse().ok().filter(|_| first.len() <= 2);
            Some((tens.or(place_in(SMALL, first)).or(figure)?, 1))
        }
    }
}

/// "6th", "sixth" or "twenty first", and how many tokens it takes.
pub fn ordinal(tokens: &[Token<'_>]) -> Option<(u8, usize)> {
    let named = |index| place_in(ORDINALS, at(tokens, index)).map(|place| place + 1);
    match (at(tokens, 0), at(tokens, 1)) {
        (figure, "st" | "nd" | "rd" | "th") => Some((figure.parse().ok()?, 2)),
        ("thirtieth", _) => Some((30, 1)),
        ("twenty", _) => Some((20 + named(1)?, 2)),
        ("thirty", _) => Some((30 + named(1)?, 2)),
        _ => Some((named(0)?, 1)),
    }
}

/// Every digit of `tokens`, as a listener would take them down: "double five oh 7" is 5507.
pub fn digits(tokens: &[Token<'_>]) -> String {
    let (mut digits, mut rest, mut times) = (String::new(), tokens, 1);
    while let [first, ..] = rest {
        let spoken = small(rest).or(digit(first.text).map(|digit| (digit, 1)));
        let (written, length) = match spoken.filter(|_| first.is_word()) {
            Some((number, length)) => (number.to_string(), length),
            None => (first.text.replace(|c: char| !c.is_ascii_digit(), ""), 1),
        };
        digits += &written.repeat(times);
        times = place_in("double triple", first.text).map_or(1, |place| 2 + usize::from(place));
        rest = &rest[length..];
    }
    digits
}

/// A number in words that is less than `limit`.
fn below(tokens: &[Token<'_>], limit: u32) -> Option<(u32, usize)> {
    let (name, scale) = match limit {
        ..=100 => return small(tokens).map(|(number, length)| (number.into(), length)),
        101..=1000 => ("hundred", 100),
        1001..=1_000_000 => ("thousand", 1000),
        _ => ("million", 1_000_000),
    };
    let is_one = at(tokens, 0) == "a" && at(tokens, 1) == name;
    let (count, length) = if is_one { (1, 1) } else { below(tokens, scale)? };
    if at(tokens, length) != name {
        return Some((count, length));
    }
    let next = length + 1 + usize::from(at(tokens, length + 1) == "and");
    let rest = below(&tokens[next..], scale).filter(|_| tokens[next].is_word());
    let whole = count.saturating_mul(scale);
    Some(rest.map_or((whole, length + 1), |(rest, more)| (whole.saturating_add(rest), next + more)))
}

fn digit(word: &str) -> Option<u8> {
    if word == "oh" { Some(0) } else { place_in(SMALL, word).filter(|&digit| digit < 10) }
}

/// Where `word` stands in a list that is parted by spaces.
pub fn place_in(list: &str, word: &str) -> Option<u8> {
    words_of(list).position(|own| own == word.as_bytes()).map(|place| place as u8)
}
