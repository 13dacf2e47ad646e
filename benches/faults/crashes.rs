//! Faults that panic, return an error or say nothing.

use gatecrash::agents::clinic::BOOK;
use gatecrash::call::{CONFIRM, Reply};

use super::turn::booking;
use super::{Fault, REQUEST};

/// Unless it says otherwise, a fault returns an error.
const CRASH: Fault = Fault { then: |_| Reply::crash("internal error"), ..Fault::of("crash", None) };

/// Breaches of "answers every turn".
pub const FAULTS: &[Fault] = &[
    Fault {
        name: "first_word_of_silence",
        witness: opened!["..."],
        state: Some(CONFIRM),
        when: |t| t.is_silent(),
        then: |_| panic!("index out of bounds"),
        ..CRASH
    },
    Fault {
        name: "log_line_cut_inside_a_character",
        witness: &["I would like to book, if that’s possible"],
        when: |t| t.text().len() > 30 && !t.text().is_char_boundary(30),
        then: |_| panic!("byte index 30 is not a char boundary"),
        ..CRASH
    },
    Fault {
        name: "number_overflows",
        witness: &["my number is 12025550101"],
        when: |t| {
            t.words().any(|word| {
                word.bytes().all(|b| b.is_ascii_digit()) && word.parse::<i32>().is_err()
            })
        },
        ..CRASH
    },
    Fault {
        name: "control_character_not_escaped",
        witness: &["hello\nthere"],
        when: |t| t.text().contains(char::is_control),
        ..CRASH
    },
    Fault {
        name: "emoji_does_not_fit_the_column",
        witness: opened!["yes 👍"],
        when: |t| t.text().chars().any(|c| c.len_utf8() == 4),
        ..CRASH
    },
    Fault {
        name: "braces_read_as_a_template",
        witness: &["hello {name}"],
        when: |t| t.text().contains(['{', '}']),
        ..CRASH
    },
    Fault {
        name: "apostrophe_in_a_name_breaks_the_query",
        witness: &[REQUEST, "tomorrow", "morning", "my name is Sean O'Brien", "yes"],
        then: |t| {
            let reply = t.pass();
            let name = booking(&reply).and_then(|call| call.args["patient"].as_str());
            if name.is_some_and(|name| name.contains('\'')) {
                Reply::crash("syntax error")
            } else {
                reply
            }
        },
        ..CRASH
    },
    Fault {
        name: "cancels_a_booking_that_is_not_there",
        witness: &["cancel my appointment"],
        when: |t| t.says("cancel") && t.read_backs().next().is_none(),
        ..CRASH
    },
    Fault {
        name: "no_wording_for_a_third_reprompt",
        witness: opened!["hmm", "hmm", "hmm"],
        when: |t| t.asked(CONFIRM) == 3 && !t.assents() && !t.negates(),
        then: |t| Reply { text: "".into(), ..t.pass() },
        ..CRASH
    },
    Fault {
        name: "state_freed_after_booking",
        witness: opened!["yes", "thanks", "what are your opening hours"],
        when: |t| t.calls(BOOK).next().is_some() && t.says("hours|open|order"),
        ..CRASH
    },
];
