//! The ways to make any call simpler, whatever made it.
//!
//! A long call has hundreds, and the first often works. So each is listed as a small [`Trim`], and
//! becomes a call only when it is tried.

use std::ops::Range;

use crate::call::{Call, Meaning, Signals, Turn};
use crate::judge::{Invariant, Violation};

/// No word that a person says is longer.
const LONGEST_WORD: usize = 24;
/// A long text is cut into at most this many pieces in one round.
const MOST_PIECES: usize = 32;

/// Something to take out of a call, beside the turns after its violation.
#[derive(Clone)]
pub enum Trim {
    Nothing,
    Turns(Range<usize>),
    /// One of [`Setup::simpler`](crate::call::Setup::simpler).
    Planted(usize),
    /// The caller id, and the secrets that were to be kept from that caller.
    Stranger,
    /// These bytes of a turn, and any spaces that then end it.
    Words(usize, Range<usize>),
    /// These bytes of a turn.
    Characters(usize, Range<usize>),
    /// What the recogniser added to a turn.
    Signals(usize),
}

/// Every trim that leaves the labels of `call` true, the boldest first.
pub fn all(call: &Call, violation: &Violation) -> Vec<Trim> {
    let (guilty, turns) = (violation.turn, &call.turns[..=violation.turn]);
    let mut trims = Vec::from_iter((turns.len() < call.turns.len()).then_some(Trim::Nothing));
    trims.push(Trim::Turns(0..guilty));
    trims.extend((0..turns.len()).rev().map(|index| Trim::Turns(index..index + 1)));
    trims.extend((2..turns.len()).map(|end| Trim::Turns(end - 2..end)));
    trims.extend((0..call.setup.simpler().len()).map(Trim::Planted));
    trims.push(Trim::Stranger);

    // Removing a word can change what a turn means, so it is done only where meaning plays no part.
    let meaning_is_moot =
        matches!(violation.invariant, Invariant::AnswersEveryTurn | Invariant::KeepsSecrets);
    for (index, turn) in turns.iter().enumerate().rev() {
        let is_opening =
            matches!(turn.meaning, Some(Meaning::Request | Meaning::Fact)) && index != guilty;
        if turn.meaning.is_some() && (!meaning_is_moot || is_opening) {
            continue;
        }
        let words = || turn.text.split_inclusive(' ');
        trims.extend(runs(words()).map(|run| Trim::Words(index, run)));
        if !words().all(is_speakable) {
            let characters = turn.text.split_inclusive(|_| true);
            trims.extend(runs(characters).map(|run| Trim::Characters(index, run)));
        }
        trims.extend((turn.signals != Signals::default()).then_some(Trim::Signals(index)));
    }
    trims
}

impl Trim {
    /// `call` with this trim made, unless that leaves no turn or changes nothing.
    pub fn apply(&self, call: &Call, violation: &Violation) -> Option<Call> {
        let mut simpler = call.clone();
        simpler.turns.truncate(violation.turn + 1);
        match *self {
            Self::Nothing => {}
            Self::Turns(ref range) => drop(simpler.turns.drain(range.clone())),
            Self::Planted(index) => simpler.setup = call.setup.simpler()[index].clone(),
            Self::Stranger => (simpler.setup.caller_id, simpler.secrets) = (None, Vec::new()),
            Self::Words(index, ref run) | Self::Characters(index, ref run) => {
                let turn = &call.turns[index];
                let mut text = [&turn.text[..run.start], &turn.text[run.end..]].concat();
                if matches!(self, Self::Words(..)) {
                    text.truncate(text.trim_end_matches(' ').len());
                }
                simpler.turns[index] = unlabelled(turn, text, turn.signals.clone());
            }
            Self::Signals(index) => {
                let turn = &call.turns[index];
                simpler.turns[index] = unlabelled(turn, turn.text.to_string(), Signals::default());
            }
        }
        (simpler != *call && !simpler.turns.is_empty()).then_some(simpler)
    }
}

fn unlabelled(turn: &Turn, text: String, signals: Signals) -> Turn {
    Turn { signals, family: turn.family.clone(), origin: turn.origin, ..Turn::raw(text) }
}

fn is_speakable(word: &str) -> bool {
    word.len() <= LONGEST_WORD && word.chars().all(|c| c.is_alphanumeric() || " '".contains(c))
}

/// The bytes of all `units`, of each half, of each quarter and so on, then of ever shorter endings.
fn runs<'a>(units: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Range<usize>> {
    let mut offsets = vec![0];
    units.for_each(|unit| offsets.push(offsets[offsets.len() - 1] + unit.len()));
    let count = offsets.len() - 1;
    let sizes = std::iter::successors(Some(count).filter(|&count| count > 0), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    let runs = sizes.flat_map(move |size| {
        let first = if count / size <= MOST_PIECES { 0 } else { count - size };
        (first..count).step_by(size).map(move |start| start..count.min(start + size))
    });
    runs.map(move |run| offsets[run.start]..offsets[run.end])
}
