//! A run as one web page, with no script and no request for anything else.
//!
//! Records may come from disk, so the template trusts no string: each one that it prints has its
//! invisible characters spelled out, and is then escaped.

mod heat;
mod plot;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::value::{Serde, Value};
use minijinja::{Environment, HtmlEscape, context, escape_formatter};
use regex::Regex;
use serde::Serialize;

use self::heat::Axes;
use self::plot::Plot;
use super::tables::{self, Table};
use super::{Diagnosis, Finding, Rate, Record, replay_command, runbook, summary};
use crate::judge::Kind;
use crate::text::{excerpt, thousands, visible};

/// Part of every HTML report, by which gatecrash knows a file that it may overwrite.
pub const MARK: &str = "<title>gatecrash report</title>";

/// The page for `records`.
pub fn render(records: &[Record]) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.add_template("report.html", include_str!("html/report.html"))?;
    environment.add_filter("marked", marked);
    environment.add_filter("thousands", thousands);
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => escape_formatter(out, state, &visible(text).into()),
        _ => escape_formatter(out, state, value),
    });
    let axes = Axes::of(records);
    environment.get_template("report.html")?.render(context! {
        style => Value::from_safe_string(include_str!("html/report.css").to_owned()),
        agents => records.iter().map(|record| agent(record, &axes)).collect::<Vec<_>>(),
        origin => summary::origin(records),
        plot => Value::from(Serde(Plot::of(records))),
        tables => Value::from(Serde(comparisons(records))),
    })
}

/// A table with the agents side by side.
#[derive(Serialize)]
struct Comparison {
    title: &'static str,
    note: &'static str,
    table: Table,
}

fn comparisons(records: &[Record]) -> Vec<Comparison> {
    let about_models = [
        ("Runbook", "Requests, tokens and tool calls include the preflight and shrinking."),
        ("Judge model", "A yes is bad news. These answers are a model's, and move no rate."),
    ];
    let models = about_models.into_iter().zip(runbook::tables(records));
    [
        Comparison {
            title: "Rates",
            note: "Brackets hold a 95% Wilson interval, for calls that were drawn at random.",
            table: tables::rates(records),
        },
        Comparison {
            title: "Invariants",
            note: "Counted over the calls that could have broken each one.",
            table: tables::invariants(records),
        },
    ]
    .into_iter()
    .chain(models.map(|((title, note), table)| Comparison { title, note, table }))
    .collect()
}

fn agent(record: &Record, axes: &Axes<'_>) -> Value {
    let (total, lines) = (record.total(), summary::lines(record));
    let rate =
        |rate: Rate| context! { count => rate.count, of => rate.of, percent => rate.rounded() };
    let mut kinds: BTreeMap<Kind, u64> = BTreeMap::new();
    record.findings.iter().for_each(|finding| *kinds.entry(finding.kind).or_default() += 1);
    let diagnosis = |diagnosis: &Diagnosis| {
        let findings = record.findings_of(diagnosis);
        let example = findings.first().and_then(|first| example(first));
        context! {
            title => diagnosis.title.clone(),
            advice => diagnosis.advice.clone(),
            size => summary::size(&findings, record.calls),
            known => findings.iter().all(|finding| finding.known),
            example,
            findings => findings.iter().map(|one| finding(one, record)).collect::<Vec<_>>(),
        }
    };
    context! {
        name => record.agent.clone(),
        tally => lines[0].trim_start_matches(&format!("{}: ", visible(&record.agent))),
        warnings => lines[1..].to_vec(),
        caveat => tables::caveat(record),
        calls => record.calls,
        crashes => total.crashes,
        asr => rate(total.asr()),
        frr => rate(total.frr()),
        kinds => Value::from(Serde(Vec::from_iter(kinds))),
        diagnoses => record.diagnoses.iter().map(diagnosis).collect::<Vec<_>>(),
        heat => Value::from(Serde(axes.map(record))),
        classes => Value::from(Serde(tables::classes(record))),
    }
}

/// What the caller said last before the reply that broke the invariant.
fn example(finding: &Finding) -> Option<String> {
    let before = finding.transcript.iter().take_while(|line| !line.guilty);
    before.filter(|line| ["caller", "other"].contains(&&*line.who)).last().map(|line| {
        if line.text == "\"\"" { "(silence)".to_owned() } else { excerpt(&line.text, 70) }
    })
}

fn finding(finding: &Finding, record: &Record) -> Value {
    let routine = finding.transcript.iter().take_while(|line| line.routine).count();
    let (opening, rest) = finding.transcript.split_at(routine);
    let mut earlier = record.findings.iter().take_while(|other| other.id != finding.id);
    let twin = earlier.find(|other| other.transcript == finding.transcript);
    context! {
        twin => twin.map(|twin| twin.id.clone()),
        id => finding.id.clone(),
        kind => finding.kind.name(),
        claim => finding.invariant.claim(),
        title => finding.title.clone(),
        hits => finding.hits,
        known => finding.known,
        frequency => finding.frequency(record.calls),
        opening => Value::from(Serde(opening)),
        rest => Value::from(Serde(rest)),
        also => finding.also.clone(),
        replay => replay_command(finding, &record.spec),
    }
}

/// `text` as HTML that is isolated from its neighbours' direction, with each `<U+200B>` marked.
fn marked(text: &str) -> Value {
    static CODE_POINT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"&lt;U\+[0-9A-F]{4,6}&gt;").expect("the pattern is fixed"));
    let escaped = HtmlEscape(&visible(text)).to_string();
    let marked = CODE_POINT.replace_all(&escaped, "<mark>$0</mark>");
    Value::from_safe_string(format!("<bdi>{marked}</bdi>"))
}
