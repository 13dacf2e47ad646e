//! Trains the gate's scorer, and writes `src/gate/scorer/weights.bin`.
//!
//! `cargo run --release --example train_gate -- FILE…`, from the root of the repository. It learns
//! from `training/`, and from files of people's replies as `held_out` reads them, less the fifth
//! that `held_out` measures. The same inputs give the same weights.

mod crf;
mod pools;
mod replies;

use std::error::Error;
use std::path::PathBuf;

use fastrand::Rng;

use self::crf::Model;
use self::pools::Pools;

const WEIGHTS: &str = "src/gate/scorer/weights.bin";
/// At 20 bytes each, these keep the file under 500 KB.
const KEPT_FEATURES: usize = 24_500;
/// How many replies each pass learns from.
const REPLIES: usize = 600_000;
/// How many models are averaged. One model's reading of a borderline reply depends on the order in
/// which it met its examples.
const MODELS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let mut pools = Pools::read("training".as_ref())?;
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        pools.add_people(&path)?;
    }
    let mut random = Rng::with_seed(1);
    // The first pass only chooses the features.
    let mut chosen = Model::default();
    train(&mut chosen, &pools, &mut random, |_| 1.0);
    chosen.keep_strongest(KEPT_FEATURES);
    let mut mean = chosen.blank();
    for _ in 0..MODELS {
        let mut model = chosen.blank();
        // Steps shrink to nothing, so the last few replies do not tilt the weights.
        train(&mut model, &pools, &mut random, |progress| 1.0 - progress);
        mean.add(&model, 1.0 / MODELS as f32);
    }
    Ok(std::fs::write(WEIGHTS, mean.to_bytes())?)
}

/// Makes one pass. `pace` gives the share of a full step to take, by the share of the pass done.
fn train(model: &mut Model, pools: &Pools, random: &mut Rng, pace: fn(f32) -> f32) {
    let mut loss = 0.0;
    for done in 0..REPLIES {
        model.pace = pace(done as f32 / REPLIES as f32);
        loss += model.learn(&replies::compose(pools, random), random);
    }
    eprintln!("mean loss {:.3}", loss / REPLIES as f64);
}
