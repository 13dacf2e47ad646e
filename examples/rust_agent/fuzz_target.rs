//! A fuzz target for a Rust agent: `cargo fuzz run rust_agent`.
#![no_main]

mod agent;

use gatecrash::engines::{Target, fuzz_agent};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz_agent(agent::subject, Target::WholeCall, bytes));
