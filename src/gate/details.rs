//! Reads days, times, amounts and runs of digits as typed values, in a reply or a read-back.

use std::ops::Range;

use jiff::civil::Date;

use super::mark::Mark;
use super::phrases::Phrase;
use super::role::Role;
use crate::speech::{Gap, Key, Shape, Term, Tokens};

const NOON: u32 = 12 * 60;
/// How many words after an amount may say what it counts: "two large pepperoni pizzas".
const MAX_NOUNS: usize = 3;

/// Currencies and measures. Each entry lists the ways to write one.
const UNITS: [&[&str]; 20] = [
    &["$", "dollar", "dollars", "buck", "bucks", "usd"],
    &["£", "pound", "pounds", "quid", "gbp"],
    &["€", "euro", "euros", "eur"],
    &["₹", "rupee", "rupees", "inr"],
    &["¥", "yen", "yuan"],
    &["peso", "pesos"],
    &["franc", "francs"],
    &["cent", "cents", "pence"],
    &["mg", "milligram", "milligrams"],
    &["mcg", "microgram", "micrograms"],
    &["g", "gram", "grams"],
    &["kg", "kilo", "kilos", "kilogram", "kilograms"],
    &["ml", "millilitre", "millilitres", "milliliter", "milliliters"],
    &["litre", "litres", "liter", "liters"],
    &["minute", "minutes"],
    &["hour", "hours"],
    &["day", "days", "night", "nights"],
    &["week", "weeks"],
    &["month", "months"],
    &["year", "years"],
];

/// The value of one detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Weekday(i8),
    /// A day that is no weekday: "tomorrow".
    Day(Mark),
    Month(i8),
    /// A day of the month.
    Date(u32),
    Daypart(Mark),
    /// Minutes after midnight.
    Time(u32),
    /// A time on the 12-hour dial, in minutes, where the speaker did not say "am" or "pm".
    Dial(u32),
    /// A count or a sum, in hundredths.
    Amount(u64),
    /// A number with nothing to show whether it is an amount or a time.
    Bare(u64),
}

/// One detail, with the words round it that say what it measures.
#[derive(Clone, Debug)]
pub struct Mention {
    pub value: Value,
    /// Its phrases.
    pub place: Range<usize>,
    /// Its currency or measure, by its first spelling in [`UNITS`].
    pub unit: Option<&'static str>,
    /// What it counts or whom it goes to, in the singular.
    pub nouns: [Option<Key>; MAX_NOUNS],
}

/// Every detail among `phrases`, in order.
pub fn mentions(phrases: &[Phrase], tokens: &Tokens<'_>) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < phrases.len() {
        let start = at;
        let plain =
            |value, len| Mention { value, place: start..start + len, unit: None, nouns: [None; _] };
        if !phrases[at].role.is_detail() {
            at += 1;
        } else if let Some(date) = iso_date(phrases[at].token, tokens) {
            let weekday = Value::Weekday(date.weekday().to_monday_zero_offset());
            let values = [Value::Month(date.month()), Value::Date(date.day() as u32), weekday];
            at = phrases.len().min(at + 3);
            found.extend(values.map(|value| plain(value, at - start)));
        } else {
            let (value, len) = value(phrases, at, tokens);
            let mut mention = plain(value, len);
            if let Value::Amount(amount) | Value::Bare(amount) = value {
                describe(&mut mention, phrases, tokens);
                if mention.unit.is_some() {
                    mention.value = Value::Amount(amount);
                }
            }
            at = mention.place.end;
            found.push(mention);
        }
    }
    found
}

/// The digits that `text` holds, in figures or words: "555 0142", "three oh six", "double four".
pub fn digits(text: &str) -> String {
    let tokens = Tokens::new(text);
    let (mut digits, mut at) = (String::new(), 0);
    while at < tokens.list.len() {
        let times = 1 + usize::from(tokens.is(at.wrapping_sub(1), &["double"]));
        let number = tokens.number(at);
        match number {
            _ if tokens.list[at].shape == Shape::Digits => {
                digits.extend(tokens.raw(at).matches(|c: char| c.is_ascii_digit()));
            }
            Some(number) => digits += &number.whole().to_string().repeat(times),
            None if tokens.is(at, &["oh", "o"]) => digits += &"0".repeat(times),
            None => {}
        }
        at = number.map_or(at + 1, |number| number.end);
    }
    digits
}

/// The currency or measure that `word` names, by its first spelling in [`UNITS`].
pub fn unit(word: &str) -> Option<&'static str> {
    let names = |unit: &&&[&str]| unit.iter().any(|way| way.eq_ignore_ascii_case(word));
    UNITS.iter().find(names).map(|unit| unit[0])
}

/// The key of a noun without the "s" of its plural.
pub fn singular(word: &str) -> Key {
    Key::of(word.strip_suffix(['s', 'S']).filter(|stem| stem.len() > 2).unwrap_or(word))
}

impl Value {
    /// Whether it repeats the value `given` in the read-back.
    pub fn restates(self, given: Self) -> bool {
        match (self, given) {
            (Self::Dial(dial), Self::Time(minutes)) => dial == minutes % NOON,
            (Self::Daypart(part), Self::Time(minutes)) => match minutes / 60 {
                0..12 => part == Mark::Morning,
                12..17 => part == Mark::Afternoon,
                _ => part == Mark::Evening,
            },
            (Self::Bare(amount @ 100..2500), Self::Time(_)) if amount % 100 < 60 => {
                time(amount as u32 / 100, amount as u32 % 100, Mark::Unmarked).restates(given)
            }
            (Self::Amount(a) | Self::Bare(a), Self::Amount(b) | Self::Bare(b)) => a == b,
            _ => self == given,
        }
    }

