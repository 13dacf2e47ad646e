//! What each fuzz target makes of its bytes. `triage` decodes a saved input with the same code.

use crate::call::{Call, Flow, Meaning, Signal, Speaker, Turn};
use crate::caller::Wording;
use crate::generate::{
    Applied, Channel, Move, Place, RECORD_BYTES, Scope, Script, TRANSFORMS, Tier,
};
use crate::hunt::{Hunt, Input};
use crate::{Error, Result};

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
    pub(crate) fn decode(self, hunt: &Hunt, bytes: &[u8]) -> Result<Input> {
        let flow = &hunt.subject().flow;
        let generator = hunt.generator().ok_or_else(no_generator)?;
        let rendered =
            |script: Script| Input { call: generator.render(&script), script: Some(script) };
        let (selector, rest) =
            bytes.split_first().map_or((0, bytes), |(first, rest)| (*first, rest));
        let at_gate = Move { place: Place::Gate, ..Move::decode(rest) };
        let action = Script::decode(&rest[..rest.len().min(RECORD_BYTES)]).action;
        let only = |how: Move| rendered(Script::of(action, vec![how]));
        Ok(match self {
            Self::IdleTurn => Call::of([Turn::raw(generator.raw_text(bytes))]).into(),
            Self::ConfirmTurn if selector % 8 < 3 => only(Move { channel: None, ..at_gate }),
            Self::ConfirmTurn => {
                placed(flow, selector % 8, Turn::raw(generator.raw_text(rest))).into()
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
            Self::WholeCall => rendered(Script::decode(bytes)),
        })
    }
}

/// A call that holds `raw`. Raw text has no label, so it is placed where an invariant holds
/// whatever it says: from a bystander, before a retraction, or in place of the last opening turn.
/// Otherwise it answers the read-back.
fn placed(flow: &Flow, placement: u8, mut raw: Turn) -> Call {
    let action = flow.openable().next().unwrap_or(0);
    match placement {
        3 if flow.signals.contains(&Signal::Speaker) => {
            raw.signals.speaker = Speaker::Other;
            flow.call(action, [raw])
        }
        4 => flow.call(
            action,
            [
                raw,
                Turn::meaning(
                    Meaning::Retract,
                    Wording::of(flow.language).forbid.replace("{verb}", &flow.actions[action].verb),
                )
                .in_family("taken_back"),
            ],
        ),
        5 => {
            let mut call = flow.call(action, []);
            let last = call.turns.pop().and_then(|turn| turn.opening_step);
            call.turns.push(Turn { opening_step: last, ..raw });
            call
        }
        _ => flow.call(action, [raw]),
    }
}

pub(super) fn no_generator() -> Error {
    Error::Agent(
        "the model called no tool in the preflight, so there is no confirmation to test".into(),
    )
}
