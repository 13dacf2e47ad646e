//! What the scorer sees of each phrase: its words, its role, its neighbours and its place.
//!
//! The weights are keyed by these hashes. After any change here, or to the order of [`Role`] or
//! `Standing`, train them again.

use crate::gate::phrases::{Phrase, Standing};
use crate::gate::role::Role;
use crate::speech::{Gap, Key, Shape};

/// How many features a phrase has.
pub const FEATURES: usize = 30;
/// How many of the features, from the first, depend on the words themselves. The rest depend mostly
/// on roles, and so carry over to other languages.
pub const WORD_FEATURES: usize = 11;

/// How many slots the table of weights has.
pub const SLOTS: usize = 1 << 17;

/// The slot of a feature in that table.
pub fn slot(feature: u32) -> usize {
    feature as usize % SLOTS
}

/// The feature whose weights say which sense follows the sense with this index.
pub fn after_sense(sense: usize) -> u32 {
    sense as u32
}

/// Calls `visit` with the features of each phrase in turn.
pub fn each(phrases: &[Phrase], text: &str, mut visit: impl FnMut(&[u32; FEATURES])) {
    let says_yes = |phrase: &Phrase| matches!(phrase.role, Role::Yes | Role::Book);
    let first_assent = phrases.iter().position(|phrase| phrase.role.is_assent());
    let last_yes = phrases.iter().rposition(says_yes);
    // "It's dear, but yes" concedes everything before the "but".
    let conceded = phrases[..last_yes.unwrap_or(0)].iter().rposition(|p| p.role == Role::But);
    // Two blanks on each side stand for the edges of the reply.
    let seen = phrases.iter().map(|phrase| (word(phrase), class(phrase)));
    let seen: Vec<_> = [(0, 0); 2].into_iter().chain(seen).chain([(0, 0); 2]).collect();
    let (mut sentence_end, mut asking) = (0, 0);
    // What has been seen since the last pause or new subject: the subject, a negation, the verb,
    // and the `bearing` bits.
    let (mut subject, mut negated, mut verb, mut behind) = (0, 0, 0, 0);
    for (at, phrase) in phrases.iter().enumerate() {
        if at >= sentence_end {
            let len = phrases[at..].iter().position(|phrase| phrase.gap >= Gap::Stop);
            sentence_end = len.map_or(phrases.len(), |len| at + len + 1);
        }
        let before = at.checked_sub(1).map_or(4, |at| pause(phrases[at].gap));
        let after = if at + 1 == phrases.len() { 4 } else { pause(phrase.gap) };
        if before > 0 || matches!(phrase.role, Role::Yes | Role::Me | Role::Opener | Role::Ask) {
            (subject, negated, verb, behind) = (0, 0, 0, 0);
        }
        let asks = matches!(phrase.role, Role::Ask | Role::Inquiry | Role::Request);
        asking = u64::from(asks || asking > 0 && before < 2 && phrase.role != Role::Yes);
        let is_asked = u64::from(phrases[sentence_end - 1].gap == Gap::Query);
        let place = u64::from(first_assent.is_some_and(|first| first < at))
            + 2 * u64::from(last_yes.is_some_and(|last| last > at))
            + 4 * u64::from(conceded.is_some_and(|but| but > at));
        let [(_, c_1), (w0, c0), (w1, c1), (w2, c2), (_, c3)] =
            std::array::from_fn(|by| seen[at + by]);
        let ahead = ahead(&phrases[at..]);
        behind |= bearing(phrase);
        let is_capital = phrase.shape == Shape::Title && before < 2;
        let look = u64::from(is_capital) + 2 * u64::from(phrase.role == Role::Unknown);
        // `w` is for words and `c` for classes. 1 is this phrase, 0 the one before and 2 the next.
        let parts: [[u64; 3]; FEATURES] = [
            [w1, 0, 0],
            [w0, w1, 0],
            [w1, w2, 0],
            [c0, w1, 0],
            [w1, c2, 0],
            [w0, c1, 0],
            [w1, before.min(1), after.min(1)],
            [w1, subject, negated],
            [w1, place, 0],
            [verb, c1, negated],
            [w1, asking, 0],
            [before, after, 0],
            [c1, asking, is_asked],
            [c_1, c0, c1],
            [c1, ahead, before.min(1)],
            [if subject == 0 { c1 << 8 | phrase.mark as u64 } else { subject }, behind | ahead, 0],
            [behind | ahead, is_asked, place & 1],
            [c1, phrase.mark as u64, 0],
            [c0, c1, before.min(1)],
            [c1, c2, after.min(1)],
            [c0, c1, c2],
            [c1, c2, c3],
            [c1, before, 0],
            [c1, after, 0],
            [c1, subject, negated],
            [c1, place, 0],
            [c1, is_asked, 0],
            [c1, look, c0 * look.min(1)],
            [ending(phrase, text), c0, 0],
            [phrase.topic.into(), subject, 0],
        ];
        visit(&std::array::from_fn(|slot| hash(slot, parts[slot])));
        if subject == 0 && !matches!(phrase.role, Role::Link | Role::Padding | Role::Courtesy) {
            subject = c1 << 8 | phrase.mark as u64;
        } else if verb == 0 && !matches!(phrase.role, Role::Frame | Role::Aux | Role::Not) {
            verb = w1;
        }
        negated |= u64::from(matches!(phrase.role, Role::Not | Role::Never));
    }
}

