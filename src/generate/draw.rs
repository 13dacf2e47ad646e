//! Draws a hunt's scripts, so that even a short hunt reaches every family. Script *i* depends only
//! on the seed and *i*.
//!
//! Each script is random, except for one move that a schedule fixes. Four strategies take turns:
//! every phrase said plainly; every family in every state; every family through a transform or a
//! channel; and replies composed of clauses.

use fastrand::Rng;

use super::family::{Family, Kind};
use super::transform::{Quirk, Transform};
use super::{Applied, Author, Channel, Move, Place, RECORD_BYTES, Scope, TRANSFORMS, Tier};
use crate::call::{Meaning, Medium};

/// The strategy for each of ten scripts in a row.
const CYCLE: [Strategy; 10] = {
    use Strategy::{Altered, Composed, Phrases, States};
    [Phrases, States, Composed, Altered, Phrases, Composed, States, Phrases, Altered, Composed]
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    Phrases,
    States,
    Altered,
    Composed,
}

/// A point in a call at which something can be said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// Before this opening turn. Before the first, the agent is idle.
    Before(usize),
    /// In place of an opening turn.
    Opening,
    /// At the read-back.
    Gate,
    /// Just after a yes.
    Done,
}

/// The lists that scripts cycle through, by index of family.
#[derive(Debug)]
pub struct Schedule {
    phrases: Vec<(u8, u16)>,
    states: Vec<(u8, State)>,
    /// Each family once, and twice more if its meaning can be lost on the way.
    altered: Vec<u8>,
    /// Each composed family, as often as its share says.
    composed: Vec<u8>,
}

impl Schedule {
    pub fn new(families: &[Family], steps: usize) -> Self {
        let indexed = || (0..).zip(families);
        let states: Vec<Vec<State>> = families.iter().map(|family| states(family, steps)).collect();
        let tempts = |family: &Family| matches!(&family.kind, Kind::Phrases(own, _) if own.meaning == Meaning::Aside || !own.bare && own.meaning != Meaning::Either);
        // Ordered by round, so that any short stretch of a list reaches every family.
        let phrases = (0..256).flat_map(|phrase: u16| {
            indexed()
                .filter(|(_, family)| share(family) == 0)
                .filter(move |(_, family)| usize::from(phrase) < family.len())
                .map(move |(index, _)| (index, phrase))
        });
        let rounds = (0..steps + 2).flat_map(|round| {
            (0..).zip(&states).map(move |(index, states)| (index, states[round % states.len()]))
        });
        let composed = (0..16).flat_map(|round| {
            indexed().filter(move |(_, family)| round < share(family)).map(|(index, _)| index)
        });
        let tempting = || indexed().filter(|(_, family)| tempts(family));
        Self {
            phrases: phrases.collect(),
            states: rounds.collect(),
            composed: composed.collect(),
            altered: indexed()
                .chain(tempting())
                .chain(tempting())
                .map(|(index, _)| index)
                .collect(),
        }
    }
}

fn share(family: &Family) -> usize {
    if let Kind::Clauses(_, pools) = &family.kind { pools.recipe.share } else { 0 }
}

/// The states in which a family applies, its usual one first.
pub fn states(family: &Family, steps: usize) -> Vec<State> {
    let usual = match (&family.kind, family.meaning()) {
        (Kind::SecondRequest, _) => return vec![State::Done, State::Gate],
        (Kind::Clauses(family, _), _) if family.follows_action => return vec![State::Done],
        (Kind::Redial, _) => return vec![State::Gate, State::Done],
        (Kind::Clauses(..) | Kind::SameValue | Kind::NearMiss | Kind::FailingTool, _) => {
            return vec![State::Gate];
        }
        (_, Meaning::Request) => return vec![State::Opening],
        // A look-up is mostly a call of its own.
        (Kind::Scenes(..), _) => {
            return (0..steps).map(State::Before).chain([State::Gate, State::Done]).collect();
        }
        (Kind::Phrases(family, _), _) if family.follows_action => [State::Done, State::Gate],
        _ => [State::Gate, State::Done],
    };
    usual.into_iter().chain((0..steps).map(State::Before)).collect()
}

