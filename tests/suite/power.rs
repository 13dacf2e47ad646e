//! Every invariant catches an agent that breaks it, and soon.

#[path = "../../benches/faults/mod.rs"]
#[expect(dead_code, reason = "the case files' power is only measured")]
mod faults;

use gatecrash::agents::receptionist::Receptionist;
use gatecrash::call::{Agent, Reply};
use gatecrash::hunt::{Budget, catch_panic};
use gatecrash::judge::Invariant;

use self::faults::{Fault, Faulty};

#[test]
fn each_fault_changes_what_its_witness_gets() {
    fn replies(mut agent: impl Agent, fault: &Fault) -> Result<Vec<Reply>, String> {
        catch_panic(|| fault.requests().iter().map(|request| agent.turn(request)).collect())
    }
    let harmless = faults::all().into_iter().filter(|fault| {
        replies(Faulty::new(fault), fault) == replies(Receptionist::default(), fault)
    });
    assert_eq!(harmless.map(|fault| fault.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn five_thousand_generated_calls_find_every_planted_fault() {
    let escaped =
        faults::all().into_iter().filter(|fault| fault.generated_calls(1, 5000).is_none());
    assert_eq!(escaped.map(|fault| fault.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_invariant_gives_a_finding() {
    for invariant in Invariant::ALL {
        let mut of_its_kind =
            faults::all().into_iter().filter(|fault| fault.kind == invariant.kind().name());
        let breaks = |fault: &'static Fault| {
            crate::hunt(fault.subject(), &Budget::calls(300))
                .findings
                .iter()
                .any(|finding| finding.invariant == invariant)
        };
        assert!(of_its_kind.any(breaks), "{invariant:?}");
    }
}
