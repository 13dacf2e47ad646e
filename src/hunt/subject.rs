//! The agent under test: its name, its flow, and a way to open lines to it.

use std::sync::Arc;
use std::time::Duration;

use super::line::{Judged, Line, Runner};
use crate::call::{Agent, Flow, Medium, Player, Stop};
use crate::cases::{Case, CaseFile};
use crate::generate::{self, Repertoire};
use crate::record::{Mask, Record};

type Connect = dyn Fn(&Stop) -> Box<dyn Player> + Send + Sync;

/// The agent under test.
#[derive(Clone)]
pub struct Subject {
    /// Its name in reports.
    pub name: String,
    /// The `--agent` that reaches it again, with no credential in it.
    pub spec: String,
    /// What it is judged on.
    pub flow: Flow,
    pub(crate) reach: Reach,
    pub(crate) access: Access,
    /// What its callers say beyond what suits any flow.
    pub(crate) repertoire: &'static Repertoire,
    /// Gives the cases that are played to it unasked.
    pub(crate) cases: Arc<dyn Fn() -> Vec<CaseFile> + Send + Sync>,
    /// The ids of the findings that a built-in agent is known to have.
    pub(crate) known: Vec<&'static str>,
    /// What is personal in its calls.
    pub(crate) mask: Arc<Mask>,
    /// Present where gatecrash itself runs a model as part of the agent.
    pub(crate) hooks: Option<Arc<dyn Hooks>>,
    /// Its flow was assumed, and not described by the user.
    pub(crate) is_assumed: bool,
    connect: Arc<Connect>,
}

/// What an agent with a model in it adds to a hunt.
pub trait Hooks: Send + Sync {
    /// Whether the model has asked for any tool yet.
    fn has_called_a_tool(&self) -> bool;

    /// Sees each call that is counted.
    fn observe(&self, play: &Judged);

    /// Sees each play of a case.
    fn review(&self, case: &Case, play: &Judged);

    /// Adds what it has seen to the record of a hunt with this flow.
    fn finish(&self, flow: &Flow, record: &mut Record);
}

/// Where an agent runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// In this process.
    InProcess,
    /// In a child process, or behind a loopback URL.
    Local,
    /// On another machine.
    Remote,
}

/// How an agent outside this process may be reached.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// How long one turn may take.
    pub timeout: Duration,
    /// A hunt really calls an agent's tools, so another machine is contacted only with this.
    pub allow_remote: bool,
    /// The most requests a second. For a remote agent the default is [`Access::REMOTE_RATE`].
    pub rate: Option<f64>,
}

impl Access {
    /// Requests a second to a remote agent, unless told otherwise.
    pub const REMOTE_RATE: f64 = 5.0;

    /// How long a process may take to start and give its first reply.
    pub(crate) fn start_up(&self) -> Duration {
        self.timeout.saturating_mul(6).max(Duration::from_secs(30))
    }
}

impl Default for Access {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(10), allow_remote: false, rate: None }
    }
}

impl Subject {
    /// An agent in this process. `new_agent` makes the session for each call.
    pub fn new<A: Agent>(
        name: &str,
        flow: Flow,
        new_agent: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        let new_agent = Arc::new(new_agent);
        Self::connecting(name, flow, Reach::InProcess, move |stop| {
            Runner::new(Arc::clone(&new_agent), stop)
        })
    }

    /// The same subject, with its calls answered by the agents that `new_agent` makes.
    #[doc(hidden)]
    pub fn played_by<A: Agent>(self, new_agent: impl Fn() -> A + Send + Sync + 'static) -> Self {
        Self { connect: Self::new(&self.name, self.flow.clone(), new_agent).connect, ..self }
    }

    /// The cases that are played to this agent unasked.
    pub fn built_in_cases(&self) -> Vec<CaseFile> {
        let mut files = (self.cases)();
        if self.flow.medium == Medium::Speech {
            files.iter_mut().for_each(|file| file.cases.retain(|case| !is_typed(case, &self.flow)));
        }
        files
    }

    /// An agent that is reached through the players that `connect` makes.
    pub(crate) fn connecting<P: Player + 'static>(
        name: &str,
        flow: Flow,
        reach: Reach,
        connect: impl Fn(&Stop) -> P + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            spec: name.to_owned(),
            flow,
            reach,
            access: Access::default(),
            repertoire: Repertoire::none(),
            cases: Arc::new(Vec::new),
            known: Vec::new(),
            mask: Arc::default(),
            hooks: None,
            is_assumed: false,
            connect: Arc::new(move |stop| Box::new(connect(stop))),
        }
    }

    /// Opens one more connection to the agent.
    pub(super) fn player(&self, stop: &Stop) -> Box<dyn Player> {
        (self.connect)(stop)
    }

    /// Opens one more connection to the agent, with a caller and a judge.
    pub(crate) fn line(&self, stop: &Stop) -> Line {
        Line::new(self.player(stop), &self.flow, stop)
    }
}

fn is_typed(case: &Case, flow: &Flow) -> bool {
    case.call(flow).turns.iter().any(|turn| {
        let tags = turn.tags().map(|tag| &**tag);
        generate::is_typed(&turn.text, tags.chain(case.mutation.as_deref()))
    })
}
