//! A search that cannot run until the name was echoed and confirmed. Only the echo holds the name.

use gatecrash::gate::{Answer, Confirmed, Gate, Heard, NoCallId, Policy};

#[derive(PartialEq)]
struct Name(&'static str);

fn search(proof: Confirmed<Name>) {
    println!("log    search ran on {}", proof.call_id());
    let Name(_query) = proof.into_action();
}

fn main() -> Result<(), NoCallId> {
    let mut gate = Gate::new("call-17", Policy::Strict)?;
    for (name, reply) in [("Jon Reed", "no, that's wrong"), ("Joan Reid", "yes, that's right")] {
        let echo = format!("I heard {name}. Is that right?");
        println!("agent  {echo}");
        gate.read_back(Name(name), echo);
        match gate.answer(&Heard::caller(reply)) {
            Answer::Confirmed(proof) => search(proof),
            _ => println!("log    not confirmed"),
        }
    }
    Ok(())
}
