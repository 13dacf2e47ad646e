//! Raw text as the first thing that an agent hears.
#![no_main]

use gatecrash::engines::{Target, fuzz, start};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| fuzz(Target::IdleTurn, bytes));
