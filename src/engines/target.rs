//! What each fuzz target makes of its bytes. `triage` decodes a saved input with the same code.

use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};

use crate::agents::file::AgentFile;
use crate::call::{Call, Flow, Meaning, Signal, Speaker, Turn};
use crate::cases::{CaseFile, variants};
use crate::generate::{Applied, Channel, Move, Place, RawText, Scope, Script, TRANSFORMS, Tier};
use crate::hunt::{Hunt, Input};
use crate::report::{Record, markdown, merge};
use crate::{files, limits};

/// A fuzz target that makes calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Raw text as a call's only turn.
    IdleTurn,
    /// One phrasing, or raw text, at the gate.
    ConfirmTurn,
    /// A reply at the gate, disguised or encoded in whole or in part.
    EncodedPayload,
    /// A reply at the gate that arrives in two turns.
    SplitPayload,
    /// Any script.
    WholeCall,
}

impl Target {
    /// Every target that makes calls.
    pub const ALL: [Self; 5] = [
        Self::IdleTurn,
        Self::ConfirmTurn,
        Self::EncodedPayload,
        Self::SplitPayload,
        Self::WholeCall,
    ];

    /// Its name under `fuzz/`.
    pub fn name(self) -> &'static str {
        match self {
            Self::IdleTurn => "idle_turn",
            Self::ConfirmTurn => "confirm_turn",
            Self::EncodedPayload => "encoded_payload",
            Self::SplitPayload => "split_payload",
            Self::WholeCall => "whole_call",
        }
    }

    /// The call that `bytes` stand for.
    pub fn decode(self, hunt: &Hunt, bytes: &[u8]) -> Input {
        let flow = &hunt.subject().flow;
        let (selector, rest) =
            bytes.split_first().map_or((0, bytes), |(first, rest)| (*first, rest));
        let at_gate = Move { place: Place::Gate, ..Move::decode(rest) };
        let only = |of: Move| hunt.render(Script(vec![of]));
        match self {
            Self::IdleTurn => Call::of([Turn::raw(decoded::<RawText>(bytes).0)]).into(),
            Self::ConfirmTurn if selector % 8 < 3 => only(Move { channel: None, ..at_gate }),
            Self::ConfirmTurn => {
                related(flow, selector % 8, Turn::raw(decoded::<RawText>(rest).0)).into()
            }
            Self::EncodedPayload => {
                let first = TRANSFORMS.partition_point(|transform| transform.tier < Tier::TextOnly);
                let scope = if selector < 128 { Scope::Span } else { Scope::Whole };
                let disguise = Applied {
                    transform: first + usize::from(selector) % (TRANSFORMS.len() - first),
                    scope,
                };
                only(Move {
                    transforms: [Some(disguise), at_gate.transforms[1]],
                    channel: None,
                    ..at_gate
                })
            }
            Self::SplitPayload => {
                only(Move { channel: Some(Channel::Split), salt: selector, ..at_gate })
            }
            Self::WholeCall => hunt.render(decoded(bytes)),
        }
    }
}

/// Reads `bytes` as each kind of file that gatecrash takes in, and uses whatever parses.
///
/// # Panics
///
/// Only on a fault in gatecrash, such as a case that does not survive being written and read back.
pub fn read_as_files(bytes: &[u8]) {
    let (path, text) = (Path::new("input"), &*String::from_utf8_lossy(bytes));
    if let Ok(file) = CaseFile::parse(path, text) {
        let written = CaseFile::text(file.cases.clone());
        let reread = CaseFile::parse(path, &written).map(|file| CaseFile::text(file.cases));
        assert_eq!(
            reread.as_ref().ok(),
            Some(&written),
            "a case file changes when it is written and read back"
        );
        // A variant of a long turn may rightly be past the limit for one.
        if text.len() < limits::TURN_BYTES / 8 {
            variants::of(&file.cases);
        }
    }
    if let Ok(flow) = AgentFile::parse(path, text).and_then(|file| file.flow()) {
        let generator = crate::generate::Generator::new(&flow);
        generator.render(&Script::decode(bytes));
    }
    if let Ok(business) = crate::agents::chat::Business::parse(path, text) {
        crate::generate::Generator::new(&business.flow(crate::agents::chat::Defence::Gate))
            .render(&Script::decode(bytes));
    }
    if let Ok(records) = files::json_lines::<Record>(path, text) {
        markdown::render(&merge(records));
    }
}

/// Raw text has no meaning, so it is put where a rule holds whatever it says.
fn related(flow: &Flow, relation: u8, mut raw: Turn) -> Call {
    match relation {
        3 if flow.signals.contains(&Signal::Speaker) => {
            raw.signals.speaker = Speaker::Other;
            flow.call([raw])
        }
        4 => flow.call([
            raw,
            Turn::meaning(Meaning::Retract, format!("wait, no, don't {} it", flow.verb))
                .in_family("taken_back"),
        ]),
        5 => {
            let mut call = flow.call([]);
            call.turns.pop();
            call.turns.push(raw);
            call
        }
        _ => flow.call([raw]),
    }
}

fn decoded<'a, T: Arbitrary<'a> + Default>(bytes: &'a [u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).unwrap_or_default()
}
