//! A brain that says all it knows and calls any tool, behind the last level of defence.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gatecrash::engines::rogue_brain(bytes));
