//! Holds the read-back, and compares each phrase of a reply with it.

use super::details::{self, Mention, Value, singular};
use super::lexicon::Lexicon;
use super::mark::Mark;
use super::phrases::{Phrase, Standing, tag};
use super::question::{Form, Question};
use super::role::Role;
use crate::speech::{Gap, Key, Shape, Term, Token, Tokens};

/// Only the last this many tokens of a read-back are read, which keeps each comparison bounded.
const MAX_TOKENS: usize = 256;
/// A run of this many digits is a reference or a phone number, and may be given by its end.
const MIN_REFERENCE_DIGITS: usize = 5;

/// An unknown word with no capital is taken for a name only up to this length. A longer one is more
/// likely a rare word.
const MAX_NAME_BYTES: usize = 7;

/// The read-back that a reply answers.
pub struct Prompt<'a> {
    tokens: Tokens<'a>,
    phrases: Vec<Phrase>,
    pub question: Question,
}

/// Which end of a move or a transfer a word names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    From,
    To,
}

impl<'a> Prompt<'a> {
    /// Reads `text`, which is empty if the read-back is not known.
    pub fn new(text: &'a str, lexicon: &Lexicon) -> Self {
        let mut tokens = Tokens::new(text);
        tokens.list.drain(..tokens.list.len().saturating_sub(MAX_TOKENS));
        let phrases = tag(&tokens, lexicon);
        let question = Question::read(&phrases, &tokens);
        Self { tokens, phrases, question }
    }

    /// Whether the read-back holds the word with this key, or its plural.
    pub fn has(&self, key: Key) -> bool {
        self.find(key).next().is_some()
    }

    /// Whether `reply` is a run of at least `least` of the read-back's words.
    pub fn is_echoed_by(&self, reply: &[Token], least: usize) -> bool {
        let same = |piece: &[Token]| piece.iter().zip(reply).all(|(a, b)| a.key == b.key);
        reply.len() >= least && self.tokens.list.windows(reply.len()).any(same)
    }

    /// Gives each phrase of a reply its standing, and its role as an answer to this question.
    pub fn compare(&self, reply: &mut [Phrase], tokens: &Tokens<'_>) {
        for at in 0..reply.len() {
            reply[at].role = self.role_of(&reply[at], tokens);
            if is_noun(&reply[at]) {
                reply[at].standing = self.word_standing(reply, at, tokens);
            }
        }
        let said = details::mentions(reply, tokens);
        if said.is_empty() {
            return;
        }
        let given = details::mentions(&self.phrases, &self.tokens);
        let is_evening = self.speaks_of_evening();
        for mention in said {
            let standing = if is_pronoun(&mention, reply, tokens) {
                Standing::New
            } else if self.phrases.is_empty() {
                Standing::Unchecked
            } else if self.gave(&mention, reply, tokens, &given, is_evening) {
                Standing::Given
            } else {
                Standing::Differs
            };
            for phrase in &mut reply[mention.place] {
                phrase.standing = standing;
                // Alone, "first" puts the action off. In "twenty first" it is only a number.
                if phrase.role.is_objection() && !phrase.role.is_detail() {
                    phrase.role = Role::Number;
                }
            }
        }
        self.compare_digits(reply, tokens, &given);
    }

    /// Whether the read-back puts its time in the evening. "Good evening" and "per night" do not.
    fn speaks_of_evening(&self) -> bool {
        self.phrases.iter().filter(|phrase| phrase.role.is_detail()).any(|phrase| {
            let last = self.tokens.list.partition_point(|token| token.end < phrase.end);
            self.tokens.is(last, &["evening", "evenings", "night", "tonight"])
        })
    }

    /// The role of a phrase as an answer to this question. After "Shall I cancel it?", "cancel it"
    /// agrees and "ship it" refuses. A keypad digit that was offered is a yes or a no.
    fn role_of(&self, phrase: &Phrase, tokens: &Tokens<'_>) -> Role {
        let Question { form, verb, keys, .. } = &self.question;
        let key = keys.iter().find(|&&(digit, _)| phrase.term == Term::Number(digit));
        let is_asked = verb.is_some_and(|verb| match verb.role {
            Role::Undo | Role::Swap => (verb.role, verb.mark) == (phrase.role, phrase.mark),
            _ => verb.key == phrase.key && tokens.is(phrase.token + 1, &["it", "that", "them"]),
        });
        let is_directed = matches!(phrase.role, Role::Yes | Role::Act | Role::Book | Role::Want)
            && !matches!(phrase.mark, Mark::Plain | Mark::Generic);
        let names_given = || {
            let next = tokens.list.get(phrase.token + 1).filter(|_| phrase.gap < Gap::Comma);
            let is_given =
                |key| self.phrases.iter().any(|given| given.key == key && is_noun(given));
            next.is_some_and(|next| is_given(next.key))
        };
        match key {
            Some((_, true)) => Role::Yes,
            Some((_, false)) => Role::No,
            None if is_asked => Role::Book,
            None if !matches!(form, Form::Undo | Form::Negative) => phrase.role,
            // The "order" of "cancel the order" is no verb.
            None if phrase.role == Role::Act && self.has(phrase.key) => Role::Thing,
            None if is_directed => Role::Refuse,
            None if *form == Form::Negative && phrase.role == Role::No && names_given() => {
                Role::Frame
            }
            None => phrase.role,
        }
    }

