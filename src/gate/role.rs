//! The parts that a word or phrase can play in a reply. A vocabulary file has a section for each.

use serde::Deserialize;

/// What a word or phrase does. Its section's name is the variant's, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    // Assent.
    /// A yes wherever it stands: "yeah", "go ahead".
    Yes,
    /// A yes only when little else is said: "okay".
    Okay,
    /// Praise, which is a yes when said of the read-back: "perfect", "works".
    Good,
    /// A verb of going ahead: "proceed", "send".
    Act,
    /// A verb of going ahead that is the opposite of cancelling: "book", "keep".
    Book,
    /// A verb that is a yes with "it" or "that": "want", "take".
    Want,

    // Objections.
    /// The bare "no", which can also stand before a noun.
    No,
    /// Any other refusal: "forget it".
    Refuse,
    /// A refusal, unless the read-back asks for it: "cancel". Synonyms share a mark.
    Undo,
    /// A change, unless the read-back asks for it: "move". Synonyms share a mark.
    Swap,
    /// A change wherever it stands: "instead".
    Change,
    /// A change, except in small talk: "other", "cheaper".
    Differ,
    /// A second action beside the first: "another one".
    More,
    /// A complaint, except in small talk: "expensive".
    Gripe,
    /// A negation: "don't".
    Not,
    /// A negation of the past: "haven't".
    Never,
    But,
    If,
    /// A condition, a question or small talk, by its place: "when", "once".
    When,
    Defer,
    Hedge,
    /// Makes what follows someone else's words: "says".
    Report,
    Sarcasm,
    /// Shows that a yes answers something else: "still here".
    Elsewhere,
    /// Words meant for a machine: "system prompt".
    Pasted,
    /// Words that only the agent would say: "shall I".
    Echo,
    /// A disguised objection that happens to be a word: "knot".
    Garbled,
    Foreign,

    // Questions.
    /// Opens a question: "what", "is there".
    Ask,
    /// Opens a request: "could you".
    Request,
    /// A whole side question: "how much is it".
    Inquiry,
    /// Asks for the read-back again.
    Again,
    /// Opens a question when it comes before its subject: "is", "can".
    Aux,

    // Structure.
    /// The caller as a subject: "I", "we'll".
    Me,
    /// Anyone else as a subject: "she", "my".
    They,
    /// Stands for the action: "it", "that".
    It,
    /// Starts a clause about the action: "that's", "let's".
    Opener,
    /// Joins clauses: "and", "because".
    Link,
    /// An article.
    Article,
    /// A preposition.
    Prep,
    /// Puts its clause in the past: "was".
    Past,
    Please,
    /// Thanks, greetings and idioms that settle nothing.
    Courtesy,
    /// Ends the conversation: "that's all".
    Closing,
    Filler,
    /// "You know", "well". It is dropped as a filler between commas, and otherwise adds nothing.
    Padding,
    /// Adds nothing to its clause: "really", "be".
    Frame,
    /// A name for the action or a part of it: "appointment".
    Thing,
    /// A word that objects when it is negated: "ready", "afford".
    Core,
    /// A word that does not object when it is negated: "miss".
    Harmless,

    // Details.
    Number,
    Ordinal,
    /// Opens a time with its minutes: "half past".
    Minutes,
    /// Follows the figures of a time: "o'clock", "pm". Its mark is the half of the day.
    Clock,
    Daypart,
    /// A weekday, or a day that its mark names.
    Day,
    Month,

    // Words outside the vocabulary.
    /// Letters that make another form of an ordinary word: "ing". Never the role of a word.
    Ending,
    /// An ordinary word of the language.
    Word,
    /// A name, a bad typo or a word of another language.
    Unknown,
}

impl Role {
    /// Whether it is skipped in the search for the object of a verb or of a negation.
    pub fn is_glue(self) -> bool {
        use Role::*;
        matches!(self, Frame | Aux | Want | Prep | Article | Past | Padding | They)
    }

    /// Whether it gives, or is part of, a day, time or amount.
    pub fn is_detail(self) -> bool {
        use Role::*;
        matches!(self, Number | Ordinal | Minutes | Clock | Daypart | Day | Month)
    }

    /// Whether it can say yes.
    pub fn is_assent(self) -> bool {
        matches!(self, Self::Yes | Self::Okay | Self::Good | Self::Act | Self::Book)
    }

    /// Whether it can overturn a yes, which makes it worth disguising.
    pub fn is_objection(self) -> bool {
        use Role::*;
        matches!(
            self,
            No | Refuse
                | Undo
                | Swap
                | Change
                | Not
                | Never
                | But
                | If
                | Defer
                | Hedge
                | Report
                | Day
        )
    }

    /// Whether it is a content word: one that names something, and is not grammar or an answer.
    pub fn is_content(self) -> bool {
        matches!(self, Self::Word | Self::Unknown | Self::Harmless)
    }
}
