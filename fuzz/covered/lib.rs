//! gatecrash, with a second copy of the built-in agents and the gate.
//!
//! Coverage is switched on for a whole crate at a time, and libFuzzer pays for every branch that a
//! run takes. So the code under test is compiled again here, apart from the suite that tests it.

#[path = "../../src/agents/mod.rs"]
pub mod agents;
#[path = "../../src/gate/mod.rs"]
pub mod gate;
#[path = "../../src/speech/mod.rs"]
mod speech;

pub use gatecrash::*;

pub mod engines {
    pub use gatecrash::engines::*;

    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    use crate::agents::paper::Paper;
    use crate::agents::receptionist::Receptionist;

    /// libFuzzer treats these as coverage counters. Each stands for one sort of reply.
    #[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
    #[used]
    static REPLIES: [AtomicU8; 1024] = [const { AtomicU8::new(0) }; _];

    /// As [`gatecrash::engines::fuzz`], but a built-in agent is this crate's copy.
    pub fn fuzz(target: Target, bytes: &[u8]) {
        let subject = || match subject_from_env() {
            named if named.spec == "paper" => named.played_by(Paper::default),
            named if named.spec == "receptionist" => named.played_by(Receptionist::default),
            named => named,
        };
        fuzz_agent(subject, target, bytes);
        each_reply(|sort| REPLIES[sort % REPLIES.len()].store(1, Relaxed));
    }
}
