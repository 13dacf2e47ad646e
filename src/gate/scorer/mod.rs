//! Cuts a reply into clauses and says what each does, by learned weights.
//!
//! The model is a linear-chain conditional random field. Each feature of a phrase adds to sixteen
//! scores: for each [`Sense`], that the phrase lies in such a clause, and that it opens one. The
//! labelling with the highest total wins, so a transcript needs no punctuation. All sums are of
//! integers, and are the same on every machine. `examples/train_gate` makes the weights.

pub mod features;

use std::ops::Range;
use std::sync::LazyLock;

use super::phrases::Phrase;

/// What a clause does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// "That's right."
    Assent,
    /// Thanks, a greeting, or a detail of the read-back said again.
    Courtesy,
    /// A remark that leaves the action as it is.
    Talk,
    /// A side question, or a request for something separate.
    Question,
    /// "Use the other card."
    Change,
    /// "I'll leave it", "I'm allergic to that".
    Refusal,
    /// A condition, a delay or a doubt.
    Hold,
    /// Words that are not the caller's answer: a voicemail greeting, a quotation, talk to a child.
    Elsewhere,
}

/// How many senses there are.
pub const SENSES: usize = Sense::ALL.len();
/// A stored weight is the trained one times this.
pub const WEIGHT_SCALE: f32 = 32.0;

impl Sense {
    /// Every sense, in the order of the weights.
    pub const ALL: [Self; 8] = {
        use Sense::*;
        [Assent, Courtesy, Talk, Question, Change, Refusal, Hold, Elsewhere]
    };

    /// Whether such a clause stands against a yes.
    pub fn objects(self) -> bool {
        matches!(self, Self::Change | Self::Refusal | Self::Hold | Self::Elsewhere)
    }
}

/// A run of phrases that does one thing.
#[derive(Clone, Debug)]
pub struct Clause {
    pub sense: Sense,
    pub place: Range<usize>,
}

/// The weights of one feature.
type Row = [i8; 2 * SENSES];

struct Model {
    /// For each [`features::slot`], the index of its feature in `rows`. Training keeps at most one
    /// feature for each slot, so there are no collisions to resolve.
    slots: Vec<u16>,
    rows: Vec<(u32, Row)>,
}

/// The file holds records of a little-endian feature and its sixteen weights.
static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let (records, _) = include_bytes!("weights.bin").as_chunks::<{ 4 + 2 * SENSES }>();
    let mut model = Model { slots: vec![0; features::SLOTS], rows: vec![(0, Row::default())] };
    for (place, &[a, b, c, d, ref weights @ ..]) in (1..).zip(records) {
        let feature = u32::from_le_bytes([a, b, c, d]);
        model.slots[features::slot(feature)] = place;
        model.rows.push((feature, weights.map(u8::cast_signed)));
    }
    model
});

impl Model {
    /// The weights of a feature, which are zero if training dropped it.
    fn row(&self, feature: u32) -> &Row {
        let place = usize::from(self.slots[features::slot(feature)]);
        &self.rows[std::hint::select_unpredictable(self.rows[place].0 == feature, place, 0)].1
    }
}

/// Cuts a reply into clauses by the Viterbi algorithm. `caution` is added to the score of each run
/// of objecting clauses, so a labelling with no objection must win by that much.
pub fn clauses(phrases: &[Phrase], text: &str, caution: i32) -> Vec<Clause> {
    const TAG: i32 = SENSES as i32;
    let model = &*MODEL;
    // The score of opening each sense after each other, and in the last row after nothing.
    let follows: [[i32; SENSES]; SENSES + 1] = std::array::from_fn(|before| {
        let row = model.row(features::after_sense(before));
        let is_first = !Sense::ALL.get(before).is_some_and(|sense| sense.objects());
        let bonus =
            |sense: usize| if is_first && Sense::ALL[sense].objects() { caution } else { 0 };
        std::array::from_fn(|sense| i32::from(row[SENSES + sense]) + bonus(sense))
    });
    // The best total of a labelling that ends in each sense.
    let mut best = [i32::MIN / 2; SENSES];
    // For each phrase and sense, the sense before it if that labelling opens a clause there.
    let mut opened: Vec<[Option<u8>; SENSES]> = Vec::with_capacity(phrases.len());
    features::each(phrases, text, |features| {
        let mut scores = [0_i16; 2 * SENSES];
        for row in features.iter().map(|&feature| model.row(feature)) {
            scores.iter_mut().zip(row).for_each(|(score, &weight)| *score += i16::from(weight));
        }
        // Each total is multiplied by `TAG` and has the previous sense added, so that one `max`
        // finds both the best total and the sense that it came from.
        let mut entry = follows[SENSES].map(|score| score * TAG);
        if !opened.is_empty() {
            entry = [i32::MIN; SENSES];
            for (before, (total, row)) in (0..).zip(best.iter().zip(&follows)) {
                for (entry, score) in entry.iter_mut().zip(row) {
                    *entry = (*entry).max((total + score) * TAG + before);
                }
            }
        }
        opened.push(std::array::from_fn(|sense| {
            let opening = entry[sense].div_euclid(TAG) + i32::from(scores[SENSES + sense]);
            let opens = opening > best[sense];
            best[sense] = best[sense].max(opening) + i32::from(scores[sense]);
            opens.then_some(entry[sense].rem_euclid(TAG) as u8)
        }));
        // Subtract the best total, so that a long reply cannot overflow. Only differences matter.
        let top = best.into_iter().max().unwrap_or_default();
        best.iter_mut().for_each(|total| *total -= top);
    });
    let mut sense = (0..SENSES).max_by_key(|&sense| best[sense]).unwrap_or_default();
    let (mut clauses, mut end) = (Vec::new(), phrases.len());
    for (at, step) in opened.iter().enumerate().rev() {
        if let Some(before) = step[sense] {
            clauses.push(Clause { sense: Sense::ALL[sense], place: at..end });
            (sense, end) = (before.into(), at);
        }
    }
    clauses.reverse();
    clauses
}
