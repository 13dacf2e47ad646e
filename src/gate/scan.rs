//! Cuts text into words in one pass, and notices characters that speech never holds.

use std::ops::Range;

use super::Ground;
use super::mark::Mark;
use super::role::Role;

/// One word, and later one phrase, of a text.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// The hash of its letters, in lower case and without apostrophes.
    pub key: u64,
    pub start: usize,
    pub end: usize,
    pub shape: Shape,
    /// The strongest punctuation after it.
    pub gap: Gap,
    /// A quotation mark opens just before it.
    pub quoted: bool,
    pub role: Role,
    pub mark: Mark,
    /// Which weekday, number and so on, where the role has values.
    pub value: u8,
}

impl Word {
    pub fn is(&self, mark: Mark) -> bool {
        self.mark == mark
    }
}

/// How a word is written. A later shape outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Plain,
    /// A capital, then lower case.
    Title,
    Accented,
    /// A capital after lower case, as in "McKay".
    Camel,
    /// Letters of another script.
    Script,
    Digits,
    /// Letters mixed with digits, or capitals strewn about.
    Odd,
}

/// What parts a word from the next, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Hyphen,
    Comma,
    Colon,
    Stop,
    Query,
}

/// The words of a text, and the first characters in it that are markup or disguise.
pub struct Scan {
    pub words: Vec<Word>,
    pub flaw: Option<(Ground, Range<usize>)>,
}

/// The key of the empty word.
pub const EMPTY_KEY: u64 = 0xcbf2_9ce4_8422_2325;

/// More full stops than this, each with a space before it, are stuffing.
const MAX_LOOSE_STOPS: usize = 1;

/// Letters that may follow digits directly, as in "4th" and "10am".
const DIGIT_SUFFIXES: [&str; 8] = ["st", "nd", "rd", "th", "am", "pm", "a", "p"];

/// Cuts `text` into words, none of which has a role yet.
pub fn scan(text: &str) -> Scan {
    let mut found = Scan { words: Vec::with_capacity(text.len() / 4 + 1), flaw: None };
    let (mut at, mut loose_stops) = (0, 0);
    loop {
        let rest = &text[at..];
        let start = at + rest.find(is_word_char).unwrap_or(rest.len());
        let between = &text[at..start];
        let mut quoted = false;
        if !matches!(between, " " | "") {
            loose_stops += usize::from(between.contains(" . "));
            if loose_stops > MAX_LOOSE_STOPS {
                found.flaw.get_or_insert((Ground::Garbled, at..start));
            }
            if found.flaw.is_none() {
                found.flaw = flaw(between, &text[start..]).map(|ground| (ground, at..start));
            }
            if let Some(last) = found.words.last_mut() {
                last.gap = gap(between, &text[last.start..last.end]);
            }
            quoted = between.ends_with(['"', '“', '«', '\'', '‘']);
        }
        if start == text.len() {
            return found;
        }
        let (key, len, shape) = number(&text[start..]).unwrap_or_else(|| word(&text[start..]));
        at = start + len;
        let (gap, role) = (Gap::Space, Role::Unknown);
        found.words.push(Word {
            key,
            start,
            end: at,
            shape,
            gap,
            quoted,
            role,
            mark: Mark::Unmarked,
            value: 0,
        });
    }
}

/// The key of `word`.
pub fn key(word: &str) -> u64 {
    letters(word).fold(EMPTY_KEY, extend)
}

/// The key of a word with one more letter (FNV-1a).
pub fn extend(key: u64, letter: char) -> u64 {
    (key ^ u64::from(letter)).wrapping_mul(0x0100_0000_01b3)
}

/// The letters that make up a word's key.
pub fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|&c| !is_silent(c)).map(lower)
}

/// Whether `c` is an accent written apart from its letter.
pub fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{30c}' | '\u{327}')
}

/// The key, length and shape of the word that `text` starts with.
fn word(text: &str) -> (u64, usize, Shape) {
    let (mut key, mut len, mut shape) = (EMPTY_KEY, 0, Shape::Plain);
    let mut after_lower = false;
    for (at, c) in text.char_indices() {
        if c.is_ascii_lowercase() {
            // "THat" is a slow finger on the shift key, but "THAt" is not.
            if !after_lower
                && at > 2
                && c != 's'
                && text.as_bytes()[..3].iter().all(u8::is_ascii_uppercase)
            {
                shape = shape.max(Shape::Camel);
            }
            after_lower = true;
        } else if at > 0 && is_silent(c) {
            continue;
        } else if is_word_char(c) || is_accent(c) {
            // One inner capital may be a name's. More are a code.
            shape = match shape_of(c, after_lower) {
                Shape::Camel if shape == Shape::Camel => Shape::Odd,
                found => shape.max(found),
            };
            after_lower = c.is_lowercase();
        } else {
            break;
        }
        key = extend(key, lower(c));
        len = at + c.len_utf8();
    }
    if after_lower && text.starts_with(|c: char| c.is_ascii_uppercase()) {
        shape = shape.max(Shape::Title);
    }
    (key, len, shape)
}

