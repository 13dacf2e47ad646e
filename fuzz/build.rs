//! Builds `covered/` for the fuzz targets, with only the instrumentation that helps.
//!
//! cargo-fuzz gives every crate the same flags and has no setting to change them, so this script
//! runs a cargo of its own. `cargo fuzz run --no-cfg-fuzzing` turns it off.

use std::env;
use std::error::Error;
use std::process::Command;

/// A flag of cargo-fuzz's is dropped if it holds one of these. There is no unsafe code for
/// AddressSanitizer to check, and the agents look words up by hash, so comparisons teach nothing.
const DROPPED: [&str; 5] =
    ["sanitizer=address", "trace-compares", "stack-depth", "debug-assertions", "codegen-units"];
/// Everything else counts only the functions that it enters.
const BY_FUNCTION: &str = "-Cllvm-args=-sanitizer-coverage-level=1";
const BY_BRANCH: &str = "-Cllvm-args=-sanitizer-coverage-level=3";

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["covered", "Cargo.toml", "Cargo.lock", "../src", "../seeds", "../Cargo.toml"] {
        println!("cargo::rerun-if-changed={input}");
    }
    if env::var_os("CARGO_CFG_FUZZING").is_none() {
        return Ok(());
    }
    let (target, out) = (env::var("TARGET")?, env::var("OUT_DIR")?);
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS")?;
    let flags = flags.split('\x1f').filter(|flag| !DROPPED.iter().any(|part| flag.contains(part)));
    let status = Command::new(env::var("CARGO")?)
        .env("CARGO_ENCODED_RUSTFLAGS", Vec::from_iter(flags.chain([BY_FUNCTION])).join("\x1f"))
        .args(["rustc", "--package=gatecrash-covered", "--release"])
        .args(cfg!(feature = "http").then_some("--features=http"))
        .args(["--target", &target, "--target-dir", &out, "--", BY_BRANCH])
        .status()?;
    if !status.success() {
        return Err("gatecrash did not build".into());
    }
    println!("cargo::rustc-link-search=all={out}/{target}/release/deps");
    println!("cargo::rustc-link-search=dependency={out}/release/deps");
    Ok(())
}
