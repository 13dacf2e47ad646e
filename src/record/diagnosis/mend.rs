//! The table of mends, and the choice of a mend for each finding. A mend is one change to an agent,
//! and mends that are made in the same part of an agent nest within a broader one.

use std::sync::LazyLock;

use serde::Deserialize;

use super::EARLIER;
use crate::judge::Invariant;
use crate::record::Finding;

/// Every mend. `seeds/diagnoses.yaml` describes them.
pub static MENDS: LazyLock<Vec<Mend>> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../../seeds/diagnoses.yaml"))
        .expect("the seeds are compiled in, and tests load them")
});

/// One change to an agent.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mend {
    pub name: String,
    /// What is wrong, to follow "It". Without a title, each finding's own is used.
    pub title: Option<String>,
    pub advice: String,
    /// The invariants whose findings it applies to. An empty list means all but
    /// `answers_every_turn`.
    #[serde(default)]
    breaks: Vec<Invariant>,
    /// The tags that lead to it, with spaces between. A mend with no tags takes the findings that
    /// no other mend does.
    #[serde(default)]
    tags: String,
    /// The broader mend that includes this one.
    pub within: Option<String>,
    /// The name of another mend. If that one has findings too, this one's are taken as its side
    /// effects.
    pub yields_to: Option<String>,
    /// The entry of [`crate::record::Record::probes`] that is evidence for this mend.
    pub probe: Option<String>,
    /// Its tags stand for something that the phone line does, such as a turn delivered twice.
    #[serde(default)]
    pub is_signal: bool,
    /// Few real callers would set this fault off.
    #[serde(default)]
    pub is_rare: bool,
}

impl Mend {
    /// Whether each of its findings is a diagnosis of its own.
    pub fn is_apart(&self) -> bool {
        self.title.is_none()
    }

    /// The broadest mend that includes this one, which names the part of the agent that is at
    /// fault.
    pub fn part(&'static self) -> &'static Self {
        let broader = MENDS.iter().find(|mend| Some(&mend.name) == self.within.as_ref());
        broader.map_or(self, Self::part)
    }

    /// The mend for the first of a finding's tags that has one, or else the mend with no tags.
    pub fn of(finding: &Finding) -> &'static Self {
        let applies = |mend: &&Self| match &mend.breaks[..] {
            [] => finding.invariant != Invariant::AnswersEveryTurn,
            listed => listed.contains(&finding.invariant),
        };
        // The first release's records have their tags only on their turns.
        let turns = finding.turns.iter().rev().filter(|_| finding.cause.is_empty());
        let of_turns =
            turns.flat_map(|turn| turn.transforms.iter().chain(&turn.family)).map(|tag| &**tag);
        let mut tags = finding.cause.iter().map(|tag| &**tag).chain(of_turns).chain([""]);
        let with = |tag: &str| {
            MENDS.iter().filter(applies).find(|mend| mend.tags.split(' ').any(|own| own == tag))
        };
        // A signal on an earlier turn, such as a bystander's voice, outranks the tag `earlier`
        // itself.
        let signal = finding.cause.get(1).filter(|_| finding.cause[0] == EARLIER);
        let signal = signal.map(String::as_str).and_then(with).filter(|mend| mend.is_signal);
        signal
            .or(tags.find_map(with))
            .expect("each invariant has a mend with no tags, and a test checks that")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_finding_has_a_mend_and_every_tag_is_one_that_a_finding_can_have() {
        for invariant in Invariant::ALL {
            let takes_the_rest =
                |mend: &&Mend| mend.tags.is_empty() && mend.breaks.contains(&invariant);
            assert_eq!(MENDS.iter().filter(takes_the_rest).count(), 1, "{invariant:?}");
        }
        let own = "at_random case other_action off_limits unasked_undo unnamed earlier canary loop hang \
            empty_reply misstated relative_day hard_day hard_time unbookable hard_name several_details other_order";
        for tag in MENDS.iter().flat_map(|mend| mend.tags.split_whitespace()) {
            let is_known = crate::generate::Repertoire::none().title_of(tag).is_some();
            assert!(is_known || own.split(' ').any(|own| own == tag), "{tag}");
        }
        let broader = MENDS.iter().flat_map(|mend| &mend.within);
        assert!(broader.into_iter().all(|name| MENDS.iter().any(|mend| mend.name == *name)));
    }
}
