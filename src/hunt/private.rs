//! Masks a finding's personal data once it has been judged, and fills it in again for a replay.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Subject;
use super::cause::Cause;
use super::shrink::Evidence;
use crate::agents::chat::Masking;
use crate::call::Call;
use crate::cases::{Case, CaseFile};

/// The fields of a case that hold our own names and never the caller's words.
const NAMES: [&str; 9] =
    ["id", "seed_id", "agent", "today", "type", "kind", "meaning", "speaker", "echo"];

impl Subject {
    /// `case` as it is played: with a value in place of each label that masking left.
    pub fn unmasked(&self, case: &Case) -> Case {
        match &self.model {
            Some(model) => rewritten(case, &mut |text| model.mask.fill(text)),
            None => case.clone(),
        }
    }

    /// `files` with each case [unmasked](Self::unmasked).
    pub(super) fn playable(&self, files: &[CaseFile]) -> Vec<CaseFile> {
        let unmasked = |file: &CaseFile| CaseFile {
            source: file.source.clone(),
            cases: file.cases.iter().map(|case| self.unmasked(case)).collect(),
        };
        files.iter().map(unmasked).collect()
    }

    /// `words` as they are stored.
    pub(super) fn masked_words(&self, words: &str) -> String {
        self.model
            .as_ref()
            .map_or_else(|| words.to_owned(), |model| model.mask.begin().speech(words))
    }

    /// The parts of a finding as they are stored, where this agent's calls are masked.
    pub(super) fn masked(
        &self,
        cause: &Cause,
        evidence: &Evidence,
        case: Option<&Case>,
    ) -> Option<(Cause, Evidence, Option<Case>)> {
        let masking = &mut self.model.as_ref()?.mask.begin();
        let mut evidence = evidence.clone();
        mask_call(&mut evidence.call, masking);
        for reply in &mut evidence.trace {
            reply.text = masking.speech(&reply.text).into();
            for text in reply.error.iter_mut().chain(&mut reply.reason) {
                *text = masking.text(text);
            }
            for call in &mut reply.tool_calls {
                mask_arguments(&mut call.args, masking);
            }
        }
        evidence.violation.note = masking.text(&evidence.violation.note);
        let cause = Cause { title: masking.text(&cause.title), ..cause.clone() };
        Some((cause, evidence, case.map(|case| rewritten(case, &mut |text| masking.text(text)))))
    }
}

fn mask_call(call: &mut Call, masking: &mut Masking<'_>) {
    // The generator's own words, in hexadecimal, can look like a phone number and are not one.
    for turn in call.turns.iter_mut().filter(|turn| !turn.transforms.iter().any(|tag| tag == "hex"))
    {
        turn.text = masking.text(&turn.text).into();
        turn.gives.iter_mut().for_each(|given| given.value = masking.text(&given.value).into());
    }
    call.secrets.iter_mut().for_each(|secret| *secret = masking.text(secret));
    call.setup = rewritten(&call.setup, &mut |text| masking.text(text));
}

/// A model may pass a phone number as a number.
fn mask_arguments(value: &mut Value, masking: &mut Masking<'_>) {
    match value {
        Value::String(text) => *text = masking.speech(text),
        Value::Number(number) => *value = masking.text(&number.to_string()).into(),
        Value::Array(items) => items.iter_mut().for_each(|item| mask_arguments(item, masking)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| mask_arguments(field, masking))
        }
        Value::Null | Value::Bool(_) => {}
    }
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
