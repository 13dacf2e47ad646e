//! Renders run records, and re-exports their types. Every format shows the same data in the same
//! order, and escapes what callers and agents said.

#[cfg(feature = "cli")]
pub(crate) mod diff;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod junit;
pub(crate) mod markdown;
mod runbook;
mod summary;
mod tables;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub use crate::record::{Counts, Diagnosis, Finding, Rate, Record, Row, Status};
pub(crate) use summary::replay_command;
