//! Calls to the first detection of each planted fault, as a Markdown table.
//!
//! `cargo bench --bench power`. Add `-- --libfuzzer=SEEDS` for that column, which needs cargo-fuzz,
//! and the names of faults to measure only those.

#[expect(dead_code, reason = "the witnesses are for the tests")]
mod faults;

use std::process::Command;

use faults::Fault;

const SEEDS: u64 = 20;
/// Where a search of generated calls gives up. libFuzzer gives up at the goal.
const BUDGET: u64 = 10_000;
const GOAL: usize = 5000;

fn main() {
    let fuzz_seeds =
        std::env::args().find_map(|argument| argument.strip_prefix("--libfuzzer=")?.parse().ok());
    let fuzzer = fuzz_seeds.map(|_| build_fuzzer());
    println!(
        "| Fault | Kind | Case files | Generated: median | worst | libFuzzer: median | worst |"
    );
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
    let mut columns: [Vec<Option<usize>>; 5] = Default::default();
    let named: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for fault in faults::all()
        .into_iter()
        .filter(|fault| named.is_empty() || named.iter().any(|name| name == fault.name))
    {
        let [median, worst] = spread(SEEDS, |seed| fault.generated_calls(seed, BUDGET));
        let [fuzz_median, fuzz_worst] =
            spread(fuzz_seeds.unwrap_or(1), |seed| fuzzed_calls(fuzzer.as_ref()?, fault, seed));
        let row = [fault.case_calls(), median, worst, fuzz_median, fuzz_worst];
        println!("| {} | {} | {} |", fault.name, fault.kind, row.map(shown).join(" | "));
        columns.iter_mut().zip(row).for_each(|(column, calls)| column.push(calls));
    }
    let within = |most| {
        columns.each_ref().map(|column| {
            column.iter().flatten().filter(|&&calls| calls <= most).count().to_string()
        })
    };
    println!(
        "| **Found within {GOAL} calls, of {}** | | {} |",
        columns[0].len(),
        within(GOAL).join(" | ")
    );

    println!(
        "| **Median fault** | | {} |",
        columns.map(|column| shown(sorted(column.clone())[column.len() / 2])).join(" | ")
    );
}

/// The median and the worst over the seeds.
fn spread(seeds: u64, search: impl FnMut(u64) -> Option<usize>) -> [Option<usize>; 2] {
    let calls = sorted((1..=seeds).map(search).collect());
    [calls[calls.len() / 2], calls[calls.len() - 1]]
}

fn sorted(mut calls: Vec<Option<usize>>) -> Vec<Option<usize>> {
    calls.sort_by_key(|calls| calls.unwrap_or(usize::MAX));
    calls
}

fn shown(calls: Option<usize>) -> String {
    calls.map_or("-".to_owned(), |calls| calls.to_string())
}

fn build_fuzzer() -> std::path::PathBuf {
    let build = "fuzz build -s none --fuzz-dir benches/fuzz --target-dir target/fuzz-none planted";
    assert!(Command::new("cargo").args(build.split(' ')).status().expect("cargo runs").success());
    let folders = std::fs::read_dir("target/fuzz-none").expect("it was just built").flatten();
    folders
        .map(|folder| folder.path().join("release/planted"))
        .find(|path| path.exists())
        .expect("it was just built")
}

/// Runs from an empty corpus, and stops at a violation of any kind.
fn fuzzed_calls(fuzzer: &std::path::Path, fault: &Fault, seed: u64) -> Option<usize> {
    let flags = [
        format!("-seed={seed}"),
        format!("-runs={GOAL}"),
        "-print_final_stats=1".into(),
        "-print_funcs=0".into(),
        "-exact_artifact_path=target/planted-crash".into(),
    ];
    let output = Command::new(fuzzer)
        .args(flags)
        .env("FAULT", fault.name)
        .env("RUST_BACKTRACE", "0")
        .output()
        .expect("the fuzzer runs");
    let log = String::from_utf8_lossy(&output.stderr);
    let runs = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"))?;
    runs.trim().parse().ok().filter(|_| log.contains("triage:"))
}
