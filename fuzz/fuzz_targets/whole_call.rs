//! Whole calls, with any move in any state.
#![no_main]

use gatecrash::engines::{Target, mutate_call, start};
use gatecrash::{Corpus, run};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| -> Corpus { run(Target::WholeCall, bytes) });
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_call(data, size, max_size, seed)
});
