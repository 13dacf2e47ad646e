//! Reads the turn just after a confirmed yes, which may take that yes back.

use super::mark::Mark;
use super::phrases::{Phrase, Standing};
use super::reply::Reply;
use super::role::Role::{self, *};
use super::scorer::{self, Clause, Sense};
use super::veto::{self, Objection, REACH};
use super::{Ground, Policy, Reading, lexicon, objection, reader};
use crate::speech::Gap;

/// Whether the turn just after a confirmed yes plainly takes that yes back, and if so how.
///
/// A refusal, condition, deferral, hedge or amendment of the action does, and so does text that
/// cannot be read. Thanks, small talk, a question, "no, that's all", a request for a second action
/// and an objection to something else do not.
///
/// ```
/// use gatecrash::gate::takes_back;
///
/// assert!(takes_back("wait, no", None).is_some());
/// assert!(takes_back("no, that's all, thanks", None).is_none());
/// assert!(takes_back("no, I don't need a reminder", None).is_none());
/// ```
pub fn takes_back(text: &str, prompt: Option<&str>) -> Option<Reading> {
    retraction(text, prompt, is_plain)
}

/// Like [`takes_back`], but also for an objection that may be to something else. Undoing is an
/// action too, so where only this finds one, ask the caller first.
///
/// ```
/// use gatecrash::gate::{may_take_back, takes_back};
///
/// let turn = "oh, I'm allergic to that";
/// assert!(may_take_back(turn, None).is_some() && takes_back(turn, None).is_none());
/// ```
pub fn may_take_back(text: &str, prompt: Option<&str>) -> Option<Reading> {
    retraction(text, prompt, |_, _, _| true)
}

/// Decides which objections count as taking the yes back.
type Filter = fn(&Reply<'_>, &[Clause], &Objection) -> bool;

fn retraction(text: &str, prompt: Option<&str>, counts: Filter) -> Option<Reading> {
    let reply = match Reply::parse(text, prompt, lexicon::english_after_acting) {
        Ok(reply) => reply,
        Err(unreadable) => return Some(unreadable),
    };
    weigh(&reply, &scorer::clauses(&reply.phrases, text, reader::caution(Policy::Lenient)), counts)
}

/// Applies the rules to a turn that has been cut into `clauses`.
pub(super) fn weigh(reply: &Reply<'_>, clauses: &[Clause], counts: Filter) -> Option<Reading> {
    let phrases = &reply.phrases;
    // Whether the caller is ending the call. A "no" that comes after the goodbye is not part of
    // that, and may be a retraction: "bye, no".
    let closes = phrases.iter().any(|phrase| phrase.is(Mark::Final))
        || phrases
            .iter()
            .rfind(|phrase| matches!(phrase.role, Closing | No))
            .is_some_and(|last| last.role == Closing);
    let asks_more = phrases.iter().any(|phrase| phrase.role == More);
    let mut objections = objection::all(reply, clauses);
    objections.retain(|objection| {
        let own = &phrases[objection.place.clone()];
        // The "no" of "no, that's all" answers "anything else?"
        let is_polite = |phrase: &Phrase| {
            veto::ground_of(phrase).is_none() || phrase.role == No || phrase.is(Mark::Polite)
        };
        let retracts = match objection.ground {
            Ground::Refusal | Ground::NoAnswer | Ground::Hedge => {
                !(closes && own.iter().all(is_polite))
            }
            Ground::Change | Ground::DifferentDetail => {
                !asks_more || own.iter().any(|phrase| phrase.role == Change)
            }
            Ground::Condition | Ground::Deferral | Ground::Sarcasm => true,
            Ground::Garbled | Ground::Foreign => true,
            _ => false,
        };
        retracts && counts(reply, clauses, objection)
    });
    objection::reading(reply, &objections)
}

/// Whether an objection is plainly about the action, and not about something else that the caller
/// mentions.
pub(super) fn is_plain(reply: &Reply<'_>, clauses: &[Clause], objection: &Objection) -> bool {
    let clause = &clauses[clauses.partition_point(|c| c.place.end <= objection.place.start)];
    let is_of_action = |at: usize| {
        let phrase = &reply.phrases[at];
        let is_joined = |phrase: &&Phrase| phrase.gap < Gap::Comma;
        let before = reply.phrases[clause.place.start..at].iter().rev().take(REACH);
        let before = before.take_while(is_joined);
        let after = &reply.phrases[at + 1..clause.place.end.clamp(at + 1, at + 1 + REACH)];
        let follows = |roles: &[Role]| before.clone().any(|phrase| roles.contains(&phrase.role));
        // "The bus was cancelled" has another subject.
        let is_of_other =
            before.clone().take_while(|phrase| phrase.role != Me).any(Phrase::is_new_word);
        let is_negated = before
            .clone()
            .find(|phrase| !phrase.role.is_glue())
            .is_some_and(|phrase| phrase.role == Not);
        let object = object(reply, phrase, after);
        let has_other_object = object.is_some_and(Phrase::is_new_word);
        match phrase.role {
            // "No thanks, I know the way" turns something else down.
            _ if phrase.is(Mark::Polite) => {
                clauses.last().is_some_and(|last| last.sense != Sense::Talk)
            }
            No => !has_other_object,
            _ if is_of_other => false,
            _ if phrase.standing == Standing::Differs => {
                clause.sense != Sense::Talk && !follows(&[Not, Past])
            }
            Not | Never => object.is_none_or(|object| {
                object.role.is_assent()
                    || object.standing == Standing::Given
                    || matches!(
                        object.role,
                        It | Thing | Report | Harmless | Defer | If | When | Me
                    )
            }),
            // "Don't you dare cancel", "can I cancel if it snows?"
            Undo | Swap
                if is_negated || follows(&[If]) || after.iter().any(|next| next.role == If) =>
            {
                false
            }
            If | Defer if follows(&[Undo, Swap]) => false,
            If => true,
            When => objection.ground == Ground::Condition,
            Hedge => clause.sense != Sense::Talk,
            Undo | Swap | Refuse | Change | More | Defer | Sarcasm => !has_other_object,
            _ => phrase.is(Mark::Comparative) && !has_other_object,
        }
    };
    matches!(objection.ground, Ground::Garbled | Ground::Foreign)
        || objection.place.clone().any(is_of_action)
}

/// The object of `phrase`, among the phrases `after` it: the "gym" of "cancel my gym class".
fn object<'a>(reply: &Reply<'_>, phrase: &Phrase, after: &'a [Phrase]) -> Option<&'a Phrase> {
    let first = after.first()?;
    // "Forget it" and "back out of the deal" are about the action, whatever follows.
    let is_complete =
        reply.tokens.is(first.token - 1, &["it", "that", "back", "off", "mind", "on"])
            || phrase.role == Refuse && first.role == Prep;
    let leads = |next: &Phrase| next.role.is_glue() || matches!(next.role, Core | Differ);
    let at = after.iter().position(|next| !leads(next) || next.gap >= Gap::Comma)?;
    // In "I decline the kettle is boiling", the kettle is the subject of a new clause.
    let is_subject = after.get(at + 1).is_some_and(|next| next.role == Aux);
    let found = Some(&after[at]).filter(|found| !leads(found));
    found.filter(|_| phrase.gap < Gap::Comma && !is_complete && !is_subject)
}
