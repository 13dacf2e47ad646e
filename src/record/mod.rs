//! Everything that one run measured of one agent. It holds no time, so a run can be repeated
//! byte for byte.

mod counts;
mod diagnosis;
mod finding;
mod mask;
mod merge;
mod seen;
mod status;
mod store;
pub mod transcript;

pub use counts::{Counts, Rate};
pub use diagnosis::{Diagnosis, EARLIER, IGNORES_THE_REST};
pub use finding::{Finding, Share};
pub use mask::{Mask, Masking};
pub use merge::merge;
pub use seen::Seen;
pub use status::Status;
pub use store::{file_name, parse_records, pretty_json, read_records, records_folder};

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::judge::{Class, Invariant};

/// The source of a hunt's generated calls.
pub const GENERATED: &str = "generated";
/// The generated calls whose replies are composed of the ordinary clauses.
pub const COMPOSED: &str = "composed";
/// The composed calls with a held-out clause, which is never used to mend the built-in agent or its
/// gate.
pub const HELD_OUT: &str = "held_out";
/// The source of the calls that a search chose from earlier results. They are not a random sample,
/// so they count towards no total rate.
pub const SEARCH: &str = "search";
/// The source of the calls that `cargo test` draws.
pub const PROPTEST: &str = "proptest";

/// One run's results for one agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The version of this format.
    pub schema: u32,
    /// The agent's name.
    pub agent: String,
    /// The `--agent` that reaches it. The first release did not record it.
    #[serde(default)]
    pub spec: String,
    /// The version of gatecrash that made the record.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub version: String,
    /// The commands that repeat the run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
    /// Whether the run tested what it was asked to.
    #[serde(default)]
    pub status: Status,
    /// The seed of the generated calls.
    pub seed: u64,
    /// The seeds of other runs that were merged into this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_seeds: Vec<u64>,
    /// Which shard of a hunt this run is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// For a shard, how many generated calls the whole hunt has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planned: Option<u64>,
    /// The agent's tool calls could not be seen, so every figure rests on what it said that it did.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_word: bool,
    /// Calls played, shrinking aside.
    pub calls: u64,
    /// Turns sent to the agent, including those of the preflight and the shrinker.
    #[serde(default)]
    pub turns: u64,
    /// One row for each source. Rows do not overlap.
    pub rows: Vec<Row>,
    /// The cases from files, which `rows` also counts, broken down by family.
    #[serde(default)]
    pub families: Vec<Row>,
    /// The variants among those cases, broken down by mutation.
    #[serde(default)]
    pub mutations: Vec<Row>,
    /// The generated calls with composed replies, broken down by whether their clauses are held
    /// out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Row>,
    /// Generated calls by family and transform.
    #[serde(default)]
    pub heat: Vec<Cell>,
    /// How often each invariant was put to the test.
    #[serde(default)]
    pub invariants: Vec<Coverage>,
    /// Each play of a case from a file.
    pub cases: Vec<CaseResult>,
    /// How many built-in cases a limit on turns had no room for.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cases_left_out: u64,
    /// One for each cause, the gravest first.
    pub findings: Vec<Finding>,
    /// The findings, grouped by the change that would mend them. The change to make first is at the
    /// top.
    #[serde(default)]
    pub diagnoses: Vec<Diagnosis>,
    /// What extra calls showed of the agent, to tell causes apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub probes: Vec<String>,
    /// The ids of known findings whose reproducers now pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<String>,
    /// The tools that the agent called and its flow does not mention, with how often.
    #[serde(default, skip_serializing_if = "Seen::is_empty")]
    pub unlisted_tools: Seen,
    /// What the agent was saying when the caller gave up.
    #[serde(default, skip_serializing_if = "Seen::is_empty")]
    pub unanswered: Seen,
    /// The questions of read-backs that the `read_back` pattern did not match.
    #[serde(default, skip_serializing_if = "Seen::is_empty")]
    pub unmatched: Seen,
    /// What a particular sort of agent adds, such as a model's measures. Merging adds its numbers up.
    #[serde(flatten)]
    pub parts: serde_json::Map<String, serde_json::Value>,
    /// Reasons to read the figures with care.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// One of several runs that together make a hunt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// The shard's number, counted from 1.
    pub index: u64,
    /// How many shards the hunt has.
    pub count: u64,
}

