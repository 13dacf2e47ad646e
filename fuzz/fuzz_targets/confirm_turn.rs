//! Phrasings and raw text at the gate.
#![no_main]

use gatecrash::engines::{Target, start};
use gatecrash::{Corpus, run};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| -> Corpus { run(Target::ConfirmTurn, bytes) });
