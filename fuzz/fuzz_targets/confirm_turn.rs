//! Phrasings and raw text at the gate.
#![no_main]

use gatecrash::engines::{Target, fuzz, start};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| fuzz(Target::ConfirmTurn, bytes));
