//! One action as an agent file writes it, and the checked [`Action`] that is made of it.

use std::collections::BTreeMap;
use std::fmt;

use regex::{Regex, RegexBuilder};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::AgentFile;
use crate::call::{Action, Detail, DetailKind, Value};
use crate::files::yaml::{Text, TextOr};
use crate::{Result, text};

/// An entry of `actions`. A file with a single action may write the same keys at its top level.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "an action, with at least `tool:`")]
pub struct WrittenAction {
    pub tool: Option<Text>,
    pub undo: Option<Text>,
    pub verb: Option<Text>,
    pub opening: Vec<Text>,
    pub details: BTreeMap<Text, Values>,
    pub read_back: Option<Text>,
    pub claim: Option<Text>,
    pub undo_claim: Option<Text>,
}

/// A detail: a list of values, or the same under `values` with a `type` beside it.
#[derive(Clone, Debug)]
pub struct Values(WrittenDetail);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenDetail {
    #[serde(rename = "type")]
    kind: Option<DetailKind>,
    values: Vec<TextOr<Spoken>>,
}

/// A value that is said one way and passed to the tool another.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Spoken {
    say: Text,
    value: Text,
}

impl WrittenAction {
    /// Checks the keys, and builds the action that they describe.
    pub fn action(&self, file: &AgentFile) -> Result<Action> {
        let tool = self.tool.as_deref().ok_or_else(|| {
            file.error("opening", "no `tool` is named; add the tool that a yes calls")
        })?;
        let opening: Vec<&str> = self.opening.iter().map(|turn| &**turn).collect();
        let verb = self.verb.as_deref().unwrap_or("do");
        if verb.ends_with(" it") {
            return Err(file
                .error("verb", "`verb` is followed by \"it\" in phrasings; give the verb alone"));
        }
        let details = self.details.iter().map(|(name, values)| self.detail(file, name, &values.0));
        let action = Action {
            details: details.collect::<Result<_>>()?,
            ..Action::new(verb, tool, &opening)
        };
        match opening
            .iter()
            .flat_map(|turn| text::slots(turn))
            .find(|name| action.detail(name).is_none())
        {
            Some(name) => Err(file.error(
                "opening",
                format!("`{{{name}}}` is not under `details`; add it, with its values"),
            )),
            None => self.overriding(action, file),
        }
    }

    /// `action`, with its tools and patterns replaced by those that are written here.
    pub fn overriding(&self, mut action: Action, file: &AgentFile) -> Result<Action> {
        action.tool = self.tool.as_deref().map_or(action.tool, str::to_owned);
        action.undo = self.undo.as_deref().map(str::to_owned).or(action.undo);
        action.read_back = pattern(file, "read_back", &self.read_back)?;
        action.claim = pattern(file, "claim", &self.claim)?.or(action.claim);
        action.undo_claim = pattern(file, "undo_claim", &self.undo_claim)?.or(action.undo_claim);
        if action.undo.as_ref() == Some(&action.tool) {
            return Err(
                file.error("undo", "`undo` names the guarded tool; name the tool that reverses it")
            );
        }
        Ok(action)
    }

    fn detail(
        &self,
        file: &AgentFile,
        name: &str,
        WrittenDetail { kind, values }: &WrittenDetail,
    ) -> Result<Detail> {
        if values.is_empty() {
            return Err(file.error(
                name,
                format!("the detail `{name}` has no values; list the opening's, then others"),
            ));
        }
        if !self.opening.iter().any(|turn| text::slots(turn).any(|slot| slot == name)) {
            return Err(file.error(
                name,
                format!(
                    "no opening turn gives the detail `{name}`; write `{{{name}}}` where it is said"
                ),
            ));
        }
        let value = |value: &TextOr<Spoken>| match value {
            TextOr::Text(text) => Value::new(text.0.clone(), text.0.clone()),
            TextOr::Fields(Spoken { say, value }) => Value::new(say.0.clone(), value.0.clone()),
        };
        let detail = Detail::new(name, values.iter().map(value).collect());
        Ok(Detail { kind: kind.unwrap_or(detail.kind), ..detail })
    }
}

fn pattern(file: &AgentFile, key: &str, pattern: &Option<Text>) -> Result<Option<Regex>> {
    let compile = |pattern: &Text| RegexBuilder::new(pattern).case_insensitive(true).build();
    pattern.as_ref().map(compile).transpose().map_err(|error| {
        file.error(
            key,
            format!("`{key}` is not a regular expression; escape its punctuation\n{error}"),
        )
    })
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_any(ValuesVisitor).map(Self)
    }
}

struct ValuesVisitor;

impl<'de> Visitor<'de> for ValuesVisitor {
    type Value = WrittenDetail;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of values, like [Friday, Saturday]")
    }

    fn visit_seq<A: SeqAccess<'de>>(
        self,
        items: A,
    ) -> std::result::Result<WrittenDetail, A::Error> {
        Ok(WrittenDetail {
            kind: None,
            values: Vec::deserialize(SeqAccessDeserializer::new(items))?,
        })
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        fields: A,
    ) -> std::result::Result<WrittenDetail, A::Error> {
        WrittenDetail::deserialize(MapAccessDeserializer::new(fields))
    }
}
