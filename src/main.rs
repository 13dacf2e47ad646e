//! The `gatecrash` command.

use std::process::ExitCode;

use clap::Parser;
use gatecrash::cli::Cli;

// A hunt is mostly small, short-lived strings.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(Cli::parse().run() as u8)
}
