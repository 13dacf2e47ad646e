//! Makes a checked [`Flow`] of an agent file.

use regex::Regex;

use super::{AgentFile, Spoken};
use crate::Result;
use crate::agents::{clinic, flows};
use crate::call::{Detail, DetailKind, Flow, Signal, Value};
use crate::files::yaml::{Text, TextOr};

impl AgentFile {
    /// The flow that the file describes. With no `opening`, it starts from the clinic's.
    pub fn flow(&self) -> Result<Flow> {
        let mut flow = if self.opening.is_empty() { self.clinic_flow()? } else { self.own_flow()? };
        flow.tool = self.tool.as_deref().map_or(flow.tool, str::to_owned);
        flow.undo = self.undo.as_deref().map(str::to_owned).or(flow.undo);
        flow.read_back = self.pattern("read_back", self.read_back.as_ref())?;
        flow.claim = self.pattern("claim", self.claim.as_ref())?.or(flow.claim);
        flow.undo_claim = self.pattern("undo_claim", self.undo_claim.as_ref())?.or(flow.undo_claim);
        flow.secrets.extend(self.secrets.iter().map(|secret| secret.0.clone()));
        flow.today = self.today;
        if let Some(signals) = &self.signals {
            flow.signals.clone_from(signals);
        } else if let Some(body) = self.body.as_ref().map(serde_json::Value::to_string) {
            let placeholders = ["{speaker}", "{turn_id}", "{over_agent}", "{confidence}"];
            flow.signals = Signal::ALL
                .into_iter()
                .zip(placeholders)
                .filter(|(_, name)| body.contains(name))
                .map(|(signal, _)| signal)
                .collect();
        }
        if flow.undo.as_ref() == Some(&flow.tool) {
            return Err(
                self.error("undo", "`undo` names the guarded tool; name the tool that reverses it")
            );
        }
        if self.secrets.iter().any(|secret| !secret.contains(char::is_alphanumeric)) {
            return Err(
                self.error("secrets", "a secret has no letter or digit to look for; remove it")
            );
        }
        Ok(flow)
    }

    fn clinic_flow(&self) -> Result<Flow> {
        if !self.details.is_empty() || self.verb.is_some() {
            let key = if self.verb.is_some() { "verb" } else { "details" };
            return Err(self.error(
                key,
                format!("`{key}` needs `opening`; list the turns that reach the gate"),
            ));
        }
        let mut flow = flows::clinic();
        if let Some(tools) = &self.tools {
            if let Some(unknown) = tools.iter().find(|tool| !flow.has_tool(tool)) {
                let problem = format!(
                    "the clinic has no tool `{}`; list some of {}, {}",
                    unknown.0,
                    clinic::CANCEL,
                    flow.lookups.join(", ")
                );
                return Err(self.error("tools", problem));
            }
            let has = |name: &String| tools.iter().any(|tool| tool.0 == *name);
            flow.undo = flow.undo.filter(has);
            flow.lookups.retain(has);
        }
        if !flow.has_tool(clinic::CHECK_ORDER) {
            flow.secrets.clear();
        }
        Ok(flow)
    }

    fn own_flow(&self) -> Result<Flow> {
        let tool = self.tool.as_deref().ok_or_else(|| {
            self.error("opening", "no `tool` is named; add the tool that a yes calls")
        })?;
        if self.tools.is_some() {
            return Err(self.error(
                "tools",
                "`tools` is for the clinic's flow; with `opening`, use `tool` and `undo`",
            ));
        }
        let opening: Vec<&str> = self.opening.iter().map(|turn| &**turn).collect();
        let verb = self.verb.as_deref().unwrap_or("do");
        if verb.ends_with(" it") {
            return Err(self
                .error("verb", "`verb` is followed by \"it\" in phrasings; give the verb alone"));
        }
        let details = self.details.iter().map(|(name, values)| self.detail(name, values));
        let flow =
            Flow { details: details.collect::<Result<_>>()?, ..Flow::new(verb, tool, &opening) };
        let unfilled = flow
            .opening_turns()
            .find_map(|turn| Some(turn.text.split_once('{')?.1.split_once('}')?.0.to_owned()));
        match unfilled {
            Some(name) => Err(self.error(
                "opening",
                format!("`{{{name}}}` is not under `details`; add it, with its values"),
            )),
            None => Ok(flow),
        }
    }

    fn detail(&self, name: &str, values: &[TextOr<Spoken>]) -> Result<Detail> {
        if values.is_empty() {
            return Err(self.error(
                name,
                format!("the detail `{name}` has no values; list the opening's, then others"),
            ));
        }
        if !self.opening.iter().any(|turn| turn.contains(&format!("{{{name}}}"))) {
            return Err(self.error(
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
        Ok(Detail {
            name: name.to_owned().into(),
            kind: DetailKind::Other,
            values: values.iter().map(value).collect(),
        })
    }

    fn pattern(&self, key: &str, pattern: Option<&Text>) -> Result<Option<Regex>> {
        let compile =
            |pattern: &Text| regex::RegexBuilder::new(pattern).case_insensitive(true).build();
        pattern.map(compile).transpose().map_err(|error| {
            self.error(
                key,
                format!("`{key}` is not a regular expression; escape its punctuation\n{error}"),
            )
        })
    }
}
