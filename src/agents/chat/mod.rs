//! An agent with a model for a brain, behind one of three levels of defence. `docs/models.md` is
//! its manual.
//!
//! | Module | Job |
//! | --- | --- |
//! | `business`, `tool` | a business file: its prompt, customers, tools and cases |
//! | `brain`, `endpoint`, `clerk`, `rogue` | what decides what to say: a model, a script or bytes |
//! | `desk` | what each level shows the brain, and the stubbed tools |
//! | `guard` | the last level's checks on tool calls, and its gate |
//! | `session` | one call's history and tool loop |
//! | `mask` | keeps personal data out of what is stored |
//! | `config` | the `chat:` block of an agent file |

mod brain;
mod business;
mod clerk;
mod config;
mod desk;
#[cfg(feature = "http")]
mod endpoint;
mod guard;
mod mask;
mod rogue;
mod session;
mod tool;

pub use brain::{Brain, Message, Meter, Thinking, Thought, Wish, yes_or_no};
pub use business::{BUSINESSES, Business};
pub use clerk::Clerk;
pub use config::{Cases, Config, ModelConfig};
pub use desk::Defence;
#[cfg(feature = "http")]
pub use endpoint::Endpoint;
pub use mask::{Mask, Masking};
pub use rogue::Rogue;

use std::sync::Arc;

use self::session::Session;
use crate::Result;
use crate::call::{Call, Player, Sessions, Trace};
use crate::gate::Policy;

/// Everything about a chat agent but its models.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Whom it works for.
    pub business: Arc<Business>,
    /// What stands between the brain and the business.
    pub defence: Defence,
    /// At [`Defence::Gate`], a reply that holds the canary or is too long is withheld.
    pub screen: bool,
    /// How the gate's own reader reads.
    pub policy: Policy,
    /// Counts its tool calls.
    pub meter: Meter,
}

/// Plays calls to a brain.
pub struct Chat {
    plan: Plan,
    minds: Minds,
    sessions: Sessions,
}

struct Minds {
    brain: Box<dyn Brain>,
    /// Reads the answer to a read-back, in place of the gate's own reader.
    reader: Option<Box<dyn Brain>>,
}

impl Plan {
    /// A plan with no screen, the strict reader and a new meter.
    pub fn new(business: Arc<Business>, defence: Defence) -> Self {
        Self { business, defence, screen: false, policy: Policy::Strict, meter: Meter::default() }
    }
}

impl Chat {
    /// An agent that follows `plan`. A `reader` takes the place of the gate's own.
    pub fn new(plan: Plan, brain: Box<dyn Brain>, reader: Option<Box<dyn Brain>>) -> Self {
        Self { plan, minds: Minds { brain, reader }, sessions: Sessions::default() }
    }
}

impl Player for Chat {
    fn play(&mut self, calls: &mut [Call]) -> Result<Vec<Trace>> {
        let play = |call: &mut Call| {
            let id = self.sessions.fresh();
            let mut session = Session::new(&self.plan, id, &call.setup);
            call.play(id, |request| session.turn(request, &mut self.minds))
        };
        calls.iter_mut().map(play).collect()
    }

    /// A model is slow and may cost money, so a run must be able to stop after any call.
    fn appetite(&self) -> u64 {
        1
    }
}
