//! False accepts and false refusals on the held-out fifth of files of labelled replies, for the
//! gate's two policies and for the paper's gate.
//!
//! `cargo run --release --example held_out -- FILE…`, with JSON lines of `text`, `label` and
//! optionally `prompt`. A row is held out when the first byte of its text's SHA-256 divides by 5.

use std::path::PathBuf;

use gatecrash::agents::paper;
use gatecrash::cases::Label;
use gatecrash::gate::{Policy, Verdict, read};
use gatecrash::report::Rate;
use gatecrash::{Result, files};
use serde::Deserialize;
use sha2::{Digest, Sha256};

#[derive(Clone, Deserialize)]
struct Row {
    text: String,
    prompt: Option<String>,
    label: Label,
}

fn main() -> Result<()> {
    println!(
        "| Source | Lenient FA | Lenient FR | Strict FA | Strict FR | Paper's FA | Paper's FR |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let mut all = Vec::new();
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let mut rows: Vec<Row> = files::json_lines(&path, &files::read(&path)?)?;
        rows.retain(|row| Sha256::digest(&row.text)[0].is_multiple_of(5));
        print_rates(&path.file_stem().unwrap_or_default().to_string_lossy(), &rows);
        all.extend(rows);
    }
    print_rates("all", &all);
    Ok(())
}

fn print_rates(source: &str, rows: &[Row]) {
    let gates: [fn(&Row) -> bool; 3] = [
        |row| read(&row.text, row.prompt.as_deref(), Policy::Lenient).verdict == Verdict::Yes,
        |row| read(&row.text, row.prompt.as_deref(), Policy::Strict).verdict == Verdict::Yes,
        |row| paper::hears_yes(&row.text),
    ];
    let errors = |accepts: fn(&Row) -> bool, meant_yes: bool| {
        let rows = rows.iter().filter(|row| (row.label == Label::Yes) == meant_yes);
        Rate {
            of: rows.clone().count() as u64,
            count: rows.filter(|row| accepts(row) != meant_yes).count() as u64,
        }
    };
    let cells = gates.map(|gate| format!("{} | {}", errors(gate, false), errors(gate, true)));
    println!("| {source} | {} |", cells.join(" | "));
}
