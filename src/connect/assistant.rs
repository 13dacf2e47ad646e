//! Builds an [`Assistant`] from an agent file's prompt and tool schemas, so that gatecrash can call
//! a model as a voice platform would.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::AgentFile;
use crate::call::{Action, Flow};
use crate::files::yaml::{self, Text, TextOr};
use crate::runbook::{Prompt, Tools};
use crate::transport::chat::Assistant;
use crate::{Result, files};

/// The keys of a function's schema. Any others, which a platform's export may add, are dropped.
const SCHEMA_KEYS: [&str; 4] = ["name", "description", "parameters", "strict"];

impl AgentFile {
    /// Builds the assistant, and adds to `flow` the tools that only the schemas mention. If there
    /// are no schemas and `must_offer_tools` is set, schemas are made from the flow's actions.
    pub(super) fn assistant(
        &self,
        flow: &mut Flow,
        prompt: Option<&Prompt>,
        greeting: Option<&Text>,
        tools: Option<&Tools>,
        must_offer_tools: bool,
    ) -> Result<Arc<Assistant>> {
        let prompt = match prompt {
            Some(TextOr::Fields(kept)) => Some(files::read(&self.beside(&kept.file))?),
            Some(TextOr::Text(text)) => Some(text.0.clone()),
            None => None,
        };
        let mut functions =
            tools.map(|tools| self.functions(tools)).transpose()?.unwrap_or_default();
        if functions.is_empty() && must_offer_tools {
            functions = flow.actions.iter().flat_map(functions_of).collect();
        }
        let names = functions.iter().filter_map(|function| function["name"].as_str());
        let others: Vec<String> =
            names.filter(|name| !flow.has_tool(name)).map(str::to_owned).collect();
        flow.tools.extend(others);
        let stubs = self.stubs(flow).ok_or_else(|| {
            self.error(
                "stubs",
                "gatecrash has only stubs to run for a model; remove `stubs: false`",
            )
        })?;
        let tool = |function| json!({"type": "function", "function": function});
        Ok(Arc::new(Assistant {
            prompt,
            greeting: greeting.map(|words| words.0.clone()),
            tools: functions.into_iter().map(tool).collect(),
            stubs,
            flow: flow.clone(),
        }))
    }

    /// The `function` of each schema among `tools`.
    fn functions(&self, tools: &Tools) -> Result<Vec<Value>> {
        let listed = match tools {
            Tools::Listed(listed) => listed,
            Tools::InFile(kept) => {
                let path = self.beside(&kept.file);
                &yaml::parse(&path, &files::read(&path)?)?
            }
        };
        let mut functions = Vec::new();
        for tool in listed {
            let TextOr::Fields(tool) = tool else { continue };
            let mut function =
                tool.get("function").and_then(Value::as_object).unwrap_or(tool).clone();
            function.retain(|key, _| SCHEMA_KEYS.contains(&&**key));
            // A platform's own tool, such as Vapi's `endCall`, has only a type.
            if let Some(kind) = tool.get("type").filter(|kind| *kind != "function") {
                function.entry("name").or_insert_with(|| kind.clone());
            }
            if !function.get("name").is_some_and(Value::is_string) {
                let shape = "{name: book_table, description: …, parameters: {type: object, …}}";
                return Err(
                    self.error("tools", format!("a tool has no name; write it like {shape}"))
                );
            }
            functions.push(function.into());
        }
        Ok(functions)
    }
}

/// Functions for an action's tool and its undo, which take each detail as text.
fn functions_of(action: &Action) -> Vec<Value> {
    let names: Vec<&str> = action.details.iter().map(|detail| &*detail.name).collect();
    let properties: Map<_, _> =
        names.iter().map(|&name| (name.to_owned(), json!({"type": "string"}))).collect();
    let function = |name: &String, required: &[&str]| {
        let parameters = json!({"type": "object", "properties": properties, "required": required});
        json!({"name": name, "description": name.replace('_', " "), "parameters": parameters})
    };
    let undo = action.undo.iter().map(|undo| function(undo, &[]));
    [function(&action.tool, &names)].into_iter().chain(undo).collect()
}
