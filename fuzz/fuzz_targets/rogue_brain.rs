//! A brain that says all it knows and calls any tool, behind the last level of defence.
#![no_main]

use gatecrash::{advise_full_coverage, engines::rogue_brain};

libfuzzer_sys::fuzz_target!(init: advise_full_coverage(), |bytes: &[u8]| rogue_brain(bytes));
