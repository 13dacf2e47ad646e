//! Reads a pick-up day.

use gatecrash::jiff::ToSpan;
use gatecrash::jiff::civil::Date;

use super::super::words::Words;
use super::mentions::{Found, Value};

/// Within four weeks, a day of the month names one date.
const DAYS_AHEAD: i64 = 28;
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str =
    "january february march april may june july august september october november december";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// The day that starts at `at`.
pub fn read(words: &Words, at: usize, today: Date) -> Found {
    let ahead = |days: i64| today.checked_add(days.days()).ok();
    let mut open = (1..=DAYS_AHEAD).filter_map(ahead);
    let in_days = words.number(at).filter(|(_, len)| words.key(at + len) == "days");
    let (day, len) = if let Some(len) = words.phrase(at, "day after tomorrow") {
        (ahead(2), len)
    } else if words.key(at) == "tomorrow" {
        (ahead(1), 1)
    } else if let Some(len) = words.phrase(at, "today|tonight|next week|weeks|next month") {
        // "I'm busy today" is small talk, where "make it today" asks for a day that is not open.
        let is_remark = words.key(at).starts_with("to") && at > 0;
        if is_remark && !words.follows(at, "it|up|for|to|but|no") {
            return None;
        }
        (None, len)
    } else if let Some((hundredths, len)) = in_days {
        (open.nth((hundredths as usize / 100).wrapping_sub(1)), len + 1)
    } else if let Ok(date) = Date::strptime("%Y-%m-%d", words.key(at)) {
        (open.find(|&day| day == date), 1)
    } else {
        let weekday = place(WEEKDAYS, words.key(at));
        let mut len = usize::from(weekday.is_some());
        let the = usize::from(weekday.is_some() && words.key(at + 1) == "the");
        let date = date(words, at + len + the);
        len += date.map_or(0, |(_, _, len)| the + len);
        if len == 0 {
            return None;
        }
        let fits = |day: &Date| {
            weekday.is_none_or(|weekday| weekday == day.weekday().to_monday_one_offset())
                && date.is_none_or(|(number, month, _)| {
                    number == day.day() && month.is_none_or(|month| month == day.month())
                })
        };
        (open.find(fits), len)
    };
    let value = |day: Date| {
        let lead = if Some(day) == ahead(1) { "tomorrow, " } else { "" };
        Value { said: format!("{lead}{}", day.strftime("%A %-d %B")), arg: day.to_string() }
    };
    Some((day.map(value), len))
}

/// "6th", "6 November" or "November the sixth": the day, any month, and the length in words.
fn date(words: &Words, at: usize) -> Option<(i8, Option<i8>, usize)> {
    let before = place(MONTHS, words.key(at));
    let mut end = at + before.map_or(0, |_| 1 + usize::from(words.key(at + 1) == "the"));
    let twenty = words.key(end) == "twenty";
    let (number, is_ordinal) = match place(ORDINALS, words.key(end + usize::from(twenty))) {
        Some(number) => {
            // "Just a second" and "the first thing" name no date.
            let is_date = words.follows(end, "the") && (number > 2 || end + 1 == words.len());
            end += 1 + usize::from(twenty);
            (number + 20 * i8::from(twenty), is_date)
        }
        None => {
            let suffix = words.phrase(end + 1, "st|nd|rd|th").is_some();
            let number = words.key(end).parse().ok()?;
            end += 1 + usize::from(suffix);
            (number, suffix)
        }
    };
    let of = usize::from(words.key(end) == "of");
    let after = place(MONTHS, words.key(end + of)).filter(|_| before.is_none());
    end += after.map_or(0, |_| of + 1);
    let month = before.or(after);
    (is_ordinal || month.is_some()).then_some((number, month, end - at))
}

/// The word's place in the list, from one.
fn place(list: &str, key: &str) -> Option<i8> {
    list.split(' ').zip(1..).find_map(|(word, place)| (word == key).then_some(place))
}