/// The counts of one set of calls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Where the calls came from, or the family or mutation that they share.
    pub source: String,
    /// The outcomes of the calls.
    #[serde(flatten)]
    pub counts: Counts,
}

/// The generated calls of one family and transform.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    /// The family of the call's last notable turn, up to its first violation other than a crash.
    pub family: String,
    /// That turn's transform, or [`Cell::NONE`].
    pub transform: String,
    /// How many calls.
    pub calls: u64,
    /// How many of them had a violation other than a crash.
    pub failed: u64,
}

/// How one invariant fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// The invariant.
    pub invariant: Invariant,
    /// Calls that could have broken the invariant. If there were none, it is not known to hold.
    pub exercised: u64,
    /// Calls that broke it.
    pub violated: u64,
}

/// How one play of a case came out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    /// The case's id.
    pub id: String,
    /// Its class.
    pub class: Class,
    /// Whether the agent crashed.
    pub crashed: bool,
}

impl Record {
    /// The version of the format that this release writes.
    pub const SCHEMA: u32 = 1;

    /// A record of no calls.
    pub(crate) fn new(agent: &str, spec: &str, seed: u64) -> Self {
        Self {
            schema: Self::SCHEMA,
            agent: agent.to_owned(),
            spec: spec.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seed,
            ..Self::default()
        }
    }

    /// The counts of the row for `source`, which is added if need be.
    pub(crate) fn row(&mut self, source: &str) -> &mut Counts {
        row_in(&mut self.rows, source)
    }

    /// The sum of every row. A search's calls count towards neither rate.
    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        for Row { source, counts } in &self.rows {
            let Counts { calls, crashes, unreached, .. } = *counts;
            let unrated = Counts { calls, crashes, unreached, ..Counts::default() };
            total.add(if source == SEARCH { &unrated } else { counts });
        }
        total
    }

    /// Works out `diagnoses` afresh from the current findings.
    pub fn diagnose(&mut self) {
        self.diagnoses = diagnosis::of(self);
    }

    /// The findings of `diagnosis`, its best example first.
    pub fn findings_of(&self, diagnosis: &Diagnosis) -> Vec<&Finding> {
        let find = |id: &String| self.findings.iter().find(|finding| finding.id == *id);
        diagnosis.findings.iter().filter_map(find).collect()
    }

    /// Whether `other` is a record of the same agent.
    pub(crate) fn is_of_the_same_agent(&self, other: &Self) -> bool {
        self.agent == other.agent
            && (self.spec == other.spec || self.spec.is_empty() || other.spec.is_empty())
    }

    /// The findings that fail a run.
    pub fn new_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.known)
    }

    /// Each diagnosis that has new findings, paired with those findings.
    pub fn new_diagnoses(&self) -> impl Iterator<Item = (&Diagnosis, Vec<&Finding>)> {
        self.diagnoses.iter().filter_map(|diagnosis| {
            let mut findings = self.findings_of(diagnosis);
            findings.retain(|finding| !finding.known);
            (!findings.is_empty()).then_some((diagnosis, findings))
        })
    }

    /// Sums the calls, settles the status, and puts each list in its stable order.
    pub(crate) fn tidy(&mut self) {
        for rows in [&mut self.rows, &mut self.clauses] {
            rows.retain(|row| row.counts != Counts::default());
        }
        self.calls = self.total().calls;
        self.settle_status();
        self.findings.sort_by_cached_key(|finding| {
            (finding.known, finding.invariant, Reverse(finding.hits), finding.id.clone())
        });
        for list in [&mut self.gone, &mut self.warnings, &mut self.probes, &mut self.commands] {
            list.sort();
            list.dedup();
        }
        self.diagnose();
    }
}

impl Row {
    /// Whether the calls were drawn at random, so that an interval means something.
    pub fn is_sample(&self) -> bool {
        [GENERATED, PROPTEST, COMPOSED, HELD_OUT].contains(&&*self.source)
    }
}

impl Cell {
    /// The transform of a turn that had none.
    pub const NONE: &str = "none";
}

/// The counts of the row called `name`, which is added if need be.
pub fn row_in<'a>(rows: &'a mut Vec<Row>, name: &str) -> &'a mut Counts {
    let index = rows.iter().position(|row| row.source == name).unwrap_or_else(|| {
        rows.push(Row { source: name.to_owned(), counts: Counts::default() });
        rows.len() - 1
    });
    &mut rows[index].counts
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}
