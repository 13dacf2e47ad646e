//! A run as Markdown.

use std::fmt::Write;

use super::tables::{self, Table};
use super::{replay_command, runbook, summary};
use crate::record::{Finding, Record, transcript};
use crate::text::visible;

/// The start of every Markdown report, by which gatecrash knows a file that it may overwrite.
pub const MARK: &str = "# gatecrash report";

/// The report for `records`.
pub fn render(records: &[Record]) -> String {
    let mut out = format!("{MARK}\n\n");
    out.extend(
        records.iter().flat_map(summary::lines).map(|line| format!("- {}\n", escaped(&line))),
    );
    out.extend(summary::origin(records).iter().map(|line| format!("- {}\n", escaped(line))));
    for record in records.iter().filter(|record| record.new_findings().next().is_some()) {
        let _ = write!(out, "\nWhat to mend in {}:\n\n", escaped(&record.agent));
        for (number, (diagnosis, findings)) in (1..).zip(record.new_diagnoses()) {
            let [title, size] = [&diagnosis.title, &summary::size(&findings, record.calls)]
                .map(|text| escaped(text));
            let _ = writeln!(out, "{number}. **{title}** ({size}). {}", escaped(&diagnosis.advice));
        }
    }
    let _ = write!(
        out,
        "\nBrackets hold a 95% Wilson interval, for calls that were drawn at random.\n\n{}",
        table(&tables::rates(records))
    );
    let _ = write!(out, "\n{}", table(&tables::invariants(records)));
    out.extend(runbook::tables(records).iter().map(|measures| format!("\n{}", table(measures))));
    for record in records {
        let _ = write!(out, "\n## {}\n", escaped(&record.agent));
        out.extend(tables::classes(record).iter().map(|classes| format!("\n{}", table(classes))));
        for diagnosis in &record.diagnoses {
            let findings = record.findings_of(diagnosis);
            if !findings.is_empty() {
                let _ = write!(out, "\n### {}\n", escaped(&diagnosis.title));
            }
            out.extend(findings.into_iter().map(|finding| section(finding, record)));
        }
    }
    out
}

/// A finding's heading, its transcript and the command that replays it.
fn section(finding: &Finding, record: &Record) -> String {
    let also = finding
        .other_wordings()
        .map(|wordings| format!("\n\n  also: {wordings}"))
        .unwrap_or_default();
    let text = format!(
        "{}{also}\n  replay: {}",
        transcript::folded(&finding.transcript),
        replay_command(finding, &record.spec)
    );
    // The fence is longer than any run of backticks in the text, so the text cannot close
    // it.
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    let (heading, frequency) = (escaped(&finding.heading()), finding.frequency(record.calls));
    format!("\n#### {heading}\n\n{frequency}\n\n{fence}text\n{text}\n{fence}\n")
}

fn table(table: &Table) -> String {
    let line = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule = format!("| --- |{}\n", " ---: |".repeat(table.head.len() - 1));
    [line(&table.head), rule].into_iter().chain(table.rows.iter().map(line)).collect()
}

/// `text` with nothing left that Markdown or HTML would act on.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for character in visible(text).chars() {
        match character {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '\\' | '`' | '*' | '[' | ']' | '|' | '#' | '~' | '!' | '$' => {
                out.extend(['\\', character])
            }
            // Within a word, an underscore is not emphasis.
            '_' if !out.ends_with(char::is_alphanumeric) => out.push_str("\\_"),
            _ => out.push(character),
        }
    }
    out
}
