//! What `examples/train_gate` needs of the gate. It is no part of the stable API.

use super::reply::Reply;
use super::scorer::features;
pub use super::scorer::features::{FEATURES, WORD_FEATURES, after_sense, slot};
pub use super::scorer::{SENSES, Sense, WEIGHT_SCALE};
use super::{lexicon, veto};

/// Whether `text` has a word of objection, or a detail that differs from the read-back.
pub fn shows_objection(text: &str, prompt: Option<&str>) -> bool {
    Reply::parse(text, prompt, lexicon::english)
        .is_ok_and(|reply| reply.phrases.iter().any(|phrase| veto::ground_of(phrase).is_some()))
}

/// The first byte and the features of each phrase of `text`. Unreadable text has no phrases.
pub fn features(text: &str, prompt: Option<&str>) -> Vec<(usize, [u32; FEATURES])> {
    let Ok(reply) = Reply::parse(text, prompt, lexicon::english) else { return Vec::new() };
    let mut found = Vec::with_capacity(reply.phrases.len());
    features::each(&reply.phrases, text, |features| {
        found.push((reply.phrases[found.len()].start, *features));
    });
    found
}
