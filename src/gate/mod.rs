//! Reads a caller's reply, holds their consent, and mints the proof of it.
//!
//! [`read`] says what a reply means. [`Gate`] decides whether that reply counts as the caller's
//! answer to the current read-back, and is the only source of a [`Confirmed`]. The module uses no
//! I/O, clock or randomness, and imports only `speech` from this crate. When unsure, it does
//! not confirm.
//!
//! | Module | Job |
//! | --- | --- |
//! | `reply`, `phrases`, `lexicon`, `spelling`, `flaw` | turn text into phrases with roles |
//! | `prompt`, `question`, `details` | compare them with the read-back |
//! | `scorer` | cut them into clauses, by learned weights |
//! | `veto`, `objection`, `assent` | find what stands against a yes, and the yes |
//! | `reader`, `retraction` | give the reading |
//! | `consent` | hold the read-back, and mint the proof |
//!
//! ```
//! use gatecrash::gate::{Answer, Gate, Heard, Policy};
//!
//! let mut gate = Gate::new("call-17", Policy::Lenient)?;
//! gate.read_back("Friday 10:00", "Friday at 10:00. Shall I book it?");
//! let Answer::Confirmed(proof) = gate.answer(&Heard::caller("Yes please")) else {
//!     panic!("a clear yes confirms");
//! };
//! assert_eq!(proof.into_action(), "Friday 10:00");
//! # Ok::<(), gatecrash::gate::NoCallId>(())
//! ```

mod assent;
mod consent;
mod details;
mod flaw;
mod lexicon;
mod mark;
mod objection;
mod phrases;
mod prompt;
mod question;
mod reader;
mod reading;
mod reply;
mod retraction;
mod role;
mod scorer;
mod spelling;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod training;
mod veto;

pub use consent::{Answer, Confirmed, Gate, Heard, MIN_CONFIDENCE, NoCallId, Repeat};
pub use reader::read;
pub use reading::{Ground, Policy, Reading, Verdict};
pub use reply::MAX_REPLY_BYTES;
pub use retraction::{may_take_back, takes_back};
