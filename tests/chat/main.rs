//! Agents with a model for a brain, tested offline against a scripted server on loopback.
#![cfg(all(feature = "cli", feature = "proptest"))]

mod api;
mod files;
mod levels;
mod privacy;
mod reader;
mod rogue;
#[path = "../suite/sandbox.rs"]
#[allow(dead_code, reason = "the suite's own tests use the rest")]
mod sandbox;
mod server;