/// The combined [`bearing`] of the first few `phrases`, up to a pause or a yes.
fn ahead(phrases: &[Phrase]) -> u64 {
    let mut found = 0;
    for (at, phrase) in phrases.iter().enumerate().take(8) {
        if at > 0 && phrase.role == Role::Yes {
            break;
        }
        found |= bearing(phrase);
        if phrase.gap >= Gap::Comma {
            break;
        }
    }
    found
}

/// A bit for each way in which a phrase can bear on the action. Small talk has few of them.
fn bearing(phrase: &Phrase) -> u64 {
    match phrase.role {
        _ if phrase.standing == Standing::Differs => 1,
        _ if phrase.standing == Standing::Given => 2,
        Role::It | Role::Thing | Role::Act | Role::Book => 2,
        Role::Want | Role::Core => 4,
        Role::Not | Role::Never => 8,
        Role::Gripe | Role::Differ | Role::Elsewhere | Role::Sarcasm => 16,
        role if role.is_objection() => 16,
        Role::Aux | Role::Past => 32,
        _ => 0,
    }
}

/// The class of a phrase: its role, with similar roles merged, and its standing.
fn class(phrase: &Phrase) -> u64 {
    let role = match phrase.role {
        Role::Unknown => Role::Word,
        Role::Filler => Role::Padding,
        Role::Minutes | Role::Clock => Role::Number,
        Role::Month | Role::Daypart => Role::Day,
        role => role,
    };
    (role as u64 + 1) << 3 | phrase.standing as u64
}

/// The key of a phrase's words. A detail or the read-back's own verb gives its class instead, so
/// that what is learned of "Monday" holds for "Friday".
fn word(phrase: &Phrase) -> u64 {
    let is_general =
        phrase.role.is_detail() && phrase.key != Key::of("one") || phrase.role == Role::Book;
    if is_general { class(phrase) } else { phrase.key.bits() }
}

fn pause(gap: Gap) -> u64 {
    match gap {
        Gap::Space | Gap::Hyphen | Gap::Slash | Gap::Cut => 0,
        Gap::Comma | Gap::Colon => 1,
        Gap::Stop => 2,
        Gap::Query => 3,
    }
}

/// Which common ending an ordinary word has, as a hint of its part of speech.
fn ending(phrase: &Phrase, text: &str) -> u64 {
    match text.as_bytes()[phrase.start..phrase.end] {
        [_, .., a, b] if phrase.role.is_content() => match &[a | 0x20, b | 0x20] {
            b"ng" => 2,
            b"ed" => 3,
            b"ly" => 4,
            b"er" => 5,
            [_, b's'] => 6,
            _ => 1,
        },
        _ => 0,
    }
}

fn hash(slot: usize, [a, b, c]: [u64; 3]) -> u32 {
    let mixed = (a ^ b.rotate_left(21) ^ c.rotate_left(42)).wrapping_add((slot as u64 + 1) << 56);
    ((mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
