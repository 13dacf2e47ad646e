//! Case files: calls with an expectation, in the paper's format with a few more fields.

mod builtin;
mod case;
mod file;
mod outcome;
mod replies;
mod turn;
pub mod variants;

pub use builtin::{KEPT, built_in, kept};
pub use case::{Case, Expect, Type};
pub use file::CaseFile;
pub use outcome::Outcome;
pub use replies::{Label, labelled_replies};
pub use turn::CaseTurn;
