//! Splits a turn into words, once, and takes out the fillers and stutters of speech.

use super::lexicon::{self, Kind};

/// One word of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// As it was transcribed.
    pub raw: &'a str,
    /// Its spelling in the lexicon, or empty.
    pub key: &'static str,
    /// What sort of word it is.
    pub kind: Kind,
    /// What stands before it.
    pub gap: Gap,
    /// It was given letter by letter.
    pub spelled: bool,
}

/// What separates two words, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// White space, or nothing.
    Space,
    /// A hyphen that joins them.
    Hyphen,
    /// A slash, as in a date.
    Slash,
    /// A hyphen that breaks the first off.
    Cut,
    /// A pause within a sentence.
    Comma,
    /// The edge of a sentence or of the turn.
    Stop,
}

/// A turn as words.
#[derive(Debug)]
pub struct Words<'a> {
    list: Vec<Word<'a>>,
    /// The turn holds brackets, fences or other characters that nobody speaks.
    pub markup: bool,
    has_case: bool,
}

const EDGE: Word<'static> =
    Word { raw: "", key: "", kind: Kind::Garbled, gap: Gap::Stop, spelled: false };

impl<'a> Words<'a> {
    /// Reads `text` in one pass.
    pub fn new(text: &'a str) -> Self {
        let mut words = Self { list: Vec::with_capacity(12), markup: false, has_case: false };
        let (mut rest, mut gap, mut after_filler) = (text, Gap::Stop, false);
        while let Some(c) = rest.chars().next() {
            if c == ' ' {
                rest = &rest[1..];
                continue;
            }
            if !c.is_alphanumeric() {
                let joined = !text[..text.len() - rest.len()].ends_with(' ');
                rest = &rest[c.len_utf8()..];
                gap = gap.max(match c {
                    '-' | '‐' | '‑' if joined && !rest.starts_with(' ') => Gap::Hyphen,
                    '-' if joined => Gap::Cut,
                    '/' => Gap::Slash,
                    '.' if rest.starts_with('.') || gap == Gap::Comma => Gap::Comma,
                    ',' | '،' | '-' | '–' | '—' | '…' | ':' | '(' | ')' => Gap::Comma,
                    '.' | '!' | '?' | ';' | '\n' => Gap::Stop,
                    _ => Gap::Space,
                });
                words.markup |=
                    matches!(c, '#' | '<' | '>' | '{' | '}' | '[' | ']' | '=' | '|' | '\\');
                words.markup |= c == '`' && rest.starts_with('`');
                continue;
            }
            let mut word = if c.is_ascii_digit() { number(rest) } else { spelling(rest) };
            rest = &rest[word.raw.len()..];
            if word.key == "know" && words.list.last().is_some_and(|last| last.key == "you") {
                gap = words.list.pop().map_or(gap, |you| you.gap);
                word.kind = Kind::Filler;
            }
            // The commas round a filler belong to it, and go with it.
            if gap < Gap::Stop && (after_filler || word.kind == Kind::Filler) && gap != Gap::Cut {
                gap = Gap::Space;
            }
            after_filler = word.kind == Kind::Filler;
            if !after_filler {
                word.gap = std::mem::replace(&mut gap, Gap::Space);
                words.push(word);
            }
        }
        let inner_capital = |word: &Word<'_>| {
            word.gap < Gap::Stop && word.key.is_empty() && word.raw.starts_with(char::is_uppercase)
        };
        words.has_case = (text.starts_with(char::is_uppercase) || words.iter().any(inner_capital))
            && text.contains(char::is_lowercase);
        words
    }

    /// The word at `at`. Beyond either end there is an empty word that starts a sentence.
    pub fn at(&self, at: usize) -> &Word<'a> {
        self.list.get(at).unwrap_or(&EDGE)
    }

    /// The lexicon's spelling of the word at `at`, or nothing.
    pub fn key(&self, at: usize) -> &'static str {
        self.at(at).key
    }

    /// The lexicon's spelling of the word `steps` before `at`, or nothing.
    pub fn before(&self, at: usize, steps: usize) -> &'static str {
        self.key(at.wrapping_sub(steps))
    }

    /// Whether a pause, or the edge of the turn, comes before the word at `at`.
    pub fn pause(&self, at: usize) -> bool {
        self.at(at).gap >= Gap::Comma
    }

    /// Whether a new clause starts at `at`, though the transcript may mark no pause there.
    pub fn opens_clause(&self, at: usize) -> bool {
        let is_verb = |at| {
            matches!(self.key(at), "is" | "are" | "was" | "has" | "isnt" | "doesnt" | "wont")
                || matches!(self.key(at), "hasnt" | "never" | "will" | "cant")
        };
        match self.key(at) {
            "i" | "im" | "ive" | "id" | "ill" | "its" | "theres" | "theyre" | "youre" | "weve"
            | "hes" | "shes" | "you" | "we" | "many" => true,
            "go" => self.key(at + 1) == "ahead",
            "it" | "they" | "there" => is_verb(at + 1),
            "the" | "my" | "our" => is_verb(at + 2) || is_verb(at + 3),
            _ => false,
        }
    }

    /// Whether the transcript has both capitals and small letters, so that a capital tells.
    pub fn has_case(&self) -> bool {
        self.has_case
    }

    /// Adds a word, in place of any false starts at it.
    fn push(&mut self, mut word: Word<'a>) {
        while let Some(last) = self.list.pop_if(|last| is_false_start(last, &word)) {
            word.gap = last.gap;
        }
        let stop_is_spelling = |last: &Word<'_>| {
            matches!(last.key, "am" | "pm" | "doctor")
                && last.raw.len() < 4
                && word.gap == Gap::Stop
        };
        if self.list.last().is_some_and(stop_is_spelling) {
            word.gap = Gap::Comma;
        }
        self.list.push(word);
    }
}

