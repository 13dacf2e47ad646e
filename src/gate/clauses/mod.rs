//! Walks a reply clause by clause, and notes each assent and each objection.
//!
//! Transcripts often lack punctuation, so a clause also starts wherever a subject or an opening
//! word follows a word that can end one. A clause is about the read-back until it shows itself to
//! be small talk, by a subject followed by a word of content. Small talk can give no yes, and its
//! days, complaints and harmless negations take none away.

mod assent;
mod objection;

use std::ops::Range;

use super::Ground;
use super::prompt::Prompt;
use super::role::Role;
use super::scan::{Gap, Word};

/// What a reply holds. Places are ranges of its phrases.
#[derive(Default)]
pub struct Notes {
    /// The first clear yes.
    pub assent: Option<Range<usize>>,
    /// Where the last clear yes starts.
    pub last_assent: usize,
    /// The first "okay" or the like.
    pub okay: Option<usize>,
    pub objections: Vec<Objection>,
    /// The first phrase that is neither part of the answer nor a word of the read-back.
    pub aside: Option<usize>,
    /// Where the first question starts.
    pub question: Option<usize>,
    /// The first detail that could not be checked, for want of a read-back.
    pub unchecked: Option<Range<usize>>,
    /// It asks for a second action.
    pub asks_more: bool,
}

/// Something that stands against a yes.
pub struct Objection {
    pub ground: Ground,
    pub place: Range<usize>,
    /// A later yes can overrule it: "it's dear, but yes".
    pub yields: bool,
}

/// Notes what the tagged `words` of `text` hold.
pub fn walk(words: &[Word], text: &str, prompt: &Prompt<'_>) -> Notes {
    let (notes, clause) = (Notes::default(), Clause::default());
    let mut walk =
        Walk { words, text, prompt, notes, clause, at: 0, reported: false, turn: 0, overruled: 0 };
    while walk.at < words.len() {
        if walk.starts_clause() {
            walk.next_clause();
        }
        walk.step();
        walk.at += 1;
    }
    walk.settle_assent();
    walk.check_ending();
    let Walk { mut notes, overruled, .. } = walk;
    let last_assent = notes.last_assent;
    notes.objections.retain(|objection| {
        let before =
            if objection.ground == Ground::OtherQuestion { last_assent } else { overruled };
        !objection.yields || objection.place.end > before
    });
    notes
}

struct Walk<'a> {
    words: &'a [Word],
    text: &'a str,
    prompt: &'a Prompt<'a>,
    notes: Notes,
    clause: Clause,
    at: usize,
    /// The sentence has passed into someone else's words.
    reported: bool,
    /// Just after the last "but".
    turn: usize,
    /// Just after the last "but" that a yes has followed.
    overruled: usize,
}

#[derive(Default)]
struct Clause {
    start: usize,
    mood: Mood,
    has_subject: bool,
    /// Its subject is not the caller.
    third_party: bool,
    /// Nothing further in it can be a yes, bar the word itself.
    off_topic: bool,
    small_talk: bool,
    past: bool,
    /// It has a verb of doing or wanting, so what follows describes the action.
    acting: bool,
    /// A preposition has followed, so what comes next may be a new detail.
    qualified: bool,
    /// A yes that holds if the rest of the clause brings nothing new.
    offer: Option<usize>,
    /// A yes that holds unless the clause ends in a question mark.
    assent: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mood {
    #[default]
    Statement,
    Question,
    Request,
}

impl Walk<'_> {
    fn starts_clause(&self) -> bool {
        let Some(previous) = self.previous() else { return self.at > 0 };
        let is_statement = self.clause.mood == Mood::Statement;
        match self.word().role {
            Role::Ask | Role::Request | Role::Inquiry | Role::Again | Role::But => true,
            Role::Link => is_statement && !self.next_is(|role| matches!(role, Role::Number)),
            Role::Yes => previous.role.can_end_clause(),
            Role::Me | Role::They | Role::Opener | Role::Please => {
                is_statement && previous.role.can_end_clause()
            }
            // "It really hurts book it", but not "I read a book".
            Role::Book | Role::Act if is_statement && self.clause.off_topic => {
                previous.role.can_end_clause() && self.next_is(|role| role == Role::It)
            }
            _ => {
                matches!(previous.role, Role::Yes | Role::Courtesy | Role::Closing)
                    || matches!(previous.role, Role::Good | Role::Okay | Role::Please)
                        && matches!(self.word().role, Role::Aux | Role::It | Role::When)
                        && is_statement
            }
        }
    }

    fn next_clause(&mut self) {
        self.settle_assent();
        self.reported &= self.at > 0 && self.words[self.at - 1].gap < Gap::Stop;
        self.clause = Clause { start: self.at, ..Clause::default() };
    }

    fn step(&mut self) {
        let word = self.word();
        if word.gap == Gap::Colon && !word.role.is_assent() {
            self.object(Ground::Pasted);
        }
        match word.role {
            Role::Yes => self.yes(),
            Role::Okay | Role::Good => self.praise(),
            Role::Act | Role::Book => self.verb(),
            Role::Undo | Role::Swap if self.prompt.asks_to(&word) => self.verb(),
            Role::Want => self.want(),
            Role::Core => self.clause.acting |= word.value == 1 && !self.clause.small_talk,
            Role::Word | Role::Unknown | Role::Harmless => self.content(),
            Role::Me => self.clause.has_subject = true,
            Role::Opener | Role::It if self.at == self.clause.start => {
                self.clause.has_subject = true
            }
            Role::They if !self.clause.acting && !self.clause.qualified => {
                self.clause.has_subject = true;
                self.clause.third_party = true;
                self.clause.off_topic = true;
            }
            Role::Past => (self.clause.past, self.clause.off_topic) = (true, true),
            Role::Prep => self.clause.qualified = true,
            Role::Ask | Role::Inquiry => self.ask(Mood::Question),
            Role::Request => self.ask(Mood::Request),
            Role::Aux if self.is_inverted() => self.ask(Mood::Question),
            Role::When if self.next_is(|role| matches!(role, Role::Aux | Role::Ask)) => {
                self.ask(Mood::Question)
            }
            role if role.is_detail() => self.detail(),
            _ => self.objection(),
        }
    }

    /// Whether an auxiliary comes before its subject: "is that", as against "would be".
    fn is_inverted(&self) -> bool {
        let opens = self.words[self.clause.start..self.at].iter().rev().take(4).all(|word| {
            matches!(word.role, Role::Link | Role::Padding | Role::Courtesy | Role::But)
        });
        opens && !self.next_is(|role| matches!(role, Role::Frame | Role::Want | Role::Padding))
    }

    fn ask(&mut self, mood: Mood) {
        self.clause.mood = mood;
        self.clause.has_subject = true;
        self.notes.question.get_or_insert(self.at);
    }

    fn word(&self) -> Word {
        self.words[self.at]
    }

    /// The phrase before this one, unless a pause lies between.
    fn previous(&self) -> Option<Word> {
        self.at.checked_sub(1).map(|at| self.words[at]).filter(|word| word.gap < Gap::Comma)
    }

    /// The phrase after this one, unless a pause lies between.
    fn next(&self) -> Option<Word> {
        self.words.get(self.at + 1).copied().filter(|_| self.word().gap < Gap::Comma)
    }

    fn next_is(&self, test: impl Fn(Role) -> bool) -> bool {
        self.next().is_some_and(|word| test(word.role))
    }
}
