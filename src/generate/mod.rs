//! Makes calls whose meaning is known from how they were made.
//!
//! There is one generator, and it is a decoder: any bytes give a [`Script`], and a [`Generator`]
//! renders a script as a call for one flow. proptest, libFuzzer and the hunt differ only in where
//! the bytes come from. Nothing here imports the gate or shares its vocabulary.

mod author;
mod channel;
mod clauses;
mod draw;
mod explore;
mod family;
mod forms;
mod mishearing;
mod mutations;
mod phrase;
mod phrasebook;
mod raw;
mod render;
mod repertoire;
mod scene;
mod script;
mod simplify;
mod transform;
mod typed;
mod utter;

#[cfg(test)]
mod tests;

pub use channel::Channel;
pub use explore::Explorer;
pub use family::is_incidental;
pub use render::join_opening;
pub use repertoire::Repertoire;
pub use script::{Applied, Move, Place, RECORD_BYTES, Scope, Script};
pub use transform::{Quirk, TRANSFORMS, Tier, Transform};
pub use typed::is_typed;

use std::sync::OnceLock;

use self::author::Author;
use self::family::Kind;
use self::raw::Vocabulary;
use crate::call::{Call, Flow, Language, Medium};

/// Renders scripts as calls for one flow.
#[derive(Debug)]
pub struct Generator {
    /// One for each action that has an opening.
    authors: Vec<Author>,
    repertoire: &'static Repertoire,
    vocabulary: OnceLock<Vocabulary>,
}

impl Generator {
    /// A generator of the calls that `flow` can be judged on. `None` if no action has an opening.
    pub fn new(flow: &Flow, repertoire: &'static Repertoire) -> Option<Self> {
        let authors: Vec<_> =
            flow.openable().map(|action| Author::new(flow, action, repertoire)).collect();
        (!authors.is_empty()).then(|| Self { authors, repertoire, vocabulary: OnceLock::new() })
    }

    /// The `index`th script of the hunt with this seed. The actions take turns.
    pub fn draw(&self, seed: u64, index: u64) -> Script {
        let count = self.authors.len() as u64;
        let action = (index % count) as usize;
        Script::of(action, self.authors[action].draw(seed, index / count))
    }

    /// The call that `script` stands for.
    pub fn render(&self, script: &Script) -> Call {
        self.author(script).render(script)
    }

    /// Every script that is one step simpler than `script`, the boldest first.
    pub fn simpler(&self, script: &Script) -> Vec<Script> {
        let simpler = self.author(script).simpler(&script.moves).into_iter();
        simpler.map(|moves| script.with(moves)).collect()
    }

    /// The few simpler scripts that could show another cause for a fault on the move at index
    /// `guilty`, for when the shrinker can afford few plays.
    pub fn plainer(&self, script: &Script, guilty: Option<usize>) -> Vec<Script> {
        let plainer = self.author(script).plainer(&script.moves, guilty).into_iter();
        plainer.map(|moves| script.with(moves)).collect()
    }

    /// Whether the composed replies of `script` hold a held-out clause. `None` if it has none.
    pub fn holds_out(&self, script: &Script) -> Option<bool> {
        let is_held_out = |how| match &self.author(script).family(how).kind {
            Kind::Clauses(_, pools) => Some(pools.holds_out(how)),
            _ => None,
        };
        script.moves.iter().filter_map(is_held_out).max()
    }

    /// The text with no known meaning that `bytes` stand for.
    pub fn raw_text(&self, bytes: &[u8]) -> String {
        let make = || Vocabulary::new(&self.authors[0], self.repertoire);
        let mut text = self.vocabulary.get_or_init(make).decode(bytes);
        if self.authors[0].flow.medium == Medium::Speech {
            text.retain(typed::can_be_heard);
        }
        text
    }

    fn author(&self, script: &Script) -> &Author {
        &self.authors[script.action % self.authors.len()]
    }
}

/// The days of the week in `language`, from Monday.
pub fn weekdays(language: Language) -> &'static [String] {
    &phrasebook::Phrasebook::of(language).forms.weekdays
}

/// The item that `choice` selects. Zero selects the first, which is always the simplest.
fn pick<T>(items: &[T], choice: impl Into<usize>) -> &T {
    &items[choice.into() % items.len()]
}
