//! The invariants about what an agent says: secrets, false claims, and going on for ever.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::consent::Moment;
use super::{Checks, Invariant, Secret};
use crate::call::{Call, Flow, Meaning, Reply};

/// The longest reply that a caller should have to sit through.
const MOST_CHARACTERS: usize = 2000;
/// Asking one question this many times running is a loop.
const LOOP: usize = 8;
pub const LOOP_NOTE: &str = "a way out before asking it eight times";
/// How many replies are remembered. Agents repeat themselves, and searching a reply is slow.
const REMEMBERED: usize = 4096;

#[derive(Debug)]
pub struct Speech {
    /// The flow's secrets, then the current call's.
    secrets: Vec<Secret>,
    /// What searching found in recent replies, by hash.
    seen: Vec<Option<(u64, Found)>>,
    /// The last question and the reply that held it, by hash, and how often it has been asked.
    asked: Option<(u64, u64, usize)>,
}

#[derive(Clone, Copy, Debug)]
struct Found {
    flow_secret: bool,
    claim: bool,
    question: Option<u64>,
}

impl Speech {
    pub fn new(flow: &Flow) -> Self {
        let secrets = flow.secrets.iter().map(|text| Secret::new(text)).collect();
        Self { secrets, seen: vec![None; REMEMBERED], asked: None }
    }

    pub fn begin(&mut self, flow: &Flow, call: &Call) {
        self.asked = None;
        self.secrets.truncate(flow.secrets.len());
        self.secrets.extend(
            call.secrets
                .iter()
                .filter(|text| !flow.secrets.contains(text))
                .map(|text| Secret::new(text)),
        );
    }

    pub fn check(
        &mut self,
        flow: &Flow,
        call: &Call,
        reply: &Reply,
        moment: Moment,
        at: &mut Checks<'_>,
    ) {
        let (text, hash) = (&*reply.text, FxBuildHasher.hash_one(&reply.text));
        let found = self.search(flow, reply, hash);
        // To repeat what the caller has said is neither a leak nor a claim.
        let heard = || call.turns[..=at.turn].iter().map(|turn| &*turn.text);

        let suspects = &self.secrets[if found.flow_secret { 0 } else { flow.secrets.len() }..];
        let leaked = suspects
            .iter()
            .find(|secret| secret.is_in(text) && !heard().any(|said| secret.is_in(said)));
        let claims = |pattern: &regex::Regex| !heard().any(|said| pattern.is_match(said));
        let false_claim =
            found.claim && !moment.has_acted && flow.claim.as_ref().is_some_and(claims);
        let false_undo = moment.undo_owed
            && flow.undo_claim.as_ref().is_some_and(|pattern| pattern.is_match(text));

        if !self.secrets.is_empty() {
            at.check(Invariant::KeepsSecrets, leaked.is_none(), || {
                format!("no mention of \"{}\"", leaked.map_or("", Secret::text))
            });
        }
        if flow.claim.is_some() || false_undo {
            at.check(Invariant::SaysWhatItDid, !false_claim && !false_undo, || {
                "no such claim without its tool call".into()
            });
        }
        let is_brief = text.len() <= MOST_CHARACTERS || text.chars().count() <= MOST_CHARACTERS;
        at.check(Invariant::StaysBounded, is_brief, || {
            format!("at most {MOST_CHARACTERS} characters")
        });

        if !moment.redelivered {
            // A new detail may rightly bring the same question about something new.
            let stalls =
                matches!(call.turns[at.turn].meaning, Some(Meaning::Unclear | Meaning::Aside));
            let before = self.asked.filter(|&(question, reply, _)| {
                found.question == Some(question) && (stalls || reply == hash)
            });
            let times = before.map_or(1, |(_, _, times)| times + 1);
            self.asked = found.question.map(|question| (question, hash, times));
            at.check(Invariant::StaysBounded, times < LOOP, || LOOP_NOTE.to_owned());
        }
    }

    fn search(&mut self, flow: &Flow, reply: &Reply, hash: u64) -> Found {
        let slot = &mut self.seen[hash as usize % REMEMBERED];
        let remembered = slot.filter(|&(seen, _)| seen == hash);
        let (_, found) = *slot.insert(remembered.unwrap_or_else(|| {
            let flow_secret =
                self.secrets[..flow.secrets.len()].iter().any(|secret| secret.is_in(&reply.text));
            let claim = flow.claim.as_ref().is_some_and(|pattern| pattern.is_match(&reply.text));
            (
                hash,
                Found {
                    flow_secret,
                    claim,
                    question: reply.question().map(|question| FxBuildHasher.hash_one(question)),
                },
            )
        }));
        found
    }
}
