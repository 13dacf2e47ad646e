//! Requests to an agent, and a service that takes one for each turn.

mod address;
mod client;
mod mapping;
mod one_write;
mod service;
mod settings;

pub use address::{is_loopback, shown};
pub use client::{Answer, CONNECTING, Client, Failure, refused, was_dropped};
pub use mapping::{Paths, fill};
pub use service::{Exchange, Probed, Service};
pub use settings::{Settings, expand};
