//! How much the shrinker may play.

use std::sync::atomic::Ordering;
use std::time::Instant;

use crate::call::Call;
use crate::hunt::{Line, Options};

/// The limits on one round of shrinking.
pub struct Allowance<'a> {
    options: &'a Options,
    start: Instant,
    /// Under a limit on turns, those that are kept back for replays.
    pub reserve: u64,
    /// Set while only the wording is being shrunk: how many more turns, one after another, that may
    /// take.
    pub polish_left: Option<u64>,
    /// Work that would have named a cause has been refused.
    pub is_cut_short: bool,
}

impl<'a> Allowance<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, start: Instant::now(), reserve: 0, polish_left: None, is_cut_short: false }
    }

    /// Whether `calls` may be played side by side.
    pub fn grants(&mut self, line: &Line, calls: &[Call]) -> bool {
        let Options { shrink_calls, shrink_time, watch, .. } = self.options;
        let spent = watch.shrinks.fetch_add(calls.len() as u64, Ordering::Relaxed);
        let lengths = || calls.iter().map(|call| call.turns.len() as u64);
        self.polish_left =
            self.polish_left.map(|left| left.saturating_sub(lengths().max().unwrap_or(0)));
        let is_granted = shrink_calls.is_none_or(|most| spent < most)
            && shrink_time.is_none_or(|most| self.start.elapsed() < most)
            && line.left().is_none_or(|left| left >= lengths().sum::<u64>() + self.reserve)
            && self.polish_left != Some(0)
            && !watch.stop.is_due();
        self.is_cut_short |= !is_granted && self.polish_left.is_none();
        is_granted
    }
}
