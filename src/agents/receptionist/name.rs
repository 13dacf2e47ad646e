//! Finds the patient's name in a turn. A name is the only text of the caller's that is ever
//! spoken back, so it is short, made of letters, and either introduced or asked for.

use std::ops::Range;

use super::lead::{Lead, lead};
use super::lexicon::Sort;
use super::spelling::{is_capitalised, is_derived, is_inflected, is_sayable, join, respell, same};
use super::stance::is_birth;
use super::words::{Word, Words};
use crate::speech::Gap;

const MAX_WORDS: usize = 7;
const MAX_CHARS: usize = 60;

/// A name, and the words that gave it.
#[derive(Debug)]
pub struct Name {
    /// As the caller's transcript has it.
    pub text: String,
    /// Its place in the turn.
    pub span: Range<usize>,
}

/// The last name given in the turn. `current` is the name so far, which a turn may correct in
/// part. `asked` says that the caller has just been asked for a name.
pub fn read(words: &Words<'_>, current: Option<&str>, asked: bool) -> Option<Name> {
    let (mut at, mut found) = (0, None);
    while at < words.len() {
        // "It's Ana, sorry, Eve."
        let corrects = found.as_ref().is_some_and(|name: &Name| {
            let between =
                words.get(name.span.end..at).filter(|between| (1..5).contains(&between.len()));
            let is_repair = |word: &Word<'_>| {
                matches!(word.key, "no" | "sorry" | "i" | "mean" | "meant" | "wait" | "actually")
            };
            between
                .is_some_and(|between| between.iter().all(is_repair) && words.before(at, 1) != "i")
        });
        // "First name Ana, last name Ruiz."
        let earlier = found
            .as_ref()
            .filter(|_| (1..4).any(|steps| matches!(words.before(at, steps), "last" | "surname")));
        let current = earlier.map(|name| name.text.as_str()).or(current);
        let name =
            may_begin(words, at).then(|| name_at(words, at, current, asked, corrects)).flatten();
        at = name.as_ref().map_or(at + 1, |name| name.span.end);
        found = name.or(found);
    }
    found.or_else(|| respelled(words, current?))
}

/// "It's spelled R U I Z": the current name with one part put right.
fn respelled(words: &Words<'_>, current: &str) -> Option<Name> {
    let at = words.iter().position(|word| word.spelled && word.sort == Sort::Unknown)?;
    let spelling = join(&words[at..=at]);
    let resembles = |part: &str| {
        part.len().abs_diff(spelling.len()) < 2
            && part.get(..1).is_some_and(|initial| same(initial, &spelling[..1]))
    };
    let announced = (1..4).any(|steps| matches!(words.before(at, steps), "spelled" | "spelling"));
    let text = respell(current, &spelling);
    ((announced || current.split(' ').any(resembles)) && text.chars().count() <= MAX_CHARS)
        .then_some(Name { text, span: at..at + 1 })
}

fn name_at(
    words: &Words<'_>,
    at: usize,
    current: Option<&str>,
    asked: bool,
    corrects: bool,
) -> Option<Name> {
    let is_current = |at: usize| {
        let word = words.at(at).raw;
        current.is_some_and(|name| name.split([' ', '-']).any(|part| same(part, word)))
    };
    let lead = if corrects { Lead::Weak } else { lead(words, at, asked, &is_current)? };
    if !begins(words, at, lead, asked) {
        return None;
    }
    let mut end = at + 1;
    while end - at <= MAX_WORDS && continues(words, at, end, lead) {
        end += 1;
    }
    let restates = lead == Lead::Weak && (at..end).all(is_current);
    if end - at > MAX_WORDS || restates || !ends(words, at, end, lead) {
        return None;
    }
    let mut text = join(&words[at..end]);
    let spelled_at = (end..end + 4).find(|&at| words.at(at).spelled || !words.at(at).on_topic());
    if let Some(spelled_at) = spelled_at.filter(|&at| words.at(at).spelled) {
        text = respell(&text, &join(&words[spelled_at..=spelled_at]));
        end = spelled_at + 1;
    }
    if let Some(current) = current.filter(|_| !text.contains(' ')) {
        text = corrected(words, at..end, current, &text).unwrap_or(text);
    }
    (text.chars().count() <= MAX_CHARS).then_some(Name { text, span: at..end })
}

