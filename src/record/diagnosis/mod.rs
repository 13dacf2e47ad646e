//! Groups findings by the change that would mend them, and puts the most pressing first.
//!
//! It is worked out from a record alone, so merged shards agree with a single run.

mod mend;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use self::mend::{MENDS, Mend};
use super::{Finding, Record};
use crate::call::PLAIN;
use crate::judge::{Invariant, Kind};

/// What a probe notes of an agent that acts on a yes beside words that it cannot know.
pub const IGNORES_THE_REST: &str = "acts on a yes beside unknown words";

/// The tag of a finding whose cause is a turn before the one that was answered wrongly.
pub const EARLIER: &str = "earlier";
/// A group with this many times fewer hits than another may be only a side effect of the larger.
const FAINT_RATIO: u128 = 4;

/// One change to the agent, and the findings that it would mend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// What is wrong, as a sentence.
    pub title: String,
    /// What to do about it.
    pub advice: String,
    /// The ids of its findings, the best example first.
    pub findings: Vec<String>,
    /// The part of the agent that is at fault. It is the same from run to run.
    #[serde(default)]
    pub part: String,
}

/// Findings that one change would mend.
struct Group<'a> {
    /// One mend, or two that are made in the same place.
    mends: Vec<&'static Mend>,
    findings: Vec<&'a Finding>,
}

/// The diagnoses of `record`.
pub fn of(record: &Record) -> Vec<Diagnosis> {
    let (leading, others) = leaders_and_others(&record.findings);
    let mut groups = without_side_effects(by_part(by_mend(leading), record));
    others.into_iter().for_each(|finding| add_to_likeliest(&mut groups, finding));
    groups.sort_by_cached_key(Group::rank);
    groups.into_iter().map(Group::diagnosis).collect()
}

/// Parts the findings that may start a group from those that may only join one.
///
/// A finding's cause is in doubt if it follows another violation, or if it was not shrunk and has
/// several tags. Such a finding leads only if no leader breaks its invariant or the one that it
/// follows, or if its mend is of a sort that stands alone.
fn leaders_and_others(findings: &[Finding]) -> (Vec<&Finding>, Vec<&Finding>) {
    let is_sure = |finding: &&Finding| {
        finding.follows.is_none() && (!finding.is_unshrunk || tags(finding).len() <= 1)
    };
    let (mut leading, mut others): (Vec<_>, Vec<_>) = findings.iter().partition(is_sure);
    // The unshrunk findings get their chance to lead before those that follow another violation.
    for has_followed in [false, true] {
        let leaders = leading.iter().filter(|finding| !Mend::of(finding).is_signal);
        let led: BTreeSet<Invariant> = leaders.map(|finding| finding.invariant).collect();
        let has_no_leader = |finding: &mut &Finding| {
            let is_led =
                finding.follows.iter().chain([&finding.invariant]).any(|own| led.contains(own));
            let mend = Mend::of(finding);
            let stands_alone =
                mend.is_apart() || mend.is_signal && tags(finding).len() <= 2 && !has_followed;
            finding.follows.is_some() == has_followed && (!is_led || stands_alone)
        };
        leading.extend(others.extract_if(.., has_no_leader));
    }
    (leading, others)
}

/// Adds `finding` to the group that most likely has the same cause.
fn add_to_likeliest<'a>(groups: &mut [Group<'a>], finding: &'a Finding) {
    let likeness = |group: &&mut Group<'_>| {
        let breaks = |invariant| group.findings.iter().any(|own| own.invariant == invariant);
        let shares_a_tag =
            |own: &&Finding| trigger(own).is_some_and(|tag| finding.cause.contains(tag));
        let is_cause = finding.follows.is_some_and(breaks);
        (
            is_cause || breaks(finding.invariant),
            is_cause,
            group.findings.iter().any(shares_a_tag),
            !group.mends[0].is_signal,
            group.hits(),
        )
    };
    if let Some(group) = groups.iter_mut().max_by_key(likeness) {
        group.findings.push(finding);
    }
}

fn by_mend(findings: Vec<&Finding>) -> Vec<Group<'_>> {
    let mut groups: BTreeMap<(&str, &str), Group<'_>> = BTreeMap::new();
    for finding in findings {
        let mend = Mend::of(finding);
        let key = (&*mend.name, if mend.is_apart() { &*finding.id } else { "" });
        let group = groups.entry(key).or_insert(Group { mends: vec![mend], findings: Vec::new() });
        group.findings.push(finding);
    }
    groups.into_values().collect()
}

