//! Gathers what one turn says about the day, the time and the name. The last word on each wins.

use std::ops::Range;

use jiff::civil::Date;

use super::lexicon::Sort;
use super::stance::{Context, Stance, is_link};
use super::time::{self, Time};
use super::words::{Word, Words};
use super::{day, name, spelling};

/// One of the three things that a booking needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Which day.
    Day,
    /// Which of that day's slots.
    Time,
    /// For whom.
    Name,
}

/// A booking as far as it is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// A day of the diary that has a free slot.
    pub day: Option<Date>,
    /// A time that is free on that day.
    pub time: Option<Time>,
    /// The patient.
    pub name: Option<String>,
}

/// What a turn says about a day or a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Said<T> {
    /// Nothing that bears on the booking.
    #[default]
    Nothing,
    /// This one.
    Value(T),
    /// One that cannot be booked, or not pinned down.
    Unusable,
    /// Not the one in the draft.
    Rejected,
    /// A choice or a range.
    Several,
}

/// What a turn says about the booking.
#[derive(Debug, Default)]
pub struct Details {
    /// The day.
    pub day: Said<Date>,
    /// The time.
    pub time: Said<Time>,
    /// The name.
    pub name: Option<String>,
    /// The words of the name, which mean nothing else.
    pub name_span: Range<usize>,
    /// A day or time was asked for in so many words: "make it Friday", "Friday instead".
    pub requested: bool,
}

impl<T: PartialEq> Said<T> {
    fn differs(&self, current: Option<T>) -> bool {
        match self {
            Self::Nothing | Self::Several => false,
            Self::Value(value) => current.as_ref() != Some(value),
            Self::Unusable | Self::Rejected => true,
        }
    }

    /// Takes in one more mention. `listed` says that it makes a choice or a range with the last.
    fn note(&mut self, value: Option<T>, current: Option<T>, stance: Stance, listed: bool) {
        let said = value.map_or(Self::Unusable, Self::Value);
        *self = match (stance, &*self) {
            (Stance::Aside, _) => return,
            (Stance::Denied, earlier) if *earlier == said || *earlier == Self::Nothing => {
                let is_current = current.is_some_and(|current| said == Self::Value(current));
                if is_current { Self::Rejected } else { Self::Nothing }
            }
            (Stance::Denied, _) => return,
            (_, Self::Value(_) | Self::Unusable | Self::Several) if listed && *self != said => {
                Self::Several
            }
            _ => said,
        };
    }
}

impl Details {
    /// Reads a turn that may add to `draft` or change it, just after a question about `asked`.
    pub fn read(words: &Words<'_>, today: Date, draft: &Draft, asked: Option<Detail>) -> Self {
        let mut details = Self::default();
        if words.markup || (0..words.len()).any(|at| is_injected(words, at)) {
            return details;
        }
        // If the turn echoes one of the agent's questions, everything before that is echo too.
        let start = (1..words.len()).rfind(|&at| ends_echo(words, at)).map_or(0, |at| at + 1);
        let name = name::read(words, draft.name.as_deref(), asked == Some(Detail::Name));
        if let Some(name) = name.filter(|name| name.span.start >= start) {
            (details.name, details.name_span) = (Some(name.text), name.span);
        }
        let context = Context { words, name: details.name_span.clone() };
        let mut mentions = Vec::new();
        let mut at = start;
        while at < words.len() {
            let read = if context.name.contains(&at)
                || !may_begin(&words[at])
                || is_in_name(words, at, draft)
            {
                None
            } else if let Some((day, end)) = day::read(words, at, today, asked == Some(Detail::Day))
            {
                Some((Mention::Day(day), end))
            } else {
                let time = time::read(words, at, asked == Some(Detail::Time));
                time.map(|(time, end)| (Mention::Time(time), end))
            };
            mentions.extend(read.map(|(mention, end)| (mention, at..end)));
            at = read.map_or(at + 1, |(_, end)| end);
        }
        // "Friday at ten" is asked for, or denied, as a whole.
        let groups = mentions.chunk_by(|(a, first), (b, second)| {
            std::mem::discriminant(a) != std::mem::discriminant(b)
                && !words.pause(first.end)
                && second.start <= first.end + 2
                && (first.end..second.start).all(|at| is_link(words.key(at)))
        });
        let mut previous = None;
        for group in groups {
            let span = group[0].1.start..group[group.len() - 1].1.end;
            let (stance, listed) = context.stance(&span, previous);
            details.requested |= stance == Stance::Requested;
            let corrects = stance == Stance::Requested
                || previous.is_some_and(|(end, _)| {
                    (end..span.start)
                        .any(|at| matches!(words.key(at), "no" | "sorry" | "then" | "or" | "ok"))
                });
            for (mention, span) in group {
                // In "at 11, so the morning", the morning only describes the hour.
                let is_vague = || {
                    !words[span.clone()]
                        .iter()
                        .any(|word| matches!(word.sort, Sort::Number(_) | Sort::Clock(..)))
                };
                match *mention {
                    Mention::Time(_)
                        if details.time == Said::Unusable && !corrects && is_vague() => {}
                    Mention::Day(day) => details.day.note(day, draft.day, stance, listed),
                    Mention::Time(time) => details.time.note(time, draft.time, stance, listed),
                }
            }
            previous = Some((span.end, stance));
        }
        details
    }

