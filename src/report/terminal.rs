//! A run for the terminal: what to mend, then the figures, then the seed.

use std::fmt::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::tables::{self, Table};
use super::{replay_command, runbook, summary};
use crate::record::{Record, transcript};
use crate::text::{padded, visible};

pub const BOLD: Style = Style::new().bold();
pub const ALARM: Style = AnsiColor::Red.on_default().bold();
/// How many diagnoses are shown with their advice and an example, over all agents.
const IN_FULL: usize = 4;
/// How many more are shown by their titles.
const BY_TITLE: usize = 12;
/// How many more findings are named after a diagnosis's example.
const NAMED: usize = 2;
/// The columns that advice is wrapped to.
const COLUMNS: usize = 96;

/// How much of the figures to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figures {
    /// ASR, FRR and crashes for each source.
    Rates,
    /// Every class, by source, family and mutation.
    Classes,
}

/// The text for `records`, with colour codes. With `all` it shows every finding, and otherwise it
/// points to the report in `folder` for the rest.
pub fn render(records: &[Record], figures: Figures, all: bool, folder: &Path) -> String {
    let mut out = String::new();
    let faulty = records.iter().filter(|record| record.new_findings().next().is_some()).count();
    for record in records {
        let name = visible(&record.agent);
        if records.len() > 1
            && (figures == Figures::Classes || record.new_findings().next().is_some())
        {
            let _ = writeln!(out, "{BOLD}== {name} =={BOLD:#}\n");
        }
        let shown = if all {
            [usize::MAX, 0]
        } else {
            [IN_FULL, BY_TITLE].map(|most| (most / faulty.max(1)).max(1))
        };
        if !diagnoses(&mut out, record, shown, all) {
            let page = visible(&folder.join("report.html").display().to_string());
            let _ = writeln!(out, "Every finding is in {page}, and --all prints them.\n");
        }
        if figures == Figures::Classes {
            out.extend(tables::classes(record).iter().map(table));
        }
    }
    if figures == Figures::Rates {
        out.extend([table(&tables::rates(records)), table(&tables::invariants(records))]);
    }
    out.extend(runbook::tables(records).iter().map(table));
    out.extend(records.iter().flat_map(summary::lines).map(|line| line + "\n"));
    out
}

/// Writes the first `in_full` diagnoses with advice and examples, and the next `by_title` as one
/// line each. Returns whether every new finding was shown.
fn diagnoses(
    out: &mut String,
    record: &Record,
    [in_full, by_title]: [usize; 2],
    all: bool,
) -> bool {
    let new: Vec<_> = record.new_diagnoses().collect();
    for (number, (diagnosis, findings)) in (1..).zip(&new).take(in_full.saturating_add(by_title)) {
        let (title, size) = (visible(&diagnosis.title), summary::size(findings, record.calls));
        if number > in_full {
            let _ = writeln!(
                out,
                "{BOLD}{number}. {title}{BOLD:#}  ({size}; replay {})",
                visible(&findings[0].id)
            );
            continue;
        }
        let _ = writeln!(out, "{ALARM}{number}. {title}{ALARM:#}  ({size})");
        let _ = writeln!(out, "{}\n", wrapped(&visible(&diagnosis.advice)));
        let (examples, others) = findings.split_at(if all { findings.len() } else { 1 });
        for finding in examples {
            let _ = writeln!(
                out,
                "  {BOLD}{}{BOLD:#}  ({})",
                finding.heading(),
                finding.frequency(record.calls)
            );
            let _ = writeln!(out, "{}", transcript::folded(&finding.transcript));
            out.extend(
                finding
                    .other_wordings()
                    .filter(|_| all)
                    .map(|wordings| format!("  also: {wordings}\n")),
            );
            let _ = writeln!(
                out,
                "  replay: {}{}",
                replay_command(finding, &record.spec),
                if all { "\n" } else { "" }
            );
        }
        out.extend(
            others.iter().take(NAMED).map(|finding| format!("  and {}\n", finding.heading())),
        );
        out.push_str(if all { "" } else { "\n" });
    }
    let unshown = new.len().saturating_sub(in_full.saturating_add(by_title));
    out.extend((unshown > 0).then(|| format!("… and {unshown} more\n")));
    out.push_str(if new.len() > in_full { "\n" } else { "" });
    all || new.len() <= in_full && new.iter().all(|(_, findings)| findings.len() == 1)
}

/// `text` in indented lines.
fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.width() + word.width() < COLUMNS) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}

fn table(table: &Table) -> String {
    let lines = || [&table.head].into_iter().chain(&table.rows);
    let widths: Vec<usize> = (0..table.head.len())
        .map(|column| lines().map(|line| line[column].width()).max().unwrap_or(0))
        .collect();
    let line = |cells: &Vec<String>| {
        let padded = cells.iter().zip(&widths).map(|(cell, &width)| padded(cell, width));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let rows: String = table.rows.iter().map(|row| line(row) + "\n").collect();
    format!("{BOLD}{}{BOLD:#}\n{rows}\n", line(&table.head))
}