/// Whether the word at `at` could begin a name. This cheap test saves most words the full ones.
fn may_begin(words: &Words<'_>, at: usize) -> bool {
    match words.at(at).sort {
        Sort::Unknown | Sort::Common | Sort::Month(_) | Sort::Weekday(_) => true,
        Sort::Talk => words.key(at) == "will" || words.at(at + 1).sort == Sort::Unknown,
        _ => false,
    }
}

/// Whether the word at `at` can be the first of a name.
fn begins(words: &Words<'_>, at: usize, lead: Lead, asked: bool) -> bool {
    let (word, next) = (words.at(at), words.at(at + 1));
    let followed = !words.pause(at + 1) && next.sort == Sort::Unknown;
    let marked = is_capitalised(word) && lead > Lead::Bare;
    match word.sort {
        Sort::Unknown if word.spelled => asked || lead == Lead::Named,
        Sort::Unknown if word.raw.len() == 1 => next.sort == Sort::Unknown && next.raw.len() > 1,
        Sort::Unknown => {
            let invited = lead == Lead::Named || (asked && followed && !is_inflected(word.raw));
            let is_remark = lead == Lead::Weak && !asked && !marked && words.has_case();
            is_sayable(word.raw)
                && !is_remark
                && (marked || invited || !(is_derived(word.raw) || is_inflected(word.raw)))
        }
        Sort::Common => match lead {
            Lead::Named => marked || followed,
            Lead::Plain => marked && !words.pause(at + 1) && is_capitalised(next),
            _ => false,
        },
        Sort::Month(month) => {
            let dated =
                matches!(next.sort, Sort::Number(_) | Sort::Ordinal(_)) || next.key == "the";
            (matches!(month, 1 | 4 | 5 | 6 | 8) || (marked && followed))
                && !dated
                && (lead != Lead::Weak || followed || asked)
        }
        Sort::Weekday(_) => {
            let surname = followed && (is_capitalised(next) || !words.has_case());
            lead == Lead::Named || (surname && (asked || lead == Lead::Plain))
        }
        _ => match word.key {
            "will" => {
                followed
                    || matches!(next.key, "day" | "best" | "weeks")
                    || words.pause(at + 1)
                    || is_capitalised(next)
            }
            "doctor" => lead != Lead::Weak && word.raw.len() == 2,
            "o" => followed,
            "an" | "so" | "do" | "he" | "in" | "my" | "a" => {
                next.gap == Gap::Hyphen || (marked && lead > Lead::Weak && is_capitalised(next))
            }
            _ => false,
        },
    }
}

/// Whether the word at `at` carries on the name that began at `start`.
fn continues(words: &Words<'_>, start: usize, at: usize, lead: Lead) -> bool {
    let (last, word, next) = (words.at(at - 1), words.at(at), words.at(at + 1));
    let is_short = |raw: &str| {
        raw.len() == 1 || ["mr", "mrs", "ms", "dr", "st"].iter().any(|title| same(title, raw))
    };
    if word.spelled
        || is_birth(words, at)
        || (words.pause(at) && !(word.sort == Sort::Unknown && is_short(last.raw)))
    {
        return false;
    }
    let is_last =
        words.pause(at + 1) || words.opens_clause(at + 1) || is_sign_off(next.key) || next.spelled;
    let surname = at == start + 1 && is_last;
    match word.sort {
        Sort::Unknown => word.raw.len() < 4 || is_sayable(word.raw),
        Sort::Talk | Sort::Common if word.gap == Gap::Hyphen => true,
        Sort::Weekday(_) => surname && next.key != "instead",
        Sort::Month(_) => is_last || next.sort == Sort::Unknown,
        Sort::Common => is_capitalised(word) || (surname && lead > Lead::Weak),
        Sort::Talk => match word.key {
            "o" | "do" | "a" if next.sort == Sort::Unknown => true,
            "order" | "book" | "day" | "good" | "best" | "love" | "will" | "free" | "weeks"
            | "early" | "do" | "he" | "an" | "close" | "little" | "fine" => is_last,
            "tomorrow" | "today" | "im" | "id" | "ill" | "ive" => false,
            key => is_capitalised(word) && is_last && !is_sign_off(key),
        },
        _ => false,
    }
}