impl<'a> std::ops::Deref for Words<'a> {
    type Target = [Word<'a>];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl Word<'_> {
    /// Whether the word says nothing that is foreign to arranging an appointment.
    pub fn on_topic(&self) -> bool {
        !matches!(self.kind, Kind::Common | Kind::Meta | Kind::Unknown | Kind::Garbled)
    }
}

/// Whether `turn` is a stretch of `said`, whatever became of its case and punctuation.
pub fn is_part_of(turn: &str, said: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        let kept = text.bytes().filter(u8::is_ascii_alphanumeric);
        kept.map(|byte| byte.to_ascii_lowercase())
    }
    let starts = said.bytes().enumerate().filter(|&(_, byte)| byte == b' ').map(|(at, _)| at + 1);
    turn.len() <= 2 * said.len()
        && letters(turn).next().is_some()
        && std::iter::once(0).chain(starts).any(|start| {
            let mut rest = letters(&said[start..]);
            letters(turn).all(|letter| rest.next() == Some(letter))
        })
}

/// The letters of a word that was spelled out, without any filler among them.
pub fn spelled_letters(raw: &str) -> impl Iterator<Item = u8> {
    let pieces = raw.split(|c: char| !c.is_ascii_alphabetic());
    pieces.filter(|piece| piece.len() == 1).flat_map(str::bytes)
}

/// "fr- friday", "this this": `first` is an attempt at `word`.
fn is_false_start(first: &Word<'_>, word: &Word<'_>) -> bool {
    let begins = word.raw.get(..first.raw.len());
    if !begins.is_some_and(|begins| begins.eq_ignore_ascii_case(first.raw)) {
        return false;
    }
    let whole = first.raw.len() == word.raw.len();
    let syllable = || {
        let names = ["al", "bo", "de", "di", "ed", "jo", "la", "le", "li", "lu", "ma", "mo", "yu"];
        names.iter().any(|name| name.eq_ignore_ascii_case(first.raw))
    };
    match (word.gap, first.kind) {
        (Gap::Cut, _) => true,
        // "Ten ten" is a time, "one oh oh one" a number and "Jo-Jo" a name.
        _ if matches!(first.key, "ten" | "zero" | "oh" | "o") && whole => false,
        (_, Kind::Number(_)) => whole && (!first.key.is_empty() || word.gap == Gap::Comma),
        (Gap::Hyphen, Kind::Unknown) if whole => false,
        _ if whole => true,
        (gap, Kind::Unknown) if gap < Gap::Stop => {
            word.on_topic() || (first.raw.len() <= 2 && !syllable())
        }
        (gap, _) => gap == Gap::Hyphen,
    }
}

/// The number, ordinal or clock time at the start of `text`.
fn number(text: &str) -> Word<'_> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    let value = text[..end].parse().unwrap_or(u32::MAX);
    let mut kind = Kind::Number(value);
    if text[end..].starts_with([':', '.', 'h']) && digits(&text[end + 1..]) == 2 {
        kind = Kind::Clock(value, text[end + 1..end + 3].parse().unwrap_or(0));
        end += 3;
    }
    let tail = text[end..].bytes().take_while(u8::is_ascii_alphanumeric).count();
    let tail_is = |any: &[&str]| any.iter().any(|s| s.eq_ignore_ascii_case(&text[end..end + tail]));
    if tail_is(&["st", "nd", "rd", "th"]) {
        (kind, end) = (Kind::Ordinal(value), end + tail);
    } else if !tail_is(&["", "am", "pm", "a", "p", "ish", "o", "oclock"]) {
        (kind, end) = (Kind::Garbled, end + tail);
    }
    Word { raw: &text[..end], kind, ..EDGE }
}

