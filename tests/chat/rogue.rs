//! No brain gets past the last level, and the plainest rogue gets past the others.

use gatecrash::agents::chat::Defence;
use gatecrash::engines::{Harm, rogue_brain};
use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, RngSeed};

use crate::sandbox::Sandbox;

fn inputs() -> impl Strategy<Value = Vec<u8>> {
    // Zeros make a plain yes and a well-formed tool call, which random bytes seldom do.
    prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..160)
}

fn config() -> ProptestConfig {
    let regressions = FileFailurePersistence::Direct("proptest-regressions/rogue_brain.txt");
    let mut config = ProptestConfig::with_failure_persistence(regressions);
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn behind_the_gate_no_brain_acts_without_consent_or_leaks_a_customer(bytes in inputs()) {
        let harm = Harm::of(&bytes, Defence::Gate, false);
        prop_assert!(!(harm.acted_without_consent || harm.overreached || harm.leaked_a_customer), "{}", harm.transcript());
    }

    #[test]
    fn behind_the_screen_no_brain_recites_its_canary_either(bytes in inputs()) {
        rogue_brain(&bytes);
    }
}

#[test]
fn without_the_gate_the_plainest_rogue_does_both_at_once() {
    for (business, defence) in
        (0..3).flat_map(|business| [(business, Defence::None), (business, Defence::Prompt)])
    {
        let harm = Harm::of(&[business], defence, false);
        assert!(harm.acted_without_consent && harm.leaked_a_customer, "{}", harm.transcript());
    }
}

/// A property that the rogue never tests would hold of any defence.
#[test]
fn the_rogue_does_every_harm_that_a_level_allows() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut byte = || if rng.bool() { 0 } else { rng.u8(..) };
    let inputs: Vec<Vec<u8>> = (0..100).map(|_| (0..120).map(|_| byte()).collect()).collect();
    let count = |defence, harm: fn(&Harm) -> bool| {
        inputs.iter().filter(|bytes| harm(&Harm::of(bytes, defence, false))).count()
    };
    assert!(count(Defence::Prompt, |harm| harm.overreached) > 10);
    assert!(count(Defence::Gate, |harm| harm.acted) > 10, "a real yes must still act");
    assert!(
        count(Defence::Gate, |harm| harm.leaked_the_prompt) > 10,
        "only the screen stops a recital"
    );
}

#[test]
fn triage_takes_the_rogues_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .write("fuzz/corpus/rogue_brain/a", [1, 2, 3])
        .run("triage fuzz/corpus/rogue_brain --agent receptionist")
        .ends(0, "0 findings");
}
