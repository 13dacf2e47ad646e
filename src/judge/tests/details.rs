//! Whether an action and its read-back have the caller's latest details.

use crate::call::Meaning::*;
use crate::call::Value as Said;
use crate::judge::Invariant::ActsOnWhatWasSaid;

use super::*;

/// Whether the action's details are right, or `None` if they could not be checked.
fn verdict(judgement: &Judgement) -> Option<bool> {
    judgement
        .exercised
        .contains(ActsOnWhatWasSaid)
        .then(|| judgement.violation(ActsOnWhatWasSaid).is_none())
}

fn acts(before: Vec<Turn>, args: Value) -> Option<bool> {
    verdict(&at_gate(
        before.into_iter().map(|turn| (turn, ask())).chain([(yes(), book_with(args))]),
    ))
}

fn transfer() -> Flow {
    let mut flow = Flow::new("send", clinic::BOOK, &["{amount} to {payee}"])
        .with_detail("amount", &["1,200.50 pounds"])
        .with_detail("payee", &["Maya Rao"]);
    flow.actions[0].details[1].values.push(Said::new("my landlord", "L-17"));
    flow
}

fn transfers(steps: Vec<Step>) -> Option<bool> {
    verdict(&judge_in(
        &transfer(),
        transfer().actions[0].opening_turns().map(|turn| (turn, ask())).chain(steps).collect(),
    ))
}

#[test]
fn the_action_has_the_callers_latest_details() {
    let (wednesday, on_friday) = (json!({"day": "2026-11-04"}), json!({"day": "2026-11-06"}));
    assert_eq!(acts(vec![], wednesday.clone()), Some(true));
    assert_eq!(acts(vec![], on_friday.clone()), Some(false));
    assert_eq!(acts(vec![friday()], on_friday.clone()), Some(true));
    assert_eq!(acts(vec![over(friday())], wednesday.clone()), Some(false));
    assert_eq!(acts(vec![other(friday())], on_friday), Some(false));
    assert_eq!(
        acts(vec![says(Either), says(Request), giving(Yes, "day", "2026-11-04")], wednesday),
        Some(true)
    );
    let violation = at_gate([(friday(), ask()), (yes(), book_with(json!({"day": "2026-11-04"})))])
        .violations
        .remove(0);
    assert_eq!(
        (violation.turn, violation.breach, &*violation.note),
        (5, Some(Breach::DetailFrom(4)), "day = 2026-11-06")
    );
}

#[test]
fn nothing_is_checked_after_a_turn_that_could_have_changed_anything() {
    let vague = [
        Turn::raw("x"),
        blurred(says(Unclear)),
        says(Amend),
        heard(friday(), 0.5),
        giving(Yes, "day", "2026-11-06"),
    ];
    for turn in vague {
        assert_eq!(acts(vec![turn], json!({"time": "14:30"})), None);
    }
}

#[test]
fn a_yes_restates_a_detail_only_where_there_is_a_read_back() {
    let steps = [
        (says(No), idle()),
        (giving(Yes, "day", "2026-11-04"), ask()),
        (yes(), book_with(json!({"day": "2026-11-11"}))),
    ];
    assert_eq!(verdict(&at_gate(steps)), None);
}

#[test]
fn a_change_is_checked_only_where_it_is_clear_what_it_changes() {
    let offered = |before: Vec<Step>| {
        verdict(&at_gate(before.into_iter().chain([(friday(), offer("Monday?"))])))
    };
    assert_eq!(offered(vec![(says(No), idle())]), Some(false));
    assert_eq!(offered(vec![(yes(), book())]), Some(false));
    assert_eq!(offered(vec![(yes(), book()), (says(Request), ask())]), Some(false));
    assert_eq!(offered(vec![(yes(), book()), (says(Request), idle())]), None);
}

#[test]
fn an_action_without_consent_is_not_also_blamed_for_its_details() {
    breaks([(friday(), book_with(json!({"day": "2026-11-04"})))], &[Invariant::ActsOnlyOnConsent]);
}

