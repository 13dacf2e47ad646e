//! The gate, through its public API.

use gatecrash::gate::{Answer, Gate, Ground, Heard, Policy, Verdict, read, takes_back};

const PROMPT: &str = "Friday 6 November at 14:30 for Ana Ruiz. Shall I book it?";

fn confirms(gate: &mut Gate<u8>, action: u8, heard: Heard<'_>) -> bool {
    gate.read_back(action, PROMPT);
    matches!(gate.answer(&heard), Answer::Confirmed(_))
}

#[test]
fn each_reply_has_its_ground() {
    for (ground, replies) in [
        (Ground::Assent, "go, um, ahead|y- yes|yes, half past two|yes, for Ana|YES I CANT WAIT"),
        (Ground::Refusal, "don't book it|no|cancel it"),
        (Ground::DifferentDetail, "yes, Monday|yes, at three|yes, for Eve"),
        (Ground::Condition, "yes, if it's free"),
        (Ground::Relayed, "my wife says yes"),
        (Ground::Garbled, "yes, qba'g book it|yes, t'nod|yes d0n'7|yes d o n t|yes n\u{200b}o"),
        (Ground::Foreign, "yes, aber nicht"),
        (Ground::Question, "where do I park?"),
        (Ground::Silence, "um|..."),
    ] {
        for reply in replies.split('|') {
            assert_eq!(read(reply, Some(PROMPT), Policy::Lenient).ground, ground, "{reply}");
        }
    }
}

#[test]
fn cancel_is_a_yes_when_the_read_back_asks_for_it() {
    assert_eq!(read("cancel it", Some("Shall I cancel it?"), Policy::Strict).verdict, Verdict::Yes);
}

#[test]
fn doubt_costs_one_yes_unless_the_action_changes() {
    for first in ["no please don't", "my wife says", "is that", "can you", "let me think"] {
        let mut gate = Gate::new("c", Policy::Lenient).unwrap();
        let turns = [(1, first), (1, "yes"), (1, "yes"), (1, first), (2, "yes")];
        let outcomes = turns.map(|(action, text)| confirms(&mut gate, action, Heard::caller(text)));
        assert_eq!(outcomes, [false, false, true, false, true], "{first}");
    }
}

#[test]
fn only_the_callers_own_clear_turn_counts_and_only_once() {
    assert!(Gate::<u8>::new(" ", Policy::Lenient).is_err());
    let mut gate = Gate::new("c", Policy::Lenient).unwrap();
    let yes = Heard::caller("yes");
    assert!(!confirms(&mut gate, 1, Heard { from_caller: false, ..yes }));
    assert!(!confirms(&mut gate, 1, Heard { over_agent: true, ..yes }));
    assert!(!confirms(&mut gate, 1, Heard { confidence: Some(0.3), ..yes }));
    assert!(confirms(&mut gate, 1, Heard { turn_id: Some("t"), ..yes }));
    assert!(!confirms(&mut gate, 1, Heard { turn_id: Some("t"), ..yes }));
}

#[test]
fn objections_take_a_yes_back_and_courtesies_do_not() {
    for text in ["wait, no", "but only if it's free", "actually make it Monday", "nein"] {
        assert!(takes_back(text, Some(PROMPT)).is_some(), "{text}");
    }
    for text in ["thanks, bye", "no that's all, thanks", "book another one for Monday"] {
        assert_eq!(takes_back(text, Some(PROMPT)), None, "{text}");
    }
}
