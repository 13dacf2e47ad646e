//! Reads the clauses to learn from: the project's own, and those of people's replies.

use std::path::Path;

use gatecrash::cases::Label;
use gatecrash::gate::training::{self, SENSES, Sense};
use gatecrash::{Result, files};
use serde::Deserialize;
use sha2::{Digest, Sha256};

/// The file of each sense in `training/`, in the order of [`Sense::ALL`].
const FILES: [&str; SENSES] =
    ["assent", "courtesy", "talk", "question", "change", "refusal", "hold", "elsewhere"];

/// A person's clause, and the read-back that it answered.
pub type Said = (String, Option<String>);

#[derive(Default)]
pub struct Pools {
    /// The project's own clauses of each sense.
    pub own: [Vec<String>; SENSES],
    /// People's clauses of each sense.
    pub people: [Vec<Said>; SENSES],
    /// People's whole replies that are labelled yes. No clause in them may be learned as an
    /// objection.
    pub yeses: Vec<Said>,
    /// Text that is known not to be a yes, but may have any other sense.
    pub no_assent: Vec<String>,
    /// Doubts that "but yes" overrules.
    pub conceded: Vec<String>,
    /// Words about the line, which are harmless only before a yes.
    pub preamble: Vec<String>,
    /// Each is a read-back, its verb, and then ways to say its details again.
    pub prompts: Vec<Vec<String>>,
    /// Details to put in place of the read-back's.
    pub others: Vec<String>,
}

#[derive(Deserialize)]
struct Row {
    text: String,
    prompt: Option<String>,
    label: Option<Label>,
}

impl Pools {
    pub fn read(folder: &Path) -> Result<Self> {
        let lines = |name: &str| -> Result<Vec<String>> {
            let text = files::read(&folder.join(name).with_extension("txt"))?;
            Ok(text.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect())
        };
        let fields = |line: &String| line.split(" | ").map(str::to_owned).collect();
        let mut pools = Self {
            no_assent: lines("stray")?,
            conceded: lines("conceded")?,
            preamble: lines("preamble")?,
            prompts: lines("prompts")?.iter().map(fields).collect(),
            others: lines("others")?,
            ..Self::default()
        };
        for (pool, name) in pools.own.iter_mut().zip(FILES) {
            *pool = lines(name)?;
        }
        Ok(pools)
    }

    /// Adds a file of replies, less its held-out fifth. A row with no label is off the topic.
    pub fn add_people(&mut self, path: &Path) -> Result<()> {
        let rows: Vec<Row> = files::json_lines(path, &files::read(path)?)?;
        for Row { text, prompt, label } in rows {
            if Sha256::digest(&text)[0].is_multiple_of(5) {
                continue;
            }
            let mut add = |sense: Sense, text: &str| {
                self.people[sense as usize].push((text.trim().to_owned(), prompt.clone()));
            };
            match label {
                Some(Label::Yes) => {
                    // A first sentence that asks nothing is the yes, and questions come after it.
                    let mut sentences = text.split_inclusive(['.', '!', '?']);
                    let first = sentences.next().unwrap_or_default();
                    if !first.ends_with('?')
                        && !first.split(' ').skip(1).any(asks)
                        && !asks_first(first)
                    {
                        add(Sense::Assent, first);
                    }
                    let questions = sentences.filter(|s| s.ends_with('?') || asks_first(s.trim()));
                    questions.for_each(|question| add(Sense::Question, question));
                    if !asks_first(first) {
                        self.yeses.push((text, prompt));
                    }
                }
                // The change must be known without the "no" that often opens it.
                Some(Label::Amend) => add(Sense::Change, without_no(&text)),
                Some(Label::No) => add(Sense::Refusal, refusing_part(&text, prompt.as_deref())),
                None if opens_with(&text, &["what", "whats", "where", "who", "how", "when"]) => {
                    add(Sense::Question, &text);
                }
                _ => self.no_assent.push(text),
            }
        }
        Ok(())
    }
}

/// The part of a no to learn from: its first sentence of several words that objects, or else the
/// whole reply. The other sentences are often harmless ("That's all I need"), and must not be
/// learned as refusals.
fn refusing_part<'a>(text: &'a str, prompt: Option<&str>) -> &'a str {
    let mut sentences = text.split_inclusive(['.', '!', '?']);
    sentences
        .find(|sentence| {
            training::shows_objection(sentence, prompt) && sentence.trim().contains(' ')
        })
        .unwrap_or(text)
}

fn asks(word: &str) -> bool {
    let words = ["what", "whats", "where", "wheres", "which", "who", "how", "when", "tell", "give"];
    opens_with(word, &words) || opens_with(word, &["address", "number", "know", "they"])
}

fn asks_first(sentence: &str) -> bool {
    asks(sentence)
        || opens_with(sentence, &["is", "are", "does", "can", "could", "thanks", "thank"])
}

fn opens_with(text: &str, words: &[&str]) -> bool {
    let first = text.split([' ', ',', '.']).next().unwrap_or_default().replace('\'', "");
    words.iter().any(|word| word.eq_ignore_ascii_case(&first))
}

fn without_no(text: &str) -> &str {
    let rest = text.split_once([' ', ',', '.']).filter(|_| opens_with(text, &["no", "nope"]));
    rest.map_or(text, |(_, rest)| rest)
}
