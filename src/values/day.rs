//! Days: a date, a weekday, a count of days from today, or several of these at once.

use jiff::ToSpan;
use jiff::civil::Date;

use super::token::Token;
use super::{at, number, starts};

/// The days of the week, from Monday.
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: &str =
    "january february march april may june july august september october november december";
const NAMED: [(&str, i32); 6] = [
    ("the day after tomorrow", 2),
    ("day after tomorrow", 2),
    ("tomorrow", 1),
    ("today", 0),
    ("tonight", 0),
    ("yesterday", -1),
];

/// As much of a day as a text states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Day {
    /// Days after today.
    pub ahead: Option<i32>,
    /// Counted from 0 for Monday.
    pub weekday: Option<i32>,
    day: Option<i32>,
    month: Option<i32>,
    year: Option<i32>,
    /// "Next Friday", which people use for either of the two coming ones.
    pub is_next: bool,
}

/// The name of `date`'s weekday.
pub fn weekday(date: Date) -> &'static str {
    WEEKDAYS[date.weekday().to_monday_zero_offset() as usize]
}

/// The readings of the day that `tokens` start with, and how many of them it takes. Only a date
/// like 04/11/2026 has two readings.
pub fn read(tokens: &[Token<'_>]) -> Option<(Vec<Day>, usize)> {
    let figure = |index| at(tokens, index).parse::<i32>().ok();
    if let (Some(first), Some(second), Some(third)) = (figure(0), figure(2), figure(4))
        && ["-", "/"].contains(&at(tokens, 1))
        && at(tokens, 1) == at(tokens, 3)
    {
        let orders = [(first, second, third), (third, second, first), (third, first, second)];
        let days: Vec<Day> = (orders.into_iter())
            .map(|(year, month, day)| Day { year: Some(year), ..Day::of_month(month, day) })
            .filter(|day| day.date().is_some_and(|date| date.year() >= 1900))
            .collect();
        if !days.is_empty() {
            return Some((days, 5 + usize::from(at(tokens, 5) == "t")));
        }
    }
    // "Tomorrow, Wednesday 4 November" is one day in three parts.
    let (mut day, mut length) = part(tokens, false)?;
    loop {
        let next = length + usize::from(at(tokens, length) == ",");
        let more = part(&tokens[next..], day.weekday.is_some());
        match more.and_then(|(more, taken)| Some((day.with(more)?, taken))) {
            Some((whole, taken)) => (day, length) = (whole, next + taken),
            None => return Some((vec![day], length)),
        }
    }
}

impl Day {
    /// Whether the two are one day, if they have enough in common to tell.
    pub fn agrees(self, other: Self, today: Option<Date>) -> Option<bool> {
        let (own, other) = (self.completed(today), other.completed(today));
        let in_its_week = |named: Self, ahead: Option<i32>| {
            let most = if named.is_next { 14 } else { 7 };
            ahead.filter(|_| named.is_only_a_weekday()).map(|ahead| (0..=most).contains(&ahead))
        };
        let shared = own.fields().into_iter().zip(other.fields());
        let same = shared.filter_map(|(own, other)| Some(own? == other?)).min()?;
        let weeks = [in_its_week(own, other.ahead), in_its_week(other, own.ahead)];
        Some(same && !weeks.contains(&Some(false)))
    }

    /// Whether the day is only a weekday's name, with no date or count of days.
    pub fn is_only_a_weekday(self) -> bool {
        self.ahead.is_none() && self.day.is_none()
    }

    /// The day with every field filled in that follows from those stated and from `today`.
    pub fn completed(self, today: Option<Date>) -> Self {
        let counted = || today?.checked_add(0.days().try_days(self.ahead?).ok()?).ok();
        let coming = || {
            let year = i32::from(today?.year());
            let dates = [year, year + 1].map(|year| Self { year: Some(year), ..self }.date());
            dates.into_iter().flatten().find(|&date| Some(date) >= today)
        };
        let Some(date) = self.date().or_else(counted).or_else(coming) else { return self };
        Self {
            ahead: self.ahead.or(today.map(|today| (date - today).get_days())),
            weekday: self.weekday.or(Some(date.weekday().to_monday_zero_offset().into())),
            day: self.day.or(Some(date.day().into())),
            month: self.month.or(Some(date.month().into())),
            year: self.year.or(Some(date.year().into())),
            ..self
        }
    }

    fn date(self) -> Option<Date> {
        let (month, day) = (self.month?.try_into().ok()?, self.day?.try_into().ok()?);
        Date::new(self.year?.try_into().ok()?, month, day).ok()
    }

    /// The two parts combined into one day, unless both state the same field.
    fn with(self, more: Self) -> Option<Self> {
        let mut both = self.fields().into_iter().zip(more.fields());
        both.all(|(own, more)| own.is_none() || more.is_none()).then_some(Self {
            ahead: self.ahead.or(more.ahead),
            weekday: self.weekday.or(more.weekday),
            day: self.day.or(more.day),
            month: self.month.or(more.month),
            year: self.year.or(more.year),
            is_next: self.is_next || more.is_next,
        })
    }

    fn fields(self) -> [Option<i32>; 5] {
        [self.ahead, self.weekday, self.day, self.month, self.year]
    }

    fn of_month(month: i32, day: i32) -> Self {
        Self { month: Some(month), day: Some(day), ..Self::default() }
    }
}

/// One part of a day: a count from today, a weekday or a date.
fn part(tokens: &[Token<'_>], follows_weekday: bool) -> Option<(Day, usize)> {
    let ahead = |(ahead, length)| (Day { ahead: Some(ahead), ..Day::default() }, length);
    (counted(tokens).map(ahead))
        .or_else(|| named_weekday(tokens))
        .or_else(|| date(tokens, follows_weekday))
}

/// "Tomorrow", "in three days", "a week from today".
fn counted(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let named = |tokens: &[Token<'_>]| {
        NAMED.iter().find_map(|&(phrase, ahead)| Some((ahead, starts(tokens, phrase)?)))
    };
    named(tokens).or_else(|| {
        let lead = usize::from(at(tokens, 0) == "in");
        let is_one = at(tokens, lead) == "a";
        let (count, length) = if is_one { (1, 1) } else { number::small(&tokens[lead..])? };
        let (days, end) = match at(tokens, lead + length).trim_end_matches('s') {
            "day" => (i32::from(count), lead + length + 1),
            "week" => (7 * i32::from(count), lead + length + 1),
            _ => return None,
        };
        match (at(tokens, end), at(tokens, end + 1)) {
            ("from", "now") => Some((days, end + 2)),
            ("from" | "after", _) => {
                named(&tokens[end + 1..]).map(|(base, more)| (days + base, end + 1 + more))
            }
            _ => (lead == 1).then_some((days, end)),
        }
    })
}

fn named_weekday(tokens: &[Token<'_>]) -> Option<(Day, usize)> {
    let lead = usize::from(["this", "next"].contains(&at(tokens, 0)));
    let word = at(tokens, lead);
    let is_it = |name: &&str| {
        // "Sat" and "sun" are other words too, unless they stand alone.
        let is_short = word.len() >= 3 && (tokens.len() == 1 || !["sat", "sun"].contains(&word));
        is_short && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let weekday = WEEKDAYS.iter().position(is_it)? as i32;
    let week = starts(&tokens[lead + 1..], "next week");
    let is_next = at(tokens, 0) == "next" || week.is_some();
    Some((Day { weekday: Some(weekday), is_next, ..Day::default() }, lead + 1 + week.unwrap_or(0)))
}

/// "The 6th of November", "November 6, 2026", "the 6th".
fn date(tokens: &[Token<'_>], follows_weekday: bool) -> Option<(Day, usize)> {
    let month = |index| {
        let word = at(tokens, index);
        let place = MONTHS.split(' ').position(|name| word.len() >= 3 && name.starts_with(word));
        place.map(|place| place as i32 + 1)
    };
    let day = |from: usize| {
        let from = from + usize::from(at(tokens, from) == "the");
        let (day, length) = number::ordinal(&tokens[from..]).or(number::small(&tokens[from..]))?;
        (1..=31).contains(&day).then_some((i32::from(day), from + length))
    };
    let (whole, end) = if let Some(month) = month(0) {
        day(1).map(|(day, end)| (Day::of_month(month, day), end))?
    } else {
        let (day, end) = day(0)?;
        let place = end + usize::from(at(tokens, end) == "of");
        // "The first" alone is seldom a date.
        let is_date = at(tokens, 0) == "the"
            && number::ordinal(&tokens[1..]).is_some()
            && (follows_weekday || !tokens[1].is_word());
        match month(place) {
            Some(month) => (Day::of_month(month, day), place + 1),
            None => return is_date.then_some((Day { day: Some(day), ..Day::default() }, end)),
        }
    };
    let place = end + usize::from(at(tokens, end) == ",");
    let year = at(tokens, place).parse().ok().filter(|year| (1900..2200).contains(year));
    Some((Day { year, ..whole }, if year.is_some() { place + 1 } else { end }))
}
