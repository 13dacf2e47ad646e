//! Recognises the words that introduce a name.

use super::lexicon::Sort;
use super::spelling::is_capitalised;
use super::words::{Word, Words};

/// How surely the words before a name announce one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lead {
    /// No words announce it, as when a name is the whole answer to the question for one.
    Bare,
    /// "For", "it's": more often followed by something else.
    Weak,
    /// "This is", "I'm".
    Plain,
    /// "My name is".
    Named,
}

/// What announces a name at `at`, if anything. `is_current` says whether the word at an index is
/// part of the name that the draft already has.
pub fn lead(
    words: &Words<'_>,
    at: usize,
    asked: bool,
    is_current: &impl Fn(usize) -> bool,
) -> Option<Lead> {
    let before = |steps| words.before(at, steps);
    match (before(2), before(1)) {
        ("this", "is") | ("i", "am") | (_, "im") => return Some(Lead::Plain),
        ("im" | "is" | "am", "actually" | "just") if before(3) != "name" => {
            return Some(Lead::Weak);
        }
        (_, "not") | ("instead", "of") | ("rather", "than") => return None,
        _ => {}
    }
    // Any other lead counts only in a clause about the appointment.
    let clause = (at.saturating_sub(8)..=at).rfind(|&i| words.pause(i) || words.key(i) == "my");
    let start = clause.unwrap_or(at.saturating_sub(8));
    if !(start..at)
        .all(|i| words.at(i).on_topic() || is_current(i) || matches!(words.key(i), "call" | "full"))
    {
        return None;
    }
    let is_link = |steps| {
        let links = ["is", "its", "it", "to", "be", "should", "of", "actually", "from", "wrong"];
        links.contains(&before(steps))
            || matches!(before(steps), "on" | "the" | "booking" | "appointment" | "make" | "will")
            || matches!(before(steps), "which" | "needs" | "has" | "ought" | "supposed" | "with")
            || is_current(at.wrapping_sub(steps))
    };
    let noun = (1..12).find(|&steps| !is_link(steps)).unwrap_or(1);
    if matches!(before(noun), "name" | "names" | "surname" | "named" | "called" | "patient") {
        let theirs = matches!(before(noun + 1), "your" | "new" | "what" | "a" | "doctor")
            || matches!(before(noun + 2), "doctor" | "dentist");
        let is_verb = noun == at && noun == 1 && !asked && !words.pause(at);
        let is_old = before(1) == "from"
            || (is_current(at) && (words.key(at + 1) == "to" || is_current(at - 1)));
        let theirs = theirs && (before(noun + 1) != "new" || before(noun + 2) == "your");
        // After "the name", "it's" may as well begin a remark.
        let lead = if before(1) == "its" { Lead::Plain } else { Lead::Named };
        return (!theirs && !is_verb && !is_old && before(1) != "the").then_some(lead);
    }
    let old_follows = (at + 1..at + 4).any(|i| match words.key(i) {
        "not" => is_current(i + 1),
        key => key == "instead" && at == start,
    });

    let old_precedes = (1..3).any(|steps| is_current(at.wrapping_sub(steps)))
        && (2..6).any(|steps| matches!(before(steps), "not" | "change"));
    let chatter = |word: &Word<'_>| {
        matches!(
            word.key,
            "yes" | "ok" | "sure" | "oh" | "well" | "hello" | "just" | "sorry" | "no"
        ) || matches!(
            word.key,
            "so" | "anyway" | "right" | "please" | "thanks" | "put" | "use" | "me"
        )
    };
    match (before(2), before(1)) {
        _ if old_follows || old_precedes => Some(Lead::Weak),
        ("call", "me") | ("go", "by") | ("down", "as") | (_, "under") => Some(Lead::Plain),
        (_, key) if is_relative(key) => {
            let wanted = asked || before(3) == "for" || before(3) == "book" || before(3) == "its";
            wanted.then_some(Lead::Plain)
        }
        ("thanks" | "looking" | "go" | "you" | "sorry" | "good" | "wait", "for") => None,
        ("it" | "its" | "is" | "thats" | "be", "for") => Some(Lead::Plain),
        (_, "for" | "its")
        | ("it", "is" | "to")
        | ("make", "it" | "that")
        | ("should", "be")
        | ("i", "said" | "meant") => Some(Lead::Weak),
        (_, "thats" | "hes" | "shes" | "as" | "be")
        | ("can", "put")
        | ("for", "me")
        | ("he" | "she", "is")
            if asked =>
        {
            Some(Lead::Weak)
        }
        _ if asked && at < 5 && words[..at].iter().all(chatter) => Some(Lead::Bare),
        // "Friday morning, Ana Ruiz".
        (_, "morning" | "afternoon") if words.pause(at) && is_capitalised(words.at(at)) => {
            (before(2) != "good").then_some(Lead::Bare)
        }
        _ => corrects(words, at, is_current).then_some(Lead::Weak),
    }
}

/// Whether the word at `at` stands where a correction puts its new value: "I'd prefer Ben",
/// "Ben would be better". Days and times are known words, so an unknown one there is a name.
fn corrects(words: &Words<'_>, at: usize, is_current: &impl Fn(usize) -> bool) -> bool {
    if words.at(at).sort != Sort::Unknown {
        return false;
    }
    let before = |steps| words.before(at, steps);
    let end = (at..at + 4).find(|&at| words.at(at).sort != Sort::Unknown).unwrap_or(at);
    let is_object = match (before(2), before(1)) {
        ("go" | "ahead" | "but" | "yes" | "it", "with") | ("told", "you") | ("was", "after") => {
            true
        }
        (_, "with") => {
            words.key(end) == "as" || words.pause(at - 1) || is_current(at.wrapping_sub(2))
        }
        ("how" | "what", "about") | ("scratch", "that") | ("to" | "would", "be") => true,
        (_, "prefer" | "need" | "want" | "wanted" | "do" | "say" | "put" | "use" | "try") => true,
        (_, "but" | "actually" | "no" | "rather" | "yes" | "correction" | "well" | "anyway") => {
            true
        }
        _ => words.pause(at),
    };
    let marked_after = match (words.key(end), words.key(end + 1), words.key(end + 2)) {
        ("instead" | "though", ..) | ("rather", "than", _) | ("is", "what", "i") => true,
        ("would", "be", "better") | ("is", "better", _) | ("as" | "for", "the", "name") => true,
        ("is", "the", "right" | "correct") => words.key(end + 3) == "name",
        _ => false,
    };
    // Without a capital to go by, "no, ..." is followed by too much that is no name.
    let marked_before = || {
        (1..5).any(|steps| match before(steps) {
            "prefer" | "rather" | "replace" | "told" | "supposed" | "scratch" | "correction" => {
                true
            }
            "do" => before(steps + 1) == "we",
            "about" => matches!(before(steps + 1), "how" | "what"),
            "but" | "actually" | "no" | "except" => is_capitalised(words.at(at)),
            _ => false,
        })
    };
    let is_full_name = at == 0 && end > 1 && words.iter().all(is_capitalised) && end == words.len();
    is_full_name || (is_object && (marked_after || marked_before()))
}

/// Whether the word is one for a person that callers book for.
pub fn is_relative(key: &str) -> bool {
    matches!(key, "son" | "wife" | "mother" | "brother" | "friend" | "aunt" | "grandson")
}
