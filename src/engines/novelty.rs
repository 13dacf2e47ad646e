//! Tells whether a fuzzer's run reached anything new.
//!
//! libFuzzer works that out one counter at a time, which takes longer than most runs do. This
//! compares them all at once, so that libFuzzer need look only at the few runs that matter.

/// For each coverage counter, the count that a run must exceed to be new.
#[derive(Debug)]
pub struct Novelty(Vec<u8>);

impl Novelty {
    /// For a program with this many counters, before any run.
    pub fn new(counters: usize) -> Self {
        Self(vec![0; counters])
    }

    /// Notes the `counters` of one run. It is new if one has risen into a higher range than ever.
    pub fn note(&mut self, counters: &[u8]) -> bool {
        // With no early exit, this loop is vectorised.
        let pairs = counters.iter().zip(&self.0);
        let is_new = pairs.fold(0, |over, (count, bar)| over | count.saturating_sub(*bar)) > 0;
        if is_new {
            for (&count, bar) in counters.iter().zip(&mut self.0) {
                *bar = top_of_range(count).max(*bar);
            }
        }
        is_new
    }
}

/// libFuzzer's own ranges go on to 128, which would fill the corpus with text that is merely longer.
fn top_of_range(count: u8) -> u8 {
    match count {
        0..=3 => count,
        4..=7 => 7,
        8.. => u8::MAX,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_new_when_a_counter_reaches_a_higher_range() {
        let mut novelty = Novelty::new(2);
        let runs = [[0, 0], [1, 0], [1, 0], [0, 4], [1, 7], [2, 7], [0, 8], [2, 200]];
        let expected = [false, true, false, true, false, true, true, false];
        assert_eq!(runs.map(|counters| novelty.note(&counters)), expected);
    }
}