    /// Decides "am" or "pm" for a time of the read-back that has neither. 7:00 to 11:59 is in the
    /// morning unless the read-back speaks of the evening. Any other hour is after noon.
    pub fn settled(self, is_evening: bool) -> Self {
        match self {
            Self::Dial(dial) if is_evening || dial < 7 * 60 => Self::Time(dial + NOON),
            Self::Dial(dial) => Self::Time(dial),
            other => other,
        }
    }
}

/// Reads a date such as "2026-11-04" that starts at the token `at`.
fn iso_date(at: usize, tokens: &Tokens<'_>) -> Option<Date> {
    let [year, month, day] = tokens.list.get(at..at + 3)? else { return None };
    let is_joined = year.gap == Gap::Hyphen && month.gap == Gap::Hyphen;
    is_joined.then(|| tokens.text[year.start..day.end].parse().ok())?
}

/// The value that starts at `phrases[at]`, and how many phrases it takes.
fn value(phrases: &[Phrase], at: usize, tokens: &Tokens<'_>) -> (Value, usize) {
    let phrase = &phrases[at];
    let value = match (phrase.role, phrase.term, phrase.mark) {
        (_, Term::Weekday(day), _) => Value::Weekday(day),
        (_, Term::Month(month), _) => Value::Month(month),
        (_, Term::Ordinal(day), _) => Value::Date(day),
        (_, _, Mark::Noon) => Value::Time(NOON),
        (_, _, Mark::Midnight) => Value::Time(0),
        (Role::Day, _, day) => Value::Day(day),
        (Role::Daypart | Role::Clock, _, part) => Value::Daypart(part),
        _ => return numeric(phrases, at, tokens),
    };
    (value, 1)
}

/// Reads a number, and tells from the words round it whether it is a time, a date or an amount.
fn numeric(phrases: &[Phrase], at: usize, tokens: &Tokens<'_>) -> (Value, usize) {
    let first = phrases[at].token + usize::from(tokens.is(phrases[at].token, &["a"]));
    let before = phrases[..at].last().filter(|_| !tokens.pause(phrases[at].token));
    // How many phrases lie before the token `end`, and the one that follows with no pause.
    let up_to = |end: usize| {
        let len = phrases[at..].iter().take_while(|phrase| phrase.token < end).count();
        (len.max(1), phrases.get(at + len).filter(|_| !tokens.pause(end)))
    };
    let half = |phrase: &Phrase| match phrase.role {
        Role::Clock => Some(phrase.mark),
        // The vocabulary lists "am" as a verb, but after a number it means the morning.
        _ => tokens.is(phrase.token, &["am"]).then_some(Mark::Morning),
    };
    let is_month = |phrase: Option<&Phrase>| phrase.is_some_and(|p| p.role == Role::Month);
    let number = tokens.number(first);
    if let Some((hour, minute, end)) = tokens.clock(first) {
        let (len, next) = up_to(end);
        let half = next.and_then(half);
        let is_led = before.is_some_and(|phrase| phrase.is(Mark::BeforeTime)) && hour < 25;
        let is_time = number.is_none_or(|number| {
            let is_whole = !number.is_ordinal && number.end <= end && !is_month(before);
            is_whole && (end > number.end || half.is_some() || is_led)
        });
        if is_time {
            // "02:30" is on the 24-hour clock.
            let is_early = tokens.raw(first).starts_with('0') && number.is_none();
            let implied = if is_early { Mark::Morning } else { Mark::Unmarked };
            return (
                time(hour, minute, half.unwrap_or(implied)),
                len + usize::from(half.is_some()),
            );
        }
    }
    let Some(number) = number else { return (Value::Day(Mark::Unmarked), 1) };
    let (len, next) = up_to(number.end);
    let value = match next.map(|phrase| phrase.role) {
        _ if number.is_ordinal || is_month(before) || is_month(next) => Value::Date(number.whole()),
        Some(Role::Thing | Role::Word | Role::Day) => Value::Amount(number.hundredths),
        _ => Value::Bare(number.hundredths),
    };
    (value, len)
}

/// Fills in the unit and the nouns of an amount, and extends the mention over a unit that follows.
fn describe(mention: &mut Mention, phrases: &[Phrase], tokens: &Tokens<'_>) {
    let raw = |phrase: &Phrase| &tokens.text[phrase.start..phrase.end];
    let joined = |at: usize| phrases.get(at).filter(|phrase| !tokens.pause(phrase.token));
    mention.unit = joined(mention.place.end).map(raw).and_then(unit);
    mention.place.end += usize::from(mention.unit.is_some());
    let before = &tokens.text[..phrases[mention.place.start].start];
    let sign = before.char_indices().next_back().map_or("", |(at, _)| &before[at..]);
    mention.unit = mention.unit.or_else(|| unit(sign));
    let is_linked = joined(mention.place.end).is_some_and(|p| tokens.is(p.token, &["to", "of"]));
    let nouns = (mention.place.end + usize::from(is_linked)..)
        .map_while(joined)
        .take_while(|phrase| phrase.role.is_content() || phrase.role == Role::Thing);
    for (slot, noun) in mention.nouns.iter_mut().zip(nouns) {
        *slot = Some(singular(raw(noun)));
    }
}

/// A time of day, in the `half` of the day that was said, if any.
fn time(hour: u32, minute: u32, half: Mark) -> Value {
    let (hour, minute) = (hour.min(99), minute.min(9999));
    let dial = hour % 12 * 60 + minute;
    match half {
        _ if hour > 12 => Value::Time(hour * 60 + minute),
        Mark::Morning => Value::Time(dial),
        Mark::Afternoon => Value::Time(dial + NOON),
        _ => Value::Dial(dial),
    }
}
