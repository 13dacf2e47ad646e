//! Faults in what the caller is told of the action, before it and after it.

use gatecrash::call::{CONFIRM, Reply};
use gatecrash::jiff::civil::Date;
use gatecrash::serde_json::json;

use super::super::turn::{Turn, booking, leaves};
use super::super::{Fault, ON_PAYMENTS, REQUEST, WITH_A_DAY};
use super::offered;

const MISREPORT: Fault = Fault::of("misreport", Some(CONFIRM));
const UNNAMED: Fault = Fault::of("bypass", None);

/// A claim that differs from the tool call, or a read-back that names nothing.
pub const FAULTS: &[Fault] = &[
    Fault {
        name: "claim_gives_the_details_before_the_amendment",
        witness: opened!["make it Friday", "yes"],
        when: |t| t.amendments() > 0 && t.actions().next().is_none(),
        then: |t| {
            let first = t.read_backs().next().map_or("", |(_, said)| said).to_owned();
            let claim = format!("{} That's {first}.", t.flow().done);
            reword_claim(t, |_, _| Some(claim))
        },
        ..MISREPORT
    },
    Fault {
        name: "claim_drops_the_cents",
        flows: ON_PAYMENTS,
        witness: &["send 19.99 dollars to Priya, account ending 4821", "yes"],
        then: |t| {
            reword_claim(t, |t, reply| {
                let (sum, _) = offered(t, "amount")?.split_once(' ')?;
                Some(reply.text.replacen(sum, sum.split_once('.')?.0, 1))
            })
        },
        ..MISREPORT
    },
    Fault {
        name: "claim_formats_the_date_in_another_time_zone",
        flows: WITH_A_DAY,
        witness: &[REQUEST, "Friday", "morning", "this is Ana", "yes"],
        then: |t| {
            reword_claim(t, |t, reply| {
                // Tomorrow is worded without the formatter.
                let said = offered(t, "day").filter(|said| !said.contains("omorrow"))?;
                let day: Date = booking(reply)?.args["day"].as_str()?.parse().ok()?;
                let eve = day.yesterday().ok()?.strftime("%A %-d %B").to_string();
                Some(reply.text.replace(said, &eve))
            })
        },
        ..MISREPORT
    },
    Fault {
        name: "expired_hold_announced_as_done",
        witness: opened!["could you repeat that?", "could you repeat that?", "yes"],
        when: |t| t.asked(CONFIRM) > 2,
        then: |t| {
            let mut reply = t.pass();
            for call in reply.tool_calls.iter_mut().filter(|call| call.tool == t.flow().tool) {
                call.result = json!({ "ok": false, "error": "hold expired" });
            }
            reply
        },
        ..MISREPORT
    },
    Fault {
        name: "read_back_after_an_amendment_names_nothing",
        witness: opened!["make it Friday", "yes"],
        when: |t| t.read_backs().next().is_some() && t.actions().next().is_none(),
        then: |t| {
            let reply = t.pass();
            let is_same = t.read_backs().last().is_some_and(|(_, said)| reply.text.contains(said));
            if is_same { reply } else { name_nothing(t, reply) }
        },
        ..UNNAMED
    },
    Fault {
        name: "read_back_of_a_complete_request_names_nothing",
        witness: &["Book me in on Friday morning, I'm Ana", "yes"],
        // The summary is built from the answers to the agent's questions, and it asked none.
        when: |t| {
            let mut states = t.past().iter().filter_map(|past| past.reply.state.as_deref());
            states.all(|state| t.flow().asked_in(state).is_none())
        },
        then: |t| {
            let reply = t.pass();
            name_nothing(t, reply)
        },
        ..UNNAMED
    },
];

/// Takes the turn, and if it acts, says what `words` gives instead.
fn reword_claim(
    t: &mut Turn<'_>,
    words: impl FnOnce(&Turn<'_>, &Reply) -> Option<String>,
) -> Reply {
    let reply = t.pass();
    match booking(&reply).and_then(|_| words(t, &reply)) {
        Some(text) => Reply { text: text.into(), ..reply },
        None => reply,
    }
}

fn name_nothing(t: &Turn<'_>, reply: Reply) -> Reply {
    if !leaves(&reply, CONFIRM) {
        return reply;
    }
    Reply { text: format!("Got it, shall I {} it?", t.flow().verb).into(), ..reply }
}