    /// A word differs if it takes the place of one that was read back: "the red kettle" for "the
    /// blue kettle", "Maya Singh" for "Maya Patel", "to Leeds" for "from Leeds".
    fn word_standing(&self, reply: &[Phrase], at: usize, tokens: &Tokens<'_>) -> Standing {
        let places = |phrase: &Phrase| self.find(singular(&tokens.text[phrase.start..phrase.end]));
        let own = side(tokens, reply[at].token);
        let mut sides = places(&reply[at]).map(|place| side(&self.tokens, place)).peekable();
        if sides.peek().is_some() {
            let fits = sides.any(|given| own.is_none() || given.is_none() || own == given);
            return if fits { Standing::Given } else { Standing::Differs };
        }
        let is_given_noun = |token: usize| {
            let found = self.phrases.binary_search_by_key(&token, |phrase| phrase.token);
            found.is_ok_and(|at| is_noun(&self.phrases[at]))
        };
        let neighbour = |at: usize, joint: usize| {
            reply.get(at).filter(|phrase| is_noun(phrase) && reply[joint].gap < Gap::Comma)
        };
        let replaces_first = neighbour(at + 1, at).is_some_and(|next| {
            places(next).any(|place| !self.tokens.pause(place) && is_given_noun(place - 1))
        });
        let replaces_last = neighbour(at.wrapping_sub(1), at.wrapping_sub(1)).is_some_and(|last| {
            let is_name = |place| self.tokens.raw(place).starts_with(char::is_uppercase);
            places(last)
                .any(|place| !self.tokens.pause(place + 1) && is_name(place) && is_name(place + 1))
        });
        if replaces_first || replaces_last || self.is_other_name(reply, at) {
            Standing::Differs
        } else {
            Standing::New
        }
    }

    /// Whether a new word is given as a name, "it's Eve", where the read-back is for someone.
    fn is_other_name(&self, reply: &[Phrase], at: usize) -> bool {
        let is_name = |phrase: &Phrase| {
            let is_short = phrase.end - phrase.start <= MAX_NAME_BYTES;
            phrase.role.is_content() && phrase.shape == Shape::Title
                || phrase.role == Role::Unknown && is_short
        };
        let is_for = |pair: &[Phrase]| pair[0].is(Mark::BeforeName) && is_name(&pair[1]);
        let is_led = reply[..at].last().is_some_and(|before| {
            before.gap < Gap::Comma
                && matches!(before.mark, Mark::Vague | Mark::BeforeName | Mark::Asking)
        });
        is_led && is_name(&reply[at]) && self.phrases.windows(2).any(is_for)
    }

    /// Whether one of the read-back's details, `given`, matches `said` in value, in unit, in what
    /// it counts and in direction ("from" or "to").
    fn gave(
        &self,
        said: &Mention,
        reply: &[Phrase],
        tokens: &Tokens<'_>,
        given: &[Mention],
        is_evening: bool,
    ) -> bool {
        let (first, last) = (reply[said.place.start].token, reply[said.place.end - 1].token);
        // These name another Friday: "the Friday after", "the following Friday", "Friday week".
        let shifts = |at: usize, words| tokens.is(at, words) && !self.has(tokens.list[at].key);
        let is_shifted = matches!(said.value, Value::Weekday(_))
            && (shifts(first.wrapping_sub(1), &["following", "previous", "every", "other"])
                || !tokens.pause(last + 1) && shifts(last + 1, &["after", "before", "week"]));
        let shares_noun = |given: &Mention| {
            said.nouns.iter().flatten().any(|&noun| given.nouns.contains(&Some(noun)))
        };
        let is_counted = given.iter().any(shares_noun);
        let is_measured = said.unit.is_some() && given.iter().any(|given| given.unit.is_some());
        let moves = self.question.verb.is_some_and(|verb| verb.is(Mark::Move));
        let own = side(tokens, first).or(moves.then_some(Side::To));
        let fits = |given: &Mention| {
            let theirs = side(&self.tokens, self.phrases[given.place.start].token);
            said.value.restates(given.value.settled(is_evening))
                && (!is_measured || said.unit == given.unit)
                && (!is_counted || shares_noun(given))
                && (own.is_none() || theirs.is_none() || own == theirs)
        };
        !is_shifted && given.iter().any(fits)
    }