/// Joins the groups whose mends lie within the same broader mend. With two, the diagnosis names
/// both. With three or more it names the broader mend, as it does for two that a probe has linked.
fn by_part<'a>(mut groups: Vec<Group<'a>>, record: &Record) -> Vec<Group<'a>> {
    for broad in MENDS.iter().filter(|mend| !mend.is_apart()) {
        let is_probed = broad.probe.as_ref().is_some_and(|probe| record.probes.contains(probe));
        let is_within = |group: &mut Group<'_>| {
            group.mends[0].name == broad.name || group.mends[0].within.as_ref() == Some(&broad.name)
        };
        let mut narrow: Vec<Group<'a>> = groups.extract_if(.., is_within).collect();
        narrow.sort_by_key(|group| Reverse(group.hits()));
        // The broad fault itself would bring many hits, so a few that fall under its mend are
        // strays, and join the largest group.
        let most = narrow.first().map_or(0, Group::hits);
        let is_stray = |group: &mut Group<'_>| {
            most > 0 && group.mends[0].name == broad.name && group.hits() * FAINT_RATIO <= most
        };
        let strays: Vec<Group<'a>> = narrow.extract_if(.., is_stray).collect();
        strays.into_iter().for_each(|stray| narrow[0].findings.extend(stray.findings));
        let is_broad = narrow.len() > 1 + usize::from(!is_probed)
            || narrow.iter().any(|group| group.mends[0].name == broad.name);
        // A fault that needs typed text is less pressing, so it is not named beside a spoken one.
        let is_typed = |group: &Group<'_>| group.findings.iter().all(|finding| finding.is_typed);
        if !is_broad && narrow.iter().any(is_typed) {
            groups.append(&mut narrow);
        }
        groups.extend(narrow.into_iter().reduce(Group::join).map(|group| match is_broad {
            true => Group { mends: vec![broad], ..group },
            false => group,
        }));
    }
    groups
}

