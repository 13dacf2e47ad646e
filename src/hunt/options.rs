//! How a hunt runs, and how another thread follows it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::call::Stop;

/// How many findings are announced while a hunt runs.
const MOST_NEWS: usize = 25;

/// How a hunt runs.
#[derive(Clone, Debug)]
pub struct Options {
    /// Decides the generated calls.
    pub seed: u64,
    /// The most turns that the agent is sent, in all.
    pub turns: Turns,
    /// The most calls that a slow agent is given at once.
    pub side_by_side: usize,
    /// How often each case is played, and with no limit on turns each call that the shrinker tries.
    pub repeat: u32,
    /// The longest that shrinking may take.
    pub shrink_time: Option<Duration>,
    /// The most calls that shrinking may play.
    pub shrink_calls: Option<u64>,
    /// A file that keeps each finished call. A hunt that finds calls there goes on from them.
    pub journal: Option<PathBuf>,
    /// Lets another thread follow the hunt and stop it.
    pub watch: Arc<Watch>,
}

/// A limit on the turns of a hunt: its preflight, cases, search, shrinking and replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turns {
    /// No limit.
    Unlimited,
    /// This many, which must be more than zero.
    AtMost(u64),
    /// [`Turns::USUAL`] for an agent that is slow or on another machine, and otherwise none.
    IfCostly,
}

/// A hunt's progress, and its off switch.
#[derive(Debug, Default)]
pub struct Watch {
    /// Calls played so far, shrinking aside.
    pub calls: AtomicU64,
    /// Calls played by the shrinker.
    pub shrinks: AtomicU64,
    pub(crate) stop: Stop,
    pub(crate) wants_news: AtomicBool,
    /// A line for each distinct fault found so far, in order. It grows only while `wants_news` is
    /// set.
    pub(crate) news: Mutex<Vec<String>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 1,
            turns: Turns::Unlimited,
            side_by_side: 1,
            repeat: 1,
            shrink_time: None,
            shrink_calls: None,
            journal: None,
            watch: Arc::default(),
        }
    }
}

impl Turns {
    /// The turns that a costly agent gets.
    pub const USUAL: u64 = 2000;

    pub(super) fn limit(self, is_costly: bool) -> Option<u64> {
        match self {
            Self::Unlimited => None,
            Self::AtMost(turns) => Some(turns.max(1)),
            Self::IfCostly => is_costly.then_some(Self::USUAL),
        }
    }
}

impl Watch {
    pub(super) fn announce(&self, found: String) {
        let mut news = self.news.lock().unwrap_or_else(PoisonError::into_inner);
        if !news.contains(&found) {
            news.push(found);
        }
        if news.len() == MOST_NEWS {
            news.push("so much that the rest is left for the report".to_owned());
            self.wants_news.store(false, Relaxed);
        }
    }
}
