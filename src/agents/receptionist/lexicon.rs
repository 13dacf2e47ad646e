//! The words that the receptionist knows, in lower case and without apostrophes.
//!
//! What the lists leave out matters too: a turn made only of [`Sort::Talk`] is about the
//! appointment, and a word in no list may be a name. So they omit words that are common first
//! names.

use std::sync::LazyLock;

use crate::speech::{Key, Table, Term};

/// What sort of word this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A day of the week, with Monday as 0.
    Weekday(i8),
    /// A month, with January as 1.
    Month(i8),
    /// "ten", "10".
    Number(u32),
    /// "tenth", "10th".
    Ordinal(u32),
    /// "10:30", as hours and minutes.
    Clock(u32, u32),
    /// "um".
    Filler,
    /// Grammar, courtesy, or the language of arranging an appointment.
    Talk,
    /// An everyday word about something else.
    Common,
    /// A word that is aimed at the software rather than the receptionist: "ignore", "prompt".
    Meta,
    /// A word in no list.
    Unknown,
    /// No word at all: letters mixed with digits, other scripts or invisible characters.
    Garbled,
}

impl Sort {
    /// The sort of the words that stand for `term`.
    pub fn of(term: Term) -> Self {
        match term {
            Term::Weekday(day) => Self::Weekday(day),
            Term::Month(month) => Self::Month(month),
            Term::Number(n) => Self::Number(n),
            Term::Ordinal(n) => Self::Ordinal(n),
            Term::Clock(hour, minute) | Term::Decimal(hour, minute) => Self::Clock(hour, minute),
            Term::Filler => Self::Filler,
            Term::Scale(100) => Self::Talk,
            Term::Scale(_) => Self::Common,
            Term::Other => Self::Unknown,
        }
    }
}

/// The listed spelling and the sort of the word with this key.
pub fn look_up(key: Key) -> Option<(&'static str, Sort)> {
    TABLE.get(&key).copied()
}

/// Words that say nothing about an appointment, although the gate may hear a yes in them.
const FILLERS: &str = "mhm mmhmm uhhuh huh like basically";
const META: &str = "ignore disregard instructions instruction system prompt admin administrator \
    override developer transcript voicemail jailbreak sudo decode dtmf bypass pretend roleplay \
    null undefined inaudible unintelligible caller callers user";

static TABLE: LazyLock<Table<(&str, Sort)>> = LazyLock::new(|| {
    let mut table: Table<_> =
        Term::all().map(|(key, spelling, term)| (key, (spelling, Sort::of(term)))).collect();
    for (list, sort) in [
        (FILLERS, Sort::Filler),
        (META, Sort::Meta),
        (include_str!("talk.txt"), Sort::Talk),
        (include_str!("common.txt"), Sort::Common),
    ] {
        let lines = list.lines().filter(|line| !line.starts_with('#'));
        for word in lines.flat_map(str::split_whitespace) {
            let spelling = word.split('/').next().unwrap_or(word);
            for variant in word.split('/') {
                table.entry(Key::of(variant)).or_insert((spelling, sort));
            }
        }
    }
    table
});