/// Where one group is a side effect of another, moves its findings into that other group.
fn without_side_effects(mut groups: Vec<Group<'_>>) -> Vec<Group<'_>> {
    groups.sort_by_key(|group| (group.mends[0].yields_to.is_some(), Reverse(group.hits())));
    let mut kept: Vec<Group<'_>> = Vec::new();
    for group in groups {
        match kept.iter_mut().find(|larger| larger.explains(&group)) {
            Some(larger) => {
                let is_named = group.needs_naming_beside(larger);
                larger.mends.extend(group.mends.iter().filter(|_| is_named));
                larger.findings.extend(group.findings);
            }
            None => kept.push(group),
        }
    }
    kept
}

/// How much one call that meets a fault of this kind costs the caller.
fn harm(kind: Kind) -> u128 {
    match kind {
        Kind::Bypass | Kind::Duplicate | Kind::Leak => 10,
        Kind::WrongDetails => 8,
        Kind::Misreport | Kind::Crash => 6,
        Kind::FalseRefusal => 3,
        Kind::Unbounded => 1,
    }
}

/// The families and transforms in a finding's call, other than a plain yes.
fn tags(finding: &Finding) -> BTreeSet<&str> {
    let tags = finding.turns.iter().flat_map(|turn| turn.transforms.iter().chain(&turn.family));
    tags.map(|tag| &**tag).filter(|&tag| tag != PLAIN).collect()
}

/// The family or transform that sets a finding off, unless it is an ordinary turn.
fn trigger(finding: &Finding) -> Option<&String> {
    let tag = finding.cause.iter().find(|tag| *tag != EARLIER)?;
    Some(tag).filter(|tag| *tag != PLAIN && !Mend::of(finding).is_apart())
}

impl Group<'_> {
    fn hits(&self) -> u128 {
        self.findings.iter().map(|finding| u128::from(finding.hits)).sum()
    }

    /// Whether `other` is best taken as more harm from the same fault.
    fn explains(&self, other: &Self) -> bool {
        let (own, theirs) = (self.mends[0], other.mends[0]);
        let triggers: BTreeSet<&str> =
            self.findings.iter().filter_map(|own| trigger(own)).map(|tag| &**tag).collect();
        let holds_a_trigger = |finding: &&Finding| !tags(finding).is_disjoint(&triggers);
        // `other` is weak evidence of a second fault if its hits are few and each of its calls
        // mixes several families or transforms.
        let is_faint = other.hits() * FAINT_RATIO <= self.hits()
            && other.findings.iter().all(|finding| tags(finding).len() > 1 && !finding.is_typed);
        let yields = other.mends.len() == 1 && theirs.yields_to.as_ref() == Some(&own.part().name);
        let has_room =
            !other.needs_naming_beside(self) || self.mends.len() + other.mends.len() <= 2;
        let is_akin = self.findings[0].invariant == other.findings[0].invariant;
        !own.is_apart()
            && !theirs.is_apart()
            && has_room
            && (other.findings.iter().all(holds_a_trigger)
                || is_faint && (is_akin || other.harm() < self.harm())
                || yields)
    }

    /// Whether this group's mend must still be named once it joins `other`: it does more harm, or
    /// it is about a signal and has a fair share of the hits.
    fn needs_naming_beside(&self, other: &Self) -> bool {
        self.harm() > other.harm()
            || self.mends[0].is_signal && self.hits() * FAINT_RATIO > other.hits()
    }

    fn harm(&self) -> u128 {
        harm(self.findings[0].kind)
    }

    fn join(mut self, other: Self) -> Self {
        self.mends.extend(other.mends);
        self.findings.extend(other.findings);
        self
    }

    /// The key that orders diagnoses: new before known, spoken before typed, and then by harm times
    /// hits.
    fn rank(&self) -> impl Ord + use<> {
        let weight = |finding: &&Finding| {
            let is_rare = finding.is_typed || Mend::of(finding).is_rare;
            u128::from(finding.hits) * harm(finding.kind) * if is_rare { 1 } else { 4 }
        };
        let new = || self.findings.iter().filter(|finding| !finding.known);
        let is_known = new().next().is_none();
        let counted = || self.findings.iter().filter(|finding| finding.known == is_known);
        let weight: u128 = counted().map(weight).sum();
        let is_typed = counted().all(|finding| finding.is_typed);
        (is_known, is_typed, Reverse(weight), self.findings[0].id.clone())
    }

    fn diagnosis(mut self) -> Diagnosis {
        let (main, leader) = (self.mends[0], self.findings[0]);
        self.findings.sort_by_key(|finding| {
            let is_doubtful = finding.is_unshrunk || finding.follows.is_some();
            let is_aside = finding.invariant != leader.invariant;
            (
                finding.known,
                is_doubtful,
                is_aside,
                finding.is_typed || Mend::of(finding).is_rare,
                Reverse(finding.hits),
                &finding.id,
            )
        });
        let titles = self.mends.iter().map(|mend| mend.title.as_deref().unwrap_or(&leader.title));
        Diagnosis {
            title: format!("It {}", Vec::from_iter(titles).join(", and ")),
            advice: Vec::from_iter(self.mends.iter().map(|mend| &*mend.advice)).join(" "),
            findings: self.findings.iter().map(|finding| finding.id.clone()).collect(),
            part: if main.is_apart() { &leader.id } else { &main.part().name }.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn titles(crashes: &[(&str, u64)]) -> Vec<String> {
        of(&record(crashes)).into_iter().map(|diagnosis| diagnosis.title).collect()
    }

    /// A record of some crashes, each given by its error and its hits.
    fn record(crashes: &[(&str, u64)]) -> Record {
        let finding = |&(error, hits): &(&str, u64)| {
            let fields = serde_json::json!({
                "id": error, "kind": "crash", "invariant": "answers_every_turn",
                "title": format!("crashes with {error}"), "hits": hits, "known": false,
                "turns": [], "file": "", "transcript": [], "also": [], "reproducer": "",
            });
            serde_json::from_value(fields).unwrap()
        };
        Record { findings: crashes.iter().map(finding).collect(), ..Record::default() }
    }

    #[test]
    fn a_finding_with_no_hits_is_diagnosed() {
        assert_eq!(titles(&[("A", 0)]), ["It crashes with A"]);
        let mut record = record(&[("A", 0)]);
        record.findings[0].invariant = Invariant::ActsOnlyOnConsent;
        assert_eq!(of(&record).len(), 1);
    }

    #[test]
    fn two_different_crashes_are_two_diagnoses() {
        assert_eq!(titles(&[("A", 5), ("B", 4)]), ["It crashes with A", "It crashes with B"]);
    }
}
