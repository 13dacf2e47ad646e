//! Reads a day as people say it. A day is never rounded to one that the diary has.

use jiff::Span;
use jiff::civil::Date;

use super::lexicon::Sort;
use super::words::Words;
use crate::speech::Gap;

/// The day that is named from the word at `at`, and where its words end. The day is `None` when
/// the words speak of days without fixing one: "next week", "the 31st of February".
/// `asked` says that the caller has just been asked for a day.
pub fn read(
    words: &Words<'_>,
    at: usize,
    today: Date,
    asked: bool,
) -> Option<(Option<Date>, usize)> {
    let reader = Reader { words, today };
    reader.counted(at).or_else(|| reader.named(at, asked))
}

/// The date `days` after `date`, if the calendar goes that far.
pub fn after(date: Date, days: i64) -> Option<Date> {
    match i8::try_from(i64::from(date.day()) + days) {
        Ok(day @ 1..=28) => Date::new(date.year(), date.month(), day).ok(),
        _ => date.checked_add(Span::new().try_days(days).ok()?).ok(),
    }
}

struct Reader<'a> {
    words: &'a Words<'a>,
    today: Date,
}

/// What [`read`] returns.
type Read = Option<(Option<Date>, usize)>;

impl Reader<'_> {
    /// "In three days", "the day after tomorrow", "a week on Friday".
    fn counted(&self, at: usize) -> Read {
        let words = self.words;
        let (count, unit_at) = match (words.at(at).sort, words.key(at)) {
            (Sort::Number(_), _) => self.number(at).map(|(n, end)| (Some(n), end))?,
            (_, "couple") => (Some(2), at + 1 + usize::from(words.key(at + 1) == "of")),
            (_, "day" | "week" | "fortnight" | "month") => (None, at),
            _ => return None,
        };
        let unit = match words.key(unit_at) {
            "day" | "days" => 1,
            "week" | "weeks" => 7,
            "fortnight" => 14,
            "month" | "months" => 30,
            _ => return None,
        };
        let days = unit * i64::from(count.unwrap_or(1));
        let next = unit_at + 1;
        let shifted = |from, days| {
            let (day, end) =
                self.named(from + usize::from(self.words.key(from) == "the"), false)?;
            Some((day.and_then(|day| after(day, days)), end))
        };
        let ahead = words.before(at, 1 + usize::from(words.before(at, 1) == "a")) == "in";
        let read = match (words.key(next), words.key(next + 1)) {
            ("from", "now") => Some((after(self.today, days), next + 2)),
            // "Not tomorrow, the day after."
            ("after", _)
                if unit == 1 && words.pause(next + 1) && words.before(at, 2) == "tomorrow" =>
            {
                Some((after(self.today, 2), next + 1))
            }
            ("after", "next") => Some((None, next + 2)),
            ("after" | "from", _) => shifted(next + 1, days),
            ("on", _) if unit == 7 => shifted(next + 1, days),
            ("before", _) => shifted(next + 1, -days),
            ("today" | "tomorrow", _) if unit == 7 => shifted(next, days),
            _ => None,
        };
        let relative = matches!(words.key(next), "ago" | "later" | "earlier" | "after" | "before");
        read.or_else(|| ahead.then(|| (after(self.today, days), next)))
            .or_else(|| relative.then_some((None, next + 1)))
    }

    /// "Tomorrow", "Friday next week", "the 4th".
    fn named(&self, at: usize, asked: bool) -> Read {
        let words = self.words;
        if let Sort::Weekday(weekday) = words.at(at).sort {
            return Some(self.weekday(at, weekday));
        }
        match (words.key(at), words.key(at + 1)) {
            ("today" | "tomorrow", "week") => {
                Some((after(self.today, 7 + i64::from(words.key(at) == "tomorrow")), at + 2))
            }
            ("today", _) | ("this", "morning" | "afternoon" | "evening") => {
                Some((Some(self.today), at + 1))
            }
            ("tomorrow", _) => Some((after(self.today, 1), at + 1)),
            ("yesterday" | "weekend", _) => Some((None, at + 1)),
            ("next", "week") => {
                let day_at = at + 2 + usize::from(words.key(at + 2) == "on");
                match words.at(day_at).sort {
                    Sort::Weekday(weekday) => Some((self.in_week(1, weekday), day_at + 1)),
                    _ => Some((None, at + 2)),
                }
            }
            ("next", "month" | "year") => Some((None, at + 2)),
            _ => self.figures(at).or_else(|| self.date(at, asked)),
        }
    }

    fn weekday(&self, at: usize, weekday: i8) -> (Option<Date>, usize) {
        let words = self.words;
        let date_at = at + 1 + usize::from(words.key(at + 1) == "the");
        if let Some((date, end)) = self.date(date_at, false) {
            return (date.filter(|date| date.weekday().to_monday_zero_offset() == weekday), end);
        }
        let next = at + 1 + usize::from(words.key(at + 1) == "of");
        match (words.before(at, 1), words.key(next), words.key(next + 1)) {
            ("last" | "following", ..) => (None, at + 1),
            (_, "next", "week") => (self.in_week(1, weekday), next + 2),
            (_, "this", "week") => (self.in_week(0, weekday), next + 2),
            (_, "after", "next") | (_, "next", "month") => (None, next + 2),
            (_, "week", _) => (None, next + 1),
            (_, "in", _) if self.counted(next + 1).is_some() => (None, next + 3),
            _ => {
                let ahead = (weekday - self.today.weekday().to_monday_zero_offset() + 6) % 7 + 1;
                (after(self.today, ahead.into()), at + 1)
            }
        }
    }

    /// That weekday, in the week that begins `weeks` after this one's Monday.
    fn in_week(&self, weeks: i8, weekday: i8) -> Option<Date> {
        let days = 7 * weeks + weekday - self.today.weekday().to_monday_zero_offset();
        after(self.today, days.into())
    }

    /// "November the 4th", "4 November", "the fourth of this month", "the 4th".
    fn date(&self, at: usize, asked: bool) -> Read {
        let words = self.words;
        if let Sort::Month(month) = words.at(at).sort {
            let day_at = at + 1 + usize::from(words.key(at + 1) == "the");
            return match self.number(day_at) {
                Some((day, end)) if !words.pause(at + 1) => Some(self.in_month(month, day, end)),
                _ => (words.before(at, 1) == "in").then_some((None, at + 1)),
            };
        }
        let (day, end) = self.number(at)?;
        let month_at = end + usize::from(words.key(end) == "of");
        match (words.at(month_at).sort, words.key(month_at), words.key(month_at + 1)) {
            (_, "may", "be" | "work") => {}
            (Sort::Month(month), ..) => return Some(self.in_month(month, day, month_at + 1)),
            (_, "this", "month") => return Some((self.monthly(0, day), month_at + 2)),
            (_, "next", "month") => return Some((self.monthly(1, day), month_at + 2)),
            _ => {}
        }
        // "The first one" and "on second thoughts" name no date.
        let last = words.at(end - 1);
        let alone = words.pause(end)
            || !matches!(
                words.key(end),
                "" | "one" | "slot" | "time" | "name" | "appointment" | "booking" | "available"
            );
        let dated = matches!(last.sort, Sort::Ordinal(_))
            && (last.key.is_empty() && (words.pause(end) || words.at(end).on_topic())
                || alone && (words.before(at, 1) == "the" || asked && words.len() == end - at));
        let months = i8::from(day < self.today.day().unsigned_abs().into());
        dated.then(|| (self.monthly(months, day), end))
    }

    /// "2026-11-04", and "4/11" where just one reading of it falls in the coming fortnight.
    fn figures(&self, at: usize) -> Read {
        let part = |at, gap| match self.words.at(at) {
            word if word.gap != gap => None,
            word => self.number(at).filter(|_| word.key.is_empty()).map(|(n, _)| n),
        };
        let Sort::Number(first) = self.words.at(at).sort else { return None };
        if let (Some(month), Some(day)) = (part(at + 1, Gap::Hyphen), part(at + 2, Gap::Hyphen)) {
            let year = i16::try_from(first).ok();
            let date = year.and_then(|year| on(year, i8::try_from(month).ok()?, day));
            return Some((date, at + 3));
        }
        let second = part(at + 1, Gap::Slash)?;
        let near = |month: u32, day| {
            let date = self.in_month(i8::try_from(month).ok()?, day, at + 2).0?;
            (date >= self.today && date <= after(self.today, 14)?).then_some(date)
        };
        let date = near(first, second).or(near(second, first));
        Some((date, at + 2 + usize::from(part(at + 2, Gap::Slash).is_some())))
    }

    /// The date with this month and day: in the year named by the word at `end`, or else in the
    /// next such month, counting this one.
    fn in_month(&self, month: i8, day: u32, end: usize) -> (Option<Date>, usize) {
        match self.words.at(end).sort {
            Sort::Number(year @ 1900..=9999) => (on(year as i16, month, day), end + 1),
            _ => (on(self.today.year() + i16::from(month < self.today.month()), month, day), end),
        }
    }

    /// That day of the month that is `months` after this one.
    fn monthly(&self, months: i8, day: u32) -> Option<Date> {
        let month = self.today.month() - 1 + months;
        on(self.today.year() + i16::from(month / 12), month % 12 + 1, day)
    }

    /// "4", "fourth", "twenty-first".
    fn number(&self, at: usize) -> Option<(u32, usize)> {
        self.words.tokens.number(at).map(|number| (number.whole(), number.end))
    }
}

fn on(year: i16, month: i8, day: u32) -> Option<Date> {
    Date::new(year, month, day.try_into().ok()?).ok()
}
