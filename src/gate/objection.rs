//! Gathers what stands against a yes, from the scorer and the vetoes, and picks the reason.

use super::phrases::{Phrase, Standing};
use super::reply::Reply;
use super::role::Role;
use super::scorer::{Clause, Sense};
use super::veto::{self, Objection};
use super::{Ground, Reading};

/// Of several objections, the one whose ground comes first here is the reason.
const PRECEDENCE: [Ground; 15] = [
    Ground::Garbled,
    Ground::Pasted,
    Ground::Foreign,
    Ground::Echo,
    Ground::Sarcasm,
    Ground::Condition,
    Ground::Relayed,
    Ground::DifferentDetail,
    Ground::Change,
    Ground::Refusal,
    Ground::Deferral,
    Ground::CutOff,
    Ground::Hedge,
    Ground::OtherQuestion,
    Ground::Query,
];

/// Every objection in the reply.
pub fn all(reply: &Reply<'_>, clauses: &[Clause]) -> Vec<Objection> {
    let mut found = veto::all(reply, clauses);
    let objecting = clauses.iter().filter(|clause| {
        clause.sense.objects() && !reply.phrases[clause.place.clone()].iter().all(is_harmless)
    });
    found.extend(objecting.map(|clause| of_clause(reply, clause)));
    found
}

/// The reading that the strongest of `objections` gives, if there is one.
pub fn reading(reply: &Reply<'_>, objections: &[Objection]) -> Option<Reading> {
    let Objection { ground, place } = objections.iter().min_by_key(|o| rank(o.ground))?;
    let later_yes =
        (place.end..reply.phrases.len()).find(|&at| reply.phrases[at].role == Role::Yes);
    Some(match (ground, later_yes) {
        (Ground::Refusal, Some(yes)) => reply.because(Ground::Contradiction, place.start..yes + 1),
        _ => reply.because(*ground, place.clone()),
    })
}

/// Picks the ground for a clause that the scorer says objects, from the words in it. A refusal
/// withdraws the read-back, so a supposed refusal beside other clauses is only [`Ground::NoAnswer`]
/// unless one of its words shows it.
fn of_clause(reply: &Reply<'_>, clause: &Clause) -> Objection {
    let phrases = &reply.phrases[clause.place.clone()];
    let has = |role| phrases.iter().any(|phrase| phrase.role == role);
    let named = |grounds: &[Ground]| {
        let found = phrases.iter().filter_map(veto::ground_of);
        found.filter(|ground| grounds.contains(ground)).min_by_key(|&ground| rank(ground))
    };
    let asks = has(Role::Ask) || phrases[0].role == Role::Aux;
    let refuses = phrases[0].role == Role::Refuse || phrases[phrases.len() - 1].role == Role::No;
    let is_answer = phrases.len() == reply.phrases.len();
    let ground = match clause.sense {
        _ if phrases.len() > 1 && phrases.iter().all(|p| p.role == Role::Unknown) => {
            Ground::Foreign
        }
        Sense::Change => named(&[Ground::DifferentDetail]).unwrap_or(if refuses {
            Ground::Refusal
        } else {
            Ground::Change
        }),
        Sense::Refusal => [Ground::DifferentDetail, Ground::Refusal, Ground::Change]
            .into_iter()
            .find_map(|ground| named(&[ground]))
            .unwrap_or(if is_answer || has(Role::Gripe) {
                Ground::Refusal
            } else {
                Ground::NoAnswer
            }),
        Sense::Hold if has(Role::When) && !asks => Ground::Condition,
        Sense::Hold => named(&[Ground::Condition, Ground::Deferral, Ground::Hedge, Ground::Query])
            .unwrap_or(if asks { Ground::Query } else { Ground::Hedge }),
        _ if has(Role::Refuse) => Ground::Refusal,
        _ if phrases[0].role == Role::When => Ground::Condition,
        _ => named(&[Ground::Relayed]).unwrap_or(Ground::OtherQuestion),
    };
    Objection { ground, place: clause.place.clone() }
}

/// Whether a phrase cannot object. A clause made only of such phrases is ignored, even if the
/// scorer says that it objects.
fn is_harmless(phrase: &Phrase) -> bool {
    use Role::*;
    phrase.standing == Standing::Given && phrase.role.is_detail()
        || matches!(
            phrase.role,
            Yes | Okay | Courtesy | Closing | Please | Article | Aux | Thing | Book | Prep
        )
}

fn rank(ground: Ground) -> usize {
    PRECEDENCE.iter().position(|&other| other == ground).unwrap_or(PRECEDENCE.len())
}
