//! Decides which inputs libFuzzer should consider for its corpus.

use libfuzzer_sys::Corpus;

/// Rejects the run that has just ended, unless its coverage is new.
#[cfg(all(fuzzing, target_os = "linux"))]
pub fn keep_if_new(input: &[u8]) -> Corpus {
    use std::cell::RefCell;

    use crate::engines::Novelty;

    /// The counters between two symbols that the linker puts at the ends of a section.
    macro_rules! section {
        ($start:ident..$stop:ident) => {{
            unsafe extern "C" {
                static $start: u8;
                static $stop: u8;
            }
            let (start, stop) = (&raw const $start, &raw const $stop);
            let counters = std::ptr::slice_from_raw_parts(start, stop.addr() - start.addr());
            (counters, Novelty::new(counters.len()))
        }};
    }
    thread_local!(static SECTIONS: RefCell<[(*const [u8], Novelty); 2]> = RefCell::new([
        section!(__start___sancov_cntrs..__stop___sancov_cntrs),
        section!(__start___libfuzzer_extra_counters..__stop___libfuzzer_extra_counters),
    ]));

    // libFuzzer runs an empty input first, and discards its coverage.
    if input.is_empty() {
        return Corpus::Keep;
    }
    let mut is_new = false;
    SECTIONS.with_borrow_mut(|sections| {
        for (counters, seen) in sections {
            // SAFETY: the section is always there, and `note` has no coverage, so it changes none.
            is_new |= seen.note(unsafe { &**counters });
        }
    });
    if is_new { Corpus::Keep } else { Corpus::Reject }
}

/// Leaves the choice to libFuzzer.
#[cfg(not(all(fuzzing, target_os = "linux")))]
pub fn keep_if_new(_: &[u8]) -> Corpus {
    Corpus::Keep
}
