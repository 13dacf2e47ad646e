//! Reads a number that takes several tokens: "twenty-first", "two hundred and six".

use super::{Shape, Term, Tokens};

/// A number as it was said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// The number times a hundred, so that fractions are exact.
    pub hundredths: u64,
    pub is_ordinal: bool,
    /// The index of the token that follows the number.
    pub end: usize,
}

impl Number {
    /// The number without its fraction.
    pub fn whole(self) -> u32 {
        u32::try_from(self.hundredths / 100).unwrap_or(u32::MAX)
    }
}

impl Tokens<'_> {
    /// The number that starts at the token `start`, in digits or words.
    pub fn number(&self, start: usize) -> Option<Number> {
        let (mut total, mut group, mut is_ordinal) = (0_u64, 0_u64, false);
        // What is added next must be below this: "twenty" leaves room for "nine".
        let mut room = u64::MAX;
        // Each scale is used once in a group, which bounds the length of a number.
        let mut last_large = u32::MAX;
        let mut end = start;
        while !is_ordinal && (end == start || !self.pause(end)) {
            let follows_scale = end > start && matches!(self.term(end - 1), Term::Scale(_));
            let at = end + usize::from(follows_scale && self.is(end, &["and"]));
            match self.term(at) {
                Term::Scale(100) if at == end && group < 100 * 100 && !follows_scale => {
                    (group, room) = (group.max(100) * 100, 100);
                }
                Term::Scale(scale @ 1000..) if at == end && scale < last_large => {
                    total = total.saturating_add(group.max(100).saturating_mul(scale.into()));
                    (group, room, last_large) = (0, scale.into(), scale);
                }
                Term::Number(n) | Term::Ordinal(n)
                    if u64::from(n) < room && (n > 0 || end == start) =>
                {
                    is_ordinal = matches!(self.term(at), Term::Ordinal(_));
                    group += u64::from(n) * 100;
                    room = if n >= 20 && self.list[at].shape != Shape::Digits { 10 } else { 0 };
                }
                Term::Decimal(whole, part) if end == start => {
                    (group, room) = (u64::from(whole) * 100 + u64::from(part), 0);
                }
                _ => break,
            }
            end = at + 1;
        }
        (end > start).then_some(Number { hundredths: total.saturating_add(group), is_ordinal, end })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_ends_where_no_word_can_add_to_it() {
        for (text, hundredths, end) in [
            ("twenty-first of May", 2100, 2),
            ("two thousand three hundred and six", 230_600, 6),
            ("twenty five hundred", 250_000, 3),
            ("a hundred and then", 0, 0),
            ("hundred and then", 10_000, 1),
            ("two thirty", 200, 1),
            ("twenty, one", 2000, 1),
            ("20 1", 2000, 1),
            ("1.5 million", 150_000_000, 2),
        ] {
            let found = Tokens::new(text).number(0).map(|number| (number.hundredths, number.end));
            assert_eq!(found.unwrap_or_default(), (hundredths, end), "{text}");
        }
    }
}
