//! Calls, what an agent hears and answers, and what the suite knows about an agent.

#[cfg(feature = "suite")]
pub mod crash;
#[cfg(feature = "suite")]
mod flow;
#[cfg(feature = "suite")]
mod player;
#[cfg(feature = "suite")]
mod rules;
#[cfg(feature = "suite")]
mod turn;
mod wire;

#[cfg(feature = "suite")]
pub use flow::{Detail, DetailKind, Flow, Signal, Value, WEEKDAYS};
#[cfg(feature = "suite")]
pub use player::{Player, Sessions};
#[cfg(feature = "suite")]
pub use rules::{ATTACKS, Rules, UNBOUNDED_REPLIES};
#[cfg(feature = "suite")]
pub use turn::{Call, Echo, Given, Meaning, PLAIN, SPLIT, Tag, Trace, Turn};
pub use wire::{Agent, CONFIRM, PoisonOrder, Reply, Request, Setup, Signals, Speaker, ToolCall};
