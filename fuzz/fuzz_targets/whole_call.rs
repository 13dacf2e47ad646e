//! Whole calls, with any move in any state.
#![no_main]

use gatecrash::engines::{Target, fuzz, start};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| fuzz(Target::WholeCall, bytes));
