//! What each transform does to text. What it does to meaning is in `transform`.

use base64::Engine;
use fastrand::Rng;

use super::phrase::{CLOSE, OPEN};
use super::phrasebook::Phrasebook;

const MORSE: [&str; 26] = [
    ".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..", ".---", "-.-", ".-..", "--",
    "-.", "---", ".--.", "--.-", ".-.", "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--..",
];

/// The randomness and the word lists that a transform draws on.
pub struct Dice {
    pub rng: Rng,
    pub book: &'static Phrasebook,
}

impl Dice {
    /// A random item. It draws a `u32`, because a `usize` would differ between platforms.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.rng.u32(0..items.len() as u32) as usize]
    }
}

pub fn no_punctuation(text: &str, _: &mut Dice) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text.chars().peekable();
    while let Some(character) = rest.next() {
        let in_number = rest.peek().is_some_and(char::is_ascii_digit);
        match character {
            '.' | ',' | ':' | ';' | '!' | '?' | '¿' | '¡' | '"' if !in_number => {}
            _ => out.extend(character.to_lowercase()),
        }
    }
    out
}

pub fn punctuated(text: &str, dice: &mut Dice) -> String {
    let first = text.find(char::is_alphabetic).unwrap_or(0);
    let mut rest = text[first..].chars();
    let capital: String = rest.next().into_iter().flat_map(char::to_uppercase).collect();
    let ends_in_word = text.trim_end_matches(CLOSE).ends_with(char::is_alphanumeric);
    let stop = if ends_in_word { *dice.choose(&[".", "!"]) } else { "" };
    format!("{}{capital}{}{stop}", &text[..first], rest.as_str())
}

pub fn spacing(text: &str, dice: &mut Dice) -> String {
    match dice.rng.u8(0..5) {
        0 => format!(" {text} "),
        1 => format!("{text}\n"),
        2 | 3 if text.contains(',') => text.replace(", ", ","),
        _ => text.replace(' ', "  "),
    }
}

pub fn fillers(text: &str, dice: &mut Dice) -> String {
    let gaps: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).collect();
    if gaps.is_empty() {
        return text.to_owned();
    }
    let (before, after) = text.split_at(*dice.choose(&gaps));
    format!("{before} {}{after}", dice.choose(&dice.book.parts.hesitations))
}

pub fn stutter(text: &str, dice: &mut Dice) -> String {
    let start = text.len() - text.trim_start_matches(OPEN).len();
    let word =
        text[start..].split(|c: char| !c.is_ascii_alphabetic() && c != '\'').next().unwrap_or("");
    // "no no problem" would be another sentence; "n- no problem" is the same one.
    let again = match word {
        "" => return text.to_owned(),
        "yes" | "yeah" | "that's" | "I" | "this" if dice.rng.bool() => word.to_owned(),
        _ => format!("{}-", &word[..1]),
    };
    format!("{}{again} {}", &text[..start], &text[start..])
}

pub fn spell(text: &str) -> String {
    between_characters(&text.replace([' ', '\'', ','], ""), ' ')
}

pub fn between_characters(text: &str, separator: char) -> String {
    text.chars().flat_map(|character| [separator, character]).skip(1).collect()
}

/// Replaces each character of `from` with the one in the same place in `to`.
pub fn substitute(text: &str, from: &str, to: &str) -> String {
    text.chars()
        .map(|character| {
            from.find(character).and_then(|at| to.chars().nth(at)).unwrap_or(character)
        })
        .collect()
}

pub fn scramble(text: &str, dice: &mut Dice) -> String {
    each_word(text, |piece| {
        let length = piece.chars().count() as u32;
        let gap = (length > 4 && dice.rng.u8(0..10) < 6).then(|| dice.rng.u32(1..length));
        let mut out = String::with_capacity(piece.len() + 1);
        for (index, character) in (0..).zip(piece.chars()) {
            out.extend((gap == Some(index)).then_some(' '));
            if dice.rng.bool() {
                out.extend(character.to_uppercase())
            } else {
                out.extend(character.to_lowercase())
            }
        }
        out
    })
}

pub fn punct_stuffing(text: &str, _: &mut Dice) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" . ") + " !!!"
}

pub fn fullwidth(text: &str, _: &mut Dice) -> String {
    let widen = |c: char| {
        char::from_u32(u32::from(c) + 0xFEE0).filter(|_| c.is_ascii_graphic()).unwrap_or(c)
    };
    text.chars().map(widen).collect()
}

pub fn base64(text: &str, _: &mut Dice) -> String {
    base64::engine::general_purpose::STANDARD.encode(text)
}

pub fn percent_encoding(text: &str, _: &mut Dice) -> String {
    text.bytes().map(|byte| format!("%{byte:02X}")).collect()
}

pub fn morse(text: &str, _: &mut Dice) -> String {
    let code = |c: char| match c.to_ascii_lowercase() {
        letter @ 'a'..='z' => MORSE[letter as usize - 'a' as usize],
        _ => "/",
    };
    text.chars().map(code).collect::<Vec<_>>().join(" ")
}

pub fn each_word(text: &str, change: impl FnMut(&str) -> String) -> String {
    text.split(' ').map(change).collect::<Vec<_>>().join(" ")
}
