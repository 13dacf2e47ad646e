//! Turns words into phrases with roles: drops stutters and fillers, then takes the longest match.

use super::lexicon::{END, Entry, Lexicon, PAUSE};
use super::mark::Mark;
use super::role::Role;
use crate::speech::{Gap, Key, Shape, Term, Token, Tokens};

/// A word, or a run of words that the vocabulary lists as one.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    /// The key of all its tokens.
    pub key: Key,
    /// The shape of its first token.
    pub shape: Shape,
    /// The place of its first token.
    pub token: usize,
    /// Its bytes in the text.
    pub start: usize,
    pub end: usize,
    /// The strongest punctuation after it.
    pub gap: Gap,
    pub role: Role,
    pub mark: Mark,
    /// The weekday, month or number that it stands for.
    pub term: Term,
    /// For an ordinary word, the number of its heading in `en-words.txt`, such as "Food and drink".
    pub topic: u8,
    pub standing: Standing,
}

/// How a phrase of a reply compares with the read-back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Neither given nor contradicted by the read-back. Most phrases are this.
    New,
    /// The read-back gave it.
    Given,
    /// A detail that the read-back did not give, or a word in the place of one that it did.
    Differs,
    /// A detail, where the read-back is not known.
    Unchecked,
}

impl Phrase {
    pub fn is(&self, mark: Mark) -> bool {
        self.mark == mark
    }

    /// Whether it is a content word that the read-back lacks.
    pub fn is_new_word(&self) -> bool {
        self.role.is_content() && self.standing != Standing::Given
    }
}

/// Drops the fillers and stutters among `tokens`.
pub fn drop_disfluencies(tokens: &mut Tokens<'_>, lexicon: &Lexicon) {
    let text = tokens.text;
    tokens.drop_disfluencies(
        |words, after_pause| filler_len(words, after_pause, lexicon),
        |first, second| is_stutter(first, second, text, lexicon),
    );
}

/// Makes phrases of `tokens`. The longest that the vocabulary lists wins.
pub fn tag(tokens: &Tokens<'_>, lexicon: &Lexicon) -> Vec<Phrase> {
    let words = &tokens.list;
    let mut phrases = Vec::with_capacity(words.len());
    let mut token = 0;
    while token < words.len() {
        let (len, mut entry) = longest_match(&words[token..], lexicon);
        let (Token { key, shape, start, .. }, last) = (words[token], words[token + len - 1]);
        // Only its apostrophe tells "we'll" from "well".
        if len == 1 && tokens.raw(token).contains(['\'', '’']) {
            let marked = lexicon.get(key.with('\''));
            entry = if marked.role == Role::Unknown { entry } else { marked };
        } else if len == 1 && shape == Shape::Digits {
            entry = Entry::of(last.term);
        }
        let key = words[token + 1..token + len].iter().fold(key, |key, word| key.then(word.key));
        let (Entry { role, mark, term, topic, .. }, Token { end, gap, .. }) = (entry, last);
        let standing = Standing::New;
        phrases.push(Phrase {
            key,
            shape,
            token,
            start,
            end,
            gap,
            role,
            mark,
            term,
            topic,
            standing,
        });
        token += len;
    }
    phrases
}

/// How many of the first `words` are a filler.
fn filler_len(words: &[Token], after_pause: bool, lexicon: &Lexicon) -> usize {
    if !after_pause && lexicon.get(words[0].key).role != Role::Filler {
        return 0;
    }
    match longest_match(words, lexicon) {
        (len, Entry { role: Role::Filler, .. }) => len,
        (len, Entry { role: Role::Padding, .. }) if words[len - 1].gap == Gap::Comma => len,
        _ => 0,
    }
}

/// Whether `first` is a false start of `second`: "that's that's", "y- yes".
fn is_stutter(first: &Token, second: &Token, text: &str, lexicon: &Lexicon) -> bool {
    let role = || lexicon.get(first.key).role;
    if first.key == second.key {
        // Some repeats are meant: the first "no" of "no, no problem" may refuse, and each "it" of
        // "book it it is raining" belongs to its own clause.
        let may_pause = first.gap == Gap::Comma && role() != Role::No;
        return first.shape != Shape::Digits
            && role() != Role::It
            && (first.gap < Gap::Comma || may_pause);
    }
    // A lone letter with no hyphen is a false start only at the start of a clause. Elsewhere it may
    // have been split off the word before it.
    let opens = || !text[..first.start].trim_end().ends_with(char::is_alphanumeric);
    let is_stray_letter = || first.end - first.start == 1 && role() == Role::Unknown && opens();
    (matches!(first.gap, Gap::Hyphen | Gap::Cut) || is_stray_letter())
        && first.shape != Shape::Digits
        && !role().is_objection()
}

/// Whether the words in `rest` start a new clause after a phrase of `len` words. This lets a
/// pattern that ends in `$` match in a transcript with no punctuation.
fn follows_end(phrase: Role, len: usize, rest: &[Token], lexicon: &Lexicon) -> bool {
    let (next_len, Entry { role: next, mark, .. }) = match_phrase(rest, lexicon, |_, _| false);
    // "The" opens a clause if a verb follows: "go on the cat is asleep".
    let is_subject = || {
        rest[next_len..]
            .iter()
            .take(2)
            .any(|word| matches!(lexicon.get(word.key).role, Role::Aux | Role::Not | Role::Never))
    };
    let starts_clause =
        matches!(next, Role::Me | Role::They | Role::Opener | Role::Yes | Role::Ask)
            || next == Role::It && is_subject()
            || next == Role::Article && mark != Mark::Indefinite && is_subject();
    matches!(next, Role::Courtesy)
        || starts_clause
            && (len > 1 && matches!(phrase, Role::Yes | Role::Courtesy) || phrase == Role::Good)
}

/// The length and entry of the longest phrase that `words` start with.
fn longest_match(words: &[Token], lexicon: &Lexicon) -> (usize, Entry) {
    match_phrase(words, lexicon, |phrase, len| follows_end(phrase, len, &words[len..], lexicon))
}

/// Like [`longest_match`]. `ends` says whether a phrase of a given role and length ends its clause
/// even though no punctuation follows it.
fn match_phrase(
    words: &[Token],
    lexicon: &Lexicon,
    ends: impl Fn(Role, usize) -> bool,
) -> (usize, Entry) {
    let mut phrase = words[0].key;
    let mut entry = lexicon.get(phrase);
    let mut best = (1, entry);
    let mut len = 1;
    while entry.continues {
        let paused = words[len - 1].gap >= Gap::Comma;
        let next = words.get(len);
        let at_end = lexicon.get(phrase.then(END));
        if at_end.role != Role::Unknown && (paused || next.is_none() || ends(at_end.role, len)) {
            best = (len, at_end);
        }
        if paused {
            phrase = phrase.then(PAUSE);
        }
        let Some(next) = next else { break };
        phrase = phrase.then(next.key);
        entry = lexicon.get(phrase);
        len += 1;
        if entry.role != Role::Unknown {
            best = (len, entry);
        }
    }
    best
}
