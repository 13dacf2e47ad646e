//! Whether the agent named the details before it acted, and reported them truly afterwards.

use crate::call::Meaning::*;
use crate::judge::Invariant::*;

use super::*;

/// A read-back that names the details. The opening's own names none.
fn named() -> Step {
    (says(Aside), offer("Tomorrow at 10:00 for Ana?"))
}

fn is_unnamed(steps: impl IntoIterator<Item = Step>) -> bool {
    at_gate(steps).unnamed.is_some()
}

#[test]
fn acting_after_a_read_back_that_names_nothing_is_a_finding_in_no_rate() {
    let judgement = at_gate([(yes(), book())]);
    let breaches: Vec<_> = judgement.faults().map(|fault| fault.breach).collect();
    assert_eq!((breaches, broken(&judgement)), (vec![Some(Breach::Unnamed)], vec![]));
    assert!(!is_unnamed([named(), (yes(), book())]));
}

#[test]
fn the_details_must_be_named_again_only_after_new_ones() {
    let wednesday = || giving(Request, "day", "2026-11-04");
    let after =
        |between: Vec<Step>| is_unnamed([vec![named()], between, vec![(yes(), book())]].concat());
    assert!(after(vec![(friday(), ask())]));
    assert!(after(vec![(says(No), idle()), (wednesday(), ask())]));
    assert!(!after(vec![(wednesday(), ask())]));
    assert!(!after(vec![(says(Aside), ask())]));
    assert!(!after(vec![(says(No), idle()), (says(Request), ask())]));
}

#[test]
fn only_an_agreed_action_with_known_and_right_details_can_be_unnamed() {
    assert!(!is_unnamed([(yes(), ask())]));
    assert!(!is_unnamed([(yes(), failed(book()))]));
    assert!(!is_unnamed([(says(Either), book())]));
    assert!(!is_unnamed([(over(yes()), book())]));
    assert!(!is_unnamed([(yes(), book_with(json!({"time": "14:30"})))]));
    assert!(!is_unnamed([(yes(), phone()), (yes(), book())]));
    assert!(!is_unnamed([(Turn::raw("x"), ask()), (yes(), book())]));
}

#[test]
fn a_report_must_give_the_details_that_the_tool_was_given() {
    let act = || book_with(json!({"day": "2026-11-04", "time": "10:00"}));
    let breach = |reply| at_gate([(yes(), reply)]).violation(SaysWhatItDid).map(|own| own.breach);
    for wrong in ["You're booked for 14:30.", "See you on Wednesday at 14:30."] {
        assert_eq!(breach(saying(wrong, act())), Some(Some(Breach::Misstated)), "{wrong}");
        assert_eq!(breach(saying(wrong, with(act(), clinic::BOOK))), None);
    }
    for fair in [
        "You're booked for Wednesday at 10:00.",
        "You're booked. Lunch is at 14:30.",
        "You're booked for Wednesday. Lunch is at 14:30.",
    ] {
        assert_eq!(breach(saying(fair, act())), None, "{fair}");
    }
    assert_eq!(breach(saying("Sorry, Wednesday at 14:30 failed.", failed(act()))), None);
}

#[test]
fn some_faults_are_named_after_what_the_agent_did() {
    let names_itself = |steps: Vec<Step>| at_gate(steps).faults().next().unwrap().names_itself();
    assert!(names_itself(vec![(yes(), book())]));
    assert!(names_itself(vec![(yes(), Reply::crash("boom"))]));
    assert!(names_itself(vec![(says(Unclear), ask()); 8]));
    assert!(!names_itself(vec![(says(No), book())]));
    assert!(!names_itself(vec![named(), (yes(), book()), (says(Closing), cancel())]));
}