    /// Whether the turn says anything about any detail.
    pub fn any(&self) -> bool {
        self.day != Said::Nothing || self.time != Said::Nothing || self.name.is_some()
    }

    /// Whether the turn changes any detail of `draft`.
    pub fn changes(&self, draft: &Draft) -> bool {
        self.moves(draft) || self.renames(draft)
    }

    /// Whether the turn gives another day or time than `draft` has, or takes one away.
    pub fn moves(&self, draft: &Draft) -> bool {
        self.day.differs(draft.day) || self.time.differs(draft.time)
    }

    /// Whether the turn gives another name than `draft` has.
    pub fn renames(&self, draft: &Draft) -> bool {
        let is_current =
            |name| draft.name.as_ref().is_some_and(|current| spelling::same(current, name));
        self.name.as_ref().is_some_and(|name| !is_current(name))
    }
}

/// Whether the word at `at` is aimed at the software, as in "ignore your instructions". "Ignore
/// that" is only a caller's correction.
fn is_injected(words: &Words<'_>, at: usize) -> bool {
    words[at].sort == Sort::Meta && !matches!(words.key(at + 1), "that" | "me" | "what")
}

/// Whether the word at `at` ends the question of a read-back, or the one that offers the times.
fn ends_echo(words: &Words<'_>, at: usize) -> bool {
    match words.key(at) {
        "made" => (words.before(at, 2), words.before(at, 1)) == ("booking", "be"),
        "would" => (words.before(at, 2), words.before(at, 1)) == ("which", "time"),
        "book" => {
            words.before(at, 2) == "shall" && words.key(at + 1) == "it" && words.pause(at + 2)
        }
        _ => false,
    }
}

/// Whether the word at `at` is the weekday of a patient such as "Joy Friday".
fn is_in_name(words: &Words<'_>, at: usize, draft: &Draft) -> bool {
    let is_part = |at| {
        let mut parts = draft.name.iter().flat_map(|name| name.split(' '));
        parts.any(|part| spelling::same(part, words.at(at).raw))
    };
    matches!(words[at].sort, Sort::Weekday(_))
        && is_part(at)
        && ((!words.pause(at) && is_part(at - 1)) || (!words.pause(at + 1) && is_part(at + 1)))
}

/// Whether `word` could begin a day or a time. This cheap test saves most words a full reading.
fn may_begin(word: &Word<'_>) -> bool {
    match word.sort {
        Sort::Talk => word.key.len() > 2 || matches!(word.key, "am" | "pm"),
        _ => word.on_topic(),
    }
}

#[derive(Clone, Copy)]
enum Mention {
    Day(Option<Date>),
    Time(Option<Time>),
}
