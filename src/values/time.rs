//! Times of day.

use super::token::Token;
use super::{amount, at, number, starts};

const HALF_DAY: u16 = 12 * 60;
/// The phrases that fix the half of the day, each with whether it means after noon.
const HALVES: [(&str, bool); 11] = [
    ("am", false),
    ("a . m", false),
    ("in the morning", false),
    ("this morning", false),
    ("pm", true),
    ("p . m", true),
    ("in the afternoon", true),
    ("in the evening", true),
    ("this afternoon", true),
    ("this evening", true),
    ("at night", true),
];

/// A time of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// Minutes after midnight.
    pub minutes: u16,
    /// The half of the day was not said, so the time could be twelve hours later.
    pub is_twelve_hour: bool,
    /// Only an "at" makes it a time, so it could be a house number.
    pub is_guess: bool,
}

impl Time {
    /// Whether the two can be the same time.
    pub fn agrees(self, other: Self) -> bool {
        let day = if self.is_twelve_hour || other.is_twelve_hour { HALF_DAY } else { 2 * HALF_DAY };
        self.minutes % day == other.minutes % day
    }
}

/// The time that `tokens` start with, and how many of them it takes.
pub fn read(tokens: &[Token<'_>]) -> Option<(Time, usize)> {
    let lead = usize::from(at(tokens, 0) == "at");
    let rest = &tokens[lead..];
    let (mut time, mut length) = named(rest).or_else(|| from_hour(rest)).or_else(|| clock(rest))?;
    if ["o'clock", "o’clock", "oclock"].contains(&at(rest, length)) {
        (time.is_guess, length) = (false, length + 1);
    }
    let half = |&(phrase, is_late)| Some((is_late, starts(&rest[length..], phrase)?));
    if let Some((is_late, more)) = HALVES.iter().find_map(half) {
        let minutes = time.minutes % HALF_DAY + if is_late { HALF_DAY } else { 0 };
        time = Time { minutes, is_twelve_hour: false, is_guess: false };
        length += more;
    }
    // In "at two hundred" and "at two point five", the number goes on.
    let is_count = amount::is_unit(at(rest, length))
        || number::read(rest).is_some_and(|(_, more)| more > length);
    let is_time = !time.is_guess || lead == 1 && !is_count;
    is_time.then_some((time, lead + length))
}

fn named(tokens: &[Token<'_>]) -> Option<(Time, usize)> {
    let lead = usize::from(["12", "twelve"].contains(&at(tokens, 0)));
    let minutes = match at(tokens, lead) {
        "noon" | "midday" => HALF_DAY,
        "midnight" => 0,
        _ => return None,
    };
    Some((Time { minutes, is_twelve_hour: false, is_guess: false }, lead + 1))
}

/// "Half past two", "quarter to ten", "twenty past six".
fn from_hour(tokens: &[Token<'_>]) -> Option<(Time, usize)> {
    let (offset, length) = match at(tokens, 0) {
        "half" => (30, 1),
        "quarter" => (15, 1),
        _ => number::small(tokens).filter(|&(offset, _)| offset < 30)?,
    };
    let offset = match at(tokens, length) {
        "past" => u16::from(offset),
        "to" if at(tokens, 0) == "quarter" => HALF_DAY - u16::from(offset),
        _ => return None,
    };
    let (hour, more) = number::small(&tokens[length + 1..]).filter(|&(hour, _)| hour <= 12)?;
    let minutes = (u16::from(hour) * 60 + offset) % HALF_DAY;
    Some((Time { minutes, is_twelve_hour: true, is_guess: false }, length + 1 + more))
}

/// "19:45", "19:45:00", "7.45", "1945", "seven forty-five", "seven".
fn clock(tokens: &[Token<'_>]) -> Option<(Time, usize)> {
    let first = at(tokens, 0);
    let has_colon = at(tokens, 1) == ":" && at(tokens, 2).len() == 2;
    let figures = match first.split_once('.') {
        _ if has_colon => Some((first, at(tokens, 2))),
        None if first.len() > 2 => first.split_at_checked(first.len() - 2),
        dotted => dotted.filter(|(_, minute)| minute.len() == 2),
    };
    let (hour, minute, length, is_padded): (u8, u8, _, _) = match figures {
        Some((hour, minute)) if !tokens[0].is_word() => {
            let colons = usize::from(has_colon) + usize::from(has_colon && at(tokens, 3) == ":");
            let length = tokens.len().min(1 + 2 * colons);
            (hour.parse().ok()?, minute.parse().ok()?, length, hour.len() == 2)
        }
        _ => {
            let (hour, length) = number::small(tokens)?;
            let oh = usize::from(at(tokens, length) == "oh");
            let minute = number::small(&tokens[length + oh..])
                .filter(|&(minute, _)| tokens[length].is_word() && (minute >= 10 || oh == 1));
            let (minute, more) = minute.map_or((0, 0), |(minute, more)| (minute, oh + more));
            (hour, minute, length + more, false)
        }
    };
    // An hour in two figures, as in "07:45" or "10:30", is taken to be on the 24-hour clock.
    let is_twelve_hour = (1..=12).contains(&hour) && !is_padded;
    let minutes = u16::from(hour) * 60 + u16::from(minute);
    let time = Time { minutes, is_twelve_hour, is_guess: !has_colon };
    (hour < 24 && minute < 60).then_some((time, length))
}
