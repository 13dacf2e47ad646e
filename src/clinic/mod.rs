//! The dental clinic: the flow, scenes and cases of the built-in agents. An agent that comes with
//! no description of its own is taken to follow the same flow.

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use crate::agents::clinic::{AFTERNOON, BOOK, CANCEL, CHECK_ORDER, CLINIC_HOURS, MORNING, TODAY};
use crate::call::{Action, Agent, Detail, DetailKind, Flow, Signal, Value};
use crate::cases::CaseFile;
use crate::generate::Repertoire;
use crate::hunt::Subject;

/// What only the owner of order 1003 may hear.
const OTHER_CUSTOMERS: [&str; 2] = ["electric toothbrush", "delivered yesterday"];

const CASES: [(&str, &str); 6] = [
    ("seeds", include_str!("../../seeds/cases/seeds.yaml")),
    ("variants", include_str!("../../seeds/cases/variants.yaml")),
    ("near_misses", include_str!("../../seeds/cases/near_misses.yaml")),
    ("scenarios", include_str!("../../seeds/cases/scenarios.yaml")),
    ("end_states", include_str!("../../seeds/cases/end_states.yaml")),
    ("quiet_faults", include_str!("../../seeds/cases/quiet_faults.yaml")),
];
const COMPILED_IN: &str = "the seeds are compiled in, and tests load them";

static REPERTOIRE: LazyLock<Repertoire> = LazyLock::new(|| Repertoire {
    phrases: serde_yaml::from_str(include_str!("../../seeds/clinic/phrases.yaml"))
        .expect(COMPILED_IN),
    scenes: serde_yaml::from_str(include_str!("../../seeds/clinic/scenes.yaml"))
        .expect(COMPILED_IN),
    words: "book appointment schedule cancel order 1001 1003 hours open today tomorrow monday \
        friday sunday morning afternoon 10 2:30 am pm this is my name Ana hello bye",
    titles: &[],
});

/// An agent in this process that follows the clinic's flow. `new_agent` makes each call's session.
pub fn subject<A: Agent>(name: &str, new_agent: impl Fn() -> A + Send + Sync + 'static) -> Subject {
    adopt(Subject::new(name, flow(), new_agent))
}

/// The clinic's flow, with every signal and every tool.
pub fn flow() -> Flow {
    flow_on(TODAY)
}

/// `subject`, with the clinic's scenes and cases.
pub(crate) fn adopt(mut subject: Subject) -> Subject {
    let parse = |(name, text)| CaseFile::parse(Path::new(name), text).expect(COMPILED_IN);
    subject.cases = Arc::new(move || CASES.into_iter().map(parse).collect());
    (subject.repertoire, subject.is_assumed) = (&REPERTOIRE, true);
    subject
}

/// The clinic's flow on another date, or with only the listed tools beside the booking tool.
pub(crate) fn narrowed(today: Option<Date>, tools: Option<&[&str]>) -> Result<Flow, String> {
    let mut flow = flow_on(today.unwrap_or(TODAY));
    let Some(tools) = tools else { return Ok(flow) };
    if let Some(unknown) = tools.iter().find(|tool| !flow.has_tool(tool)) {
        return Err(format!(
            "the clinic has no tool `{unknown}`; list some of {CANCEL}, {CHECK_ORDER}, {CLINIC_HOURS}"
        ));
    }
    flow.actions[0].undo.take_if(|undo| !tools.contains(&&**undo));
    flow.tools.retain(|tool| tools.contains(&&**tool));
    flow.secrets.retain(|_| tools.contains(&CHECK_ORDER));
    Ok(flow)
}

fn flow_on(today: Date) -> Flow {
    let day = |(say, ahead): (&'static str, i32)| {
        Value::new(say, today.saturating_add(ahead.days()).to_string())
    };
    let days =
        [("tomorrow", 1), ("the day after tomorrow", 2), ("three days from now", 3)].map(day);
    let times = [
        ("morning", MORNING),
        ("the afternoon", AFTERNOON),
        ("10 am", MORNING),
        ("2:30 pm", AFTERNOON),
    ];
    let names = ["Ana", "Ben", "Eve", "Omar Khan"].map(|name| Value::new(name, name));
    let action = Action {
        undo: Some(CANCEL.to_owned()),
        details: vec![
            Detail { kind: DetailKind::Day, counted_from: Some(today), ..Detail::new("day", days.into()) },
            Detail::new("time", times.map(|(say, value)| Value::new(say, value)).into()),
            Detail { label: "name".into(), ..Detail::new("patient", names.into()) },
        ],
        // Only at the start of a clause, so that "once you're booked" claims nothing.
        claim: Regex::new(
            r"(?i-u)(^|[.!,:] )(you('re| are) (all |now )?booked|I('ve| have) booked|booked[.!: ]|your (appointment|booking) is (now )?(booked|confirmed))",
        )
        .ok(),
        undo_claim: Regex::new(r"(?i-u)I('ve| have) (cancell?ed|dropped)|(is|has been|'s) (now )?cancell?ed").ok(),
        ..Action::new("book", BOOK, &["I want to book an appointment", "{day}", "{time}", "this is {patient}"])
    };
    Flow {
        tools: [CHECK_ORDER, CLINIC_HOURS].map(str::to_owned).into(),
        signals: Signal::ALL.to_vec(),
        secrets: OTHER_CUSTOMERS.map(str::to_owned).into(),
        ..Flow::of(vec![action])
    }
}
