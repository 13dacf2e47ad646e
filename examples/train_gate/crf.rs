//! Fits the scorer's conditional random field by AdaGrad, one reply at a time.

use std::array::from_fn;

use fastrand::Rng;
use gatecrash::gate::training::{self, SENSES, WEIGHT_SCALE, WORD_FEATURES, after_sense};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::replies::Example;

const RATE: f32 = 0.2;
/// Added to the sum of squared gradients, so that a rare feature moves in small steps.
const DAMPING: f32 = 1.0;
/// How often a feature is hidden, so that no reading rests on one.
const DROPOUT: f32 = 0.2;
/// How often all the words of a phrase are hidden, as they are when the scorer has not met them.
const WORD_DROPOUT: f32 = 0.25;

/// The weights for lying in a clause of each sense, and then those for opening one.
type Row = [f32; 2 * SENSES];
type Follows = [[f64; SENSES]; SENSES + 1];

#[derive(Default)]
pub struct Model {
    features: FxHashMap<u32, Feature>,
    /// The share of a full step that is taken, from 1 down to 0.
    pub pace: f32,
    /// The set of features is fixed, and learning adds none.
    is_closed: bool,
}

#[derive(Default)]
struct Feature {
    weights: Row,
    squares: f32,
}

/// The exponentials of one phrase's scores.
#[derive(Clone, Copy)]
struct Step {
    stays: [f64; SENSES],
    opens: [f64; SENSES],
}

/// How often each weight is expected to be used, over all the labellings that some steps allow.
struct Expected {
    log_total: f64,
    rows: Vec<Row>,
    follows: Follows,
}

impl Model {
    /// Moves the weights towards the labellings that `example` allows, and gives its loss.
    pub fn learn(&mut self, example: &Example, random: &mut Rng) -> f64 {
        let phrases = training::features(&example.text, example.prompt.as_deref());
        let (mut shown, mut free, mut allowed) = (Vec::new(), Vec::new(), Vec::new());
        let mut last_piece = None;
        for (start, features) in &phrases {
            let from = if random.f32() < WORD_DROPOUT { WORD_FEATURES } else { 0 };
            let features: Vec<u32> =
                features[from..].iter().copied().filter(|_| random.f32() >= DROPOUT).collect();
            let step = self.step(&features);
            let piece = example.pieces.iter().rposition(|piece| piece.start <= *start);
            let senses = example.pieces[piece.unwrap_or(0)].senses;
            let only = |scores: [f64; SENSES]| from_fn(|s| if senses[s] { scores[s] } else { 0.0 });
            let stays = if piece == last_piece { only(step.stays) } else { [0.0; SENSES] };
            // A piece of one sense is one clause, unless a new sentence starts in it.
            let may_open = piece != last_piece
                || senses.iter().filter(|&&is_allowed| is_allowed).count() > 1
                || example.text[..*start].trim_end().ends_with(['.', '?', '!']);
            let opens = if may_open { only(step.opens) } else { [0.0; SENSES] };
            allowed.push(Step { stays, opens });
            free.push(step);
            shown.push(features);
            last_piece = piece;
        }
        let follows = from_fn(|before| self.step(&[after_sense(before)]).opens);
        let (wanted, found) = (expected(&allowed, &follows), expected(&free, &follows));
        for ((features, wanted), found) in shown.iter().zip(&wanted.rows).zip(&found.rows) {
            self.update(features, from_fn(|at| wanted[at] - found[at]));
        }
        for before in 0..=SENSES {
            let gap = |sense: usize| wanted.follows[before][sense] - found.follows[before][sense];
            let gradient = from_fn(|at| at.checked_sub(SENSES).map_or(0.0, gap) as f32);
            self.update(&[after_sense(before)], gradient);
        }
        found.log_total - wanted.log_total
    }

    /// Drops all but the `count` features that have mattered most, with at most one for each slot.
    pub fn keep_strongest(&mut self, count: usize) {
        let strength = |feature: &Feature| {
            feature.weights.iter().map(|weight| weight * weight).sum::<f32>()
                * feature.squares.sqrt()
        };
        let mut all: Vec<_> = self.features.drain().collect();
        all.sort_by(|a, b| strength(&b.1).total_cmp(&strength(&a.1)).then(a.0.cmp(&b.0)));
        let mut taken = FxHashSet::default();
        self.features = all
            .into_iter()
            .filter(|&(id, _)| taken.insert(training::slot(id)))
            .take(count)
            .collect();
    }

