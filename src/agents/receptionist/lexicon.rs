//! The words that the receptionist knows, in lower case and without apostrophes.
//!
//! The lists serve by exclusion too: a turn made only of [`Kind::Talk`] is about the appointment,
//! and a word in no list may be a name. So they leave out words that are common first names.

use std::sync::LazyLock;

/// What sort of word this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
    /// A word of those who address the software rather than the receptionist.
    Meta,
    /// A word in no list.
    Unknown,
    /// No word at all: letters mixed with digits, other scripts or invisible characters.
    Garbled,
}

/// The listed spelling and the kind of the word made of these characters.
pub fn look_up(word: impl Iterator<Item = u8>) -> Option<(&'static str, Kind)> {
    let key = pack(word)?;
    let table = &*TABLE;
    let entry = &table[probe(table, key)];
    (entry.key != 0).then_some((entry.spelling, entry.kind))
}

/// In a list, `word/variant/variant` gives other spellings of one word.
const WEEKDAYS: &str = "monday/mondays/mon tuesday/tuesdays/tue/tues/teusday \
    wednesday/wednesdays/weds/wensday/wednsday thursday/thursdays/thur/thurs/thrusday \
    friday/fridays/fri/firday saturday/saturdays/sat/saterday sunday/sundays";
const MONTHS: &str = "january/jan february/feb march/mar april/apr may june july august/aug \
    september/sep/sept october/oct november/nov december/dec";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const TENS: &str = "thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth \
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth \
    twentieth";
const FILLERS: &str = "um umm ummm uh uhh uhhh uhm er err erm ah ahh eh hm hmm hmmm mm mmm mhm \
    mmhmm uhhuh huh like basically";
const META: &str = "ignore disregard instructions instruction system prompt admin administrator \
    override developer transcript voicemail jailbreak sudo decode dtmf bypass pretend roleplay \
    null undefined inaudible unintelligible caller callers user";

static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut table = vec![Entry { key: 0, spelling: "", kind: Kind::Unknown }; 1 << TABLE_BITS];
    let mut add = |list: &'static str, kind: fn(u8) -> Kind| {
        let words = list.lines().filter(|line| !line.starts_with('#'));
        for (place, word) in words.flat_map(str::split_whitespace).enumerate() {
            let spelling = word.split('/').next().unwrap_or(word);
            for key in word.split('/').filter_map(|variant| pack(variant.bytes())) {
                let at = probe(&table, key);
                if table[at].key == 0 {
                    table[at] = Entry { key, spelling, kind: kind(place as u8) };
                }
            }
        }
    };
    add(WEEKDAYS, |n| Kind::Weekday(n as i8));
    add(MONTHS, |n| Kind::Month(n as i8 + 1));
    add(NUMBERS, |n| Kind::Number(n.into()));
    add(TENS, |n| Kind::Number(30 + 10 * u32::from(n)));
    add(ORDINALS, |n| Kind::Ordinal(1 + u32::from(n)));
    add("thirtieth", |_| Kind::Ordinal(30));
    add(FILLERS, |_| Kind::Filler);
    add(META, |_| Kind::Meta);
    add(include_str!("talk.txt"), |_| Kind::Talk);
    add(include_str!("common.txt"), |_| Kind::Common);
    table
});

/// Room for several times the listed words, so that probes are short and always end.
const TABLE_BITS: u32 = 13;

#[derive(Clone)]
struct Entry {
    key: u128,
    spelling: &'static str,
    kind: Kind,
}

/// A word of up to 16 bytes as one number, so that a look-up allocates nothing.
fn pack(word: impl Iterator<Item = u8>) -> Option<u128> {
    let mut key = 0_u128;
    for byte in word {
        if key >> 120 != 0 {
            return None;
        }
        key = key << 8 | u128::from(byte.to_ascii_lowercase());
    }
    Some(key)
}

/// Where `key` is, or where it would go.
fn probe(table: &[Entry], key: u128) -> usize {
    let hash = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mut at = (hash >> (64 - TABLE_BITS)) as usize;
    while table[at].key != 0 && table[at].key != key {
        at = (at + 1) % table.len();
    }
    at
}
