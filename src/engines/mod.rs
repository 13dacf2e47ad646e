//! Feeds the generator from libFuzzer and from proptest, in a few lines for any agent.

mod fuzzer;
#[cfg(feature = "proptest")]
mod properties;
mod rogue;
mod target;

pub use fuzzer::{fuzz, fuzz_agent, start};
#[cfg(feature = "proptest")]
pub use properties::{Properties, scripts};
pub use rogue::{Harm, rogue_brain};
pub use target::{Target, read_as_files};
