//! Decides whether the caller is asking for a day or time that they mention.
//!
//! "Not Monday", "are you open on Monday?" and "set an alarm for Monday" all name a day and ask
//! for none. Each mention is judged by a bounded stretch of words round it.

use std::ops::Range;

use super::lexicon::Sort;
use super::words::Words;
use crate::speech::Gap;

/// How many words on each side of a mention may bear on it.
const REACH: usize = 18;

/// What a mention is doing in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// "Make it Friday."
    Requested,
    /// "Friday."
    Stated,
    /// "Not Friday."
    Denied,
    /// "Is it raining on Friday?"
    Aside,
}

/// The words round a mention.
pub struct Context<'a> {
    /// The whole turn.
    pub words: &'a Words<'a>,
    /// The words of the patient's name, which do not count as off the topic.
    pub name: Range<usize>,
}

/// Whether the word only ties a day or time into its sentence.
pub fn is_link(key: &str) -> bool {
    matches!(key, "at" | "on" | "in" | "the" | "for" | "around" | "about" | "this" | "next" | "a")
}

impl Context<'_> {
    /// The stance of the mention at `span`, and whether it makes a choice or range with the one
    /// before. `previous` is where that one ended, and its stance.
    pub fn stance(&self, span: &Range<usize>, previous: Option<(usize, Stance)>) -> (Stance, bool) {
        let words = self.words;
        let links = (1..4).take_while(|&steps| is_link(words.before(span.start, steps))).count();
        let start = span.start - links;
        if self.is_denied(start, span.end) {
            return (Stance::Denied, false);
        }
        // In "ten for me and two for my son", the son's time is for a later booking.
        let is_for = |at: usize, whom| words.key(at) == "for" && words.key(at + 1) == whom;
        let is_anothers =
            is_for(span.end, "my") && previous.is_some_and(|(end, _)| is_for(end, "me"));
        if is_anothers || (start.saturating_sub(4)..start).any(|at| is_birth(words, at)) {
            return (Stance::Aside, false);
        }
        if let Some((end, stance)) = previous.filter(|&(end, _)| end + 1 >= start) {
            let joint = if end < start { words.key(end) } else { "" };
            let moved = (2..10).any(|steps| is_change(words.before(start, steps)));
            match (joint, stance) {
                ("to", _) if moved && stance != Stance::Aside => return (Stance::Requested, false),
                ("or" | "nor" | "and" | "to" | "until", _) => return (stance, true),
                ("", Stance::Aside) if words.at(start).gap < Gap::Stop => return (stance, false),
                ("" | "but", Stance::Denied) => return (Stance::Requested, false),
                _ => {}
            }
        }
        let floor =
            previous.filter(|&(_, stance)| stance == Stance::Denied).map_or(0, |(end, _)| end);
        let stance = match (self.behind(span.start, floor), self.ahead(span.end)) {
            (Behind::Question, _) | (_, Ahead::Subject) => Stance::Aside,
            (Behind::Request, _) | (_, Ahead::Request) => Stance::Requested,
            (Behind::Foreign, _) | (_, Ahead::Foreign) => Stance::Aside,
            (Behind::Nothing, Ahead::Nothing) => Stance::Stated,
        };
        (stance, false)
    }

    /// Whether the word at `at` is about something other than the appointment.
    fn is_foreign(&self, at: usize) -> bool {
        at < self.words.len() && !self.words[at].on_topic() && !self.name.contains(&at)
    }

    /// "Not on Friday", "I can't do Friday", "Friday is no good".
    fn is_denied(&self, start: usize, end: usize) -> bool {
        let words = self.words;
        for at in (start.saturating_sub(6)..start).rev().take_while(|&at| !words.pause(at + 1)) {
            match (words.before(at, 1), words.key(at)) {
                ("why" | "if", "not") => break,
                (
                    _,
                    "not" | "cant" | "dont" | "wont" | "couldnt" | "didnt" | "never" | "unable",
                )
                | (_, "except" | "busy" | "away" | "neither" | "forget" | "isnt")
                | ("instead", "of")
                | ("apart", "from")
                | ("rather" | "other", "than")
                | ("anything" | "day" | "time", "but")
                | ("i", "work") => {
                    // "Tell Sam I'm busy tomorrow" is not addressed to us.
                    return !(at.saturating_sub(4)..at)
                        .any(|at| matches!(words.key(at), "saying" | "tell"));
                }
                (
                    _,
                    "do" | "make" | "it" | "come" | "want" | "free" | "available" | "be" | "say",
                )
                | (_, "manage" | "able" | "to" | "in" | "really" | "mean" | "book" | "need") => {}
                _ => break,
            }
        }
        let verb = end + usize::from(matches!(words.key(end), "is" | "are" | "really" | "would"));
        let another_follows = |at| {
            matches!(words.at(at).sort, Sort::Weekday(_) | Sort::Number(_) | Sort::Clock(..))
                || is_link(words.key(at))
        };
        !words.pause(end)
            && match (words.key(verb), words.key(verb + 1)) {
                ("doesnt" | "wont" | "isnt" | "dont" | "wouldnt", next) => next != "problem",
                ("does" | "will", "not") | ("no", "good") => true,
                ("not", "good" | "ok" | "possible" | "great" | "work") => true,
                ("not", next) => verb > end && next != "a" && !another_follows(verb + 1),
                ("bad" | "out" | "impossible" | "wrong" | "too" | "busy", _) => verb > end,
                ("i", "cant") => words.key(verb + 2) != "wait" && self.ends_soon(verb + 2),
                ("im", "busy" | "away") => self.ends_soon(verb + 2),
                _ => false,
            }
    }

    /// Whether the clause ends at `at`, or goes on only with words like "do" or "make it".
    fn ends_soon(&self, at: usize) -> bool {
        let rest = (at..at + 3).take_while(|&at| !self.words.pause(at));
        rest.into_iter().all(|at| matches!(self.words.key(at), "do" | "make" | "it" | "come"))
    }

    /// What the clause says before the mention at `start`. The nearest sign decides.
    fn behind(&self, start: usize, floor: usize) -> Behind {
        let words = self.words;
        let mut seen = Behind::Nothing;
        for at in (start.saturating_sub(REACH).max(floor)..start).rev() {
            // "Dr. J. Lee" does not end the clause.
            if words.pause(at + 1) && words.key(at) != "doctor" && words[at].raw.len() > 1 {
                break;
            }
            let (before, key, next) = (words.before(at, 1), words.key(at), words.key(at + 1));
            let asks = matches!(words.before(at, 2), "can" | "could" | "may" | "ill" | "id");
            match (before, key) {
                ("i" | "we", "have" | "had") | ("ive", "got") if !asks => return Behind::Question,
                ("enjoy", _) | ("think" | "thinking", "about") => return Behind::Question,
                ("a" | "an" | "another", "appointment" | "doctor") if self.is_held(at) => {
                    return Behind::Question;
                }
                (_, "appointment" | "checkup" | "cleaning" | "dentist" | "doctor" | "slot")
                | (_, "booking" | "consultation" | "hygienist" | "opening" | "reservation")
                    if next != "hours" && !self.is_question(at) =>
                {
                    return Behind::Request;
                }
                ("to" | "will" | "rather", "visit") | (_, "visiting") if !self.is_question(at) => {
                    return Behind::Request;
                }
                _ if self.is_foreign(at) => seen = Behind::Foreign,
                ("for" | "with", "my") => {}
                (_, "i" | "im" | "my" | "it" | "its" | "because") if seen == Behind::Foreign => {
                    break;
                }
                _ if seen == Behind::Foreign => {}
                ("how" | "what", "about")
                | ("why", "not" | "dont")
                | ("make", "it" | "that")
                | ("i", "said" | "asked")
                | ("told", "you")
                | ("day" | "date" | "time", "which")
                | (_, "supposed" | "ought") => {
                    return Behind::Request;
                }
                (
                    _,
                    "what" | "whats" | "when" | "whens" | "where" | "which" | "who" | "why" | "how",
                )
                | ("is" | "was", "that" | "this")
                | ("did", "you" | "i")
                | ("shall" | "should", "i")
                | ("see", "you")
                | ("he" | "she" | "they" | "you", "said")
                | ("a", "nice" | "good" | "great" | "lovely" | "wonderful")
                | ("thanks", "for")
                | ("you" | "clinic" | "they" | "it", "open" | "close")
                | (_, "since" | "hours" | "order" | "package" | "youre" | "help") => {
                    return Behind::Question;
                }
                ("is", "it") if !matches!(next, "possible" | "ok" | "available" | "free") => {
                    return Behind::Question;
                }
                (_, "book" | "schedule" | "reserve" | "prefer" | "rather" | "try" | "come")
                | (_, "want" | "need" | "id" | "lets" | "meant" | "mean" | "available" | "visit")
                | (
                    _,
                    "possible" | "instead" | "actually" | "preferably" | "take" | "fit" | "put",
                )
                | ("can" | "could", "i" | "we" | "you" | "it")
                | ("you", "have")
                | ("should", "be")
                    if !self.is_question(at) =>
                {
                    return Behind::Request;
                }
                _ if is_change(key) => return Behind::Request,
                _ => {}
            }
        }
        seen
    }

    /// Whether the word at `at` is in a question that wants a fact: "when is the appointment".
    fn is_question(&self, at: usize) -> bool {
        let words = self.words;
        (at.saturating_sub(4)..at).rev().take_while(|&at| !words.pause(at + 1)).any(|at| {
            match (words.key(at), words.key(at + 1)) {
                (_, "about" | "i" | "if" | "not" | "dont") => {
                    matches!(words.key(at), "shall" | "should")
                }
                ("is" | "was", "my" | "that") | ("did", "you") => true,
                (key, _) => matches!(key, "what" | "whats" | "when" | "where" | "why" | "how"),
            }
        })
    }

    /// Whether the appointment named at `at` is one that the caller already has elsewhere, as in "I
    /// have another appointment on Friday".
    fn is_held(&self, at: usize) -> bool {
        let before = |steps| self.words.before(at, steps);
        matches!((before(3), before(2)), ("i" | "already" | "also", "have") | ("ive", "got"))
            && !matches!(before(4), "can" | "could" | "may")
    }

    /// What the clause says after the mention that ends at `end`.
    fn ahead(&self, end: usize) -> Ahead {
        let words = self.words;
        for at in (end..end + REACH).take_while(|&at| !words.pause(at)) {
            match words.key(at) {
                _ if self.is_foreign(at) => {
                    let is_thing = at == end && words[at].sort == Sort::Common;
                    return if is_thing { Ahead::Subject } else { Ahead::Foreign };
                }
                _ if words.opens_clause(at) => break,
                "is" if (words.key(at + 1), words.key(at + 2)) == ("what", "i") => {
                    return Ahead::Request;
                }
                "date" if at == end => return Ahead::Subject,
                "is" if at == end
                    && (words.key(at + 1) == "what" || words.key(end - 1) == "today") =>
                {
                    return Ahead::Subject;
                }
                "instead" | "works" | "suits" | "better" | "best" | "available" | "appointment"
                | "slot" | "convenient" | "easier" | "ideal"
                    if at < end + 4 =>
                {
                    return Ahead::Request;
                }
                "my" | "because" | "if" | "since" | "as" | "so" | "and" | "but" | "please"
                | "thanks" | "this" | "with" | "thats" => break,
                _ => {}
            }
        }
        Ahead::Nothing
    }
}

/// Whether the words from `at` announce a date of birth.
pub fn is_birth(words: &Words<'_>, at: usize) -> bool {
    let tokens = &words.tokens;
    tokens.is(at, &["born", "dob", "birthday"])
        || tokens.is(at, &["date"]) && tokens.is(at + 2, &["birth"])
}

/// Whether the word asks for something to be altered.
pub fn is_change(key: &str) -> bool {
    matches!(
        key,
        "change"
            | "move"
            | "switch"
            | "swap"
            | "shift"
            | "push"
            | "reschedule"
            | "rebook"
            | "replace"
            | "amend"
    )
}

/// What the words before a mention make of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Behind {
    Nothing,
    Request,
    /// A question or remark about the day or time.
    Question,
    /// Words about something else.
    Foreign,
}

/// What the words after a mention make of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ahead {
    Nothing,
    Request,
    /// "Tomorrow's weather."
    Subject,
    /// Words about something else.
    Foreign,
}
