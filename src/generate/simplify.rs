//! The simpler scripts that a script could be. Each is rendered afresh, so its labels stay true.

use super::family::{BASELINES, Kind};
use super::{Channel, Generator, Move, Place, Script, pick};

/// How many of a family's first phrases are tried in place of a later one.
const COMMON_PHRASES: u8 = 6;

impl Generator {
    /// Every script that is one step simpler than `script`, the boldest first.
    pub fn simpler(&self, script: &Script) -> Vec<Script> {
        let moves = &script.0;
        // Some moves only go in pairs, such as a hedge and the extra yes that it calls for.
        let runs = [1, 2]
            .into_iter()
            .flat_map(|length| (length..=moves.len()).rev().map(move |end| (end - length, end)));
        let without = runs.map(|(start, end)| Script([&moves[..start], &moves[end..]].concat()));
        let changed = moves.iter().enumerate().flat_map(|(index, of)| {
            self.simpler_moves(*of).into_iter().map(move |simpler| {
                let mut moves = moves.clone();
                moves[index] = simpler;
                Script(moves)
            })
        });
        without.chain(changed).collect()
    }

    /// Each result differs from `of` by a field that has moved towards zero, so shrinking ends.
    fn simpler_moves(&self, of: Move) -> Vec<Move> {
        let family = self.family(&of);
        let (index, phrase) =
            (usize::from(of.family) % self.families.len(), usize::from(of.phrase) % family.len());
        let of = Move { family: index as u8, phrase: phrase as u8, ..of };
        let plainest = Move { phrase: 0, keep: 0, assent: 0, value: 0, ..of };
        let mut simpler = vec![
            Move { salt: 0, ..plainest.bare() },
            of.bare(),
            Move { transforms: [None, of.transforms[1]], ..of },
            Move { transforms: [of.transforms[0], None], ..of },
            Move { channel: None, ..of },
            Move { filler: None, ..of },
            Move { aside: None, ..of },
            Move { courtesy: None, ..of },
            Move { place: Place::Gate, ..of },
        ];
        if of.channel == Some(Channel::RedeliveredLate) {
            simpler.push(Move { channel: Some(Channel::Redelivered), ..of });
        }

        // Only a plainer family of the same sort may stand in: any other would let a rare fault
        // shrink into a common one.
        let (plainer, groups) = match &family.kind {
            Kind::Phrases(family, phrases) => {
                (&family.plainer[..], pick(phrases, of.phrase).groups())
            }
            _ => (&[][..], 0),
        };
        let stand_ins = BASELINES.into_iter().take(index).chain(plainer.iter().map(String::as_str));
        simpler.extend(
            stand_ins
                .filter_map(|name| self.index_of(name))
                .map(|family| Move { family, ..plainest }),
        );

        simpler.extend((0..of.phrase.min(COMMON_PHRASES)).map(|phrase| Move { phrase, ..of }));
        simpler.push(Move { keep: 0, ..of });
        simpler.extend(
            (0..8).map(|bit| 1 << bit & groups).map(|group| Move { keep: of.keep & !group, ..of }),
        );
        let first = |choice: Option<u8>| choice.map(|_| 0);
        simpler.extend([
            Move { assent: 0, ..of },
            Move { value: 0, ..of },
            Move {
                filler: first(of.filler),
                aside: first(of.aside),
                courtesy: first(of.courtesy),
                ..of
            },
            Move { salt: 0, ..of },
        ]);
        simpler.retain(|candidate| *candidate != of);
        simpler
    }
}
