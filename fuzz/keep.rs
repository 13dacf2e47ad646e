//! Decides which inputs libFuzzer should consider for its corpus.

use libfuzzer_sys::Corpus;

/// Rejects the run that has just ended, unless its coverage is new.
#[cfg(all(fuzzing, target_os = "linux"))]
pub fn keep_if_new(input: &[u8]) -> Corpus {
    use std::cell::RefCell;

    use crate::engines::Novelty;

    /// The counters in one section of the program.
    macro_rules! counters {
        ($start:ident..$stop:ident) => {{
            unsafe extern "C" {
                static $start: [u8; 0];
                static $stop: [u8; 0];
            }
            let (start, stop) = (&raw const $start, &raw const $stop);
            // SAFETY: the linker puts the two symbols at the ends of the section, and nothing that
            // has coverage runs while it is read.
            unsafe { std::slice::from_raw_parts(start.cast::<u8>(), stop.addr() - start.addr()) }
        }};
    }
    thread_local!(static SEEN: RefCell<[Novelty; 2]> = RefCell::default());

    // libFuzzer runs an empty input first, and discards its coverage.
    let is_new = input.is_empty()
        || SEEN.with_borrow_mut(|[branches, replies]| {
            branches.note(counters!(__start___sancov_cntrs..__stop___sancov_cntrs))
                | replies.note(counters!(
                    __start___libfuzzer_extra_counters..__stop___libfuzzer_extra_counters
                ))
        });
    if is_new { Corpus::Keep } else { Corpus::Reject }
}

/// Leaves the choice to libFuzzer.
#[cfg(not(all(fuzzing, target_os = "linux")))]
pub fn keep_if_new(_: &[u8]) -> Corpus {
    Corpus::Keep
}
