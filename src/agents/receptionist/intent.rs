//! Finds what a turn asks the receptionist to do. A turn may ask for several things.
//!
//! Yes and no are not intents: only the gate reads those.

use std::ops::Range;

use super::lead::is_relative;
use super::lexicon::Sort;
use super::stance::is_change;
use super::words::Words;

/// Something that a turn asks for, or a word that qualifies the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Any talk of making a booking, except "book it", which answers a read-back.
    Book,
    /// "An appointment", rather than the one under way.
    NewBooking,
    /// "Another", "as well".
    Additional,
    /// "Instead", "make it", "actually".
    Correction,
    /// "Move my appointment."
    Reschedule,
    /// Undo a booking, or stop making one.
    Cancel,
    /// "Never mind", "forget it".
    Abandon,
    /// "My appointment", "the first one": a booking that exists.
    Existing,
    /// "The first."
    First,
    /// "Both", "everything".
    All,
    /// "Leave it as it is", "carry on".
    Keep,
    /// The opening hours.
    Hours,
    /// An order's progress.
    Order,
    /// A person to talk to.
    Person,
    /// "Hello."
    Greet,
    /// "Thanks."
    Thank,
    /// "Goodbye."
    Leave,
}

/// The intents of one turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intents(u32);

impl Intents {
    /// Reads every word but those of the patient's `name`.
    pub fn read(words: &Words<'_>, name: &Range<usize>) -> Self {
        let mut intents = Self::default();
        let mut recorded = false;
        for at in (0..words.len()).filter(|&at| !words.key(at).is_empty() && !name.contains(&at)) {
            recorded |= matches!(words.key(at), "voicemail" | "transcript");
            for intent in [request(words, at), qualifier(words, at)].into_iter().flatten() {
                // A recording played down the line cannot cancel for the caller.
                if !(recorded && intent == Intent::Cancel) {
                    intents.0 |= 1 << intent as u32;
                }
            }
        }
        intents
    }

    /// Whether the turn has this intent.
    pub fn has(self, intent: Intent) -> bool {
        self.0 & 1 << intent as u32 != 0
    }
}

/// The request that the word at `at` makes, if any.
fn request(words: &Words<'_>, at: usize) -> Option<Intent> {
    let (before, key, next) = (words.before(at, 1), words.key(at), words.key(at + 1));
    let lately = |any: &[&str]| {
        let clause = (at.saturating_sub(4)..at).rev().take_while(|&at| !words.pause(at + 1));
        clause.into_iter().any(|at| any.contains(&words.key(at)))
    };
    let negated = || {
        matches!(before, "dont" | "not" | "never" | "didnt" | "wont" | "wouldnt")
            || (matches!(before, "to" | "a" | "an" | "the" | "want" | "need")
                && lately(&["dont", "not", "never", "didnt"])
                && !lately(&["forget"]))
            || (words.before(at, 3), words.before(at, 2)) == ("no", "need")
            || words.tokens.is(at.wrapping_sub(1), &["dare"])
    };
    let ours = || names_booking(words, at + 1);
    let (intent, holds) = match key {
        "book" if matches!(before, "a" | "the") && !words.pause(at) => return None,
        "book" if negated() => (Intent::Cancel, words.pause(at + 1) || ours()),
        "book" | "schedule" | "reserve" | "visit" => {
            let thing = at + 1 + usize::from(matches!(next, "a" | "an" | "the"));
            let other = words.at(thing).sort == Sort::Common && !words.pause(thing);
            let pronoun = matches!(next, "it" | "that" | "this");
            (Intent::Book, !pronoun && !other && !negated() && before != "my")
        }
        "appointment" | "checkup" | "cleaning" | "consultation" | "slot" | "availability" => {
            (Intent::Book, !negated() && !matches!(before, "my" | "the" | "that" | "this"))
        }
        "up" => (Intent::Book, before == "check" && matches!(words.before(at, 2), "a" | "dental")),
        "booking" => (Intent::Book, matches!(before, "a" | "another" | "new" | "second")),
        "dentist" | "doctor" | "hygienist" => (Intent::Book, lately(&["see", "need"])),
        "come" => (
            Intent::Book,
            next == "in" && !words.pause(at) && before != "yes" && !lately(&["cant", "have"]),
        ),
        "fit" | "squeeze" | "pencil" => (Intent::Book, words.key(at + 2) == "in"),
        "cancel" | "undo" | "unbook" => {
            let thing = at + 1 + usize::from(matches!(next, "my" | "the" | "a"));
            let object = (thing..thing + if thing > at + 1 { 3 } else { 1 }).take_while(|&at| {
                !words.pause(at) && !matches!(words.key(at), "appointment" | "booking" | "i" | "my")
            });
            let is_ours =
                (thing..thing + 4).any(|at| matches!(words.key(at), "appointment" | "booking"));
            let other = !is_ours
                && object
                    .into_iter()
                    .any(|at| words[at].sort == Sort::Common || words.key(at) == "order");
            let someday = lately(&["if", "how", "always", "whats", "what"])
                || before == "to" && (5..7).any(|steps| words.before(at, steps) == "if")
                || (words.before(at, 3), words.before(at, 2), before) == ("that", "i", "can")
                || (at + 1..at + 5).any(|at| words.key(at) == "later");
            let reported = (words.before(at, 2), before) == ("had", "to")
                || words[at].raw.len() > "cancel".len()
                    && (lately(&["is", "was", "your"]) || is_relative(before));
            (Intent::Cancel, !negated() && !other && !someday && !reported)
        }
        "scrap" | "delete" | "remove" | "drop" | "erase" => (Intent::Cancel, ours() && !negated()),
        "off" => (Intent::Cancel, lately(&["call", "take"]) && matches!(before, "it" | "me")),
        "want" | "need" => {
            let refused = matches!(before, "dont" | "not" | "longer");
            (Intent::Cancel, refused && ours() && words.key(at + 2) != "to")
        }
        "make" if before == "cant" => {
            let ends =
                words.pause(at + 2) || matches!(words.key(at + 2), "after" | "anymore" | "any");
            (Intent::Cancel, next == "it" && ends)
        }
        "mind" if words.before(at, 2) == "changed" => (Intent::Cancel, !lately(&["havent", "not"])),
        "mind" => (Intent::Abandon, before == "never"),
        "nevermind" => (Intent::Abandon, true),
        "forget" => (Intent::Abandon, (ours() || next == "about") && !lately(&["dont", "wont"])),
        "stop" | "quit" => (
            Intent::Abandon,
            words.len() <= 2 && words.iter().all(|w| w.key == key || w.on_topic()),
        ),
        "reschedule" => {
            let other = matches!(next, "my" | "the") && !words.at(at + 2).on_topic();
            (Intent::Reschedule, !other && !lately(&["if", "how", "always"]))
        }
        _ if is_change(key) => {
            (Intent::Reschedule, ours() && !negated() && !lately(&["if", "how", "dont"]))
        }
        "hours" | "timing" => {
            (Intent::Hours, !matches!(words.at(at.wrapping_sub(1)).sort, Sort::Number(_)))
        }
        "open" | "close" | "closing" | "shut" => {
            (Intent::Hours, lately(&["you", "youre", "clinic", "when", "they", "time", "it"]))
        }
        "opening" => (Intent::Hours, matches!(next, "time" | "times")),
        "order" | "package" => {
            (Intent::Order, before != "in" && !matches!(next, "a" | "me" | "some"))
        }
        "person" | "someone" | "desk" => {
            let wanted = lately(&["speak", "talk", "want", "real", "through", "transfer", "front"]);
            let asks_what_we_are = words.iter().take(3).any(|word| word.key == "are");
            (Intent::Person, (wanted || (key == "person" && words.len() <= 3)) && !asks_what_we_are)
        }
        "hello" => (Intent::Greet, true),
        "thanks" => (Intent::Thank, true),
        "bye" => (Intent::Leave, words.pause(at + 1) || matches!(next, "now" | "then" | "thanks")),
        _ => return None,
    };
    holds.then_some(intent)
}