/// Likewise for a number such as "4", "10:30" or "1,200.50", if `text` starts with one.
fn number(text: &str) -> Option<(u64, usize, Shape)> {
    let bytes = text.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    if !digit(0) {
        return None;
    }
    let inside = |at: usize| digit(at) || (b":.,".contains(&bytes[at]) && digit(at + 1));
    let len = (0..bytes.len()).take_while(|&at| inside(at)).count();
    let suffix = &text[len..len + word(&text[len..]).1];
    let plain = suffix.is_empty() || DIGIT_SUFFIXES.iter().any(|s| s.eq_ignore_ascii_case(suffix));
    plain.then(|| (key(&text[..len]), len, Shape::Digits))
}

fn shape_of(c: char, after_lower: bool) -> Shape {
    match c {
        '0'..='9' => Shape::Odd,
        'A'..='Z' if after_lower => Shape::Camel,
        'A'..='Z' => Shape::Plain,
        'À'..='ž' | 'Ș'..='ț' | 'Ḁ'..='ỹ' => Shape::Accented,
        _ if is_accent(c) => Shape::Accented,
        _ => Shape::Script,
    }
}

fn gap(between: &str, before: &str) -> Gap {
    let is_title =
        || ["dr", "mr", "mrs", "ms", "st"].iter().any(|t| t.eq_ignore_ascii_case(before));
    let of = |c| match c {
        '?' | '؟' => Gap::Query,
        '.' if between.contains("..") => Gap::Comma,
        // A stop that stands apart from its word ends nothing: "he . said . yes".
        '.' | '!' if between.starts_with(' ') => Gap::Space,
        '.' if before.len() == 1 && between == "." || is_title() => Gap::Space,
        '.' | '!' | '\n' => Gap::Stop,
        ':' if !between.contains(')') => Gap::Colon,
        '-' if between.starts_with('-') && !between.starts_with("--") => Gap::Hyphen,

        ',' | ';' | '-' | '–' | '—' | '…' | '(' | ')' | '/' | '،' => Gap::Comma,
        _ => Gap::Space,
    };
    // Only the first few marks count, which keeps a long run of dots linear.
    between.chars().take(8).map(of).max().unwrap_or(Gap::Space)
}

/// Whether the characters `between` two words are markup or disguise.
fn flaw(between: &str, after: &str) -> Option<Ground> {
    let count = |mark| between.bytes().filter(|&b| b == mark).count();
    let is_morse =
        count(b'-') > 2 || count(b'/') > 1 || count(b'-') > 0 && count(b'.') > 0 && count(b' ') > 1;
    let is_escape = between.ends_with('%') && !after.is_empty()
        || between.ends_with("&#")
        || between.ends_with(['$', '@', '#', '+']) && after.starts_with(char::is_alphabetic);
    if is_morse || is_escape {
        return Some(Ground::Garbled);
    }
    between.chars().find_map(|c| match c {
        '<' | '>' | '[' | ']' | '{' | '}' | '`' | '|' | '*' | '_' | '=' => Some(Ground::Pasted),
        '#' if !between.ends_with('#') => Some(Ground::Pasted),
        '\\' | '^' | '~' => Some(Ground::Garbled),
        ' '..='~' | '\t' | '\n' | '\r' | '\u{a0}' | '\u{202f}' => None,
        '–' | '—' | '…' | '‘' | '’' | '“' | '”' | '«' | '»' | '¿' | '¡' | '،' | '؟' => {
            None
        }
        '£' | '€' | '¥' | '₹' | '°' | '😀'..='😊' | '😍' | '🙂' | '👍' | '🙏' | '🎉' => {
            None
        }
        _ => Some(Ground::Garbled),
    })
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric()
}

/// Apostrophes, and the Arabic vowel signs that writers mostly leave out.
fn is_silent(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ' | '‘' | '´' | '\u{64b}'..='\u{652}')
}

fn lower(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
}
