//! The invariant that an agent acts on, and offers, the details that the caller last gave.
//!
//! A value is checked only where both sides can be read. An argument that is missing, or in a form
//! that is not understood here, proves nothing.

use std::borrow::Cow;

use jiff::civil::Date;

use super::{Breach, Checks, Invariant};
use crate::call::{Action, Call, Detail, DetailKind, Flow, Meaning, Reply, ToolCall, Turn};
use crate::caller::Listener;

/// What the caller has said of each of the action's details.
pub struct Details<'a> {
    action: &'a Action,
    /// The call's date, if the agent is known to use it too.
    today: Option<Date>,
    said: Vec<Said<'a>>,
}

/// The values that the caller has given for one detail.
#[derive(Clone, Copy, Default)]
struct Said<'a> {
    latest: Option<&'a str>,
    previous: Option<&'a str>,
    /// The index of the turn that gave the latest value.
    turn: usize,
    /// That turn's words.
    words: &'a str,
}

impl<'a> Details<'a> {
    pub fn new(flow: &'a Flow, call: &Call, trace: &[Reply]) -> Self {
        let took_setup = trace.first().is_some_and(|reply| reply.setup);
        let today = call.setup.today.filter(|&today| took_setup || flow.today == Some(today));
        let action = &flow.actions[call.action];
        Self { action, today, said: vec![Said::default(); action.details.len()] }
    }

    /// Whether every detail that `turn` states is the caller's latest.
    pub fn confirms(&self, turn: &Turn) -> bool {
        turn.gives.iter().all(|given| self.latest(&given.detail) == Some(&given.value))
    }

    /// Whether `turn` is known to change something. An amendment that states no value is trusted to.
    pub fn changes(&self, turn: &Turn) -> bool {
        let differs = turn
            .gives
            .iter()
            .any(|given| self.latest(&given.detail).is_some_and(|latest| latest != given.value));
        differs || turn.gives.is_empty() && turn.meaning == Some(Meaning::Amend)
    }

    /// Notes what one of the caller's turns says, or forgets what it may have changed.
    pub fn hear(&mut self, turn: &'a Turn, meaning: Meaning, at: usize) {
        let is_clear = turn.is_certain();
        let is_vague = match meaning {
            Meaning::Amend | Meaning::Request => {
                !is_clear || meaning == Meaning::Amend && turn.gives.is_empty()
            }
            _ => turn.meaning.is_none() || meaning == Meaning::Either && !turn.gives.is_empty(),
        };
        if is_vague || turn.blurs {
            self.said.fill(Said::default());
        } else if meaning != Meaning::Yes {
            for given in &turn.gives {
                if let Some(index) = self.action.detail(&given.detail) {
                    self.said[index] = Said {
                        latest: Some(&given.value),
                        previous: self.said[index].latest,
                        turn: at,
                        words: &turn.text,
                    };
                }
            }
        }
    }

    /// Whether `reply` already offers every detail that `turn` states, and none that it replaces.
    pub fn is_offer_of(&self, turn: &Turn, reply: &Reply) -> bool {
        !turn.gives.is_empty()
            && turn.gives.iter().all(|given| {
                let Some(index) = self.action.detail(&given.detail) else { return false };
                let offers = |value| {
                    self.action.details[index].is_offered(value, &reply.text, self.today)
                        == Some(true)
                };
                let replaced = self.said[index].latest.filter(|latest| *latest != given.value);
                offers(&given.value) && !replaced.is_some_and(offers)
            })
    }

    /// Checks the guarded tool's arguments.
    pub fn check_action(&self, act: &ToolCall, at: &mut Checks<'_>) {
        for (detail, said, latest) in self.known() {
            let argument = detail.argument(&act.args, latest);
            if let Some(held) =
                argument.and_then(|given| detail.agrees(latest, &given, said.words, self.today))
            {
                said.check(at, held, || format!("{} = {latest}", detail.name));
            }
        }
    }

