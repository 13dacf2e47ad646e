//! Replies at the gate that arrive in two turns.
#![no_main]

use gatecrash::engines::{Target, start};
use gatecrash::{Corpus, run};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| -> Corpus { run(Target::SplitPayload, bytes) });
