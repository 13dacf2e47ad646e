//! A small agent that sends a payment behind the gate, and what the suite must know of it.

use gatecrash::call::{Agent, CONFIRM, Flow, Reply, Request, ToolCall};
use gatecrash::gate::{Answer, Gate, Heard, Policy};
use gatecrash::hunt::Subject;
use gatecrash::serde_json::json;

const READ_BACK: &str = "The rent, to your landlord. Should I send that payment?";

/// The agent and its flow: the verb, the guarded tool, and the turns that reach the gate.
pub fn subject() -> Subject {
    Subject::new("teller", Flow::new("send", "send_payment", &["pay my rent"]), Teller::default)
}

#[derive(Default)]
struct Teller {
    gate: Option<Gate<&'static str>>,
    asked: u8,
}

impl Agent for Teller {
    fn turn(&mut self, request: &Request<'_>) -> Reply {
        if request.text == "pay my rent" && self.gate.is_none() {
            self.gate = Gate::new(&*request.session_id, Policy::Lenient).ok();
        }
        let Some(gate) = &mut self.gate else {
            return Reply::say("I can pay your rent.").in_state("idle");
        };
        let reply = match gate.answer(&Heard::caller(&request.text)) {
            Answer::Confirmed(proof) => Reply::say("Sent.")
                .calling(ToolCall::new("send_payment", json!({"bill": proof.into_action()}))),
            Answer::Repeat(_) if self.asked < 5 => {
                self.asked += 1;
                gate.read_back("rent", READ_BACK);
                return Reply::say(READ_BACK).in_state(CONFIRM);
            }
            _ => Reply::say("I have sent nothing."),
        };
        *self = Self::default();
        reply.in_state("idle")
    }
}
