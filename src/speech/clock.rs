//! Reads the figures of a time of day. The calling code judges whether they are meant as a time.

use super::{Term, Tokens};

impl Tokens<'_> {
    /// The hour, the minute and the end of "10:30", "2.30", "ten thirty", "half past two",
    /// "quarter to 3" or "1430", from the token `at`. A number alone is an hour.
    pub fn clock(&self, at: usize) -> Option<(u32, u32, usize)> {
        match self.term(at) {
            Term::Clock(hour, minute) => Some((hour, minute, at + 1)),
            // "2.5" has too few digits.
            Term::Decimal(hour, minute) => {
                self.raw(at).rsplit('.').next().filter(|part| part.len() == 2)?;
                Some((hour, minute, at + 1))
            }
            _ => self.minutes_first(at).or_else(|| self.hour_first(at)),
        }
    }

    /// "Half two", "ten past two", "quarter to three".
    fn minutes_first(&self, at: usize) -> Option<(u32, u32, usize)> {
        let (minutes, end) = if !self.is(at, &["half", "quarter"]) {
            self.number(at).filter(|number| !number.is_ordinal).map(|n| (n.whole(), n.end))?
        } else if self.is(at, &["quarter"]) {
            (15, at + 1)
        } else if let Some(hour) = self.cardinal(at + 1) {
            return Some((hour, 30, at + 2));
        } else {
            (30, at + 1)
        };
        let link = end + usize::from(self.is(end, &["minutes"]));
        let hour = self.cardinal(link + 1)?;
        // "From five to six" is a range, and "ten to two thirty" a change.
        let counts_back = self.is(link, &["to", "until", "till"])
            && matches!(minutes, 5 | 10 | 15 | 20 | 25)
            && self.cardinal(link + 2).is_none()
            && !self.is(at.wrapping_sub(1), &["from"]);
        if counts_back || minutes == 15 && self.is(link, &["of"]) {
            Some((hour.checked_sub(1)?, 60 - minutes, link + 2))
        } else {
            self.is(link, &["past", "after"]).then_some((hour, minutes, link + 2))
        }
    }

    /// "Ten", "ten forty five", "ten oh five", "fourteen hundred", "1430 hours".
    fn hour_first(&self, at: usize) -> Option<(u32, u32, usize)> {
        let first = self.cardinal(at)?;
        if first >= 100 {
            let end = at + 1 + usize::from(self.is(at + 1, &["hours"]));
            return (first < 2400 && first % 5 == 0).then_some((first / 100, first % 100, end));
        }
        let (minute, len) = match (self.term(at + 1), self.cardinal(at + 2)) {
            _ if self.pause(at + 1) => (0, 1),
            (Term::Number(tens @ (20 | 30 | 40 | 50)), Some(units @ ..10)) => (tens + units, 3),
            (Term::Number(minute @ (0 | 10..60)), _) => (minute, 2),
            (_, Some(minute)) if self.is(at + 1, &["oh", "o"]) => (minute, 3),
            (Term::Scale(100), _) if first >= 10 => (0, 2),
            _ => (0, 1),
        };
        Some((first, minute, at + len))
    }

    fn cardinal(&self, at: usize) -> Option<u32> {
        if let Term::Number(n) = self.term(at) { Some(n) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_time_is_said_in_many_ways() {
        let time = |text| Tokens::new(text).clock(0).map(|(hour, minute, _)| (hour, minute));
        for text in ["2:30", "2.30", "two thirty", "half two", "half past two", "230"] {
            assert_eq!(time(text), Some((2, 30)), "{text}");
        }
        assert_eq!(time("twenty five to three"), Some((2, 35)));
        assert_eq!(time("two oh five"), Some((2, 5)));
        assert_eq!([time("2.5"), time("half"), time("1001")], [None; 3]);
    }
}
