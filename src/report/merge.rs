//! Merges run records. The shards of a hunt merge into the findings of a single run.

use std::collections::HashMap;

use super::{Finding, Record, Share, row_in};

/// One record for each agent, in the order of their first. A record given twice counts once.
pub fn merge(records: Vec<Record>) -> Vec<Record> {
    let mut by_agent: Vec<Vec<Record>> = Vec::new();
    for record in records {
        match by_agent.iter_mut().find(|parts| parts[0].agent == record.agent) {
            Some(parts) if parts.contains(&record) => {}
            Some(parts) => parts.push(record),
            None => by_agent.push(vec![record]),
        }
    }
    by_agent.into_iter().filter_map(merge_one_agent).collect()
}

fn merge_one_agent(mut parts: Vec<Record>) -> Option<Record> {
    if parts.len() == 1 {
        return parts.pop();
    }
    parts.sort_by_key(|part| part.shard.map_or(0, |shard| shard.index));
    settle_shares(&mut parts);
    let missing = missing_shards(&parts);
    let mut merged = parts.into_iter().reduce(absorb)?;
    merged.shard = None;
    merged.warnings.extend(missing);
    merged.gone.retain(|id| merged.findings.iter().all(|finding| finding.id != *id));
    merged.heat.sort();
    merged.tidy();
    Some(merged)
}

/// Gives each signature's hits to the shard that met it first, as a single run would have.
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
    let shards: Vec<_> = parts.iter().filter_map(|part| part.shard).collect();
    let count = shards.first()?.count;
    ((shards.len() as u64) < count)
        .then(|| format!("only {} of {count} shards were merged", shards.len()))
}

fn absorb(mut into: Record, from: Record) -> Record {
    for (own, rows) in [
        (&mut into.rows, from.rows),
        (&mut into.families, from.families),
        (&mut into.mutations, from.mutations),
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
    if let Some(run) = &from.model {
        into.model.get_or_insert_default().add(run);
    }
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
