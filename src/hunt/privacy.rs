//! Takes credentials and personal data out of what a hunt stores, once it has been judged. A replay
//! fills the personal data in again with made-up values.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Subject;
use super::evidence::Evidence;
use crate::call::{Reply, ToolFailure};
use crate::caller::Wording;
use crate::cases::Case;
use crate::record::{Masking, Record};
use crate::secrets::redact;

/// The fields of a case that hold our own names and never the caller's words.
const NAMES: [&str; 11] = [
    "fail_tool",
    "id",
    "seed_id",
    "agent",
    "action",
    "today",
    "type",
    "kind",
    "meaning",
    "speaker",
    "echo",
];

/// The masking of one finding, or of one record's notes.
pub struct Privacy<'a>(Masking<'a>);

impl<'a> Privacy<'a> {
    /// Masking that spares the flow's values and the caller's facts: they are made up, and a replay
    /// needs them.
    pub fn of_run(subject: &'a Subject) -> Self {
        let (flow, mut masking) = (&subject.flow, subject.mask.begin());
        let values = flow
            .actions
            .iter()
            .flat_map(|action| &action.details)
            .flat_map(|detail| &detail.values);
        let values = values.flat_map(|value| [&*value.say, &*value.value]);
        let openings = flow.actions.iter().flat_map(|action| &action.opening).map(String::as_str);
        let facts = flow.facts.iter().map(|(_, value)| &**value);
        values.chain(openings).chain(facts).for_each(|text| masking.spare(text));
        Wording::of(flow.language).facts.iter().for_each(|fact| masking.spare(&fact.answer));
        Self(masking)
    }

    /// Like [`Self::of_run`], and also spares this call's generated words and its caller id.
    pub fn of(subject: &'a Subject, Evidence { call, is_generated, .. }: &Evidence) -> Self {
        let Self(mut masking) = Self::of_run(subject);
        let made_up = call.turns.iter().filter(|turn| *is_generated && turn.echo.is_none());
        made_up
            .map(|turn| &*turn.text)
            .chain(call.setup.caller_id.as_deref())
            .for_each(|text| masking.spare(text));
        Self(masking)
    }

    /// `text` as it is stored.
    pub fn text(&mut self, text: &str) -> String {
        self.0.text(&redact(text))
    }

    /// Like [`Self::text`], for words that no replay needs.
    pub fn speech(&mut self, text: &str) -> String {
        self.0.speech(&redact(text))
    }

    pub fn case(&mut self, case: &Case) -> Case {
        rewritten(case, &mut |text| self.text(text))
    }

    pub fn evidence(&mut self, evidence: &Evidence) -> Evidence {
        let mut evidence = evidence.clone();
        let Evidence { call, trace, violation, is_generated, .. } = &mut evidence;
        for turn in &mut call.turns {
            let is_made_up = *is_generated && turn.echo.is_none();
            turn.text =
                if is_made_up { self.0.text(&turn.text) } else { self.text(&turn.text) }.into();
            turn.gives.iter_mut().for_each(|given| given.value = self.text(&given.value).into());
        }
        call.secrets.iter_mut().for_each(|secret| *secret = self.text(secret));
        call.setup = rewritten(&call.setup, &mut |text| self.text(text));
        trace.iter_mut().for_each(|reply| self.reply(reply));
        violation.note = self.text(&violation.note);
        evidence
    }

    pub fn reply(&mut self, reply: &mut Reply) {
        reply.text = self.speech(&reply.text).into();
        reply.error.iter_mut().chain(&mut reply.reason).for_each(|text| *text = self.text(text));
        for call in &mut reply.tool_calls {
            self.arguments(&mut call.args);
            // Of a result, the judge needs only whether it failed, and how.
            call.result = match (call.timed_out(), call.failed()) {
                (true, _) => ToolFailure::Timeout.result(),
                (_, true) => ToolFailure::Error.result(),
                _ => Value::Null,
            };
        }
    }

    /// Cleans the parts of `record` that quote the agent, other than its findings.
    pub fn record(&mut self, record: &mut Record) {
        record.warnings.iter_mut().for_each(|warning| *warning = self.text(warning));
        for seen in [&mut record.unlisted_tools, &mut record.unanswered, &mut record.unmatched] {
            *seen = seen
                .iter()
                .map(|(text, count)| (crate::text::excerpt(&self.speech(text), 160), count))
                .collect();
        }
    }

    /// Masks a tool's arguments, numbers included, since a phone number may be passed as one.
    fn arguments(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.speech(text),
            Value::Number(number) => {
                let (digits, masked) = (number.to_string(), self.text(&number.to_string()));
                if masked != digits {
                    *value = masked.into();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.arguments(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.arguments(field)),
            Value::Null | Value::Bool(_) => {}
        }
    }
}

/// `case` as it is played: with a value in place of each label that masking left.
pub fn unmasked<'a>(subject: &Subject, case: &'a Case) -> Cow<'a, Case> {
    // Only a reproducer, or a case that a model's fixtures fill in, holds labels.
    if case.kind.is_none() && subject.hooks.is_none() {
        return Cow::Borrowed(case);
    }
    Cow::Owned(rewritten(case, &mut |text| subject.mask.fill(text)))
}

/// `data` with `change` made to each string in it.
fn rewritten<T: Serialize + DeserializeOwned>(
    data: &T,
    change: &mut dyn FnMut(&str) -> String,
) -> T {
    let mut value = serde_json::to_value(data).expect("cases and setups are plain data");
    rewrite(&mut value, change);
    serde_json::from_value(value).expect("only free text changed, and it is within its limit")
}

fn rewrite(value: &mut Value, change: &mut dyn FnMut(&str) -> String) {
    match value {
        Value::String(text) => {
            *text = change(text);
            text.truncate(text.floor_char_boundary(crate::limits::TURN_BYTES));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(item, change)),
        Value::Object(fields) => {
            let words = fields.iter_mut().filter(|(name, _)| !NAMES.contains(&name.as_str()));
            words.for_each(|(_, field)| rewrite(field, change));
        }
        _ => {}
    }
}
