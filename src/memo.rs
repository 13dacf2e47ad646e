//! Remembers what was worked out from a text. Agents repeat themselves, and reading is slow.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

const SLOTS: usize = 4096;

/// A cache of fixed size, in which a new entry replaces an old one.
#[derive(Debug)]
pub struct Memo<T>(RefCell<Vec<Option<(u64, T)>>>);

impl<T: Clone> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::new(vec![None; SLOTS]))
    }
}

impl<T: Clone> Memo<T> {
    /// What `work` gives for `key`.
    pub fn get(&self, key: impl Hash, work: impl FnOnce() -> T) -> T {
        let hash = FxBuildHasher.hash_one(key);
        let slot = hash as usize % SLOTS;
        if let Some((_, value)) = self.0.borrow()[slot].as_ref().filter(|(own, _)| *own == hash) {
            return value.clone();
        }
        let value = work();
        self.0.borrow_mut()[slot] = Some((hash, value.clone()));
        value
    }
}

/// What `$work` gives for `$key`, remembered in a [`Memo`] of this thread and this place in the code.
macro_rules! memoised {
    ($type:ty, $key:expr, $work:expr) => {{
        thread_local!(static MEMO: $crate::memo::Memo<$type> = Default::default());
        MEMO.with(|memo| memo.get($key, || $work))
    }};
}
pub(crate) use memoised;
