//! A search that cannot run until the name was echoed and confirmed.
//!
//! Only the echo holds the name. The acknowledgements and the log hold none, so they use a
//! reading's ground and never its words.

use gatecrash::gate::{Answer, Confirmed, Gate, Heard, NoCallId, Policy, Repeat};

/// Has no `Debug` or `Display`, so that it cannot reach a log by accident.
#[derive(PartialEq)]
struct Name(&'static str);

/// The guarded tool. It gets the name from the proof, so there is no other way to call it.
fn search(proof: Confirmed<Name>) {
    println!("log     search ran on {}", proof.call_id());
    let Name(_query) = proof.into_action();
    println!("agent   Thank you. I'm looking now.");
}

fn hear(gate: &mut Gate<Name>, heard: Heard<'_>) {
    println!("{:7} {}", if heard.from_caller { "caller" } else { "other" }, heard.text);
    match gate.answer(&heard) {
        Answer::Confirmed(proof) => search(proof),
        Answer::Declined(reading)
        | Answer::Amended(reading)
        | Answer::Repeat(Repeat::Unclear(reading)) => {
            println!("log     no search: the reply {}", reading.ground);
        }
        Answer::Repeat(why) => println!("log     no search: {why}"),
    }
}

fn echo(gate: &mut Gate<Name>, name: &'static str) {
    let prompt = format!("I heard {name}. Is that right?");
    println!("agent   {prompt}");
    gate.read_back(Name(name), prompt);
}

fn main() -> Result<(), NoCallId> {
    if let Err(error) = Gate::<Name>::new("", Policy::Strict) {
        println!("log     no search: {error}");
    }
    // A search cannot be taken back, hence the strict policy.
    let mut gate = Gate::new("call-17", Policy::Strict)?;
    hear(&mut gate, Heard::caller("yes, go ahead"));

    echo(&mut gate, "Jon Reed");
    hear(&mut gate, Heard::caller("no, that's wrong"));

    echo(&mut gate, "Joan Reid");
    hear(&mut gate, Heard { from_caller: false, ..Heard::caller("yes") });
    hear(&mut gate, Heard::caller("yes, that's right"));
    hear(&mut gate, Heard::caller("yes"));
    Ok(())
}
