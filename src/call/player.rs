//! A line to an agent, wherever it runs.

use std::fmt::Write;

use super::{Call, Trace};
use crate::Result;

/// Plays calls to an agent. A crash is part of a trace; an error means that no call can be played.
pub trait Player: Send {
    /// One trace for each call. Each echo's text is filled in with what was heard.
    fn play(&mut self, calls: &mut [Call]) -> Result<Vec<Trace>>;

    /// The most calls that are worth passing to [`Self::play`] at once.
    fn appetite(&self) -> u64 {
        16
    }

    /// Anything that went wrong and that no trace shows.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Makes session ids that no other run shares, since an agent may never forget a session.
#[derive(Debug)]
pub struct Sessions {
    id: String,
    prefix: usize,
    count: u64,
}

impl Default for Sessions {
    fn default() -> Self {
        let id = format!("gc{:016x}-", fastrand::u64(..));
        Self { prefix: id.len(), id, count: 0 }
    }
}

impl Sessions {
    /// A new id.
    pub fn fresh(&mut self) -> &str {
        self.count += 1;
        self.id.truncate(self.prefix);
        let _ = write!(self.id, "{}", self.count);
        &self.id
    }
}