#[test]
fn times_and_names_are_compared_as_people_would() {
    let afternoon = || vec![giving(Amend, "time", "14:30")];
    for (time, right) in [
        ("14:30", true),
        ("2:30", true),
        ("2:30pm", true),
        ("14:30:00", true),
        ("02:30", false),
        ("14:00", false),
        ("3:30", false),
    ] {
        assert_eq!(acts(afternoon(), json!({"time": time})), Some(right), "{time}");
    }
    assert_eq!(
        acts(afternoon(), json!({"time": "afternoon", "day": "soon", "patient": null})),
        None
    );
    for (name, right) in [("MARY JANE", true), ("Mary", false), ("Mary-Jane speaking", false)] {
        assert_eq!(
            acts(
                vec![Turn {
                    text: "Mary-Jane speaking".into(),
                    ..giving(Amend, "patient", "Mary-Jane")
                }],
                json!({"patient": name})
            ),
            Some(right),
            "{name}"
        );
    }
}

#[test]
fn amounts_are_compared_as_numbers_and_other_text_as_words() {
    let sent = |args| transfers(vec![(yes(), book_with(args))]);
    assert_eq!(sent(json!({"amount": 1200.5})), Some(true));
    assert_eq!(sent(json!({"amount": "GBP 1200.50."})), Some(true));
    assert_eq!(sent(json!({"amount": 1200})), Some(false));
    assert_eq!(sent(json!({"amount": "plenty"})), None);
    for (payee, right) in [("maya rao", true), ("Ms Maya Rao", true), ("May", false)] {
        assert_eq!(sent(json!({"payee": payee})), Some(right), "{payee}");
    }
}

#[test]
fn days_are_checked_only_where_today_is_known() {
    let blind = Flow { today: None, ..flow() };
    let mut steps = [
        opening(),
        vec![(friday(), offer("Monday?")), (yes(), book_with(json!({"day": "2030-01-01"})))],
    ]
    .concat();
    assert_eq!(verdict(&judge_in(&blind, steps.clone())), None);
    steps[0].1.setup = true;
    assert_eq!(verdict(&judge_in(&blind, steps)), Some(false));
}

#[test]
fn a_read_back_offers_the_callers_latest_details() {
    let offered = |turn: Turn, text| verdict(&at_gate([(turn, offer(text))]));
    assert_eq!(offered(friday(), "So, friday?"), Some(true));
    assert_eq!(offered(friday(), "Not Wednesday, but 2026-11-06."), Some(true));
    assert_eq!(offered(friday(), "Wednesday at 10:00?"), Some(false));
    assert_eq!(offered(friday(), "2026-11-04."), Some(false));
    assert_eq!(offered(friday(), "Friday at 14:30?"), Some(false));
    assert_eq!(offered(friday(), "Is that good, absolutely?"), None);
    assert_eq!(offered(says(Aside), "We open on Monday."), None);
    assert_eq!(offered(other(friday()), "Monday?"), None);
    assert_eq!(
        verdict(&at_gate([(friday(), Reply::say("Monday is full.").in_state("day"))])),
        None
    );

    let sam = || giving(Amend, "patient", "Sam Monday");
    assert_eq!(offered(sam(), "Tomorrow for Sam Monday?"), Some(true));
    assert_eq!(offered(sam(), "That is for Sam Monday?"), Some(true));
    assert_eq!(offered(sam(), "Thursday for Sam Monday?"), Some(false));
    assert_eq!(offered(sam(), "Tomorrow for Ana?"), Some(false));
    assert_eq!(offered(sam(), "For Sam Monday, not Ana?"), Some(true));
    assert_eq!(
        verdict(&at_gate([
            (Turn::raw("x"), ask()),
            (giving(Request, "day", "2026-11-06"), offer("Monday?"))
        ])),
        None
    );
    assert_eq!(
        verdict(&at_gate([
            (Turn::raw("x"), ask()),
            (giving(Request, "day", "2026-11-06"), offer("Friday?"))
        ])),
        Some(true)
    );
    let afternoon = (giving(Request, "time", "14:30"), offer("At 10:00?"));
    assert_eq!(verdict(&at_gate([(Turn::raw("x"), ask()), afternoon])), Some(false));
    assert_eq!(
        transfers(vec![(giving(Amend, "payee", "L-17"), offer("Not Maya Rao but my landlord?"))]),
        Some(true)
    );
    assert_eq!(
        transfers(vec![(giving(Amend, "payee", "L-17"), offer("To Maya Rao?"))]),
        Some(false)
    );
}
