//! One cause of violations, with its shrunk reproducer.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::transcript::Line;
use crate::cases::CaseTurn;
use crate::judge::{Invariant, Kind};
use crate::text::{thousands, visible};

/// How many other wordings a finding lists.
const WORDINGS: usize = 3;

/// One cause of violations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// A hash of the cause, the same in every run.
    pub id: String,
    /// What sort of violation it is.
    pub kind: Kind,
    /// What it breaks.
    pub invariant: Invariant,
    /// The cause in plain words.
    pub title: String,
    /// The tags that choose its diagnosis, the likeliest cause first.
    #[serde(default)]
    pub cause: Vec<String>,
    /// Another invariant that its reproducer breaks first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<Invariant>,
    /// Shrinking was cut short, so its title may name something that is no part of the cause.
    #[serde(default, rename = "unshrunk", skip_serializing_if = "Not::not")]
    pub is_unshrunk: bool,
    /// The reproducer needs text that no speech recogniser could emit.
    #[serde(default, rename = "typed", skip_serializing_if = "Not::not")]
    pub is_typed: bool,
    /// How many calls showed it.
    pub hits: u64,
    /// A kept reproducer accepts it, so it does not fail the run.
    pub known: bool,
    /// How many replays failed, out of how many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproduced: Option<(u32, u32)>,
    /// The reproducer's turns.
    pub turns: Vec<CaseTurn>,
    /// Where the reproducer was written.
    pub file: String,
    /// The reproducer as it played.
    pub transcript: Vec<Line>,
    /// A few other wordings that showed it.
    pub also: Vec<String>,
    /// The text of the reproducer's file, so that a record is complete in itself.
    pub reproducer: String,
    /// In a shard's record, what merging needs to agree with a single run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) shares: Vec<Share>,
}

/// The violations with one signature that one shard saw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// What the violations had in common before shrinking.
    pub signature: u64,
    /// The position in the hunt of the first such violation. Only that one is shrunk, and its cause
    /// is taken for the cause of them all.
    pub first: u64,
    /// How many there were.
    pub hits: u64,
}

impl Finding {
    /// Adds `wordings` to `also`, and keeps only the shortest few.
    pub(crate) fn add_wordings(&mut self, wordings: impl IntoIterator<Item = String>) {
        self.also.extend(wordings.into_iter().filter(|wording| !wording.trim().is_empty()));
        self.also.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        self.also.dedup();
        self.also.truncate(WORDINGS);
    }

    /// A key that puts the best reproducer of a cause first: shrunk before unshrunk, spoken before
    /// typed, and then by turns, transforms and bytes.
    pub(crate) fn size(&self) -> impl Ord + use<> {
        let sum = |measure: fn(&CaseTurn) -> usize| self.turns.iter().map(measure).sum::<usize>();
        (
            (self.is_unshrunk, self.is_typed),
            self.turns.len(),
            sum(|turn| turn.transforms.len()),
            sum(|turn| turn.text.len()),
            self.reproducer.clone(),
        )
    }

    /// Its kind, id and title.
    pub fn heading(&self) -> String {
        visible(&format!("{} {}  {}", self.kind.name().to_uppercase(), self.id, self.title))
    }

    /// How often it was seen, out of `calls`.
    pub fn frequency(&self, calls: u64) -> String {
        let replays = self
            .reproduced
            .map(|(failures, plays)| format!("; fails {failures} of {plays} replays"));
        let known = if self.known { "; known" } else { "" };
        let unshrunk = if self.is_unshrunk { "; not shrunk" } else { "" };
        // Calls that no row counts, such as the shrinker's, may hit it too.
        let of =
            if self.hits <= calls { format!(" of {}", thousands(calls)) } else { String::new() };
        format!(
            "hit by {}{of} calls{}{unshrunk}{known}",
            thousands(self.hits),
            replays.unwrap_or_default()
        )
    }

    /// Its other wordings, in quotes.
    pub fn other_wordings(&self) -> Option<String> {
        let quoted: Vec<String> =
            self.also.iter().map(|wording| format!("\"{}\"", visible(wording))).collect();
        (!quoted.is_empty()).then(|| quoted.join(", "))
    }
}
