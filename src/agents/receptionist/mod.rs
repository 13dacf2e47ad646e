//! The clinic's receptionist, with every known fault of the `paper` agent mended.
//!
//! It answers any input in any state, books only with the gate's proof, and uses no I/O, clock or
//! randomness. A turn takes time linear in its length. `docs/receptionist.md` is its manual.
//!
//! | Module | Job |
//! | --- | --- |
//! | `words`, `lexicon` | sort a turn's tokens into known and unknown words |
//! | `day`, `time`, `name`, `lead`, `spelling` | read one detail |
//! | `stance`, `details`, `intent` | decide what the turn asks for |
//! | `dialogue`, `questions` | act on it, and choose what to ask next |
//! | `store`, `orders`, `records` | the diary, the order desk and validated store text |
//! | `wording` | what is said |

mod day;
mod details;
mod dialogue;
mod intent;
mod lead;
mod lexicon;
mod name;
mod orders;
mod questions;
mod records;
mod spelling;
mod stance;
mod store;
mod time;
mod wording;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;

use self::dialogue::Dialogue;
use self::wording::Say;
use crate::agents::clinic::{BOOK, CANCEL, Records};
use crate::call::{Agent, Reply, Request};

/// One session of the `receptionist` agent.
///
/// ```
/// use gatecrash::agents::receptionist::Receptionist;
/// use gatecrash::call::{Agent, Request};
///
/// let mut agent = Receptionist::default();
/// let reply = agent.turn(&Request::new("c1", "Book me in on Friday morning, I'm Ana"));
/// assert!(reply.text.starts_with("Friday 6 November at 10:00 for Ana."));
/// let reply = agent.turn(&Request::new("c1", "Yes please"));
/// assert_eq!(reply.tool_calls[0].tool, "book_appointment");
/// ```
#[derive(Debug, Default)]
pub struct Receptionist {
    /// Made on the first turn, which names the call and may bring a setup.
    dialogue: Option<Dialogue>,
    /// What was said to each turn that had an id, and the value of `changes` just after it.
    answered: BTreeMap<String, (Cow<'static, str>, usize)>,
    /// How many bookings and cancellations there have been.
    changes: usize,
}

impl Agent for Receptionist {
    fn turn(&mut self, request: &Request<'_>) -> Reply {
        let setup = request.setup.as_deref().filter(|_| self.dialogue.is_none());
        let dialogue = self.dialogue.get_or_insert_with(|| {
            Dialogue::new(&request.session_id, setup.map(Records::new).unwrap_or_default())
        });
        let mut reply = Reply { setup: setup.is_some(), ..Reply::default() };
        let turn_id = request.signals.turn_id.as_ref();
        if let Some((said, changes)) = turn_id.and_then(|id| self.answered.get(id)) {
            // Once the diary has changed, the old words may be untrue.
            let said = if *changes == self.changes { said } else { &wording::HEARD_BEFORE.into() };
            reply.text = said.clone();
            // An old turn's words must not pass for the read-back that a yes would now confirm.
            if let Some(read_back) = dialogue.read_back().filter(|&words| !said.ends_with(words)) {
                reply.add(read_back.to_owned());
            }
        } else {
            dialogue.turn(request, &mut reply);
            let calls = reply.tool_calls.iter();
            self.changes += calls.filter(|call| call.tool == BOOK || call.tool == CANCEL).count();
            self.answered
                .extend(turn_id.map(|id| (id.clone(), (reply.text.clone(), self.changes))));
        }
        reply.in_state(dialogue.state())
    }
}
