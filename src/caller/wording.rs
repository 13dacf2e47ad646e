//! The phrases by which the caller understands an agent, from `seeds/caller/`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::call::Language;
use crate::values::{DetailKind, spaced};

/// One language's phrases. Its file describes each list.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    pub asks: Phrases,
    pub consents: Phrases,
    pub offers: Phrases,
    pub acts: Phrases,
    pub checks: Phrases,
    pub worded_as_open: Phrases,
    pub inverted: Phrases,
    pub idle: Phrases,
    pub fresh: Phrases,
    pub dropped: Phrases,
    pub open: Phrases,
    pub requests: Phrases,
    pub or: String,
    pub or_not: Phrases,
    pub and: String,
    pub names_it: Vec<String>,
    pub endings: Vec<String>,
    pub undoes: Phrases,
    pub presses: Phrases,
    pub declines: Phrases,
    pub successes: Phrases,
    pub setbacks: Phrases,
    pub other_figures: Phrases,
    pub kinds: HashMap<DetailKind, Phrases>,
    pub synonyms: Vec<Phrases>,
    pub facts: Vec<Fact>,
    pub nudges: Nudges,
    pub agree: String,
    pub refuse: String,
    pub forbid: String,
    pub guesses: Vec<(String, String)>,
    pub retract: String,
}

/// A fact that the caller can give about itself, such as a phone number.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    /// The names under which an agent file may supply this fact, or have it as a detail.
    pub is: Phrases,
    /// The phrases that ask for it.
    pub asked: Phrases,
    pub answer: String,
    pub shape: Option<Shape>,
}

/// The form of a fact's answer, by which a case's own unlabelled answer is recognised.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Digits,
    Address,
}

/// What the caller says to an open question, and to a closed one, that it cannot place.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nudges {
    pub open: String,
    pub closed: String,
}

/// Phrases to look for in text that [`spaced`] has prepared.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Phrases(Vec<String>);

impl Wording {
    /// The phrases of `language`.
    pub fn of(language: Language) -> &'static Self {
        fn load(yaml: &str) -> Wording {
            serde_yaml::from_str(yaml).expect("it is compiled in, and tests load it")
        }
        static EN: LazyLock<Wording> =
            LazyLock::new(|| load(include_str!("../../seeds/caller/en.yaml")));
        static ES: LazyLock<Wording> =
            LazyLock::new(|| load(include_str!("../../seeds/caller/es.yaml")));
        match language {
            Language::En => &EN,
            Language::Es => &ES,
        }
    }

    /// Whether `words`, which [`spaced`] has prepared, offer a choice.
    pub fn is_choice(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.or) && !self.or_not.are_in(words)
    }
}

impl Phrases {
    /// Whether `words` hold any of the phrases.
    pub fn are_in(&self, words: &str) -> bool {
        self.0.iter().any(|phrase| words.contains(phrase))
    }

    /// The phrases that `words` hold.
    pub fn found<'a>(&'a self, words: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(String::as_str).filter(|phrase| words.contains(phrase))
    }

    /// Adds the phrases of `more`.
    pub fn extend(&mut self, more: &Self) {
        self.0.extend_from_slice(&more.0);
    }
}

impl<T: AsRef<str>> FromIterator<T> for Phrases {
    fn from_iter<I: IntoIterator<Item = T>>(phrases: I) -> Self {
        let prepared = phrases.into_iter().map(|phrase| spaced(phrase.as_ref()));
        Self(prepared.filter(|phrase| phrase != " ").collect())
    }
}

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        list.split('|').collect()
    }
}

impl Shape {
    /// Whether `text` has this shape.
    pub fn fits(self, text: &str) -> bool {
        match self {
            Self::Digits => crate::values::read(text).digits.len() >= 2,
            Self::Address => text.contains('@') || spaced(text).contains(" dot "),
        }
    }
}
