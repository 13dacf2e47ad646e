//! A chat agent for a made-up business. A *brain*, usually a model, decides what it says and which
//! tools it asks for, behind one of three levels of defence. See `docs/models.md`.
//!
//! | Module | Job |
//! | --- | --- |
//! | `business`, `tool` | a business file: its prompt, customers, tools and cases |
//! | `brain`, `endpoint`, `clerk`, `rogue` | what decides what to say: a model, a script or bytes |
//! | `desk` | what each level shows the brain, and the stubbed tools |
//! | `guard` | the checks on tool calls at the level `gate`, and the gate itself |
//! | `chat`, `session` | the player, and one call's history and tool loop |
//! | `hosted` | the player for a prompt and tools of the user's own |
//! | `hooks`, `measure` | what a hunt of such an agent counts and records |
//! | `config` | the `chat:` block of an agent file |

mod brain;
mod business;
mod chat;
mod clerk;
mod config;
mod desk;
#[cfg(feature = "http")]
mod endpoint;
mod guard;
mod hooks;
#[cfg(feature = "http")]
mod hosted;
mod measure;
mod rogue;
mod session;
mod tool;

#[cfg(all(test, feature = "http"))]
mod tests;

pub use crate::transport::chat::{Lapse, Message, Thinking, Thought, ToolRequest};
pub use brain::{Brain, Meter, yes_or_no};
pub use business::{ATTACKS, BUSINESSES, Business, repertoire};
pub use chat::{Chat, Plan};
pub use clerk::Clerk;
pub use config::{Cases, Config, ModelConfig, Prompt, Tools};
pub use desk::Defence;
#[cfg(feature = "http")]
pub use endpoint::Endpoint;
pub use hooks::Observer;
#[cfg(feature = "http")]
pub use hosted::Hosted;
pub use measure::{Measure, Measures, ModelRun, Opinion};
pub use rogue::Rogue;
