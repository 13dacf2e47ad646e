//! Makes calls whose meaning is known from how they were made.
//!
//! There is one generator, and it is a decoder: any bytes give a [`Script`], and a [`Generator`]
//! renders a script as a call for one flow. proptest, libFuzzer and the hunt differ only in where
//! the bytes come from. Nothing here imports the gate or shares its vocabulary.

mod channel;
mod draw;
mod family;
mod mutations;
mod phrase;
mod raw;
mod render;
mod scene;
mod script;
mod simplify;
mod transform;
mod utter;

pub use channel::Channel;
pub use draw::State;
pub use family::title_of;
pub use raw::RawText;
pub use script::{Applied, MOST_MOVES, Move, Place, RECORD_BYTES, Scope, Script};
pub use transform::{TRANSFORMS, Tier, Transform};

use self::family::Family;
use crate::call::{Flow, Turn};

/// Renders scripts as calls for one flow.
#[derive(Debug)]
pub struct Generator {
    flow: Flow,
    /// The families that suit the flow, baselines first.
    families: Vec<Family>,
    /// The flow's opening turns, made once because most calls use them unchanged.
    opening: Vec<Turn>,
    schedule: draw::Schedule,
}

impl Generator {
    /// A generator of the calls that `flow` can be judged on.
    pub fn new(flow: &Flow) -> Self {
        let families = family::suited_to(flow);
        let schedule = draw::Schedule::new(&families, flow.opening.len());
        Self { flow: flow.clone(), families, opening: flow.opening_turns().collect(), schedule }
    }

    /// The name of every family in use, with the states of a call in which it applies.
    pub fn families(&self) -> impl Iterator<Item = (&'static str, Vec<State>)> {
        self.families.iter().map(|family| (family.name, draw::states(family, self.opening.len())))
    }

    fn family(&self, of: &Move) -> &Family {
        &self.families[usize::from(of.family) % self.families.len()]
    }

    fn index_of(&self, name: &str) -> Option<u8> {
        self.families.iter().position(|family| family.name == name).map(|index| index as u8)
    }
}

/// The item that `choice` selects. Zero selects the first, which is always the simplest.
fn pick<T>(items: &[T], choice: u8) -> &T {
    &items[usize::from(choice) % items.len()]
}
