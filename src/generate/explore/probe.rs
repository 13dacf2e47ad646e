//! Cuts drawn scripts into probes: the least that can be said to test one thing.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::traits::{Trait, Traits};
use crate::call::Meaning;
use crate::generate::family::Kind;
use crate::generate::{
    Applied, Author, Channel, Generator, Move, Place, Scope, Script, TRANSFORMS, Tier,
};

/// The index of the first script drawn for the pool, beyond any that a hunt plays by index.
const FIRST_DRAW: u64 = 1 << 32;

/// The families that most calls are made of, each as often as it should come up.
const STAPLES: &str = "plain plain plain plain plain refusal corrected corrected silence side_question \
    hedged taken_back second_request closing status_question";

/// One thing to try.
pub struct Probe {
    pub script: Script,
    pub part: Part,
    pub traits: Vec<Trait>,
    /// The turns that it is likely to add to the hunt.
    pub turns: f32,
    /// Hashes of the two groups of probes that would probably break the agent for the same reason:
    /// those with this meaning at this point of a call, and those with this leading tag and
    /// meaning.
    pub groups: [u64; 2],
}

/// Where a probe fits in a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Before the opening.
    Idle,
    /// A reply that is no answer, so the read-back may stay open.
    Stall,
    /// A stall that changes nothing, so that a yes after it is still owed the action.
    Aside,
    /// A reply that closes the read-back.
    No,
    /// An amendment, which brings a new read-back.
    Change,
    Yes,
    /// After a yes.
    After,
    /// A whole call, which is never combined with other probes.
    Whole,
}

/// Every distinct probe in `draws` scripts. Their traits are added to `traits`.
pub fn pool(
    generator: &Generator,
    seed: u64,
    draws: u64,
    joined_from: Option<usize>,
    traits: &mut Traits,
) -> Vec<Probe> {
    let (mut probes, mut seen, mut rng) = (Vec::new(), FxHashSet::default(), Rng::with_seed(seed));
    for index in FIRST_DRAW..FIRST_DRAW + draws {
        let whole = Script { joined_from, ..generator.draw(seed, index) };
        let author = generator.author(&whole);
        let mut pieces = pieces(author, &whole);
        pieces.extend(rng.bool().then(|| (Part::Whole, course(author, &mut rng))));
        let yes = pieces.iter().find(|(part, _)| *part == Part::Yes);
        pieces.extend(yes.map(|(part, moves)| (*part, vec![crowded(moves[0], &mut rng)])));
        // A script of one move adds nothing to that move's own probe.
        if pieces.is_empty() || whole.moves.len() > 1 {
            pieces.push((Part::Whole, whole.moves.clone()));
        }
        for (part, moves) in pieces {
            let lead = (part == Part::After).then(Move::default);
            let script = whole.with(lead.into_iter().chain(moves.clone()).collect()).numbered();
            let call = generator.render(&script);
            let Some(turn) = call.last_notable(call.turns.len()) else { continue };
            let own = traits.of(author, &script, &call, part);
            if !seen.insert((part, call.fingerprint())) {
                continue;
            }
            let said = call.turns.iter().filter(|turn| turn.origin > 0).count() as f32;
            let opening = call.turns.len() as f32 - said;
            let turns = match part {
                Part::Idle | Part::Stall | Part::Aside => said + opening / 3.0,
                Part::After => said - 1.0 + opening / 3.0,
                Part::No | Part::Change | Part::Yes => said + opening * 0.7,
                Part::Whole => said + opening,
            };
            let groups = [
                FxBuildHasher.hash_one((part, turn.meaning, turn.opening_step)),
                FxBuildHasher.hash_one((turn.tags().next(), turn.meaning)),
            ];
            probes.push(Probe { script: whole.with(moves), part, traits: own, turns, groups });
        }
    }
    probes
}

/// Each move of `script` that can be made without the others.
fn pieces(author: &Author, script: &Script) -> Vec<(Part, Vec<Move>)> {
    let mut has_agreed = false;
    let piece = |how: &Move| {
        let family = author.family(how);
        let is_after = std::mem::replace(&mut has_agreed, family.meaning() == Meaning::Yes);
        let follows_action = match family.kind {
            Kind::Phrases(own, _) | Kind::Clauses(own, _) if !own.is_lapse => own.follows_action,
            Kind::Echo | Kind::Long | Kind::SameValue | Kind::NearMiss => false,
            _ => return None,
        };
        let channel = how.channel.filter(|channel| channel.reaches(&author.flow));
        let part = match (author.step_of(how), channel, family.meaning()) {
            // These reach into the rest of the call.
            (_, Some(Channel::Redelivered | Channel::RedeliveredLate | Channel::Repeated), _) => {
                return None;
            }
            (Some(0), ..) => return Some((Part::Idle, vec![*how])),
            (Some(_), ..) => return None,
            _ if is_after || follows_action => Part::After,
            (_, Some(Channel::Bystander), _) | (_, None, Meaning::Aside) => Part::Aside,
            (_, Some(Channel::OverAgent | Channel::LowConfidence), _) => Part::Stall,
            (.., Meaning::Yes) => Part::Yes,
            (.., Meaning::Amend) => Part::Change,
            (.., Meaning::No | Meaning::Retract | Meaning::Closing | Meaning::Either) => Part::No,
            _ => Part::Stall,
        };
        Some((part, vec![Move { place: Place::Gate, ..*how }]))
    };
    script.moves.iter().filter_map(piece).collect()
}

/// A few of the commonest moves in any order, for the faults that lie in how a call has gone.
fn course(author: &Author, rng: &mut Rng) -> Vec<Move> {
    let families: Vec<u8> = STAPLES.split(' ').filter_map(|name| author.index_of(name)).collect();
    let mut moves: Vec<Move> = Vec::new();
    for _ in 0..rng.usize(2..6) {
        let family = families[rng.usize(..families.len())];
        let channel = (rng.u8(..if family == 0 { 3 } else { 10 }) == 0)
            .then(|| Channel::ALL[rng.usize(..Channel::ALL.len())]);
        let how = Move {
            family,
            channel,
            phrase: rng.u16(..2),
            value: rng.u8(..),
            salt: rng.u8(..),
            ..Move::default()
        };
        moves.push(moves.last().copied().filter(|_| rng.u8(..6) == 0).unwrap_or(how));
    }
    moves
}

/// A yes with many harmless extras. If it is refused, the shrinker finds the extra that is to
/// blame.
fn crowded(how: Move, rng: &mut Rng) -> Move {
    let spoken = TRANSFORMS.iter().filter(|transform| transform.tier == Tier::Spoken).count();
    let mut extra = || rng.bool().then(|| rng.u8(..));
    let applied =
        |choice: u8| Applied { transform: usize::from(choice) % spoken, scope: Scope::Whole };
    Move {
        filler: extra(),
        aside: extra(),
        courtesy: extra(),
        transforms: [extra().map(applied), extra().map(applied)],
        channel: extra().map(|choice| {
            [Channel::HighConfidence, Channel::UsualConfidence][usize::from(choice % 2)]
        }),
        ..how
    }
}
