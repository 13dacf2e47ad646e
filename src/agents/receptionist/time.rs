//! Reads a time of day as people say it. A time is never rounded to one that the diary has.

use super::lexicon::Sort;
use super::words::Words;
use crate::agents::clinic;

/// One of the diary's two times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    /// [`clinic::MORNING`].
    Morning,
    /// [`clinic::AFTERNOON`].
    Afternoon,
}

impl Time {
    /// As it is spoken and stored.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Morning => clinic::MORNING,
            Self::Afternoon => clinic::AFTERNOON,
        }
    }
}

/// The time that is named from the word at `at`, and where its words end. The time is `None` when
/// it is not one of the diary's. `asked` says that the caller has just been offered the times.
pub fn read(words: &Words<'_>, at: usize, asked: bool) -> Option<(Option<Time>, usize)> {
    let Some(half) = half_of_day(words, at) else {
        return clock(words, at, None, asked).or_else(|| choice(words, at, asked));
    };
    if is_greeting(words, at, asked) {
        return None;
    }
    let clock_at = at + 1 + usize::from(matches!(words.key(at + 1), "at" | "around"));
    let is_date = matches!(words.at(clock_at + 1).sort, Sort::Month(_));
    let is_pronoun = words.key(at + 1) == "one" && words.before(at, 2) != "in";
    // In "not morning, 2:30", the clock time replaces the half of the day.
    let replaces = clock_at == at + 1 && follows_denial(words, at);
    let exact =
        clock(words, clock_at, Some(half), asked).filter(|_| !is_date && !is_pronoun && !replaces);
    exact.or(Some((half, at + 1)))
}

/// The slot that the word at `at` stands for, if it names a part of the day. The inner `None` is a
/// part with no slot, such as "evening".
fn half_of_day(words: &Words<'_>, at: usize) -> Option<Option<Time>> {
    match words.key(at) {
        "morning" => Some(Some(Time::Morning)),
        "afternoon" | "pm" => Some(Some(Time::Afternoon)),
        "am" if words.len() == 1 || words.before(at, 1) == "the" => Some(Some(Time::Morning)),
        "evening" | "night" | "noon" | "midnight" => Some(None),
        _ => None,
    }
}

/// "Good morning", "Morning, I'd like to book", "have a nice afternoon".
fn is_greeting(words: &Words<'_>, at: usize, asked: bool) -> bool {
    let opens = at == 0 || (at == 1 && words.key(0) == "hello");
    let wished = matches!(words.before(at, 1), "good" | "nice" | "lovely" | "great" | "wonderful");
    let goes_on = matches!(words.key(at + 1), "i" | "id" | "im" | "can" | "could" | "this" | "my");
    // In "Friday is good, morning please", the word is an answer.
    let predicate = matches!(words.before(at, 2), "is" | "sounds" | "thats" | "no" | "be");
    (wished && !words.pause(at) && !predicate) || (opens && goes_on && !asked)
}

/// "The earlier one", "the second", "after lunch".
fn choice(words: &Words<'_>, at: usize, asked: bool) -> Option<(Option<Time>, usize)> {
    let one = matches!(words.key(at + 1), "one" | "slot" | "time");
    let chosen = words.before(at, 1) == "the" && (one || words.pause(at + 1));
    let time = match words.key(at) {
        "after" if words.key(at + 1) == "lunch" => return Some((Some(Time::Afternoon), at + 2)),
        "before" if words.key(at + 1) == "lunch" => return Some((Some(Time::Morning), at + 2)),
        "earlier" | "early" | "earliest" if chosen => Time::Morning,
        "later" | "late" if chosen => Time::Afternoon,
        "first" if chosen && asked => Time::Morning,
        "second" | "last" if chosen && asked => Time::Afternoon,
        _ => return None,
    };
    Some((Some(time), at + 1 + usize::from(one)))
}

/// A time by the clock. `half` is the half of the day, where that was said first.
fn clock(
    words: &Words<'_>,
    at: usize,
    mut half: Option<Option<Time>>,
    asked: bool,
) -> Option<(Option<Time>, usize)> {
    let (hour, minute, mut end) = words.tokens.clock(at)?;
    let mut certain =
        half.is_some() || end > at + 1 || !matches!(words.at(at).sort, Sort::Number(_));
    end += usize::from(words.key(end) == "o");
    if matches!(words.key(end), "oclock" | "clock" | "sharp" | "ish") {
        (certain, end) = (true, end + 1);
    }
    let half_at = match (words.key(end), words.key(end + 1)) {
        ("in", "the") => end + 2,
        ("in" | "at", _) => end + 1,
        _ => end,
    };
    let said = match words.key(half_at) {
        "am" if !asks_am_i(words, half_at) => Some(Some(Time::Morning)),
        // In "not 14:30, morning", the half of the day replaces the clock time.
        "morning" | "afternoon" if half_at == end && follows_denial(words, at) => None,
        _ => half_of_day(words, half_at),
    };
    if said.is_some() {
        (half, certain, end) = (said, true, half_at + 1);
    }
    if !certain && !is_bare_hour(words, at, hour, asked) {
        return None;
    }
    let time = match (hour, minute) {
        (10, 0) => Some(Time::Morning),
        // "02:30" is on the 24-hour clock.
        (2, 30) if half.is_none() && words.at(at).raw.starts_with('0') => None,
        (2 | 14, 30) => Some(Time::Afternoon),
        _ => None,
    };
    let bound = matches!(words.before(at, 1), "before" | "after" | "until");
    Some((time.filter(|_| !bound && half.is_none_or(|half| half == time)), end))
}

/// Whether the time at `at` comes straight after "not", "instead of" or the like.
fn follows_denial(words: &Words<'_>, at: usize) -> bool {
    let before = words.before(at, 1 + usize::from(words.before(at, 1) == "the"));
    matches!(before, "not" | "isnt" | "of" | "than")
}

/// Whether the "am" at `at` starts a question: "2:30, am I right?", but not "2:30 am, I think".
fn asks_am_i(words: &Words<'_>, at: usize) -> bool {
    let asked = matches!(words.key(at + 2), "right" | "correct" | "booked" | "able" | "too" | "ok");
    words.key(at + 1) == "i" && !words.pause(at + 1) && (asked || words.pause(at))
}

/// Whether a number on its own is an hour, and no count or key press.
fn is_bare_hour(words: &Words<'_>, at: usize, hour: u32, asked: bool) -> bool {
    let counts = !words.pause(at + 1)
        && (!words.at(at + 1).on_topic()
            || matches!(words.key(at + 1), "of" | "more" | "hours" | "times" | "appointment"));
    let led = match words.before(at, 1) {
        "at" | "around" | "before" | "after" | "tomorrow" => true,
        _ if words.key(at) == "one" => false,
        "to" if words.before(at, 2) == "one" => false,
        "it" | "that" | "to" | "about" | "not" | "do" | "for" | "said" | "meant" => true,
        _ => {
            asked
                || hour == 10
                || matches!(words.at(at.wrapping_sub(1)).sort, Sort::Weekday(_))
                || words.key(at + 1) == "instead"
        }
    };
    (1..24).contains(&hour) && led && !counts
}