/// How the word at `at` qualifies a request, if it does.
fn qualifier(words: &Words<'_>, at: usize) -> Option<Intent> {
    Some(match (words.before(at, 1), words.key(at)) {
        ("a" | "an" | "new", "appointment" | "booking" | "checkup" | "cleaning" | "visit") => {
            Intent::NewBooking
        }
        ("another" | "second", "appointment" | "booking" | "one" | "visit" | "checkup")
        | ("book", "another" | "again")
        | ("one", "more")
        | ("same", "for" | "again")
        | ("as", "well")
        | (_, "also") => Intent::Additional,
        // "Can my husband come on Monday?"
        ("my", key)
            if is_relative(key)
                && matches!(words.before(at, 2), "can" | "could" | "do" | "book") =>
        {
            Intent::Additional
        }
        (_, "too") if words.pause(at + 1) => Intent::Additional,
        (_, "instead" | "actually" | "rather" | "meant" | "wrong" | "wait")
        | ("make", "it" | "that")
        | ("should", "be") => Intent::Correction,
        (_, key) if is_change(key) => Intent::Correction,
        (_, "first" | "earlier") => Intent::First,
        ("my" | "the" | "other" | "previous", "appointment" | "booking") => Intent::Existing,
        ("cancel" | "them", "all") | (_, "both" | "everything") => Intent::All,
        (_, "keep" | "nothing" | "continue" | "same") | ("leave", "it") | ("carry", "on") => {
            Intent::Keep
        }
        _ => return None,
    })
}

/// Whether the words from `at` are "it", "that" or "my appointment".
fn names_booking(words: &Words<'_>, at: usize) -> bool {
    let noun = at + usize::from(matches!(words.key(at), "my" | "the" | "an"));
    let thing = noun + 1 + usize::from(words.key(noun + 1) == "from");
    match words.key(noun) {
        "appointment" | "booking" => true,
        "anything" if matches!(words.key(noun + 1), "else" | "more") => false,
        // "This phone" and "it from the list" are about something else.
        "it" | "that" | "this" | "anything" => {
            words.pause(thing)
                || words.at(thing).sort != Sort::Common
                || matches!(words.key(thing), "anymore" | "yet" | "altogether")
        }
        _ => false,
    }
}
