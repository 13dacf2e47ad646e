//! The built-in agents, and adapters for agents that run elsewhere.

pub mod clinic;
pub mod receptionist;
