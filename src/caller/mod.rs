//! Plays a script against what the agent says.
//!
//! A script says what to say before the read-back, at it and after the action. The caller listens
//! to each reply, answers what is asked in the order in which it is asked, and plays the script's
//! moves once the read-back has come. It is deterministic, uses no model, and shares no words with
//! the gate.

mod dialogue;
mod first_call;
mod line;
mod listen;
mod remarks;
mod topics;
mod wording;

#[cfg(test)]
mod tests;

pub use dialogue::{Dialogue, Play};
pub use first_call::FirstCall;
pub use listen::{Ask, Cue, Listener, ReadBack};
pub use wording::Wording;
