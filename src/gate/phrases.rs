//! Turns words into phrases with roles: drops stutters and fillers, then takes the longest match.

use super::lexicon::{END, Entry, Lexicon, PAUSE, join};
use super::mark::Mark;
use super::role::Role;
use super::scan::{Gap, Shape, Word, extend, letters};

/// Gives each of the `words` of `text` its role, merging those that form a phrase.
pub fn tag(words: &mut Vec<Word>, text: &str, lexicon: &Lexicon) {
    drop_disfluencies(words, text, lexicon);
    let (mut kept, mut at) = (0, 0);
    while at < words.len() {
        let (len, entry) = longest_match(&words[at..], lexicon);
        let last = words[at + len - 1];
        // Only its apostrophe tells "we'll" from "well".
        let marked = lexicon.get(extend(last.key, '\''));
        let is_marked = len == 1
            && marked.role != Role::Unknown
            && text[last.start..last.end].contains(['\'', '’']);
        let entry = if is_marked { marked } else { entry };
        let role = if last.shape == Shape::Digits && len == 1 { Role::Number } else { entry.role };
        words[kept] = Word {
            end: last.end,
            gap: last.gap,
            role,
            mark: entry.mark,
            value: entry.value,
            ..words[at]
        };
        kept += 1;
        at += len;
    }
    words.truncate(kept);
}

/// Drops fillers and stutters with the commas round them, which mark no end of a clause.
fn drop_disfluencies(words: &mut Vec<Word>, text: &str, lexicon: &Lexicon) {
    let mut kept: usize = 0;
    let mut at = 0;
    while at < words.len() {
        let word = words[at];
        let after_pause = kept > 0 && words[kept - 1].gap == Gap::Comma;
        let len = filler_len(&words[at..], after_pause, lexicon);
        if len == 0 {
            while kept > 0 && is_stutter(&words[kept - 1], &word, text, lexicon) {
                kept -= 1;
            }
            words[kept] = word;
            kept += 1;
        } else if kept > 0 && is_stutter(&words[kept - 1], &word, text, lexicon) {
            kept -= 1;
        } else if kept > 0 {
            let gap = words[kept - 1].gap.max(words[at + len - 1].gap);
            words[kept - 1].gap = if gap == Gap::Comma { Gap::Space } else { gap };
        }
        at += len.max(1);
    }
    words.truncate(kept);
}

/// How many of the first `words` are a filler.
fn filler_len(words: &[Word], after_pause: bool, lexicon: &Lexicon) -> usize {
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
fn is_stutter(first: &Word, second: &Word, text: &str, lexicon: &Lexicon) -> bool {
    let role = || lexicon.get(first.key).role;
    if first.key == second.key {
        // "No, no problem" may well begin with a no, and in "book it it is raining" each "it" counts.
        let may_pause = first.gap == Gap::Comma && role() != Role::No;
        return first.shape != Shape::Digits
            && role() != Role::It
            && (first.gap < Gap::Comma || may_pause);
    }
    // With no hyphen, a stray letter in mid-clause may be the end of the word before it.
    let opens = || !text[..first.start].trim_end().ends_with(char::is_alphanumeric);
    let is_stray_letter = || first.end - first.start == 1 && role() == Role::Unknown && opens();
    (first.gap == Gap::Hyphen || is_stray_letter())
        && first.shape != Shape::Digits
        && !role().is_objection()
        && {
            let mut whole = letters(&text[second.start..second.end]);
            letters(&text[first.start..first.end]).all(|letter| whole.next() == Some(letter))
        }
}

/// Whether the `rest` of the words show that a phrase of `len` words ended its clause,
/// although the transcript has no punctuation there.
fn follows_end(phrase: Role, len: usize, rest: &[Word], lexicon: &Lexicon) -> bool {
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
fn longest_match(words: &[Word], lexicon: &Lexicon) -> (usize, Entry) {
    match_phrase(words, lexicon, |phrase, len| follows_end(phrase, len, &words[len..], lexicon))
}

/// Likewise, where `ends` says whether a phrase of some role and length ends its clause unmarked.
fn match_phrase(
    words: &[Word],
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
        let at_end = lexicon.get(join(phrase, END));
        if at_end.role != Role::Unknown && (paused || next.is_none() || ends(at_end.role, len)) {
            best = (len, at_end);
        }
        if paused {
            phrase = join(phrase, PAUSE);
        }
        let Some(next) = next else { break };
        phrase = join(phrase, next.key);
        entry = lexicon.get(phrase);
        len += 1;
        if entry.role != Role::Unknown {
            best = (len, entry);
        }
    }
    best
}
