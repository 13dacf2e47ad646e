//! Looks up the tokens of a turn, joins the letters of spelled words and drops hesitations.

use super::lexicon::{self, Sort};
use crate::speech::{Gap, Key, Shape, Term, Token, Tokens};

/// One word of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// As it was transcribed.
    pub raw: &'a str,
    /// Its spelling in the lexicon, or empty.
    pub key: &'static str,
    /// What sort of word it is.
    pub sort: Sort,
    /// What stands before it.
    pub gap: Gap,
    /// It was given letter by letter.
    pub spelled: bool,
}

/// A turn as words.
#[derive(Debug)]
pub struct Words<'a> {
    list: Vec<Word<'a>>,
    /// The token of each word.
    pub tokens: Tokens<'a>,
    /// The turn holds brackets, fences or other characters that nobody speaks.
    pub markup: bool,
    has_case: bool,
}

const EDGE: Word<'static> =
    Word { raw: "", key: "", sort: Sort::Garbled, gap: Gap::Stop, spelled: false };

impl<'a> Words<'a> {
    /// Reads `text` in one pass.
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Tokens::new(text);
        join_spellings(&mut tokens);
        tokens.drop_disfluencies(filler_len, |first, second| {
            is_false_start(&Word::new(text, first, Gap::Space), &Word::new(text, second, first.gap))
        });
        let mut gap = Gap::Stop;
        let word = |token: &Token| {
            let word = Word::new(text, token, gap);
            // The stop of "a.m." or "Dr." is a pause, and ends no sentence.
            let is_short = matches!(word.key, "am" | "pm" | "doctor")
                && word.raw.len() < 4
                && text[token.end..].starts_with('.');
            gap = if is_short { Gap::Comma } else { token.gap };
            word
        };
        let list: Vec<_> = tokens.list.iter().map(word).collect();
        let inner_capital = |word: &Word<'_>| {
            word.gap < Gap::Stop && word.key.is_empty() && word.raw.starts_with(char::is_uppercase)
        };
        let has_case = (text.starts_with(char::is_uppercase) || list.iter().any(inner_capital))
            && text.contains(char::is_lowercase);
        let markup = text.contains(['#', '<', '>', '{', '}', '[', ']', '=', '|', '\\'])
            || text.contains("``");
        Self { list, tokens, markup, has_case }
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

    /// Whether any word of the turn has one of these spellings in the lexicon.
    pub fn has_any(&self, keys: &[&str]) -> bool {
        self.iter().any(|word| keys.contains(&word.key))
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

    /// Whether the transcript has both capitals and small letters, so that a capital suggests a
    /// name.
    pub fn has_case(&self) -> bool {
        self.has_case
    }
}

