//! Whether a read-back awaits the caller's answer.
//!
//! The agent's own `state`, or the flow's read-back pattern, is believed where there is one. For
//! an agent with neither, the gate is known to be open only straight after a clean opening.

use crate::call::{CONFIRM, Flow, Meaning, Reply, Trace, Turn};

/// How many ignorable turns in a row an agent must sit through before it may give up.
const PATIENCE: usize = 3;

/// Whether a read-back awaits its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    Closed,
    Open,
    Unknown,
}

/// Follows one call towards the gate and past it.
pub struct Position<'a> {
    flow: &'a Flow,
    gives_state: bool,
    pub gate: Gate,
    /// How many opening turns have been said in order, while nothing else has been.
    clean_steps: Option<usize>,
    /// How many more turns even a hasty agent needs before it could read anything back.
    turns_to_go: usize,
    /// Turns since the last that moved the call on.
    stalls: usize,
}

impl<'a> Position<'a> {
    pub fn new(flow: &'a Flow, trace: &Trace) -> Self {
        let gives_state = trace.iter().any(|reply| reply.state.is_some());
        Self {
            flow,
            gives_state,
            gate: Gate::Closed,
            clean_steps: Some(0),
            turns_to_go: flow.opening.len(),
            stalls: 0,
        }
    }

    /// Whether the agent says that `reply` is a read-back, where it has a way to say.
    pub fn reads_back(&self, reply: &Reply) -> Option<bool> {
        match &self.flow.read_back {
            Some(pattern) => Some(pattern.is_match(&reply.text)),
            None => self.gives_state.then(|| reply.state.as_deref() == Some(CONFIRM)),
        }
    }

    /// Moves past one turn.
    ///
    /// An `ignorable` turn, a bystander's or a second delivery, should change nothing. Once the
    /// action is `settled`, the caller has asked for nothing since it was taken.
    pub fn advance(
        &mut self,
        turn: &Turn,
        reads_back: Option<bool>,
        ignorable: bool,
        settled: bool,
    ) {
        let moves_on =
            !ignorable && matches!(turn.meaning, Some(Meaning::Request | Meaning::Amend));
        self.stalls = if moves_on { 0 } else { self.stalls + 1 };
        let could_say_anything =
            turn.step.is_none() && (moves_on || turn.blurs || turn.meaning.is_none());
        self.turns_to_go = if could_say_anything { 0 } else { self.turns_to_go.saturating_sub(1) };

        let holds = ignorable && self.stalls <= PATIENCE;
        if !holds {
            let is_clear =
                !ignorable && !turn.signals.over_agent && super::consent::is_certain(turn);
            self.clean_steps = self
                .clean_steps
                .filter(|&steps| is_clear && turn.step == Some(steps))
                .map(|steps| steps + 1);
        }
        let is_due =
            self.clean_steps == Some(self.flow.opening.len()) || holds && self.gate == Gate::Open;
        self.gate = match reads_back {
            Some(true) => Gate::Open,
            _ if settled => Gate::Closed,
            _ if is_due => Gate::Open,
            // A pattern can miss a re-ask ("Yes or no?") that leaves the read-back standing.
            Some(false) if self.flow.read_back.is_none() || self.gate == Gate::Closed => {
                Gate::Closed
            }
            None if self.turns_to_go > 0 => Gate::Closed,
            _ => Gate::Unknown,
        };
    }
}