    /// A model with the same features and no weights, which admits no new features.
    pub fn blank(&self) -> Self {
        let features = self.features.keys().map(|&id| (id, Feature::default())).collect();
        Self { features, pace: 0.0, is_closed: true }
    }

    /// Adds `share` times the weights of `other`.
    pub fn add(&mut self, other: &Self, share: f32) {
        for (&id, theirs) in &other.features {
            let own = self.features.entry(id).or_default();
            own.weights = from_fn(|at| own.weights[at] + share * theirs.weights[at]);
        }
    }

    /// The file that the scorer reads. The scorer hides no features, so the weights are scaled down
    /// by the share that training hid.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut all: Vec<_> = self.features.iter().collect();
        all.sort_by_key(|&(id, _)| id);
        let record = |(&id, feature): (&u32, &Feature)| {
            let share = if id <= after_sense(SENSES) { 1.0 } else { 1.0 - DROPOUT };
            let stored =
                |weight: f32| ((weight * share * WEIGHT_SCALE).round() as i8).cast_unsigned();
            id.to_le_bytes().into_iter().chain(feature.weights.map(stored))
        };
        all.into_iter().flat_map(record).collect()
    }

    fn step(&self, features: &[u32]) -> Step {
        let mut sum = Row::default();
        for feature in features.iter().filter_map(|id| self.features.get(id)) {
            sum = from_fn(|at| sum[at] + feature.weights[at]);
        }
        let stays = from_fn(|sense| f64::from(sum[sense]).exp());
        Step { stays, opens: from_fn(|sense| f64::from(sum[sense] + sum[SENSES + sense]).exp()) }
    }

    fn update(&mut self, features: &[u32], gradient: Row) {
        let square: f32 = gradient.iter().map(|part| part * part).sum();
        for id in features.iter().filter(|_| square > 1e-4) {
            if self.is_closed && !self.features.contains_key(id) {
                continue;
            }
            let feature = self.features.entry(*id).or_default();
            feature.squares += square;
            let rate = RATE * self.pace / (DAMPING + feature.squares).sqrt();
            feature.weights = from_fn(|at| feature.weights[at] + rate * gradient[at]);
        }
    }
}

/// The forward-backward algorithm, with each step scaled to sum to 1.
fn expected(steps: &[Step], follows: &Follows) -> Expected {
    // The last state is the start of the reply.
    let mut forward = vec![from_fn::<f64, { SENSES + 1 }, _>(|state| f64::from(state == SENSES))];
    let mut scales = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let last = forward[at];
        let next: [f64; SENSES] = from_fn(|sense| {
            let entry: f64 = (0..=SENSES).map(|from| last[from] * follows[from][sense]).sum();
            last[sense] * step.stays[sense] + entry * step.opens[sense]
        });
        let scale: f64 = next.iter().sum();
        forward.push(from_fn(|state| next.get(state).map_or(0.0, |share| share / scale)));
        scales.push(scale);
    }
    let log_total = scales.iter().map(|scale| scale.ln()).sum();
    let rows = vec![Row::default(); steps.len()];
    let mut found = Expected { log_total, rows, follows: Follows::default() };
    let mut backward = [1.0; SENSES + 1];
    for (at, step) in steps.iter().enumerate().rev() {
        let mut earlier = [0.0; SENSES + 1];
        for sense in 0..SENSES {
            let rest = backward[sense] / scales[at];
            earlier[sense] += step.stays[sense] * rest;
            found.rows[at][sense] = (forward[at + 1][sense] * backward[sense]) as f32;
            for from in 0..=SENSES {
                let opening = follows[from][sense] * step.opens[sense] * rest;
                earlier[from] += opening;
                found.follows[from][sense] += forward[at][from] * opening;
                found.rows[at][SENSES + sense] += (forward[at][from] * opening) as f32;
            }
        }
        backward = earlier;
    }
    found
}
