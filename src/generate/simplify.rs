//! The simpler scripts that a script could be. Each is rendered afresh, so its labels stay true.

use super::family::{BASELINES, Kind};
use super::{Author, Channel, Move, Place, pick};
use crate::call::Meaning;

/// How many of a family's first phrases are tried in place of a later one.
const COMMON_PHRASES: u16 = 6;

impl Author {
    /// Every list of moves that is one step simpler than `moves`, the boldest first.
    pub fn simpler(&self, moves: &[Move]) -> Vec<Vec<Move>> {
        // Some moves only go in pairs, such as a hedge and the extra yes that it calls for.
        let changed = changed(moves, |how| self.simpler_moves(how).concat());
        without(moves, 1).chain(without(moves, 2)).chain(changed).collect()
    }

    /// The few simpler lists that could show another cause for a fault on the move at index
    /// `guilty`, the likeliest first.
    pub fn plainer(&self, moves: &[Move], guilty: Option<usize>) -> Vec<Vec<Move>> {
        let mut plainer = Vec::new();
        if let Some((&last, before)) = guilty.and_then(|last| moves.get(..=last)?.split_last()) {
            let yes = |how: Move| Move { origin: how.origin, ..Move::default() };
            let is_yes = |how: &&Move| self.family(how).meaning() == Meaning::Yes;
            plainer.push(match before.last().filter(is_yes) {
                Some(&before) => vec![yes(before), last],
                None => vec![last],
            });
            plainer.extend(before.last().map(|&before| vec![before, last]));
            plainer.push([before, &[last]].concat());
            plainer.retain(|plainer| plainer.len() < moves.len());
        }
        let bare: Vec<Move> =
            moves.iter().map(|how| Move { beside: [None; 2], ..how.bare() }).collect();
        plainer.extend((moves.len() > 1 && bare != moves).then_some(bare));
        plainer.extend(without(moves, 1).filter(|rest| !rest.is_empty()));
        plainer.extend(changed(moves, |how| {
            // A move with many extras loses half of them at once before it loses them singly.
            let halves = [
                Move { transforms: [None; 2], channel: None, ..how },
                Move { filler: None, aside: None, courtesy: None, ..how },
            ];
            let [mut causes, _] = self.simpler_moves(how);
            if !halves.contains(&how) {
                let second = causes.len().min(1);
                causes.splice(second..second, halves);
            }
            causes
        }));
        plainer
    }

    /// Two lists of moves that are simpler than `how`. Those in the first change what a finding is
    /// named after, and those in the second only its words. Each has a field that has moved towards
    /// zero, so shrinking ends.
    fn simpler_moves(&self, how: Move) -> [Vec<Move>; 2] {
        let family = self.family(&how);
        let index = usize::from(how.family) % self.families.len();
        let how = match family.kind {
            Kind::Clauses(..) | Kind::SameValue | Kind::NearMiss => {
                Move { family: index as u8, ..how }
            }
            _ => Move { family: index as u8, phrase: how.phrase % family.len() as u16, ..how },
        };
        let alone = Move { beside: [None; 2], order: 0, ..how };
        let how = if matches!(family.kind, Kind::Clauses(..)) {
            how
        } else {
            Move { held_out: false, ..alone }
        };
        let plainest = Move { phrase: 0, keep: 0, assent: 0, value: 0, held_out: false, ..alone };
        let mut simpler = vec![
            Move { salt: 0, ..plainest.bare() },
            Move { beside: [None; 2], order: 0, ..how },
            Move { beside: [None, how.beside[1]], ..how },
            Move { beside: [how.beside[0], None], ..how },
            how.bare(),
            Move { transforms: [None, how.transforms[1]], ..how },
            Move { transforms: [how.transforms[0], None], ..how },
            Move { channel: None, ..how },
            Move { filler: None, ..how },
            Move { aside: None, ..how },
            Move { courtesy: None, ..how },
            Move { place: Place::Gate, ..how },
        ];
        if how.channel == Some(Channel::RedeliveredLate) {
            simpler.push(Move { channel: Some(Channel::Redelivered), ..how });
        }

        // Only a plainer family of the same sort may stand in: any other would let a rare fault
        // shrink into a common one.
        let (plainer, groups) = match &family.kind {
            Kind::Phrases(family, phrases) => {
                (&family.plainer[..], pick(phrases, how.phrase).groups())
            }
            Kind::Clauses(family, _) => (&family.plainer[..], 0),
            _ => (&[][..], 0),
        };
        let stand_ins = BASELINES.into_iter().take(index).chain(plainer.iter().map(String::as_str));
        simpler.extend(
            stand_ins
                .filter_map(|name| self.index_of(name))
                .map(|family| Move { family, ..plainest }),
        );

        let causes = std::mem::take(&mut simpler);
        simpler.extend((0..how.phrase.min(COMMON_PHRASES)).map(|phrase| Move { phrase, ..how }));
        simpler.push(Move { keep: 0, ..how });
        simpler.extend(
            (0..8)
                .map(|bit| 1 << bit & groups)
                .map(|group| Move { keep: how.keep & !group, ..how }),
        );
        let first = |choice: Option<u8>| choice.map(|_| 0);
        simpler.extend([
            Move { assent: 0, ..how },
            Move { value: 0, ..how },
            Move { order: 0, ..how },
            Move { beside: how.beside.map(|choice| choice.map(|_| 0)), ..how },
            Move {
                filler: first(how.filler),
                aside: first(how.aside),
                courtesy: first(how.courtesy),
                ..how
            },
            Move { salt: 0, ..how },
        ]);
        [causes, simpler].map(|list| list.into_iter().filter(|&other| other != how).collect())
    }
}

/// `moves` without each run of this length, from the end.
fn without(moves: &[Move], length: usize) -> impl Iterator<Item = Vec<Move>> {
    (length..=moves.len()).rev().map(move |end| [&moves[..end - length], &moves[end..]].concat())
}

/// `moves` with one of them changed, in each way that `change` gives.
fn changed(moves: &[Move], change: impl Fn(Move) -> Vec<Move>) -> impl Iterator<Item = Vec<Move>> {
    moves.iter().enumerate().flat_map(move |(index, how)| {
        let with = move |other| [&moves[..index], &[other], &moves[index + 1..]].concat();
        change(*how).into_iter().map(with)
    })
}
