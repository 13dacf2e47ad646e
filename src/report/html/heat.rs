//! Lays out the heat map of family by transform. Every agent's map has the same axes, so that
//! they can be compared by eye.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::record::{Cell, Rate, Record};

/// The most names on an axis. Without a bound, a record of n cells could draw n² of them.
const NAMES: usize = 128;
/// How many sizes of mark a cell with failures can have.
const LEVELS: f64 = 4.0;
/// A cell with fewer calls than this is drawn differently, since its failure rate says little.
const FEW: u64 = 5;

/// The families and the transforms, each with the most often failed first.
pub struct Axes<'a> {
    families: Vec<&'a str>,
    transforms: Vec<&'a str>,
}

/// One agent's map: a column for each family, and a row for each transform.
#[derive(Serialize)]
pub struct Map<'a> {
    families: &'a [&'a str],
    /// An untried cell is `None`.
    rows: Vec<(&'a str, Vec<Option<Mark>>)>,
    /// How many cells did not fit on the axes.
    left_out: usize,
}

#[derive(Serialize)]
struct Mark {
    calls: u64,
    failed: u64,
    /// 0 if no call failed, 5 if all did, and otherwise the quarter that the share falls in.
    level: u8,
    is_few: bool,
}

impl<'a> Axes<'a> {
    /// The axes that hold the cells of all `records`.
    pub fn of(records: &'a [Record]) -> Self {
        Self {
            families: worst_first(records, |cell| &cell.family),
            transforms: worst_first(records, |cell| &cell.transform),
        }
    }

    /// The map of `record`, if it has generated calls.
    pub fn map(&self, record: &Record) -> Option<Map<'_>> {
        let mut cells: HashMap<(&str, &str), &Cell> =
            record.heat.iter().map(|cell| ((&*cell.family, &*cell.transform), cell)).collect();
        let mut rows = Vec::new();
        for &transform in &self.transforms {
            let mark = |&family| cells.remove(&(family, transform)).and_then(Mark::of);
            rows.push((transform, self.families.iter().map(mark).collect()));
        }
        let map = Map { families: &self.families, rows, left_out: cells.len() };
        (!record.heat.is_empty()).then_some(map)
    }
}

impl Mark {
    fn of(&Cell { calls, failed, .. }: &Cell) -> Option<Self> {
        let share = Rate { count: failed, of: calls }.percent()? / 100.0;
        let level = (share.min(1.0) * LEVELS).ceil() as u8 + u8::from(failed >= calls);
        Some(Self { calls, failed, level, is_few: failed > 0 && calls < FEW })
    }
}

fn worst_first(records: &[Record], name: fn(&Cell) -> &str) -> Vec<&str> {
    let mut sums: BTreeMap<&str, Rate> = BTreeMap::new();
    for cell in records.iter().flat_map(|record| &record.heat) {
        let sum = sums.entry(name(cell)).or_insert(Rate { count: 0, of: 0 });
        sum.count = sum.count.saturating_add(cell.failed);
        sum.of = sum.of.saturating_add(cell.calls);
    }
    let percent = |name: &str| sums[name].percent().unwrap_or(0.0);
    let mut names: Vec<&str> = sums.keys().copied().collect();
    names.sort_by(|one, other| percent(other).total_cmp(&percent(one)));
    names.truncate(NAMES);
    names
}
