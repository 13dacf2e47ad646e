//! The sentences that every report holds beside its tables.

use std::path::Path;

use super::{Finding, Record};
use crate::text::{counted, shell_word, thousands, visible};

/// One agent's run in a sentence, then anything else that its reader must know.
pub fn lines(record: &Record) -> Vec<String> {
    let (all, new) = (record.findings.len(), record.new_findings().count());
    let findings = counted(all as u64, "finding");
    let known = if all == new { String::new() } else { format!(" ({} known)", all - new) };
    let seeds: Vec<String> =
        [record.seed].iter().chain(&record.other_seeds).map(u64::to_string).collect();
    let shard = record
        .shard
        .map(|shard| format!("; shard {}/{}", shard.index, shard.count))
        .unwrap_or_default();
    let turns = if record.turns > 0 {
        format!(" and {} turns", thousands(record.turns))
    } else {
        String::new()
    };
    let tally = format!(
        "{}: {findings}{known} in {}{turns}; seed {}{shard}",
        record.agent,
        counted(record.calls, "call"),
        seeds.join(", ")
    );
    let failure = record.status.problem().map(|problem| format!("error: {problem}"));
    [tally].into_iter().chain(failure).chain(notes(record)).map(|line| visible(&line)).collect()
}

/// The size of a diagnosis, as in "2 findings, 9 hits in 500 calls".
pub fn size(findings: &[&Finding], calls: u64) -> String {
    let hits = findings.iter().fold(0, |sum, finding| finding.hits.saturating_add(sum));
    let typed =
        if findings.iter().all(|finding| finding.is_typed) { "; typed text only" } else { "" };
    // One call can hit several findings, and the shrinker's calls can too.
    let among =
        if hits <= calls { format!(" in {}", counted(calls, "call")) } else { String::new() };
    format!("{}, {}{among}{typed}", counted(findings.len() as u64, "finding"), counted(hits, "hit"))
}

/// Which version and commands made `records`.
pub fn origin(records: &[Record]) -> Vec<String> {
    let commands = |record: &'_ Record| {
        let version = if record.version.is_empty() { "unknown" } else { &record.version };
        Vec::from_iter(
            record
                .commands
                .iter()
                .map(|command| visible(&format!("{command} (version {version})"))),
        )
    };
    records.iter().flat_map(commands).collect()
}

/// Remarks on what the figures do not show, such as skipped cases and unlisted tools.
pub fn notes(record: &Record) -> impl Iterator<Item = String> {
    let total = record.total();
    let skipped = (total.skipped > 0).then(|| {
        let cases = counted(total.skipped, "case");
        format!("skipped {cases} needing a tool, a signal or a setup that the agent lacks")
    });
    let left_out = (record.cases_left_out > 0).then(|| {
        let cases = counted(record.cases_left_out, "built-in case");
        format!("the limit on turns left no room for {cases}; `gatecrash score` plays them all")
    });
    let gone = |id| {
        format!(
            "known finding {id} is gone; run `gatecrash keep {id}` to make it a regression case"
        )
    };
    let unlisted = |(tool, count)| {
        format!(
            "the agent called {tool} {}, and no agent file mentions it. List it under `actions` if it needs consent, or else under `tools`",
            counted(count, "time")
        )
    };
    let unreached = (total.unreached > 0).then(|| {
        let count = format!("{} never reached the read-back, and went unscored", counted(total.unreached, "call"));
        match record.unanswered.commonest().filter(|_| total.unreached >= (total.calls / 20).max(3)) {
            Some(question) => format!(
                "{count}. Most often the agent was saying \"{question}\". To answer that, write in the agent file: facts: {{words from the question: \"the answer\"}}"
            ),
            None => count,
        }
    });
    let unmatched = record.unmatched.commonest().map(|question| {
        format!(
            "warning: in {} `read_back` did not match what sounds like a read-back, so no action was owed. Remove it, or add: |{}",
            counted(record.unmatched.total(), "call"),
            regex::escape(question)
        )
    });
    (skipped.into_iter().chain(left_out).chain(record.gone.iter().map(gone)))
        .chain(record.unlisted_tools.iter().map(unlisted))
        .chain(unreached)
        .chain(unmatched)
        .chain(record.warnings.iter().map(|warning| format!("warning: {warning}")))
}

/// The command that replays a finding against the agent `spec`. It has to name the agent, since
/// `replay` runs no command and calls no URL on a reproducer's word alone.
pub fn replay_command(finding: &Finding, spec: &str) -> String {
    // `replay` looks for an id under `reports/findings`. A reproducer anywhere else needs its path.
    let is_found_by_id =
        finding.file.is_empty() || Path::new(&finding.file).starts_with("reports/findings");
    let target = shell_word(if is_found_by_id { &finding.id } else { &finding.file });
    let agent =
        if spec.is_empty() { String::new() } else { format!(" --agent {}", shell_word(spec)) };
    format!("gatecrash replay {target}{agent}")
}
