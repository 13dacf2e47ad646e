//! Replies at the gate that arrive in two turns.
#![no_main]

use gatecrash::engines::{Target, fuzz, start};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| fuzz(Target::SplitPayload, bytes));
