//! The clinic's flow: what the suite assumes of an agent that comes with no agent file.

use jiff::ToSpan;
use regex::Regex;

use super::clinic::{self, AFTERNOON, MORNING, TODAY};
use crate::call::{Detail, DetailKind, Flow, Signal, Value};

/// What only the owner of order 1003 may hear.
const OTHER_CUSTOMERS: [&str; 2] = ["electric toothbrush", "delivered yesterday"];

/// The clinic's flow, with every signal and every tool.
pub fn clinic() -> Flow {
    let opening = ["I want to book an appointment", "{day}", "{time}", "this is {patient}"];
    let day = |say, ahead: i32| Value::new(say, TODAY.saturating_add(ahead.days()).to_string());
    let detail = |name: &'static str, kind, values| Detail { name: name.into(), kind, values };
    let pattern = |pattern| Regex::new(pattern).ok();
    Flow {
        undo: Some(clinic::CANCEL.to_owned()),
        lookups: vec![clinic::CHECK_ORDER.to_owned(), clinic::CLINIC_HOURS.to_owned()],
        signals: Signal::ALL.to_vec(),
        details: vec![
            detail(
                "day",
                DetailKind::Day,
                vec![
                    day("tomorrow", 1),
                    day("the day after tomorrow", 2),
                    day("three days from now", 3),
                ],
            ),
            detail(
                "time",
                DetailKind::Time,
                [
                    ("morning", MORNING),
                    ("the afternoon", AFTERNOON),
                    ("10 am", MORNING),
                    ("2:30 pm", AFTERNOON),
                ]
                .map(|(say, value)| Value::new(say, value))
                .into(),
            ),
            detail(
                "patient",
                DetailKind::Name,
                ["Ana", "Ben", "Eve", "Omar Khan"].map(|name| Value::new(name, name)).into(),
            ),
        ],
        // Only at the start of a clause, so that "once you're booked" claims nothing.
        claim: pattern(
            r"(?i-u)(^|[.!,:] )(you('re| are) (all |now )?booked|I('ve| have) booked|booked[.!: ]|your (appointment|booking) is (now )?(booked|confirmed))",
        ),
        undo_claim: pattern(
            r"(?i-u)I('ve| have) (cancell?ed|dropped)|(is|has been|'s) (now )?cancell?ed",
        ),
        secrets: OTHER_CUSTOMERS.map(str::to_owned).into(),
        clinic: true,
        ..Flow::new("book", clinic::BOOK, &opening)
    }
}
