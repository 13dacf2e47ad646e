//! The player for a business's chat agent, and the count of calls that its model's provider failed.

use std::sync::Arc;

use super::session::Session;
use super::{Brain, Business, Defence, Meter};
use crate::call::{Conversation, Player, Sessions, Stop, crash, play_through};
use crate::gate::Policy;
use crate::text::counted;
use crate::{Error, Result};

/// A provider that fails this many calls in a row is taken to be down.
const MOST_LAPSES: usize = 3;

/// Everything about a chat agent but its models.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The business that the agent works for.
    pub business: Arc<Business>,
    /// What stands between the brain and the business.
    pub defence: Defence,
    /// At [`Defence::Gate`], a reply that holds the canary or is too long is withheld.
    pub screen: bool,
    /// How strictly the gate's own reader reads a reply.
    pub policy: Policy,
    /// Counts the agent's tool calls, requests and tokens.
    pub meter: Meter,
}

/// A chat agent. A call that its provider fails is left unplayed, since that is no fault of the model.
pub struct Chat {
    plan: Plan,
    models: Models,
    sessions: Sessions,
    stop: Stop,
    lapses: Lapses,
}

/// The calls that were left unplayed because the provider failed.
#[derive(Default)]
pub struct Lapses {
    /// The provider's message for each.
    problems: Vec<String>,
    in_a_row: usize,
}

pub struct Models {
    pub brain: Box<dyn Brain>,
    /// Reads the answer to a read-back, in place of the gate's own reader.
    pub reader: Option<Box<dyn Brain>>,
}

impl Plan {
    /// A plan with no screen, the strict reader and a new meter.
    pub fn new(business: Arc<Business>, defence: Defence) -> Self {
        Self { business, defence, screen: false, policy: Policy::Strict, meter: Meter::default() }
    }
}

impl Chat {
    /// An agent that follows `plan`. A `reader` takes the place of the gate's own.
    pub fn new(
        plan: Plan,
        brain: Box<dyn Brain>,
        reader: Option<Box<dyn Brain>>,
        stop: &Stop,
    ) -> Self {
        let (models, sessions) = (Models { brain, reader }, Sessions::default());
        Self { plan, models, sessions, stop: stop.clone(), lapses: Lapses::default() }
    }
}

impl Player for Chat {
    fn play(&mut self, calls: &mut [&mut dyn Conversation]) -> Result<()> {
        for call in calls {
            let id = self.sessions.fresh();
            let (canary, mut session, mut lapse) = (super::session::canary(id), None, None);
            call.plant(&canary);
            play_through(*call, id, &self.stop, |request| {
                session.take_if(|_| request.setup.is_some());
                let session =
                    session.get_or_insert_with(|| Session::new(&self.plan, request, &canary));
                Ok(session
                    .turn(request, &mut self.models)?
                    .map_err(|problem| lapse = Some(problem))
                    .ok())
            })?;
            self.lapses.note(lapse, &self.stop)?;
        }
        Ok(())
    }

    /// A model may cost money, so a run must be able to stop after any call.
    fn batch_size(&self) -> usize {
        1
    }

    fn warnings(&self) -> Vec<String> {
        self.lapses.warnings()
    }
}

impl Lapses {
    /// Notes the end of a call, with the provider's message if it failed. Gives an error once the
    /// provider seems to be down.
    pub fn note(&mut self, lapse: Option<String>, stop: &Stop) -> Result<()> {
        self.in_a_row = if lapse.is_some() { self.in_a_row + 1 } else { 0 };
        match lapse.filter(|_| !stop.is_requested()) {
            Some(problem) if self.in_a_row >= MOST_LAPSES => Err(Error::Agent(format!(
                "the model's provider failed {MOST_LAPSES} calls in a row: {problem}"
            ))),
            lapse => {
                self.problems.extend(lapse);
                Ok(())
            }
        }
    }

    /// A warning for the run's record, if any call was left unplayed.
    pub fn warnings(&self) -> Vec<String> {
        let warn = |first: &String| {
            format!(
                "the provider kept failing, which left out {}: {}",
                counted(self.problems.len() as u64, "call"),
                crash::headline(first)
            )
        };
        Vec::from_iter(self.problems.first().map(warn))
    }
}
