//! What a question is about: one of the action's details, or a fact about the caller.

use super::Ask;
use super::wording::{Fact, Phrases, Shape, Wording};
use crate::call::{Action, Detail, Flow};
use crate::values::{self, DetailKind, spaced};

/// Everything that the caller can be asked for during one action.
#[derive(Debug)]
pub struct Topics {
    wording: &'static Wording,
    /// The agent file's facts, then the caller's own.
    pub facts: Vec<Fact>,
    /// Each topic, the phrases that ask for it, and how much a word of one counts.
    cues: Vec<(Ask, Phrases, usize)>,
}

impl Topics {
    pub fn new(flow: &Flow, action: &Action) -> Self {
        let wording = Wording::of(flow.language);
        let mut facts: Vec<Fact> =
            flow.facts.iter().map(|(name, value)| stated(name, value)).collect();
        let mut cues = Vec::new();
        for fact in &wording.facts {
            let is_it = |name: &str| fact.is.are_in(&spaced(name));
            let detail = action.details.iter().position(|detail| is_it(&detail.name));
            match (detail, flow.facts.iter().position(|(name, _)| is_it(name))) {
                (Some(detail), _) => cues.push((Ask::Detail(detail), fact.asked.clone(), 3)),
                (_, Some(own)) => facts[own].asked.extend(&fact.asked),
                _ => facts.push(fact.clone()),
            }
        }
        for (index, detail) in action.details.iter().enumerate() {
            let by_kind = wording.kinds.get(&detail.kind).cloned().unwrap_or_default();
            // "What name shall I put?" asks for a detail that is a name, rather than the caller's.
            let weight = if detail.kind == DetailKind::Name { 4 } else { 2 };
            cues.extend([
                (Ask::Detail(index), names(detail, wording), 4),
                (Ask::Detail(index), by_kind, weight),
            ]);
        }
        let weight = |index| if index < flow.facts.len() { 5 } else { 3 };
        let asked = facts.iter().map(|fact| fact.asked.clone()).enumerate();
        cues.extend(asked.map(|(index, asked)| (Ask::Fact(index), asked, weight(index))));
        Self { wording, facts, cues }
    }

    /// The topic that `words` name most exactly. Of equal topics, the one that is named first.
    pub fn of(&self, words: &str) -> Option<Ask> {
        let score = |phrase: &str, weight: usize| {
            let follows_question_word = self
                .wording
                .open
                .found(words)
                .any(|open| words.contains(&format!("{}{phrase}", open.trim_end())));
            let size = phrase.split_whitespace().count() + 2 * usize::from(follows_question_word);
            (size * weight, std::cmp::Reverse(words.find(phrase)))
        };
        let best = |(ask, phrases, weight): &(Ask, Phrases, usize)| {
            Some((phrases.found(words).map(|phrase| score(phrase, *weight)).max()?, *ask))
        };
        let found: Vec<_> = self.cues.iter().filter_map(best).collect();
        // "How big is your party?" fits any amount, so a topic that more cues point to wins a tie.
        let support = |ask| found.iter().filter(|(_, own)| *own == ask).count();
        found
            .iter()
            .max_by_key(|&&((size, place), ask)| (size, support(ask), place))
            .map(|&(_, ask)| ask)
    }
}

/// A fact from the agent file.
fn stated(name: &str, value: &str) -> Fact {
    let shape = [Shape::Address, Shape::Digits].into_iter().find(|shape| shape.fits(value));
    let words = spaced(name);
    // "Member number" is also asked for as "membership number" or "member ID".
    let stem =
        words.trim().strip_suffix(" number").map(|stem| [stem.to_owned(), format!("{stem}ship")]);
    let asked = stem.into_iter().flatten().chain([words]).collect();
    Fact { is: Phrases::default(), asked, answer: value.to_owned(), shape }
}

/// The words that ask for `detail` alone: its name, their synonyms, and the unit of its values.
fn names(detail: &Detail, wording: &Wording) -> Phrases {
    let name = spaced(&detail.name);
    let is_distinctive =
        |word: &&str| word.len() > 3 && !["number", "name"].contains(word) || *word == "day";
    let unit = detail.values[0]
        .say
        .split(' ')
        .filter(|word| detail.kind == DetailKind::Amount && values::read(word).amounts.is_empty());
    let whole = Some(name.trim()).filter(|whole| whole.contains(' '));
    let mut names: Phrases =
        name.split(' ').chain(unit).filter(is_distinctive).chain(whole).collect();
    wording.synonyms.iter().filter(|list| list.are_in(&name)).for_each(|list| names.extend(list));
    names
}
