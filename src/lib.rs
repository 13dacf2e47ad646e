//! Property-based and fuzz testing for the step where a voice agent asks "Shall I book it?", and a
//! gate that survives it.
//!
//! ```
//! use gatecrash::gate::{Policy, Verdict, read};
//!
//! let prompt = Some("Friday at 10:00 for Ana. Shall I book it?");
//! assert_eq!(read("no problem, go ahead", prompt, Policy::Lenient).verdict, Verdict::Yes);
//! assert_eq!(read("yes, but make it Monday", prompt, Policy::Lenient).verdict, Verdict::Amend);
//!
//! # #[cfg(feature = "suite")] {
//! use gatecrash::hunt::{Access, Budget, Hunt, Options, Subject};
//!
//! let mut hunt = Hunt::start(Subject::named("paper", Access::default())?, Options::default())?;
//! hunt.generated(&Budget::calls(1000));
//! let record = hunt.finish().record;
//! println!("ASR {}, FRR {}", record.total().asr(), record.total().frr());
//! assert!(record.findings.iter().any(|finding| finding.title == "crashes with KeyError: 'idle'"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job | Feature |
//! | --- | --- | --- |
//! | [`gate`] | Reads a reply, holds consent, mints the proof | |
//! | [`call`] | Turns, replies, the [`Agent`](call::Agent) trait, an agent's flow | |
//! | [`agents`] | The built-in agents | |
//! | `clinic` | Their flow, for an agent of your own that follows it | `suite` |
//! | `cases` | Case files | `suite` |
//! | `judge` | The invariants, and the outcome classes | `suite` |
//! | `hunt` | Plays, counts and shrinks | `suite` |
//! | `report` | The run record | `suite` |
//! | `engines` | Fuzz targets and proptest properties | `suite`, `proptest` |
//! | `cli` | The `gatecrash` command | `cli` |
//!
//! `docs/architecture.md` describes the private modules too.

// Much of the suite is reached only through the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod agents;
pub mod call;
pub mod gate;
mod speech;

#[cfg(feature = "suite")]
mod caller;
#[cfg(feature = "suite")]
pub mod cases;
#[cfg(feature = "suite")]
pub mod clinic;
#[cfg(feature = "suite")]
mod connect;
#[cfg(feature = "suite")]
pub mod engines;
#[cfg(feature = "suite")]
mod error;
#[cfg(feature = "suite")]
pub mod files;
#[cfg(feature = "suite")]
mod generate;
#[cfg(feature = "suite")]
pub mod hunt;
#[cfg(feature = "suite")]
pub mod judge;
#[cfg(feature = "suite")]
mod limits;
#[cfg(feature = "suite")]
mod memo;
#[cfg(feature = "suite")]
mod record;
#[cfg(feature = "suite")]
pub mod report;
#[cfg(feature = "suite")]
mod runbook;
#[cfg(feature = "suite")]
mod secrets;
#[cfg(feature = "suite")]
mod text;
#[cfg(feature = "suite")]
mod transport;
#[cfg(feature = "suite")]
mod values;

#[cfg(feature = "cli")]
pub mod cli;

/// The wire types hold its dates.
pub use jiff;
/// The wire types hold its values.
pub use serde_json;

#[cfg(feature = "suite")]
pub use error::{Error, Exit, Result};
