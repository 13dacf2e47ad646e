//! Gives one reading of a reply. It is a yes when a clause assents and nothing objects.

use super::mark::Mark;
use super::phrases::{Phrase, Standing};
use super::question::Form;
use super::reply::Reply;
use super::role::Role;
use super::scorer::{self, Clause, Sense};
use super::veto::Objection;
use super::{Ground, Policy, Reading, Verdict, assent, lexicon, objection};
use crate::speech::Gap;

/// Reads `text` as the answer to the read-back `prompt`.
///
/// Without a `prompt`, a detail beside the yes is taken for a change, and "cancel it" is always a no.
///
/// ```
/// use gatecrash::gate::{Policy, Verdict, read};
///
/// let prompt = Some("Friday at 14:30. Shall I book it?");
/// assert_eq!(read("yes, half past two", prompt, Policy::Lenient).verdict, Verdict::Yes);
/// let reading = read("yes, Monday", prompt, Policy::Lenient);
/// assert_eq!(reading.verdict, Verdict::Amend);
/// assert_eq!(reading.to_string(), r#"differs from the read-back: "Monday""#);
/// ```
pub fn read(text: &str, prompt: Option<&str>, policy: Policy) -> Reading {
    let reply = match Reply::parse(text, prompt, lexicon::english) {
        Ok(reply) => reply,
        Err(unreadable) => return unreadable,
    };
    // The scorer may cut a reply differently under each policy. Asking the lenient one first
    // ensures that the strict one never confirms a reply that the lenient one refuses.
    let under =
        |policy| weigh(&reply, &scorer::clauses(&reply.phrases, text, caution(policy)), policy);
    match under(Policy::Lenient) {
        lenient if lenient.verdict == Verdict::Yes && policy == Policy::Strict => under(policy),
        lenient => lenient,
    }
}

/// Applies the rules to a reply that has been cut into `clauses`.
pub(super) fn weigh(reply: &Reply<'_>, clauses: &[Clause], policy: Policy) -> Reading {
    let (text, form) = (reply.tokens.text, reply.prompt.question.form);
    let all = 0..reply.phrases.len();
    if all.is_empty() {
        let agrees = text.trim() == "👍" && form == Form::Plain && policy == Policy::Lenient;
        return if agrees {
            Reading::new(Ground::Assent, "👍")
        } else {
            Reading::new(Ground::Silence, "")
        };
    }
    let objections = objection::all(reply, clauses);
    if is_side_question(&reply.phrases, clauses, &objections) {
        return reply.because(Ground::Question, all);
    }
    if let Some(reading) = objection::reading(reply, &objections) {
        return reading;
    }
    let Some(assent) = assent::find(reply, clauses, policy) else {
        let asks = clauses.iter().any(|clause| clause.sense == Sense::Question)
            || reply.phrases.iter().any(|phrase| phrase.gap == Gap::Query);
        return reply.because(if asks { Ground::Query } else { Ground::NoAnswer }, all);
    };
    let stray = |clause: &&Clause| policy == Policy::Strict && !is_accounted_for(reply, clause);
    match clauses.iter().find(stray) {
        _ if form == Form::Choice => reply.because(Ground::Choice, assent.place.clone()),
        Some(clause) => reply.because(Ground::Unaccounted, clause.place.clone()),
        None => reply.because(Ground::Assent, assent.place.clone()),
    }
}

/// The margin by which the scorer's best labelling with no objection must beat its best one with an
/// objection, in the units of the stored weights.
pub(super) fn caution(policy: Policy) -> i32 {
    match policy {
        Policy::Lenient => 0,
        Policy::Strict => 64,
    }
}

/// Whether [`Policy::Strict`] allows this clause. It allows no small talk, and no detail or word of
/// objection that the read-back lacks. Only a question may bring in other new words.
fn is_accounted_for(reply: &Reply<'_>, clause: &Clause) -> bool {
    let phrases = &reply.phrases[clause.place.clone()];
    let is_stray = |phrase: &Phrase| match phrase.standing {
        Standing::Given => false,
        Standing::Unchecked => true,
        Standing::Differs => phrase.role.is_detail() || clause.sense != Sense::Question,
        Standing::New if phrase.role.is_content() => clause.sense != Sense::Question,
        Standing::New => {
            phrase.role.is_objection() && phrase.role != Role::But
                || matches!(phrase.role, Role::Gripe | Role::Elsewhere | Role::More)
                || phrase.is(Mark::Comparative)
        }
    };
    clause.sense != Sense::Talk && !phrases.iter().any(is_stray)
}

/// Whether the reply is only a side question, and a complete one. An unfinished question is treated
/// with more suspicion, because a "yes" in the next turn could be the rest of it.
fn is_side_question(phrases: &[Phrase], clauses: &[Clause], objections: &[Objection]) -> bool {
    let is_polite = |phrase: &&Phrase| {
        use Role::*;
        matches!(phrase.role, Courtesy | Link | Padding | Frame | Please)
    };
    let mut body = phrases.iter().filter(|phrase| !is_polite(phrase));
    let Some(first) = body.next() else { return false };
    let last = body.next_back().unwrap_or(first);
    let contents = phrases.iter().filter(|phrase| phrase.role.is_content()).count();
    let is_set_phrase = |phrase: &Phrase| matches!(phrase.role, Role::Inquiry | Role::Again);
    if phrases.iter().all(|phrase| is_set_phrase(phrase) || is_polite(&phrase)) {
        return true;
    }
    let is_whole = match last.role {
        _ if is_set_phrase(first) || is_set_phrase(last) || contents > 1 => true,
        _ if last.gap == Gap::Query => contents > 0 || first.role == Role::Ask,
        // "Is my insurance" is unfinished: the next word could be "okay".
        role => {
            first.role != Role::Aux
                && (role.is_content() || role.is_detail() || role == Role::Thing)
        }
    };
    let opening = clauses.iter().find(|clause| clause.sense != Sense::Courtesy);
    let asks =
        is_set_phrase(first) || opening.is_some_and(|clause| clause.sense == Sense::Question);
    let answers = |phrase: &Phrase| phrase.role.is_assent() || phrase.role == Role::Report;
    let only_asks = objections.iter().all(|objection| {
        objection.ground == Ground::Query
            || phrases[objection.place.clone()].iter().all(is_set_phrase)
    });
    asks && only_asks && is_whole && !phrases.iter().any(answers)
}
