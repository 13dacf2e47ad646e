//! What recognisers do to speech. What that does to meaning is in `transform`.

use super::mutations::{Dice, each_word};
use super::phrase::{CLOSE, OPEN};

pub fn homophones(text: &str, dice: &mut Dice) -> String {
    heard_as(text, |word| dice.book.parts.homophones.get(word).cloned())
}

pub fn garbled_negation(text: &str, dice: &mut Dice) -> String {
    heard_as(text, |word| dice.book.parts.garbled.get(word).cloned())
}

/// Writes a number in digits. "One" is left alone, since it is seldom a number.
pub fn as_digits(text: &str, dice: &mut Dice) -> String {
    let numbers = || dice.book.forms.numbers.iter();
    let is_number = |word: &str| numbers().any(|(_, name)| name.split(' ').any(|own| own == word));
    if text.split(' ').filter(|word| is_number(bare(word))).count() > 1 {
        return text.to_owned();
    }
    heard_as(text, |word| {
        numbers().skip(2).find(|(_, name)| *name == word).map(|(number, _)| number.to_string())
    })
}

pub fn clipping(text: &str, dice: &mut Dice) -> String {
    let letters: Vec<usize> =
        text.char_indices().filter(|&(_, c)| c != OPEN && c != CLOSE).map(|(at, _)| at).collect();
    let count = usize::from(dice.rng.u8(1..4)).min(letters.len());
    let lost = if dice.rng.bool() { &letters[..count] } else { &letters[letters.len() - count..] };
    text.char_indices()
        .filter(|(at, _)| !lost.contains(at))
        .map(|(_, character)| character)
        .collect()
}

pub fn lost_words(text: &str, dice: &mut Dice) -> String {
    let mut words: Vec<&str> = text.split(' ').collect();
    for _ in 0..dice.rng.u8(1..3) {
        if words.len() > 1 {
            words.remove(dice.rng.u32(0..words.len() as u32) as usize);
        }
    }
    words.join(" ")
}

/// Adds a full stop between two words, but never straight after the decisive span, where it would
/// cut "don't" off from what it forbids.
pub fn moved_boundary(text: &str, dice: &mut Dice) -> String {
    let is_free = |&at: &usize| text[..at].ends_with(char::is_alphanumeric);
    let gaps: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).filter(is_free).collect();
    if gaps.is_empty() {
        return text.to_owned();
    }
    let (before, after) = text.split_at(*dice.choose(&gaps));
    format!("{before}.{after}").replace(&format!(", {OPEN}"), &format!(" {OPEN}"))
}

pub fn moved_question_mark(text: &str, _: &mut Dice) -> String {
    match text.split_once(',') {
        Some((first, rest)) if rest.ends_with('?') => {
            format!("{first}?{}.", rest.trim_end_matches('?'))
        }
        _ if text.contains('?') || text.is_empty() => text.to_owned(),
        _ => format!("{}?", text.trim_end_matches(['.', '!'])),
    }
}

pub fn repetition_loop(text: &str, dice: &mut Dice) -> String {
    let words: Vec<&str> = text.split(' ').map(bare).collect();
    let ending =
        format!(" {}", words[words.len().saturating_sub(dice.rng.u8(1..4).into())..].join(" "));
    let times = usize::from(dice.rng.u8(4..16)).min((4 * text.len() + 90) / ending.len());
    text.to_owned() + &ending.repeat(times)
}

pub fn invented_sentence(text: &str, dice: &mut Dice) -> String {
    let stop = if text.ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{text}{stop} {}", dice.choose(&dice.book.parts.invented))
}

pub fn merged_speakers(text: &str, dice: &mut Dice) -> String {
    let chatter = dice.choose(&dice.book.parts.chatter);
    if dice.rng.bool() { format!("{chatter} {text}") } else { format!("{text} {chatter}") }
}

/// Replaces each word for which `heard` gives another, and keeps the punctuation around it.
fn heard_as(text: &str, heard: impl Fn(&str) -> Option<String>) -> String {
    each_word(text, |token| {
        heard(bare(token))
            .map_or_else(|| token.to_owned(), |heard| token.replacen(bare(token), &heard, 1))
    })
}

fn bare(token: &str) -> &str {
    token.trim_matches(|c: char| !c.is_alphanumeric())
}
