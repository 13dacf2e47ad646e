//! The run record, and its renderings. Every format shows the same data in the same order, and
//! treats what callers and agents said as text.

mod counts;
mod finding;
#[cfg(feature = "cli")]
pub mod html;
#[cfg(feature = "cli")]
pub mod junit;
pub mod markdown;
mod merge;
mod model;
mod record;
mod store;
pub mod tables;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod transcript;

pub use counts::{Counts, Rate};
pub use finding::{Finding, Share};
pub use merge::merge;
pub use model::{ModelRun, Opinion};
pub use record::{CaseResult, Cell, Coverage, GENERATED, PROPTEST, Record, Row, row_in};
pub use store::{file_name, pretty_json, read_records, records_folder};
