//! gatecrash's own readers: case files, agent files and run records.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gatecrash::engines::read_as_files(bytes));
