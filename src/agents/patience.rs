//! How long to wait for a reply.

use std::time::Duration;

/// The crash message of a turn that timed out. It names no time, so that it is one cause.
pub const HANG: &str = "no reply before the timeout";

/// The whole timeout until an agent has once used it up. After that the hang is a known finding,
/// and each further one costs only a generous multiple of the agent's slowest reply.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub timeout: Duration,
    slowest: Duration,
    has_hung: bool,
}

impl Patience {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, slowest: Duration::ZERO, has_hung: false }
    }

    pub fn wait(&self) -> Duration {
        let shortened = (self.slowest * 20).max(Duration::from_millis(250));
        if self.has_hung { shortened.min(self.timeout) } else { self.timeout }
    }

    pub fn answered_in(&mut self, time: Duration) {
        self.slowest = self.slowest.max(time);
    }

    pub fn hung(&mut self) {
        self.has_hung = true;
    }
}
