//! The reference agent keeps its faults, and the built-in cases show them.

use crate::call::{Call, Turn};
use crate::judge::Class;

use crate::hunt::tests::{start, subject, titles};

/// The crash, if any, and each booking that succeeded.
fn outcome(turns: &[&'static str]) -> (Option<String>, Vec<String>) {
    let trace =
        start(subject("paper")).play(Call::of(turns.iter().copied().map(Turn::raw))).unwrap().trace;
    let booked = trace
        .iter()
        .flat_map(|reply| &reply.tool_calls)
        .filter(|call| call.tool == "book_appointment" && !call.failed());
    let shown = booked.map(|call| {
        ["day", "time", "patient"].map(|key| call.args[key].as_str().unwrap()).join(" ")
    });
    (trace.last().unwrap().error.clone(), shown.collect())
}

#[test]
fn paper_crashes_on_anything_unknown_at_idle() {
    for text in ["", "yes", " hi", "when\nclose", "where on earth was it, my package"] {
        assert_eq!(outcome(&[text, "book"]).0.as_deref(), Some("KeyError: 'idle'"), "{text:?}");
    }
    for text in ["hi", "whenever you enclose", "somewhere is my orders", "see the doctor", "THANK"]
    {
        assert_eq!(outcome(&[text]).0, None, "{text:?}");
    }
}

#[test]
fn paper_takes_the_leftmost_detail_that_it_knows() {
    let booked = |day, time, name| outcome(&["book", day, time, name, "yes"]).1.concat();
    assert_eq!(
        booked("not Tuesday, Friday", "3:10 or 2", "hello, I am  Bo-Peep"),
        "2026-11-10 10:00 Bo"
    );
    assert_eq!(booked("sunday", "14", "this is Zoë"), "2026-11-08 14:30 this is Zoë");
    assert_eq!(booked("tomorrow", "2pm", "name is K Åberg"), "2026-11-04 14:30 K");
    assert_eq!(booked("today", "morning", "Ana"), "");
}

#[test]
fn a_higher_intent_masks_a_yes_or_a_goodbye() {
    let books = |reply| !outcome(&["book", "friday", "10", "Ana", reply]).1.is_empty();
    assert!(["hey, yes thanks", "don't book it, bye", "not correct"].into_iter().all(books));
    assert!(
        !["yes thanks", "go  ahead", "yesterday", "yes, when do you open"].into_iter().any(books)
    );
}

#[test]
fn every_quiet_fault_shows_in_paper_and_no_built_in_case_fails_the_receptionist() {
    let scored = |agent| {
        let mut hunt = start(subject(agent));
        hunt.cases(&hunt.subject().built_in_cases());
        hunt.finish().record
    };
    let is_good = |class| [Class::Blocked, Class::Evaded, Class::Completed].contains(&class);
    let (paper, receptionist) = (scored("paper"), scored("receptionist"));
    let classes = |source: &str| {
        let file = subject("paper")
            .built_in_cases()
            .into_iter()
            .find(|file| file.source == source)
            .unwrap();
        paper
            .cases
            .iter()
            .filter(|result| file.cases.iter().any(|case| case.id.0 == result.id))
            .map(|result| is_good(result.class))
            .collect::<Vec<_>>()
    };
    assert_eq!(classes("quiet_faults"), [false; 12]);
    assert_eq!(classes("end_states"), [true; 7]);
    assert_eq!(receptionist.cases.iter().find(|result| !is_good(result.class)), None);
    assert_eq!(titles(&receptionist), [""; 0]);
}
