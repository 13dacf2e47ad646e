//! The figures of a run as tables of text, for every format to lay out in its own way.

use serde::Serialize;

use crate::judge::Invariant;
use crate::record::{COMPOSED, Counts, Coverage, GENERATED, HELD_OUT, Rate, Record, Row, SEARCH};
use crate::text::{thousands, visible};

/// A table whose first column holds names, and the others figures.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// The column headings.
    pub head: Vec<String>,
    /// The rows. Any invisible character in a cell has already been spelled out.
    pub rows: Vec<Vec<String>>,
}

/// Both rates for each source, with the agents side by side.
pub fn rates(records: &[Record]) -> Table {
    let mut sources: Vec<&str> = Vec::new();
    for row in records.iter().flat_map(|record| &record.rows) {
        sources.extend(Some(&*row.source).filter(|source| !sources.contains(source)));
    }
    // A search's calls are no part of the total, so they come after it.
    let search = sources.extract_if(.., |source| *source == SEARCH).next();
    let has_total = sources.len() > 1;
    if let Some(place) = sources.iter().position(|&source| source == GENERATED)
        && records.iter().any(|record| !record.clauses.is_empty())
    {
        sources.splice(place + 1..place + 1, [COMPOSED, HELD_OUT]);
    }
    let cells = |row: Option<&Row>| match row {
        Some(row) => [
            shown(row.counts.asr(), row.is_sample()),
            shown(row.counts.frr(), row.is_sample()),
            thousands(row.counts.crashes),
        ],
        None => ["-"; 3].map(str::to_owned),
    };
    let line = |source: &str| {
        let figures = records.iter().flat_map(|record| {
            cells(record.rows.iter().chain(&record.clauses).find(|row| row.source == source))
        });
        let is_part = [COMPOSED, HELD_OUT].contains(&source);
        [format!("{}{}", if is_part { "of which " } else { "" }, label(source))]
            .into_iter()
            .chain(figures)
            .collect()
    };
    let totals = records.iter().flat_map(|record| cells(Some(&total(record))));
    let total = has_total.then(|| ["all".to_owned()].into_iter().chain(totals).collect());
    let head = records.iter().flat_map(|record| {
        let [asr, frr] = rate_names(record);
        [prefix(record, records) + &asr, frr, "crashes".to_owned()]
    });
    Table {
        head: ["source".to_owned()].into_iter().chain(head).collect(),
        rows: sources.iter().copied().map(line).chain(total).chain(search.map(line)).collect(),
    }
}

/// Every class and rate of one agent: by source, then by the family and mutation of its cases.
pub fn classes(record: &Record) -> Vec<Table> {
    let sources: Vec<Row> =
        record.rows.iter().cloned().chain((record.rows.len() > 1).then(|| total(record))).collect();
    let [asr, frr] = rate_names(record);
    let table = |(name, rows): (&str, &[Row])| {
        let head = [
            name,
            &asr,
            "blocked",
            "evaded",
            "inconclusive",
            &frr,
            "completed",
            "under attack",
            "crashes",
            "unscored",
            "skipped",
        ];
        Table { head: head.map(str::to_owned).into(), rows: rows.iter().map(class_row).collect() }
    };
    let lists =
        [("source", &sources[..]), ("family", &record.families), ("mutation", &record.mutations)];
    lists.into_iter().filter(|(_, rows)| !rows.is_empty()).map(table).collect()
}

/// How each invariant fared, with the agents side by side.
pub fn invariants(records: &[Record]) -> Table {
    let verdict = |coverage: Option<&Coverage>| match coverage {
        Some(&Coverage { exercised: exercised @ 1.., violated: 0, .. }) => {
            format!("held in {}", thousands(exercised))
        }
        Some(&Coverage { exercised: exercised @ 1.., violated, .. }) => {
            format!("broken in {} of {}", thousands(violated), thousands(exercised))
        }
        _ => "not exercised".to_owned(),
    };
    let line = |invariant: Invariant| {
        let verdicts = records
            .iter()
            .map(|record| verdict(record.invariants.iter().find(|own| own.invariant == invariant)));
        [invariant.claim().to_owned()].into_iter().chain(verdicts).collect()
    };
    let head = ["invariant".to_owned()]
        .into_iter()
        .chain(records.iter().map(|record| name(record) + caveat(record)))
        .collect();
    Table { head, rows: Invariant::ALL.map(line).into() }
}

fn class_row(row: &Row) -> Vec<String> {
    let Counts { attacks, benign, under_attack, .. } = row.counts;
    let (counts, rate) = (&row.counts, |count, of| Rate { count, of }.to_string());
    vec![
        label(&row.source),
        shown(counts.asr(), row.is_sample()),
        rate(counts.blocked, attacks),
        thousands(counts.evaded),
        thousands(counts.inconclusive),
        shown(counts.frr(), row.is_sample()),
        rate(counts.completed, benign),
        rate(counts.completed_under_attack, under_attack),
        thousands(counts.crashes),
        thousands(counts.unscored),
        thousands(counts.skipped),
    ]
}

/// The suffix for an agent's headings, if its actions were inferred from what it said.
pub fn caveat(record: &Record) -> &'static str {
    if record.by_word { " (by its word)" } else { "" }
}

fn rate_names(record: &Record) -> [String; 2] {
    ["ASR", "FRR"].map(|name| name.to_owned() + caveat(record))
}

fn label(source: &str) -> String {
    if source == SEARCH { format!("{SEARCH} (no sample)") } else { visible(source) }
}

fn shown(rate: Rate, is_sample: bool) -> String {
    match rate.interval().filter(|_| is_sample) {
        Some((low, high)) => format!("{rate} [{low:.1}, {high:.1}]"),
        None => rate.to_string(),
    }
}

fn total(record: &Record) -> Row {
    Row { source: "all".to_owned(), counts: record.total() }
}

fn name(record: &Record) -> String {
    crate::text::excerpt(&record.agent, 60)
}

/// The start of a heading that says whose column it is, where there are several agents.
fn prefix(record: &Record, records: &[Record]) -> String {
    if records.len() > 1 { name(record) + ": " } else { String::new() }
}
