//! gatecrash's own readers: case files, agent files and run records.
#![no_main]

use gatecrash::{advise_full_coverage, engines::read_as_files};

libfuzzer_sys::fuzz_target!(init: advise_full_coverage(), |bytes: &[u8]| read_as_files(bytes));
