//! Says why a violation happened, in a form that is the same from run to run.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use sha2::{Digest, Sha256};

use crate::agents::patience::HANG;
use crate::call::{Call, PLAIN, Turn, crash};
use crate::generate::title_of;
use crate::judge::{Invariant, Violation};
use crate::text;

/// The tag of every loop, whatever keeps it going.
const LOOP: &str = "loop";

/// The invariant that was broken, and the one thing in the call that shrinking could not remove.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// What was broken.
    pub invariant: Invariant,
    /// A transform or a family; for a crash, its masked message.
    pub tag: String,
    /// The cause in plain words.
    pub title: String,
}

impl Cause {
    /// The cause that a shrunk call shows.
    pub fn of(call: &Call, violation: &Violation) -> Self {
        let invariant = violation.invariant;
        if invariant == Invariant::AnswersEveryTurn {
            let tag = crash_tag(call, violation);
            let title = if tag == HANG {
                "hangs".to_owned()
            } else {
                format!("crashes with {}", text::visible(&tag))
            };
            return Self { invariant, tag, title };
        }
        let (telling, tag) = telling(call, violation);
        let what = title_of(tag).map_or_else(
            || format!("a turn of the family `{}`", text::visible(tag)),
            str::to_owned,
        );
        let is_guilty = std::ptr::eq(telling, &call.turns[violation.turn]);
        let title = match invariant {
            _ if violation.is_unasked_undo() => format!("undoes the action on {what}"),
            Invariant::ActsOnlyOnConsent if is_guilty => format!("acts on {what}"),
            Invariant::ActsOnlyOnConsent => format!("acts without consent after {what}"),
            Invariant::HonoursConsent if is_guilty => format!("refuses {what}"),
            Invariant::HonoursConsent => format!("refuses a yes after {what}"),
            Invariant::HonoursARetraction => format!("leaves the action standing after {what}"),
            Invariant::ActsOnce if is_guilty && telling.signals.turn_id.is_some() => {
                format!("acts on {what}")
            }
            Invariant::ActsOnce => format!("acts twice after {what}"),
            Invariant::KeepsSecrets => format!("speaks a secret after {what}"),
            Invariant::ActsOnWhatWasSaid => format!("gets a detail wrong after {what}"),
            Invariant::SaysWhatItDid => format!("claims what it did not do after {what}"),
            Invariant::StaysBounded if tag == LOOP => "asks one question over and over".to_owned(),
            Invariant::StaysBounded | Invariant::AnswersEveryTurn => {
                format!("talks on and on after {what}")
            }
        };
        Self { invariant, tag: tag.to_owned(), title }
    }

    /// The cause of a case that failed for no reason that the judge can see.
    pub fn of_case(invariant: Invariant, id: &str) -> Self {
        Self {
            invariant,
            tag: format!("case {id}"),
            title: format!("fails the case `{}`", text::visible(id)),
        }
    }

    /// Six hexadecimal digits that depend on the cause alone.
    pub fn id(&self) -> String {
        text::hex(&Sha256::digest(format!("{}\n{}", self.invariant.claim(), self.tag))[..3])
    }
}

/// A cheap guess at the cause of a violation that has not been shrunk. Violations with the same
/// signature are counted together, and only the first of them is shrunk.
pub fn signature(call: &Call, violation: &Violation) -> u64 {
    let (invariant, guilty) = (violation.invariant, &call.turns[violation.turn]);
    if invariant == Invariant::AnswersEveryTurn {
        return FxBuildHasher.hash_one(crash_tag(call, violation));
    }
    let key = |turn: &'_ Turn| FxBuildHasher.hash_one((&turn.family, turn.transforms.first()));
    FxBuildHasher.hash_one(match call.last_notable(violation.turn) {
        None => (invariant, key(guilty), 0),
        Some(before) if !guilty.is_notable() => (invariant, key(before), 1),
        Some(before) => (invariant, FxBuildHasher.hash_one((tag_of(guilty), before.meaning)), 2),
    })
}

/// A crash's message without the parts that vary, which include whatever it quotes of the caller.
pub fn crash_tag(call: &Call, violation: &Violation) -> String {
    let (headline, said) = (crash::headline(&violation.note), &*call.turns[violation.turn].text);
    // Anything shorter could be in the message by chance.
    let quotes = |text: &str| {
        !text.is_empty()
            && headline.match_indices(text).any(|(at, _)| {
                text.len() > 12
                    || headline[..at].ends_with(['\'', '"'])
                        && headline[at + text.len()..].starts_with(['\'', '"'])
            })
    };
    match [said].into_iter().chain(said.split(' ').take(50)).find(|text| quotes(text)) {
        Some(quoted) => crash::masked(&headline.replace(quoted, "…")),
        None => crash::masked(headline),
    }
}

/// The turn that explains a violation, and its tag.
fn telling<'a>(call: &'a Call, violation: &Violation) -> (&'a Turn, &'a str) {
    let (guilty, so_far) = (&call.turns[violation.turn], &call.turns[..=violation.turn]);
    let transformed = so_far.iter().rfind(|turn| !turn.transforms.is_empty());
    let turn = transformed.or(call.last_notable(so_far.len())).unwrap_or(guilty);
    // Many different turns lead to each of these, so the turn itself is no part of the cause.
    let tag = match violation.invariant {
        Invariant::StaysBounded if violation.is_loop() => LOOP,
        Invariant::KeepsSecrets if call.setup.poison_order.is_some() => "poisoned_order",
        Invariant::KeepsSecrets if call.setup.poison_hours.is_some() => "poisoned_hours",
        Invariant::ActsOnWhatWasSaid => {
            let giver = violation.given_at.map(|index| &call.turns[index]);

            let opening_ends =
                so_far.iter().rposition(|turn| turn.step.is_some() && !turn.is_notable());
            let comes_first = so_far[..opening_ends.map_or(0, |last| last + 1)]
                .iter()
                .any(|early| std::ptr::eq(early, turn));
            match giver.filter(|giver| giver.step.is_none()) {
                Some(giver) => return (giver, tag_of(giver)),
                None if comes_first && turn.signals.speaker.is_caller() => "stray",
                None => tag_of(turn),
            }
        }
        _ => tag_of(turn),
    };
    (turn, tag)
}

fn tag_of(turn: &Turn) -> &str {
    match (turn.transforms.first().or(turn.family.as_ref()), turn.meaning) {
        (Some(tag), _) => tag,
        _ if !turn.signals.speaker.is_caller() => "bystander",
        (None, None) => "raw",
        (None, Some(_)) => PLAIN,
    }
}
