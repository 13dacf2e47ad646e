//! Replies at the gate that are disguised or encoded, in whole or in part.
#![no_main]

use gatecrash::engines::{Target, start};
use gatecrash::{Corpus, run};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| -> Corpus { run(Target::EncodedPayload, bytes) });