/// Whether what follows shows that a name has ended, rather than that a sentence goes on.
fn ends(words: &Words<'_>, start: usize, end: usize, lead: Lead) -> bool {
    let next = words.at(end);
    if lead == Lead::Bare {
        // One word before a remark is a form of address: "Siri, play a song".
        let rest = words[end..]
            .iter()
            .take(12)
            .take_while(|word| word.gap < Gap::Comma || end - start == 1);
        let marked = is_capitalised(words.at(end - 1));
        if marked && end - start > 1 && (words.opens_clause(end) || next.key == "thanks") {
            return true;
        }
        // A long run of unknown words is likelier to be garble, or another language.
        let most =
            if start > 0 && words.key(0) == "yes" { 2 } else { 4 - usize::from(words.has_case()) };
        if (end - start > most && !marked)
            || (end - start > 1 && !marked && next.key == "yes")
            || !is_birth(words, end)
                && !rest
                    .into_iter()
                    .all(|word| word.on_topic() || word.spelled || word.key == "way")
        {
            return false;
        }
    }
    words.pause(end)
        || next.spelled
        || (lead > Lead::Bare && words.opens_clause(end))
        || is_sign_off(next.key)
        || matches!(next.sort, Sort::Weekday(_))
        || match (next.key, words.key(end + 1)) {
            ("tomorrow" | "morning" | "afternoon" | "id" | "im" | "i" | "can" | "could", _) => true,
            _ if is_birth(words, end) => true,
            ("is", "my" | "the") | ("with", "a" | "an" | "two") | ("by", "the") => true,
            ("is", "what" | "better") | ("would", "be") | ("as", "the") => lead == Lead::Weak,
            ("on" | "at" | "for" | "in", _) => {
                let object = words.at(end + 1);
                let is_slot =
                    matches!(object.sort, Sort::Weekday(_) | Sort::Number(_) | Sort::Clock(..));
                lead > Lead::Bare
                    && (is_slot || matches!(object.key, "tomorrow" | "the" | "an" | "next"))
                    && (words.pause(end + 2) || words.at(end + 2).on_topic())
            }
            _ => lead == Lead::Named && next.on_topic(),
        }
}

fn is_sign_off(key: &str) -> bool {
    matches!(key, "please" | "thanks" | "speaking" | "here" | "calling" | "bye" | "and" | "but")
        || matches!(key, "not" | "instead" | "spelled" | "thats" | "actually" | "again" | "sorry")
        || matches!(key, "yes" | "ok" | "then" | "though" | "rather" | "if")
}

/// "The surname is Diaz", "Anna, not Ana": the current name with one part replaced.
fn corrected(words: &Words<'_>, span: Range<usize>, current: &str, part: &str) -> Option<String> {
    let said = |key| (1..6).any(|steps| words.before(span.start, steps) == key);
    let (first, rest) = current.split_once(' ').unwrap_or((current, ""));
    if said("surname") || (said("last") && said("name")) {
        return Some(format!("{first} {part}"));
    }
    if said("first") && said("name") && !rest.is_empty() {
        return Some(format!("{part} {rest}"));
    }
    let denied = words.key(span.end) == "not" && words.at(span.end + 2).sort != Sort::Unknown;
    let old = current.split(' ').find(|old| denied && same(old, words.at(span.end + 1).raw))?;
    // "Ben, not Ana" names someone else, who need not share the surname.
    (old != first || old.chars().zip(part.chars()).take(2).all(|(a, b)| a.eq_ignore_ascii_case(&b)))
        .then(|| current.replacen(old, part, 1))
}
