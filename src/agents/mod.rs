//! The built-in agents, and adapters for agents that run elsewhere.

#[cfg(feature = "suite")]
pub mod chat;
pub mod clinic;
#[cfg(feature = "suite")]
pub mod exec;
#[cfg(feature = "suite")]
pub mod file;
#[cfg(feature = "suite")]
pub mod flows;
#[cfg(feature = "http")]
pub mod http;
pub mod paper;
#[cfg(feature = "suite")]
pub(crate) mod patience;
pub mod receptionist;
