//! Reads days, times and amounts, and compares those of a reply with those of the read-back.

use super::mark::Mark;
use super::role::Role;
use super::scan::{Gap, Shape, Word};

const NOON: u32 = 12 * 60;

/// One detail, as it was said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A weekday, a relative day or the like.
    Day(u8),
    Month(u8),
    /// A day of the month.
    Date(u32),
    Daypart(u8),
    /// Minutes after midnight.
    Time(u32),
    /// Minutes after midnight or noon: the speaker did not say which.
    Dial(u32),
    /// A count or a sum, in hundredths.
    Amount(u64),
    /// A number with nothing to show whether it is an amount or a time.
    Bare(u64),
}

/// The detail that starts at `words[at]`, and how many words it takes.
pub fn parse(words: &[Word], at: usize, text: &str) -> (Detail, usize) {
    let word = &words[at];
    match word.role {
        Role::Day => (Detail::Day(word.value), 1),
        Role::Month => (Detail::Month(word.value), 1),
        Role::Daypart | Role::Clock => (Detail::Daypart(word.value), 1),
        Role::Ordinal => (Detail::Date(word.value.into()), 1),
        _ => {
            let mut cursor = Cursor { words, text, start: at, at };
            (cursor.numeric(), (cursor.at - at).max(1))
        }
    }
}

impl Detail {
    /// Whether it says again one of the `given` details, which are sorted.
    pub fn restates(self, given: &[Self]) -> bool {
        let has = |detail| given.binary_search(&detail).is_ok();
        has(self)
            || match self {
                Self::Time(minutes) => has(Self::Dial(minutes % NOON)),
                Self::Dial(minutes) => has(Self::Time(minutes)) || has(Self::Time(minutes + NOON)),
                Self::Amount(amount) => has(Self::Bare(amount)),
                Self::Bare(amount) => {
                    let hour = (1..=24).find(|&hour| u64::from(hour) * 100 == amount);
                    has(Self::Amount(amount)) || hour.is_some_and(|h| time(h, 0, 0).restates(given))
                }
                _ => false,
            }
    }

    /// Whether it and `other` could be two values of one detail.
    pub fn is_like(self, other: Self) -> bool {
        let kinds = |detail| match detail {
            Self::Day(_) | Self::Month(_) | Self::Date(_) => 0b001,
            Self::Daypart(_) | Self::Time(_) | Self::Dial(_) => 0b010,
            Self::Amount(_) => 0b100,
            Self::Bare(_) => 0b110,
        };
        kinds(self) & kinds(other) != 0
    }

    /// The part of the day that it falls in. A clinic's "2:30" is in the afternoon.
    pub fn daypart(self) -> Option<Self> {
        let minutes = match self {
            Self::Dial(minutes) if minutes < 7 * 60 => minutes + NOON,
            Self::Dial(minutes) | Self::Time(minutes) => minutes,
            _ => return None,
        };
        Some(Self::Daypart(match minutes / 60 {
            0..12 => 1,
            12..17 => 2,
            _ => 3,
        }))
    }
}

struct Cursor<'a> {
    words: &'a [Word],
    text: &'a str,
    start: usize,
    at: usize,
}