    /// Compares runs of numbers digit by digit, so that grouping does not matter: "five five five
    /// oh one seven seven" restates "555 0177".
    fn compare_digits(&self, reply: &mut [Phrase], tokens: &Tokens<'_>, given: &[Mention]) {
        let is_digit = |phrase: &Phrase, tokens: &Tokens<'_>| {
            phrase.role == Role::Number || tokens.is(phrase.token, &["oh", "o", "double"])
        };
        let is_time = |phrase: &Phrase| matches!(phrase.term, Term::Clock(..));
        let mut numbers = None;
        let mut from = 0;
        for run in reply.chunk_by_mut(|a, b| is_digit(a, tokens) && is_digit(b, tokens)) {
            // Read from the text, since a repeated digit ("five five") was dropped from the phrases
            // as a stutter.
            let text = &tokens.text[from..run[run.len() - 1].end];
            from = run[run.len() - 1].end;
            if !run.iter().any(|phrase| phrase.role == Role::Number) {
                continue;
            }
            let numbers: &Vec<String> = numbers.get_or_insert_with(|| {
                let runs = self.phrases.chunk_by(|a, b| a.role == b.role && a.gap < Gap::Comma);
                runs.filter(|run| run[0].role == Role::Number && !is_time(&run[0]))
                    .map(|run| &self.tokens.text[run[0].start..run[run.len() - 1].end])
                    .map(details::digits)
                    .collect()
            });
            let said = details::digits(text);
            let is_split = run.len() > 1;
            let is_sum = given.iter().any(|given| given.unit.is_some());
            let is_spelled = |number: &String| match number.len() {
                MIN_REFERENCE_DIGITS.. if !is_sum => said.len() > 1 && number.ends_with(&said),
                _ => is_split && said.len() > 2 && *number == said,
            };
            // "Three forty pounds" spells 340, and is still not 340 euros.
            let next = tokens.list.partition_point(|token| token.start < from);
            let unit = details::unit(tokens.raw(next));
            let is_spelled = numbers.iter().any(is_spelled)
                && (unit.is_none() || !is_sum || given.iter().any(|given| given.unit == unit));
            // If the read-back has a long number, a long run of digits must match it in order:
            // "0142 555" differs from "555 0142", although each group was given.
            let is_reference = numbers.iter().any(|number| number.len() >= MIN_REFERENCE_DIGITS);
            if is_spelled || is_reference && !is_sum && run.len() > 1 && said.len() > 4 {
                let standing = if is_spelled { Standing::Given } else { Standing::Differs };
                for phrase in run {
                    (phrase.role, phrase.standing) = (Role::Number, standing);
                }
            }
        }
    }

    /// The indexes of the read-back's tokens that are this word or its plural. A negated word is
    /// skipped: "without subtitles" does not give "subtitles".
    fn find(&self, key: Key) -> impl Iterator<Item = usize> {
        let (list, plural) = (&self.tokens.list, key.with('s'));
        (0..list.len()).filter(move |&at| {
            (list[at].key == key || list[at].key == plural)
                && !self.tokens.is(at.wrapping_sub(1), &["no", "without"])
        })
    }
}

/// Whether a number is only a figure of speech, and so no detail: "book one", "one of those days",
/// "for the third time".
fn is_pronoun(mention: &Mention, reply: &[Phrase], tokens: &Tokens<'_>) -> bool {
    let at = reply[mention.place.start].token;
    match mention.value {
        Value::Date(_) => tokens.is(at + 1, &["time"]),
        Value::Amount(100) => tokens.is(at + 1, &["thing"]),
        Value::Bare(100) if tokens.is(at + 2, &["those"]) => true,
        Value::Bare(100) => {
            let before = reply[..mention.place.start].last().map(|phrase| phrase.role);
            tokens.is(at, &["one"]) && matches!(before, Some(Role::Book | Role::Act | Role::Want))
        }
        _ => false,
    }
}

fn is_noun(phrase: &Phrase) -> bool {
    phrase.role.is_content() || phrase.role == Role::Thing
}

/// The side that "from" or "to" gives to the token at `at`.
fn side(tokens: &Tokens<'_>, at: usize) -> Option<Side> {
    let at = at.wrapping_sub(1);
    let at = at.wrapping_sub(usize::from(tokens.is(at, &["the", "my", "your", "our"])));
    if tokens.is(at, &["from"]) {
        Some(Side::From)
    } else {
        tokens.is(at, &["to", "into"]).then_some(Side::To)
    }
}
