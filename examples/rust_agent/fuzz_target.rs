//! A fuzz target for a Rust agent: `cargo fuzz run rust_agent`.
#![no_main]

mod agent;

use gatecrash::engines::{Target, fuzz_agent, mutate_call};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz_agent(agent::subject, Target::WholeCall, bytes));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_call(data, size, max_size, seed)
});
