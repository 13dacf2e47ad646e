//! Finer distinctions within a role. A line of a vocabulary file may start with one.

use serde::Deserialize;

/// What sets some phrases of a role apart. Its name in a file is the variant's, in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Unmarked,
    /// Of assent: it can mean nothing else. "Yeah", "correct".
    Plain,
    /// Of an okay: it says that the details are right, so it is never a polite no. "Right".
    Correct,
    /// Of a verb: it fits any action and needs no object. "Confirm".
    Generic,
    /// Of a refusal: it could answer "anything else?" "No thanks".
    Polite,
    /// Of a change: it may only ask after a fact. "What about".
    Asking,
    /// Of a change: it is never small talk. "Instead".
    Replacing,
    /// Of a difference: it wants something else. "Cheaper".
    Comparative,
    /// Of a negation: it stands alone, with no verb as in "don't". "Not".
    Bare,
    /// Of a hedge: it is common in small talk. "Almost".
    Degree,
    /// Of a hedge: it shows no real doubt when a clause follows. "I guess that works".
    Guess,
    /// Of a report: it can come after the words that it quotes. "Says".
    Quoting,
    /// Of words for someone else: they object wherever they stand. "I'm talking to my".
    Addressed,
    /// Of the agent's words: they offer, and do not ask to confirm. "Would you like".
    Offer,
    /// Of the caller as a subject: a plan follows. "I'll".
    Future,
    /// Of another subject: it needs a noun. "My".
    Possessive,
    /// Of an opener: it may stand for something in small talk. "It's".
    Vague,
    /// Of a link: it ends small talk and reported speech. "So".
    Conclusive,
    /// Of an article: "a".
    Indefinite,
    /// Of a preposition: a number after it is a time. "At".
    BeforeTime,
    /// Of a preposition: a name may follow. "For".
    BeforeName,
    /// Of a past tense: it is a full verb, unlike "was" or "had". "Went".
    Lexical,
    /// Of a closing: it says that nothing is wanted. "That's all".
    Final,
    /// Of padding or courtesy: a reply that opens with it corrects. "Actually".
    Corrective,
    /// Of a core word: a whole clause can follow as its object. "Know".
    Thought,

    // What a verb of undoing or swapping does. Synonyms share a mark.
    Cancel,
    Decline,
    Stop,
    Move,
    Add,
    Regrade,

    // Which part of the day.
    Morning,
    Afternoon,
    Evening,

    // Which day, where it is no weekday.
    Today,
    Tomorrow,
    Yesterday,
    Weekend,
    NextWeek,
    NextMonth,
    NextYear,
    InAWeek,
    DayAfterTomorrow,
    /// Counted from another day: "the week after".
    Shifted,
    Noon,
    Midnight,
}
