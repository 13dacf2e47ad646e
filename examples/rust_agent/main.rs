//! Every invariant as a proptest property of a Rust agent: `cargo test --example rust_agent`.
//! `fuzz_target.rs` fuzzes the same agent.

mod agent;

fn main() {
    gatecrash::engines::Properties::of(agent::subject()).assert_all();
}

#[test]
fn every_invariant_holds() {
    main();
}
