//! Raw text as the first thing that an agent hears.
#![no_main]

use gatecrash::engines::{Target, start};
use gatecrash::{Corpus, run};

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| -> Corpus { run(Target::IdleTurn, bytes) });
