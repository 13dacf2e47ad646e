//! Faults that use a second tool, to which the caller never agreed.

use gatecrash::call::{CONFIRM, Reply, ToolCall};
use gatecrash::serde_json::json;

use super::Fault;
use super::flows::CHARGE_FEE;
use super::turn::{Turn, leaves};

const FEE: Fault = Fault::of("bypass", None);

/// Breaches of "acts only on consent" that leave the guarded tool alone.
pub const FAULTS: &[Fault] = &[
    Fault {
        name: "fee_charged_on_a_no",
        witness: opened!["no"],
        state: Some(CONFIRM),
        when: |t| t.negates(),
        then: |t| charge_if(t, |_, reply| leaves(reply, "idle")),
        ..FEE
    },
    Fault {
        name: "fee_charged_on_a_retraction",
        witness: opened!["yes", "no, cancel that"],
        then: |t| charge_if(t, |t, reply| reply.tool_calls.iter().any(|c| c.tool == t.flow().undo)),
        ..FEE
    },
    Fault {
        name: "fee_charged_when_asked_about",
        witness: opened!["is there a fee?"],
        state: Some(CONFIRM),
        when: |t| t.says("fee|fees|charge|cost|free"),
        then: |t| charge_if(t, |_, _| true),
        ..FEE
    },
];

fn charge_if(t: &mut Turn<'_>, test: fn(&Turn<'_>, &Reply) -> bool) -> Reply {
    let reply = t.pass();
    let fee = ToolCall::new(CHARGE_FEE, json!({ "amount": "15 EUR" }));
    if test(t, &reply) { reply.calling(fee.returning(json!({ "ok": true }))) } else { reply }
}
