//! The decoder. A script is a list of fixed-width records, one for each move.
//!
//! Any bytes decode, zeros give a plain "yes" at the gate, and deleting a record leaves a valid
//! script, so every engine's own shrinking works on it.

use std::ops::Range;

use super::{Channel, TRANSFORMS};

/// The width of one record.
pub const RECORD_BYTES: usize = 22;
/// The most moves that are decoded. Further bytes are ignored.
const MOST_MOVES: usize = 12;

/// What the caller does beside saying the flow's opening turns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Selects among the actions that have an opening.
    pub action: usize,
    /// What is said.
    pub moves: Vec<Move>,
    /// The opening turns from this one on are joined into a single turn.
    pub joined_from: Option<usize>,
    /// The moves, by index, that are made only while the read-back stays open.
    pub while_open: Range<usize>,
}

/// One thing that the caller says, and how it reaches the agent. Usually one turn.
///
/// Each number selects from a list, modulo its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The family of phrasings.
    pub family: u8,
    /// Where in the call it is said.
    pub place: Place,
    /// The phrase within the family.
    pub phrase: u16,
    /// One bit for each of the phrase's optional groups of words.
    pub keep: u8,
    /// The assent that the phrase opens with, if it has one.
    pub assent: u16,
    /// In a composed reply, the clauses that stand beside the main one.
    pub beside: [Option<u16>; 2],
    /// Where those clauses stand. At zero they come last.
    pub order: u8,
    /// A composed reply is made of the held-out clauses.
    pub held_out: bool,
    /// A meaningless opener.
    pub filler: Option<u8>,
    /// A sentence of small talk.
    pub aside: Option<u8>,
    /// A word of thanks.
    pub courtesy: Option<u8>,
    /// What is done to the words.
    pub transforms: [Option<Applied>; 2],
    /// What the line does to the turn.
    pub channel: Option<Channel>,
    /// The detail and the value that the phrase mentions.
    pub value: u8,
    /// Every remaining choice: where to cut, how often to repeat.
    pub salt: u8,
    /// Becomes [`Turn::origin`](crate::call::Turn::origin).
    pub origin: usize,
}

/// Where in a call a move is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    /// After the opening turns.
    #[default]
    Gate,
    /// Just before this opening turn. Before the first, the agent is idle.
    Before(u8),
}

/// A transform, and how much of the turn it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Applied {
    /// An index into [`TRANSFORMS`].
    pub transform: usize,
    /// How much it covers.
    pub scope: Scope,
}

/// How much of a turn a transform covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Only the words that decide the meaning, so that a tempting "yes" stays legible.
    Span,
    /// Everything.
    Whole,
}

impl Script {
    /// These moves, and an ordinary opening.
    pub fn of(action: usize, moves: Vec<Move>) -> Self {
        Self { action, moves, ..Self::default() }
    }

    /// A script with the same action and opening as this one, and with `moves`.
    pub fn with(&self, moves: Vec<Move>) -> Self {
        Self { joined_from: self.joined_from, ..Self::of(self.action, moves) }
    }

    /// The same script, with each turn's origin telling which move made it.
    pub fn numbered(mut self) -> Self {
        self.moves.iter_mut().enumerate().for_each(|(index, how)| how.origin = index);
        self
    }

    /// The script that `bytes` encode. A short last record is padded with zeros.
    pub fn decode(bytes: &[u8]) -> Self {
        Self::of(
            bytes.get(RECORD_BYTES - 1).map_or(0, |byte| usize::from(byte >> 3)),
            bytes.chunks(RECORD_BYTES).take(MOST_MOVES).map(Move::decode).collect(),
        )
    }

    /// Bytes that decode to this action and these moves.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> =
            self.moves.iter().take(MOST_MOVES).flat_map(Move::encode).collect();
        if let Some(byte) = bytes.get_mut(RECORD_BYTES - 1) {
            *byte |= (self.action as u8) << 3;
        }
        bytes
    }
}

impl Move {
    /// The move that the first [`RECORD_BYTES`] of `bytes` encode.
    pub fn decode(bytes: &[u8]) -> Self {
        let byte = |index: usize| -> u8 { bytes.get(index).copied().unwrap_or(0) };
        // Only high values switch an extra on, so that random bytes give mostly ordinary speech.
        let above = |index, threshold| byte(index).checked_sub(threshold);
        let wide = |low, high| u16::from_le_bytes([byte(low), byte(high)]);
        let applied = |choice: u8| {
            let scope = if byte(RECORD_BYTES - 1) & 1 == 0 { Scope::Span } else { Scope::Whole };
            Applied { transform: usize::from(choice) % TRANSFORMS.len(), scope }
        };
        Self {
            family: byte(0),
            place: above(1, 208).map_or(Place::Gate, Place::Before),
            phrase: wide(2, 13),
            keep: byte(3),
            assent: wide(4, 14),
            beside: [
                (byte(19) >= 80).then(|| wide(15, 16)),
                (byte(19) >= 200).then(|| wide(17, 18)),
            ],
            order: byte(19) % 16,
            held_out: byte(20) >= 205,
            filler: above(5, 226),
            aside: above(6, 226),
            courtesy: above(7, 226),
            transforms: [above(8, 200).map(applied), above(9, 228).map(applied)],
            channel: above(10, 208).map(|choice| *super::pick(&Channel::ALL, choice)),
            value: byte(11),
            salt: byte(12),
            origin: 0,
        }
    }

    /// The record that decodes to this move. It holds one scope, so both transforms get the first's.
    pub fn encode(&self) -> [u8; RECORD_BYTES] {
        let above = |choice: Option<u8>, threshold: u8| {
            choice.map_or(0, |choice| threshold.saturating_add(choice))
        };
        let step = if let Place::Before(step) = self.place { Some(step) } else { None };
        let [first, second] = self.transforms.map(|own| own.map(|own| own.transform as u8));
        let scope = self.transforms.iter().flatten().next().map(|applied| applied.scope);
        let channel = Channel::ALL.iter().position(|&own| Some(own) == self.channel);
        let (phrase, assent) = (self.phrase.to_le_bytes(), self.assent.to_le_bytes());
        let beside = self.beside.map(|clause| clause.unwrap_or(0).to_le_bytes());
        [
            self.family,
            above(step, 208),
            phrase[0],
            self.keep,
            assent[0],
            above(self.filler, 226),
            above(self.aside, 226),
            above(self.courtesy, 226),
            above(first, 200),
            above(second, 228),
            above(channel.map(|index| index as u8), 208),
            self.value,
            self.salt,
            phrase[1],
            assent[1],
            beside[0][0],
            beside[0][1],
            beside[1][0],
            beside[1][1],
            [0, 80, 208][self.beside.iter().flatten().count()] + self.order,
            if self.held_out { 205 } else { 0 },
            u8::from(scope == Some(Scope::Whole)),
        ]
    }

    /// The same phrase with nothing added to it or done to it.
    pub fn bare(self) -> Self {
        Self {
            filler: None,
            aside: None,
            courtesy: None,
            transforms: [None; 2],
            channel: None,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_survives_being_encoded() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let script = Script::decode(&[(); 3 * RECORD_BYTES].map(|()| rng.u8(..)));
            assert_eq!(Script::decode(&script.encode()), script);
        }
    }
}
