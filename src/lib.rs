//! Property-based and fuzz testing for the step where a voice agent asks "Shall I book it?".

pub mod agents;
pub mod call;
pub mod gate;