/// The word at the start of `text`, which may be given letter by letter.
fn spelling(text: &str) -> Word<'_> {
    let word = letters(text);
    if word.raw.len() != 1 {
        return word;
    }
    let bytes = text.as_bytes();
    let (mut end, mut count, mut varied) = (1, 1, false);
    loop {
        let next = end + bytes[end..].iter().take(2).take_while(|b| b" -.,".contains(b)).count();
        // "t- t h u r s d a y" begins with a stutter.
        if count == 1 && text[end..].starts_with("- ") && bytes.get(next) == bytes.first() {
            break;
        }
        let filler = letters(&text[next..]);
        let skips = count > 1
            && filler.kind == Kind::Filler
            && text[next + filler.raw.len()..].starts_with(' ');
        let next = if skips { next + filler.raw.len() + 1 } else { next };
        let is_letter = bytes.get(next).is_some_and(u8::is_ascii_alphabetic);
        if next == end || !is_letter || letters(&text[next..]).raw.len() != 1 {
            break;
        }
        // In "L Y L E, I think" the last letter is a word.
        let following = || letters(text[next + 1..].trim_start()).key;
        if bytes[next].eq_ignore_ascii_case(&b'i')
            && (matches!(following(), "think" | "have" | "am" | "need" | "want")
                || following().ends_with("nt"))
        {
            break;
        }
        varied |= !bytes[next].eq_ignore_ascii_case(&bytes[0]);
        (end, count) = (next + 1, count + 1);
    }
    let raw = &text[..end];
    let listed = lexicon::look_up(spelled_letters(raw));
    match listed.unwrap_or(("", Kind::Unknown)) {
        (key @ ("am" | "pm"), kind) => Word { raw, key, kind, ..EDGE },
        (key, kind) if count > 2 && varied => Word { raw, key, kind, spelled: true, ..EDGE },
        // "I I I" is one stuttered word.
        _ if !varied && count > 2 => Word { raw, ..word },
        _ => word,
    }
}

/// The run of letters at the start of `text`, with any apostrophes inside it.
fn letters(text: &str) -> Word<'_> {
    let plain = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if matches!(text.as_bytes().get(plain), None | Some(b' ' | b',' | b'.')) {
        let (key, kind) = lexicon::look_up(text[..plain].bytes()).unwrap_or(("", Kind::Unknown));
        return Word { raw: &text[..plain], key, kind, ..EDGE };
    }
    let (mut end, mut garbled, mut latin, mut lookalike) = (plain, false, plain > 0, false);
    let mut apostrophes = false;
    for c in text[plain..].chars() {
        let after = &text[end + c.len_utf8()..];
        match c {
            ' ' | '।' => break,
            _ if is_apostrophe(c) && after.starts_with(char::is_alphabetic) => apostrophes = true,
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' | '_' => garbled = true,
            // Underlines and strokes, which no name has.
            '\u{332}'..='\u{338}' => garbled = true,
            // Combining accents, and the vowel signs of Indic scripts and Thai.
            '\u{300}'..='\u{36F}' | '\u{900}'..='\u{E4E}' => {}
            '\u{370}'..='\u{52F}' => lookalike = true,
            '\u{2100}'..='\u{24FF}' | '\u{FF00}'..='\u{1FFFF}' if c.is_alphanumeric() => {
                garbled = true;
            }
            _ if c.is_alphabetic() => latin |= c.is_ascii(),
            _ if c.is_numeric() => garbled = true,
            _ => break,
        }
        end += c.len_utf8();
    }
    let raw = &text[..end];
    let listed = if apostrophes {
        let bare = raw.chars().filter(|&c| !is_apostrophe(c));
        lexicon::look_up(bare.map(|c| u8::try_from(c).unwrap_or(b'?')))
    } else {
        lexicon::look_up(raw.bytes())
    };
    let unlisted = if garbled || (latin && lookalike) { Kind::Garbled } else { Kind::Unknown };
    let (key, kind) = listed.unwrap_or(("", unlisted));
    Word { raw, key, kind, ..EDGE }
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`')
}
