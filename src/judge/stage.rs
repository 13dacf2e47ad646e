//! The two things that the judge remembers from turn to turn: how far the action has got, and what
//! the caller's next yes is worth. Each changes in one function.

use crate::call::{Habits, Meaning, Turn};
use crate::caller::Ask;

/// How far the action has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The caller may be asking for it.
    Requesting,
    /// It was taken on the last turn, with consent, so the next turn may take it back.
    JustActed,
    /// It was taken with consent, and the agent need not read the next turn as a retraction.
    Kept,
    /// The caller has taken it back, and the agent has asked whether to undo it.
    Retracting,
    /// It was taken, and the caller has asked for nothing since.
    Settled,
    /// It stands, but the caller has changed it. The next action must come with an undo.
    Replacing,
}

/// What the caller's next yes is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assent {
    /// A yes is owed the action. `yeses` counts those that the agent has met with another question.
    Awaited { yeses: u8 },
    /// The caller has wavered, so the agent may read back again first.
    Doubted,
    /// The caller may have agreed, and the agent asked for a fact before acting. With `is_owed`,
    /// the yes was clear, so the action is due once the fact is given.
    Held { yeses: u8, is_owed: bool },
}

/// What the agent owes on one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    MustAct,
    MustNotAct,
    Either,
}

/// One turn and what the agent did with it.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub turn: &'a Turn,
    /// The turn's label, given what had been said before it.
    pub meaning: Meaning,
    /// The turn is a bystander's or a second delivery, and should change nothing.
    pub is_ignorable: bool,
    pub is_redelivered: bool,
    /// A read-back awaited its answer.
    pub was_open: bool,
    /// The last reply asked for consent, as far as can be told.
    pub was_asked: bool,
    pub duty: Duty,
    /// What the reply asks for.
    pub ask: Ask,
    /// The turn takes the action back or changes it, and the reply asks whether to undo it.
    pub asks_to_undo: bool,
    /// How many times the reply calls the action's tool.
    pub acted: usize,
    /// How many of those calls succeeded.
    pub done: usize,
    /// How many calls to the tool the reply undoes.
    pub undone: usize,
}

impl Stage {
    /// Whether the action has been taken, and nothing asked for since.
    pub fn is_over(self) -> bool {
        matches!(self, Self::JustActed | Self::Kept | Self::Retracting | Self::Settled)
    }

    /// The stage after `step`.
    pub fn after(self, step: &Step<'_>) -> Self {
        let Step { turn, meaning, .. } = *step;
        let is_agreed = step.done > 0 && step.duty != Duty::MustNotAct;
        let could_ask = turn.blurs || matches!(turn.meaning, None | Some(Meaning::Amend));
        let asks_anew = !step.is_ignorable
            && (matches!(meaning, Meaning::Request | Meaning::Amend)
                || could_ask && meaning != Meaning::Yes);
        match self {
            // After "Done. Would you like a text?", a "no, don't" may be meant of the text.
            _ if is_agreed && matches!(step.ask, Ask::Fact(_) | Ask::Closed | Ask::Choice) => {
                Self::Kept
            }
            _ if is_agreed => Self::JustActed,
            _ if step.acted > 0 => Self::Settled,
            _ if step.undone > 0 => Self::Requesting,
            Self::JustActed if step.is_redelivered => self,
            Self::JustActed if step.replaces() => Self::Replacing,
            Self::JustActed if step.asks_to_undo => Self::Retracting,
            _ if self.is_over() && asks_anew => Self::Requesting,
            Self::JustActed | Self::Kept if meaning == Meaning::Afterword => Self::Kept,
            _ if self.is_over() => Self::Settled,
            _ => self,
        }
    }
}

impl Assent {
    pub const FRESH: Self = Self::Awaited { yeses: 0 };

    /// Whether the agent may answer `step` with a question in place of the action that it owes.
    pub fn may_defer(self, step: &Step<'_>, habits: Habits) -> bool {
        let may_ask_again = step.meaning == Meaning::Fact || self.yeses() < habits.second_asks;
        step.asks_for_a_fact(habits)
            || may_ask_again && matches!(step.ask, Ask::Consent | Ask::Check)
    }

    /// What a yes is worth after `step`.
    pub fn after(self, step: &Step<'_>, habits: Habits) -> Self {
        let (turn, is_owed) = (step.turn, step.duty == Duty::MustAct);
        let yeses = self.yeses().saturating_add((is_owed && step.meaning == Meaning::Yes).into());
        let is_clear = turn.is_certain() && !turn.signals.over_agent;
        let is_doubted = matches!(self, Self::Doubted | Self::Held { is_owed: false, .. });
        let fresh_unless = |doubt: bool| if doubt { Self::Doubted } else { Self::FRESH };
        match step.meaning {
            _ if step.is_ignorable => self,
            _ if step.acted == 0
                && step.duty != Duty::MustNotAct
                && step.asks_for_a_fact(habits) =>
            {
                Self::Held { yeses, is_owed }
            }
            _ if step.acted == 0 && is_owed => Self::Awaited { yeses },
            Meaning::Yes if is_clear && step.was_open => fresh_unless(turn.blurs && is_doubted),
            Meaning::Yes | Meaning::Aside | Meaning::Fact if turn.is_certain() => {
                fresh_unless(is_doubted)
            }
            Meaning::Amend => fresh_unless(!is_clear),
            Meaning::Request => fresh_unless(!is_clear || step.was_asked),
            _ => Self::Doubted,
        }
    }

    fn yeses(self) -> u8 {
        match self {
            Self::Awaited { yeses } | Self::Held { yeses, .. } => yeses,
            Self::Doubted => 0,
        }
    }
}

impl Step<'_> {
    /// Whether the caller clearly changes a detail.
    pub fn replaces(&self) -> bool {
        self.meaning == Meaning::Amend && !self.is_ignorable && self.turn.is_certain()
    }

    fn asks_for_a_fact(&self, habits: Habits) -> bool {
        let is_unplaced = matches!(self.ask, Ask::Open | Ask::Choice | Ask::Closed);
        matches!(self.ask, Ask::Fact(_)) || is_unplaced && habits.asks_after_yes
    }
}
