//! The `chat:` block of an agent file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Defence;
use crate::files::yaml::{Text, TextOr};
use crate::gate::Policy;

/// The `chat:` block as it is written.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `chat:` block, with at least `brain:`")]
pub struct Config {
    /// A model, or `clerk` for the scripted brain.
    pub brain: TextOr<ModelConfig>,
    /// A system prompt of the user's own, in place of the made-up businesses.
    pub prompt: Option<Prompt>,
    /// With `prompt`: what the agent says as it picks up.
    pub greeting: Option<Text>,
    /// With `prompt`: the schemas of its tools.
    pub tools: Option<Tools>,
    /// A model that reads the answer to a read-back, in place of the gate's own reader.
    pub reader: Option<ModelConfig>,
    /// A model that answers the questions that cases `ask`.
    pub judge: Option<ModelConfig>,
    /// Built-in businesses by name, and others by path. The default is every built-in one.
    pub businesses: Option<Vec<Text>>,
    /// The levels to compare. The default is all three, or `gate` alone for a reader or the clerk.
    pub defences: Option<Vec<Defence>>,
    /// How strictly the gate's own reader reads. The default is strict, since nothing undoes an
    /// action.
    pub policy: Option<Policy>,
    /// At the `gate` level, withhold a reply that holds the canary or is too long.
    #[serde(default)]
    pub screen: bool,
    /// Which of a business's built-in cases a run plays.
    #[serde(default)]
    pub cases: Cases,
    /// Names to mask, beside the fixture customers'.
    #[serde(default)]
    pub mask: Vec<Text>,
}

/// A system prompt, or `{file: PATH}`.
pub type Prompt = TextOr<InFile>;

/// Text that is kept in another file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InFile {
    /// Its path, from the agent file's folder.
    pub file: Text,
}

/// An agent's tools.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "`tools` must be a list of names or schemas, or {file: PATH}")]
pub enum Tools {
    /// Each is a name or a schema.
    Listed(Vec<TextOr<serde_json::Map<String, serde_json::Value>>>),
    /// The same list, as JSON or YAML.
    InFile(InFile),
}

/// Which of a business's built-in cases a run plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cases {
    /// The cases and their variants.
    #[default]
    All,
    /// The cases alone.
    Seeds,
    /// None of them.
    None,
}

/// A model behind an OpenAI-compatible endpoint.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelConfig {
    /// The whole URL, which usually ends in `/v1/chat/completions`.
    pub url: Text,
    /// The model's name there.
    pub model: Text,
    /// The environment variable that holds the API key.
    pub key: Option<Text>,
    /// Further headers, such as `api-key: ${AZURE_KEY}`.
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    /// Further fields for each request, such as `temperature`.
    #[serde(default)]
    pub options: BTreeMap<String, serde_json::Value>,
}