impl<'a> std::ops::Deref for Words<'a> {
    type Target = [Word<'a>];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl<'a> Word<'a> {
    fn new(text: &'a str, token: &Token, gap: Gap) -> Self {
        let raw = &text[token.start..token.end];
        let (key, sort) = lexicon::look_up(token.key).unwrap_or_else(|| match token.shape {
            Shape::Odd => ("", Sort::Garbled),
            Shape::Script if raw.contains(is_out_of_place) => ("", Sort::Garbled),
            _ => ("", Sort::of(token.term)),
        });
        let spelled = token.shape == Shape::Plain && raw.contains([' ', '-', '.', ',']);
        Self { raw, key, sort, gap, spelled: spelled && raw.len() > 4 }
    }

    /// Whether the word says nothing that is foreign to arranging an appointment.
    pub fn on_topic(&self) -> bool {
        !matches!(self.sort, Sort::Common | Sort::Meta | Sort::Unknown | Sort::Garbled)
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
pub fn spelled_letters(raw: &str) -> impl Iterator<Item = char> {
    let pieces = raw.split(|c: char| !c.is_ascii_alphabetic());
    pieces.filter(|piece| piece.len() == 1).flat_map(str::chars)
}

/// Whether `c` has no place in a name written in another script: Latin, numerals or fancy type.
fn is_out_of_place(c: char) -> bool {
    c.is_ascii_alphabetic()
        || c.is_numeric()
        || matches!(c, '\u{2100}'..='\u{24FF}' | '\u{FF00}'..='\u{1FFFF}')
}

fn listed(token: Option<&Token>) -> (&'static str, Sort) {
    token.and_then(|token| lexicon::look_up(token.key)).unwrap_or(("", Sort::Unknown))
}

/// How many of the first `tokens` are a filler: "um", "you know", "you, um, know".
fn filler_len(tokens: &[Token], _after_comma: bool) -> usize {
    match listed(tokens.first()) {
        (_, Sort::Filler) => 1,
        ("you", _) => {
            let next = 1 + usize::from(listed(tokens.get(1)).1 == Sort::Filler);
            if listed(tokens.get(next)).0 == "know" { next + 1 } else { 0 }
        }
        _ => 0,
    }
}

/// Whether `first`, whose letters begin `word`, is an attempt at it: "fr- friday", "this this".
fn is_false_start(first: &Word<'_>, word: &Word<'_>) -> bool {
    let whole = first.raw.len() == word.raw.len();
    let syllable = || {
        let names = ["al", "bo", "de", "di", "ed", "jo", "la", "le", "li", "lu", "ma", "mo", "yu"];
        names.iter().any(|name| name.eq_ignore_ascii_case(first.raw))
    };
    match (word.gap, first.sort) {
        (Gap::Cut, _) => true,
        // "Ten ten" is a time, "one oh oh one" a number and "Jo-Jo" a name.
        _ if matches!(first.key, "ten" | "zero" | "oh" | "o") && whole => false,
        (_, Sort::Number(_)) => whole && (!first.key.is_empty() || word.gap == Gap::Comma),
        (Gap::Hyphen, Sort::Unknown) if whole => false,
        _ if whole => true,
        (gap, Sort::Unknown) if gap < Gap::Stop => {
            word.on_topic() || (first.raw.len() <= 2 && !syllable())
        }
        (gap, _) => gap == Gap::Hyphen,
    }
}

/// Makes one token of each word that is given letter by letter, and of "a.m." and "p m".
fn join_spellings(tokens: &mut Tokens<'_>) {
    let (mut kept, mut at) = (0, 0);
    while at < tokens.list.len() {
        let (mut token, mut end) = (tokens.list[at], spelling_end(tokens, at));
        if end > at + 1 {
            let last = tokens.list[end - 1];
            let letters = || spelled_letters(&tokens.text[token.start..last.end]);
            let key: Key = letters().map(|letter| letter.to_ascii_lowercase()).collect();
            let is_varied = letters().any(|letter| Key::of(&letter.to_string()) != token.key);
            if key == Key::of("am") || key == Key::of("pm") || is_varied && letters().count() > 2 {
                token = Token { key, term: Term::of(key), start: token.start, ..last };
            } else if letters().count() > 2 {
                // "I I I" is one stuttered word.
                token = last;
            } else {
                end = at + 1;
            }
        }
        tokens.list[kept] = token;
        (kept, at) = (kept + 1, end);
    }
    tokens.list.truncate(kept);
}

/// The end of the run of single letters that starts at `start`, past any filler among them.
fn spelling_end(tokens: &Tokens<'_>, start: usize) -> usize {
    let list = &tokens.list;
    let is_letter = |at| matches!(tokens.raw(at).as_bytes(), [byte] if byte.is_ascii_alphabetic());
    let mut end = start + 1;
    while is_letter(start) && end < list.len() {
        let skips = end > start + 1 && listed(list.get(end)).1 == Sort::Filler;
        let next = end + usize::from(skips && list[end].gap == Gap::Space);
        let between = &tokens.text[list[end - 1].end..list[end].start];
        let is_close = between.len() <= 2 && between.chars().all(|c| " -.,".contains(c));
        // "t- t h u r s d a y" begins with a stutter.
        let stutters =
            end == start + 1 && list[start].gap == Gap::Cut && list[end].key == list[start].key;
        // In "L Y L E, I think" the last letter is a word.
        let verb = listed(list.get(next + 1)).0;
        let is_pronoun = tokens.is(next, &["i"])
            && (matches!(verb, "think" | "have" | "am" | "need") || verb.ends_with("nt"));
        if !is_letter(next) || !is_close || stutters || is_pronoun {
            break;
        }
        end = next + 1;
    }
    end
}
