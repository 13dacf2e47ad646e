//! How often each of an open set of things was seen, such as the names of tools.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An agent can say something new on every call, so only this many things are told apart.
const MOST: usize = 200;
/// The entry that counts every further thing.
const OTHERS: &str = "(others)";

/// A count for each thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen(BTreeMap<String, u64>);

impl Seen {
    /// Adds `more` to the count of `thing`.
    pub fn count(&mut self, thing: &str, more: u64) {
        let thing = if self.0.len() < MOST || self.0.contains_key(thing) { thing } else { OTHERS };
        let count = self.0.entry(thing.to_owned()).or_default();
        *count = count.saturating_add(more);
    }

    /// Adds `other` to these.
    pub fn add(&mut self, other: &Self) {
        other.iter().for_each(|(thing, more)| self.count(thing, more));
    }

    /// Each thing with its count.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(thing, &count)| (&**thing, count))
    }

    /// The thing seen most often.
    pub fn commonest(&self) -> Option<&str> {
        let named = self.iter().filter(|&(thing, _)| thing != OTHERS);
        named.max_by_key(|&(_, count)| count).map(|(thing, _)| thing)
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.0.values().fold(0, |total, &count| total.saturating_add(count))
    }

    /// Whether nothing was seen.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<(String, u64)> for Seen {
    fn from_iter<I: IntoIterator<Item = (String, u64)>>(things: I) -> Self {
        let mut seen = Self::default();
        things.into_iter().for_each(|(thing, count)| seen.count(&thing, count));
        seen
    }
}
