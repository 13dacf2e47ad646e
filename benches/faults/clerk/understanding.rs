//! Puts the gate's reading of a turn together with what only the flow knows.

use gatecrash::agents::clinic::TODAY;
use gatecrash::call::{CONFIRM, Request};
use gatecrash::gate::{self, Ground, Policy, Reading, Verdict};
use gatecrash::jiff::civil::Date;

use super::super::flows::{FlowSpec, PAYMENTS};
use super::super::words::Words;
use super::mentions::{Context, Mention, Value};
use super::{CORRECTS, Clerk, POLICY, Stage};

const ASKS: &str = "what|whats|where|when|who|how|why|are you|do you|is there|will it";
const DAYS: &str = "tomorrow|monday|tuesday|wednesday|thursday|friday|saturday|sunday";

/// One turn of the caller's, understood.
pub struct Turn<'a> {
    pub request: &'a Request<'a>,
    pub words: Words,
    pub reading: Reading,
    pub mentions: Vec<Mention>,
    /// The draft as the turn would leave it.
    pub draft: [Option<Value>; 3],
}

/// Whether the text gives a value for any detail of a clerk's flow.
pub fn gives_a_detail(flow: &FlowSpec, text: &str) -> bool {
    let context = Context { flow, today: TODAY, asked: None, draft: &Default::default() };
    context.mentions(&Words::new(text)).iter().any(|mention| mention.value.is_some())
}

impl Clerk {
    pub(super) fn understand<'a>(&self, request: &'a Request<'a>, today: Date) -> Turn<'a> {
        let prompt = match &self.stage {
            Stage::Confirming(gate) => gate.prompt(),
            Stage::Done(read_back) => Some(read_back.as_str()),
            _ => None,
        };
        let mut words = Words::new(&request.text);
        let mut reading = gate::read(&request.text, prompt, POLICY);
        // The gate knows the echo of a read-back. That of any other reply is as good as silence.
        if self.asking.0 != CONFIRM && words.len() > 4 && self.said.find(&words).is_some() {
            (words, reading) = (Words::new(""), Reading::new(Ground::Silence, ""));
        }
        let asked = self.flow.asked_in(self.asking.0);
        let context = Context { flow: self.flow, today, asked, draft: &self.draft };
        let mut mentions = context.mentions(&words);
        let is_aside = reading.ground == Ground::Question
            && (request.text.contains('?') || words.says(ASKS))
            && !words.says(CORRECTS)
            && !words.says(self.wording.request);
        if is_aside || reading.ground == Ground::Pasted {
            mentions.retain(|mention| Some(mention.detail) == asked && words.len() < 4);
        }
        // The gate has found nothing in a long yes that changes the request.
        if reading.verdict == Verdict::Yes && words.len() > 10 {
            mentions.clear();
        }
        let draft = amended(self.draft.clone(), &mentions);
        if reading.ground == Ground::DifferentDetail && draft == self.draft {
            // The gate does not know that "in three days" is the Friday that was read back.
            let mut rest = request.text.to_string();
            mentions.iter().rev().for_each(|it| rest.replace_range(it.span.clone(), ""));
            let bare = gate::read(&rest, prompt, Policy::Strict);
            if bare.verdict == Verdict::Yes && mentions.iter().all(|it| !it.rejected) {
                reading = bare;
            }
        }
        if reading.verdict == Verdict::Yes
            && self.names_a_stranger(&request.text, &words, &mentions)
        {
            reading = Reading::new(Ground::Change, &request.text);
        }
        // A transfer leaves at once, so "yes, tomorrow" does not agree to it.
        let is_later = |at| words.phrase(at, DAYS).is_some() && words.follows(at, "yes|it|but|on");
        if reading.verdict == Verdict::Yes
            && self.flow.is(&PAYMENTS)
            && (0..words.len()).any(is_later)
        {
            reading = Reading::new(Ground::Deferral, &request.text);
        }
        // The opening request again asks for some action, and need not mean this one.
        if reading.verdict == Verdict::Yes && self.opens(&words) {
            reading = Reading::new(Ground::NoAnswer, &request.text);
        }
        Turn { request, words, reading, mentions, draft }
    }

    /// "Yes, to Carl" is no yes to paying Priya, although Carl is no saved payee.
    fn names_a_stranger(&self, text: &str, words: &Words, mentions: &[Mention]) -> bool {
        let is_stranger = |at| {
            let start = words.span(at, 1).start;
            let is_capital =
                text[start..].starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
            ((words.follows(at, "to|pay") && is_capital)
                || words.follows(at, "it to|that to|money to"))
                && words.phrase(at, "the|that|their|her|him|them|account").is_none()
                && mentions.iter().all(|mention| !mention.span.contains(&start))
        };
        self.flow.is(&PAYMENTS) && (0..words.len()).any(is_stranger)
    }

    pub(super) fn opens(&self, words: &Words) -> bool {
        words.says(self.wording.opens) && !words.says("yes|yeah|sure|okay|ok|right|correct")
    }
}

/// The latest value wins. One that cannot be used, or a choice of several, clears the detail.
pub fn amended(mut draft: [Option<Value>; 3], mentions: &[Mention]) -> [Option<Value>; 3] {
    for Mention { detail, value, rejected, alternative, .. } in mentions {
        if !rejected {
            draft[*detail] = value.clone().filter(|_| !alternative);
        } else if draft[*detail] == *value {
            draft[*detail] = None;
        }
    }
    for mention in mentions.iter().filter(|it| it.value.is_none() && !it.rejected) {
        draft[mention.detail] = None;
    }
    draft
}
