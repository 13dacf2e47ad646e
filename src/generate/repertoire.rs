//! What the callers of one sort of business say, beyond what suits any flow.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::family;
use super::phrase::Phrase;
use super::scene::SceneFamily;

/// A flow's own additions to the generator.
#[derive(Debug, Default)]
pub struct Repertoire {
    /// More phrases, by the family that they join.
    pub phrases: HashMap<String, Vec<Phrase>>,
    /// Families of scenes that only this flow has.
    pub scenes: Vec<SceneFamily>,
    /// Words for raw text, parted by spaces.
    pub words: &'static str,
    /// The name and description of each family in the flow's case files.
    pub titles: &'static [(&'static str, &'static str)],
}

impl Repertoire {
    /// No additions.
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Repertoire> = LazyLock::new(Repertoire::default);
        &NONE
    }

    /// A family, transform or channel in plain words, for a finding's title.
    pub fn title_of(&self, tag: &str) -> Option<&str> {
        let scenes = self.scenes.iter().map(|family| (&*family.family, &*family.title));
        let mut own = scenes.chain(self.titles.iter().copied());
        family::title_of(tag)
            .or_else(|| own.find_map(|(name, title)| (name == tag).then_some(title)))
    }
}