impl Cursor<'_> {
    /// Reads a number, and tells from the words round it what it measures.
    fn numeric(&mut self) -> Detail {
        let before = self.start.checked_sub(1).map(|at| self.words[at]);
        let before = before.filter(|word| word.gap < Gap::Comma).map(|w| (w.role, w.mark));
        if let Some(offset) = self.take(Role::After).or_else(|| self.take(Role::Before)) {
            return self.offset_time(offset.role, offset.value.into());
        }
        let first = self.words[self.start];
        if let Some((hour, minute)) = self.text[first.start..first.end].split_once(':') {
            self.at += 1;
            let hour_24 = if hour.starts_with('0') { 1 } else { 0 };
            let half = self.half().unwrap_or(hour_24);
            return time(hour.parse().unwrap_or(99), minute.parse().unwrap_or(99), half);
        }
        let amount = self.amount();
        let whole = u32::try_from(amount / 100).unwrap_or(u32::MAX).min(9999);
        if let Some(unit) = self.take(Role::Ordinal) {
            return Detail::Date(whole + u32::from(unit.value));
        }
        if let Some(offset) = self.take(Role::After) {
            return self.offset_time(offset.role, whole);
        }
        let by_month = self.peek(Role::Month).is_some() || matches!(before, Some((Role::Month, _)));
        if self.take(Role::Nth).is_some() || by_month {
            return Detail::Date(whole);
        }
        let cents = (amount % 100) as u32;
        let minute =
            self.peek(Role::Number).is_some().then(|| (self.amount() / 100).min(99) as u32);
        let half = self.half();
        if minute.is_some() || half.is_some() || before == Some((Role::Prep, Mark::BeforeTime)) {
            time(whole, minute.unwrap_or(cents), half.unwrap_or(0))
        } else if self
            .peek(Role::Thing)
            .or(self.peek(Role::Word))
            .or(self.peek(Role::Day))
            .is_some()
        {
            Detail::Amount(amount)
        } else {
            Detail::Bare(amount)
        }
    }

    /// The rest of "half past two" or "quarter to three".
    fn offset_time(&mut self, side: Role, minutes: u32) -> Detail {
        let hour = (self.amount() / 100).min(99) as u32;
        let half = self.half().unwrap_or(0);
        match side {
            Role::Before => time((hour + 11) % 12, 60_u32.saturating_sub(minutes), half),
            _ => time(hour, minutes, half),
        }
    }

    /// A number in digits or words, in hundredths.
    fn amount(&mut self) -> u64 {
        let (mut total, mut group) = (0_u64, 0_u64);
        // The largest number that may still be added: "twenty" leaves room for "nine".
        let mut room = u64::MAX;
        loop {
            if let Some(scale) = self.take(Role::Scale) {
                room = 10_u64.pow(scale.value.into()) * 100;
                group = group.max(100).saturating_mul(room / 100);
                if scale.value > 2 {
                    total = total.saturating_add(std::mem::take(&mut group));
                }
            } else if let Some(word) = self.peek(Role::Number)
                && let value = self.value(&word)
                && value < room
            {
                self.at += 1;
                group = group.saturating_add(value);
                room = if word.value >= 20 { 1000 } else { 0 };
            } else {
                return total.saturating_add(group);
            }
        }
    }

    fn value(&self, word: &Word) -> u64 {
        if word.shape != Shape::Digits {
            return u64::from(word.value) * 100;
        }
        let digits = self.text[word.start..word.end].replace(',', "");
        digits.parse::<f64>().map_or(u64::MAX - 1, |number| (number * 100.0).round() as u64)
    }

    /// Takes "o'clock", "am" or "pm", and gives its value.
    fn half(&mut self) -> Option<u8> {
        // After a number, "am" is no verb.
        let is_am = |word: &Word| self.text[word.start..word.end].eq_ignore_ascii_case("am");
        if self.peek(Role::Aux).is_some_and(|word| is_am(&word)) {
            self.at += 1;
            return Some(1);
        }
        self.take(Role::Clock).map(|word| word.value)
    }

    fn take(&mut self, role: Role) -> Option<Word> {
        self.peek(role).inspect(|_| self.at += 1)
    }

    /// The next word, if it has this role and no pause comes before it.
    fn peek(&self, role: Role) -> Option<Word> {
        let joined = self.at == self.start || self.words[self.at - 1].gap < Gap::Comma;
        self.words.get(self.at).copied().filter(|word| joined && word.role == role)
    }
}

/// A time of day. `half` is 1 for "am", 2 for "pm" and 0 for neither.
fn time(hour: u32, minute: u32, half: u8) -> Detail {
    let (hour, minute) = (hour.min(99), minute.min(9999));
    let dial = hour % 12 * 60 + minute;
    match half {
        _ if hour > 12 => Detail::Time(hour * 60 + minute),
        1 => Detail::Time(dial),
        2 => Detail::Time(dial + NOON),
        _ => Detail::Dial(dial),
    }
}