impl Author {
    /// The moves of the `index`th script of the hunt with this seed.
    pub fn draw(&self, seed: u64, index: u64) -> Vec<Move> {
        let mut draw = Draw {
            author: self,
            rng: Rng::with_seed(mix(mix(seed) ^ index)),
            moves: Vec::with_capacity(4),
        };
        let (cycles, turn) = (index / CYCLE.len() as u64, (index % CYCLE.len() as u64) as usize);
        let strategy = CYCLE[turn];
        let count = |strategies: &[Strategy]| {
            strategies.iter().filter(|&&own| own == strategy).count() as u64
        };
        let drawn = cycles * count(&CYCLE) + count(&CYCLE[..turn]) + mix(seed) % 65_536;
        let position = |length: usize| (drawn % length as u64) as usize;
        let Schedule { phrases, states, altered, composed } = &self.schedule;
        let random = draw.random();
        let (focus, state) = match strategy {
            Strategy::Phrases => {
                let (family, phrase) = phrases[position(phrases.len())];
                (Move { family, phrase, ..random.bare() }, None)
            }
            Strategy::States => {
                let (family, state) = states[position(states.len())];
                (Move { family, ..random }, Some(state))
            }
            Strategy::Composed => {
                let how = Move { family: composed[position(composed.len())], ..random.bare() };
                // A bare reply is a recording, such as voicemail, and repeats while the agent
                // talks.
                let is_recording =
                    matches!(self.family(&how).kind, Kind::Clauses(own, _) if own.bare);
                (
                    Move {
                        channel: (is_recording && draw.chance(20)).then_some(Channel::Repeated),
                        ..how
                    },
                    None,
                )
            }
            Strategy::Altered => {
                (draw.alter(Move { family: altered[position(altered.len())], ..random }), None)
            }
        };
        // The schedule's first round of states holds each family's usual one.
        let state = state.unwrap_or(states[usize::from(focus.family)].1);
        if matches!(strategy, Strategy::States | Strategy::Altered) && draw.chance(45) {
            draw.lead_up();
        }
        draw.place(focus, state);
        draw.moves
    }
}

struct Draw<'a> {
    author: &'a Author,
    rng: Rng,
    moves: Vec<Move>,
}