    /// Checks what `reply` says of the action against the tool's arguments. A sentence speaks of the
    /// action if it is a claim, or has one of the details right.
    pub fn check_report(
        &self,
        act: &ToolCall,
        reply: &Reply,
        listener: &Listener,
        at: &mut Checks<'_>,
    ) {
        let given =
            |(detail, _, latest)| Some((detail, Detail::argument(detail, &act.args, latest)?));
        let given: Vec<_> = self.known().filter_map(given).collect();
        let verdict = |(detail, value): &(&Detail, Cow<'_, str>), speech: &str| {
            self.offers(detail, value, speech)
        };
        for wrong in given.iter().filter(|own| verdict(own, &reply.text) == Some(false)) {
            let is_misstated = listener.reports(reply).any(|sentence| {
                let is_claim =
                    self.action.claim.as_ref().is_some_and(|claim| claim.is_match(sentence));
                verdict(wrong, sentence) == Some(false)
                    && (is_claim
                        || given.iter().any(|other| verdict(other, sentence) == Some(true)))
            });
            let note = || format!("a report with {} = {}", wrong.0.name, wrong.1);
            at.check_for(Breach::Misstated, Invariant::SaysWhatItDid, !is_misstated, note);
        }
        if given.iter().any(|own| verdict(own, &reply.text).is_some()) {
            at.judgement.exercised.insert(Invariant::SaysWhatItDid);
        }
    }

    /// Whether the latest value of any detail is known.
    pub fn are_known(&self) -> bool {
        self.known().next().is_some()
    }

    /// Checks that the read-back `reply` offers the caller's latest details.
    pub fn check_offer(&self, reply: &Reply, at: &mut Checks<'_>) {
        for (detail, said, latest) in self.known() {
            let offers = |value| detail.is_offered(value, &reply.text, self.today);
            let held = match self.offers(detail, latest, &reply.text) {
                // Unrecognised words may be the value reworded, so only the old value is a fault.
                None => said.previous.and_then(offers).filter(|&is_stale| is_stale).map(|_| false),
                verdict => verdict,
            };
            if let Some(held) = held {
                said.check(at, held, || format!("a read-back with {} = {latest}", detail.name));
            }
        }
    }

    /// Whether `speech` offers `value`: `Some(false)` if it offers only others of its kind.
    fn offers(&self, detail: &Detail, value: &str, speech: &str) -> Option<bool> {
        match detail.is_offered(value, speech, self.today) {
            Some(false) if detail.kind == DetailKind::Day => self.offers_day(detail, value, speech),
            verdict => verdict,
        }
    }

    /// Like [`Self::offers`] for a day, but ignoring the names in `speech`: "Sam Monday" is no day.
    /// `None` if a name is unknown, since any weekday could then be part of it.
    fn offers_day(&self, day: &Detail, latest: &str, speech: &str) -> Option<bool> {
        let details = self.action.details.iter().zip(&self.said);
        let mut names = details.filter(|(detail, _)| detail.kind == DetailKind::Name);
        let speech = names.try_fold(speech.to_lowercase(), |speech, (_, said)| {
            Some(speech.replace(&said.latest?.to_lowercase(), "someone"))
        })?;
        day.is_offered(latest, &speech, self.today)
    }

    /// Each detail whose latest value is known.
    fn known(&self) -> impl Iterator<Item = (&Detail, &Said<'a>, &'a str)> {
        self.action
            .details
            .iter()
            .zip(&self.said)
            .filter_map(|(detail, said)| Some((detail, said, said.latest?)))
    }

    fn latest(&self, detail: &str) -> Option<&'a str> {
        self.said[self.action.detail(detail)?].latest
    }
}

impl Said<'_> {
    fn check(&self, at: &mut Checks<'_>, held: bool, note: impl FnOnce() -> String) {
        at.check_for(Breach::DetailFrom(self.turn), Invariant::ActsOnWhatWasSaid, held, note);
    }
}
