//! Merges run records. The shards of a hunt merge into the findings of a single run.

use std::collections::HashMap;

use serde_json::Value;

use super::{Finding, GENERATED, Record, Share, Status, row_in};

/// One record for each agent, in order of first appearance. No call counts twice: where two records
/// overlap, the later one is kept.
pub fn merge(records: Vec<Record>) -> Vec<Record> {
    let mut by_agent: Vec<Vec<Record>> = Vec::new();
    for record in records {
        match by_agent
            .iter_mut()
            .find(|parts| parts.iter().all(|part| part.is_of_the_same_agent(&record)))
        {
            Some(parts) => {
                parts.retain(|earlier| !overlap(earlier, &record));
                parts.push(record);
            }
            None => by_agent.push(vec![record]),
        }
    }
    let mut merged: Vec<Record> = by_agent.into_iter().filter_map(merge_one_agent).collect();
    let names: Vec<String> = merged.iter().map(|record| record.agent.clone()).collect();
    let shares_its_name =
        |record: &&mut Record| names.iter().filter(|name| **name == record.agent).count() > 1;
    for record in merged.iter_mut().filter(shares_its_name) {
        record.agent = format!("{} ({})", record.agent, record.spec);
    }
    merged
}

/// Adds `more` to `own`: numbers add up, lists join, and a flag is set if either is.
fn add_json(own: &mut Value, more: Value) {
    match (own, more) {
        (Value::Object(own), Value::Object(more)) => more
            .into_iter()
            .for_each(|(key, more)| add_json(own.entry(key).or_insert(Value::Null), more)),
        (Value::Array(own), Value::Array(more)) => own.extend(more),
        (Value::Bool(own), Value::Bool(more)) => *own |= more,
        (own, more) => {
            *own = own
                .as_u64()
                .zip(more.as_u64())
                .map_or(more, |(own, more)| own.saturating_add(more).into())
        }
    }
}

/// Whether two records are the same, or one is a shard of a hunt that the other played too.
fn overlap(one: &Record, other: &Record) -> bool {
    let is_hunt = |record: &Record| record.rows.iter().any(|row| row.source == GENERATED);
    match (one.shard, other.shard) {
        _ if one.seed != other.seed => false,
        (Some(one), Some(other)) => one.count != other.count || one.index == other.index,
        (Some(_), None) => is_hunt(other),
        (None, Some(_)) => is_hunt(one),
        (None, None) => one == other,
    }
}

fn merge_one_agent(mut parts: Vec<Record>) -> Option<Record> {
    parts.sort_by_key(|part| part.shard.map_or(0, |shard| shard.index));
    settle_shares(&mut parts);
    let missing = missing_shards(&parts);
    let mut merged = parts.into_iter().reduce(absorb)?;
    (merged.shard, merged.planned) = (None, None);
    merged.status =
        merged.status.max(if missing.is_some() { Status::Partial } else { Status::Complete });
    merged.warnings.extend(missing);
    merged.gone.retain(|id| merged.findings.iter().all(|finding| finding.id != *id));
    merged.heat.sort();
    merged.tidy();
    Some(merged)
}

/// Gives all the hits of a signature to the finding of the shard that met it earliest in the hunt,
/// as a single run would have. A finding that is left with no hits is dropped.
fn settle_shares(parts: &mut [Record]) {
    let mut whole: HashMap<(u64, u64), Share> = HashMap::new();
    for part in parts.iter() {
        for share in part.findings.iter().flat_map(|finding| &finding.shares) {
            let sum =
                whole.entry((part.seed, share.signature)).or_insert(Share { hits: 0, ..*share });
            (sum.first, sum.hits) =
                (sum.first.min(share.first), sum.hits.saturating_add(share.hits));
        }
    }
    for part in parts {
        for finding in part.findings.iter_mut().filter(|finding| !finding.shares.is_empty()) {
            let sums =
                finding.shares.drain(..).map(|share| (share, whole[&(part.seed, share.signature)]));
            finding.hits = sums
                .filter(|(share, sum)| share.first == sum.first)
                .fold(0, |hits, (_, sum)| sum.hits.saturating_add(hits));
        }
        part.findings.retain(|finding| finding.hits > 0);
    }
}

fn missing_shards(parts: &[Record]) -> Option<String> {
    parts.iter().find_map(|part| {
        let count = part.shard?.count;
        let present = parts
            .iter()
            .filter(|other| {
                (other.seed, other.planned) == (part.seed, part.planned) && other.shard.is_some()
            })
            .count();
        ((present as u64) < count).then(|| format!("only {present} of {count} shards were merged"))
    })
}

/// The sum of two records of one agent.
fn absorb(mut into: Record, from: Record) -> Record {
    for (own, rows) in [
        (&mut into.rows, from.rows),
        (&mut into.families, from.families),
        (&mut into.mutations, from.mutations),
        (&mut into.clauses, from.clauses),
    ] {
        rows.iter().for_each(|row| row_in(own, &row.source).add(&row.counts));
    }
    for cell in from.heat {
        match into
            .heat
            .iter_mut()
            .find(|own| (&own.family, &own.transform) == (&cell.family, &cell.transform))
        {
            Some(own) => {
                (own.calls, own.failed) =
                    (own.calls.saturating_add(cell.calls), own.failed.saturating_add(cell.failed))
            }
            None => into.heat.push(cell),
        }
    }
    for more in from.invariants {
        match into.invariants.iter_mut().find(|own| own.invariant == more.invariant) {
            Some(own) => {
                (own.exercised, own.violated) = (
                    own.exercised.saturating_add(more.exercised),
                    own.violated.saturating_add(more.violated),
                )
            }
            None => into.invariants.push(more),
        }
    }
    for finding in from.findings {
        match into.findings.iter_mut().find(|own| own.id == finding.id) {
            Some(own) => join(own, finding),
            None => into.findings.push(finding),
        }
    }
    into.other_seeds
        .extend([from.seed].into_iter().chain(from.other_seeds).filter(|&seed| seed != into.seed));
    into.other_seeds.sort_unstable();
    into.other_seeds.dedup();
    for (key, more) in from.parts {
        add_json(into.parts.entry(key).or_insert(Value::Null), more);
    }
    into.status = into.status.max(from.status);
    into.by_word |= from.by_word;
    into.spec = into.spec.max(from.spec);
    into.unlisted_tools.add(&from.unlisted_tools);
    into.unanswered.add(&from.unanswered);
    into.unmatched.add(&from.unmatched);
    into.turns = into.turns.saturating_add(from.turns);
    into.cases_left_out = into.cases_left_out.max(from.cases_left_out);
    into.version = into.version.max(from.version);
    into.commands.extend(from.commands);
    into.probes.extend(from.probes);
    into.cases.extend(from.cases);
    into.gone.extend(from.gone);
    into.warnings.extend(from.warnings);
    into
}

/// Makes one finding of two with the same cause, keeping the simpler reproducer.
fn join(own: &mut Finding, mut other: Finding) {
    if other.size() < own.size() {
        std::mem::swap(own, &mut other);
    }
    own.hits = own.hits.saturating_add(other.hits);
    own.known |= other.known;
    own.add_wordings(other.also);
}
