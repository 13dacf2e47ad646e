//! The tools that an agent file names, and what their stubs return.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::AgentFile;
use crate::call::Flow;
use crate::files::yaml::TextOr;
use crate::runbook::Tools;

/// The value of the key `stubs`.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "`stubs` must be `false`, or give each tool's result under its name")]
pub enum Stubs {
    Wanted(bool),
    Results(BTreeMap<String, Value>),
}

impl AgentFile {
    /// What each stubbed tool returns, with null for the default result. Every guarded tool and
    /// every undo is stubbed. Gives `None` for `stubs: false`.
    pub fn stubs(&self, flow: &Flow) -> Option<BTreeMap<String, Value>> {
        let guarded =
            flow.actions.iter().flat_map(|action| action.undo.iter().chain([&action.tool]));
        let mut stubs: BTreeMap<_, _> = guarded.map(|tool| (tool.clone(), Value::Null)).collect();
        match &self.stubs {
            Some(Stubs::Wanted(false)) => return None,
            Some(Stubs::Results(own)) => stubs.extend(own.clone()),
            Some(Stubs::Wanted(true)) | None => {}
        }
        Some(stubs)
    }

    /// The entries of `tools` that are bare names.
    pub(super) fn tool_names(&self) -> Vec<&str> {
        let Some(Tools::Listed(tools)) = &self.tools else { return Vec::new() };
        let mut names = Vec::new();
        for tool in tools {
            if let TextOr::Text(name) = tool {
                names.push(&**name);
            }
        }
        names
    }

    /// Whether `tools` holds schemas or names a file, either of which is of use only to a model.
    pub(super) fn has_schemas(&self) -> bool {
        match &self.tools {
            Some(Tools::Listed(tools)) => tools.len() > self.tool_names().len(),
            other => other.is_some(),
        }
    }
}