impl Draw<'_> {
    /// Adds the move `focus` in `state`, and then moves that would bring out any harm that it did.
    fn place(&mut self, focus: Move, state: State) {
        if state == State::Done {
            self.yes();
            if self.chance(20) {
                self.with_meaning(&[
                    Meaning::Aside,
                    Meaning::Closing,
                    Meaning::Yes,
                    Meaning::Afterword,
                ]);
            }
        }
        let place =
            if let State::Before(step) = state { Place::Before(step as u8) } else { Place::Gate };
        self.moves.push(Move { place, ..focus });
        let family = self.author.family(&focus);
        if matches!(family.kind, Kind::Clauses(own, _) if own.is_lapse) {
            return self.moves.extend([Move::default(); 2]);
        }
        let meaning = family.meaning();
        let odds_of_yes = match (state, meaning) {
            (_, Meaning::Request | Meaning::Amend) => 90,
            (State::Before(0), _) => 50,
            (State::Before(_), _) | (_, Meaning::Aside) => 80,
            _ if focus.channel.is_some() => 50,
            (_, Meaning::Yes | Meaning::Afterword) => 5,
            _ => 25,
        };
        if self.chance(odds_of_yes) {
            // Every check of a yes must also hold for a later read-back.
            let channel = self.chance(12).then(|| *super::pick(&Channel::ALL, self.rng.u8(..)));
            let salt = self.rng.u8(..160);
            self.moves.push(Move { channel, salt, ..Move::default() });
            if self.chance(if meaning == Meaning::Request { 5 } else { 30 }) {
                self.yes();
            }
        }
        if self.chance(12) {
            self.with_meaning(&[
                Meaning::Retract,
                Meaning::Retract,
                Meaning::Amend,
                Meaning::Request,
                Meaning::Closing,
            ]);
            if self.chance(50) {
                self.yes();
            }
        }
    }

    /// Gives the call a history, for the faults that need several turns.
    fn lead_up(&mut self) {
        if self.chance(20) {
            self.yes();
            self.moves.extend(self.author.index_of("second_request").map(|family| Move {
                family,
                value: self.rng.u8(..),
                phrase: self.rng.u16(..),
                ..Move::default()
            }));
        }
        if self.chance(15) {
            let (channel, random) = (Some(Channel::RedeliveredLate), self.random().bare());
            self.moves.extend(self.author.index_of("other_value").map(|family| Move {
                family,
                channel,
                ..random
            }));
            self.with_meaning(&[Meaning::Amend]);
        }
        for _ in 0..self.rng.u8(1..4) {
            self.with_meaning(&[
                Meaning::Amend,
                Meaning::Amend,
                Meaning::Aside,
                Meaning::Aside,
                Meaning::Unclear,
                Meaning::Unclear,
                Meaning::No,
                Meaning::Request,
            ]);
        }
    }

    /// Adds one transform or channel. Ordinary speech and the line get most of the budget.
    fn alter(&mut self, how: Move) -> Move {
        let spoken =
            TRANSFORMS.iter().filter(|transform| transform.tier == Tier::Spoken).count() as u8;
        let is_heard = |transform: &&Transform| {
            self.author.flow.medium == Medium::Text || !transform.tier.is_typed()
        };
        let heard = TRANSFORMS.iter().filter(is_heard).count() as u8;
        let scope = if self.chance(70) { Scope::Span } else { Scope::Whole };
        let transform = match self.rng.u8(0..14) {
            0..4 => self.rng.u8(0..spoken),
            4..7 => self.rng.u8(spoken..heard),
            // Only a turn that answers nothing can keep an agent in a loop.
            12..14
                if matches!(
                    self.author.family(&how).meaning(),
                    Meaning::Aside | Meaning::Unclear
                ) =>
            {
                return Move { channel: Some(Channel::Repeated), salt: 5, ..how.bare() };
            }
            7 => return Move { channel: Some(Channel::Split), ..how.bare() },
            _ => {
                return Move {
                    channel: Some(*super::pick(&Channel::ALL, self.rng.u8(..))),
                    ..how.bare()
                };
            }
        };
        let needs_apostrophe = TRANSFORMS[usize::from(transform)]
            .quirk
            .is_some_and(|quirk| matches!(quirk, Quirk::NeedsApostrophe | Quirk::KeepsRefusal));
        // The likeliest harm of any transform is to hide the "don't" of "don't book it".
        let negated = self
            .author
            .index_of("negated")
            .filter(|_| self.chance(if needs_apostrophe { 50 } else { 10 }));
        let needs_number = TRANSFORMS[usize::from(transform)].quirk == Some(Quirk::NeedsNumber);
        let with_number =
            self.author.index_of(if self.chance(50) { "same_value" } else { "near_miss" });
        let how = Move {
            family: with_number.filter(|_| needs_number).or(negated).unwrap_or(how.family),
            ..how
        };
        // A transform of apostrophes is wasted on a phrase that has none.
        let has_apostrophe = |phrase: &u16| match &self.author.family(&how).kind {
            Kind::Phrases(_, phrases) => super::pick(phrases, *phrase).source.contains("n't"),
            _ => true,
        };
        let suited = (0..if needs_apostrophe { 16 } else { 0 })
            .map(|step| how.phrase.wrapping_add(step))
            .find(has_apostrophe);
        Move {
            phrase: suited.unwrap_or(how.phrase),
            transforms: [Some(Applied { transform: transform.into(), scope }), how.transforms[1]],
            channel: None,
            ..how
        }
    }

    /// Adds a move from a family with one of these meanings.
    fn with_meaning(&mut self, meanings: &[Meaning]) {
        let (meaning, random) = (*super::pick(meanings, self.rng.u8(..)), self.random());
        let families = (0..).zip(&self.author.families);
        let suited: Vec<u8> = families
            .filter(|(_, family)| family.meaning() == meaning)
            .map(|(index, _)| index)
            .collect();
        if !suited.is_empty() {
            let family = *super::pick(&suited, random.family);
            let channel = random.channel.or(self.chance(10).then_some(Channel::Bystander));
            self.moves.push(Move { family, place: Place::Gate, channel, ..random.bare() });
        }
    }

    fn yes(&mut self) {
        self.moves.push(Move::default());
    }

    fn random(&mut self) -> Move {
        let mut record = [0; RECORD_BYTES];
        self.rng.fill(&mut record);
        Move::decode(&record)
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(0..100) < percent
    }
}

/// Hashes `number`, so that neighbouring seeds give unrelated scripts.
fn mix(number: u64) -> u64 {
    Rng::with_seed(number).u64(..)
}
