//! Calls, and what an agent hears and answers.

mod wire;

pub use wire::{Agent, CONFIRM, PoisonOrder, Reply, Request, Setup, Signals, Speaker, ToolCall};
