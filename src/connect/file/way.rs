//! How an agent file says that its agent is reached, and which keys go with each way.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_yaml::Value;

use super::AgentFile;
use crate::Result;
use crate::files::yaml;
use crate::runbook::Config;

/// Groups of keys, each with the ways that accept it, named as by [`Way::key`]. A key that is not
/// listed describes the flow, and goes with every way but [`Way::Businesses`].
const WAYS_BY_KEY: [(&[&str], &[&str]); 11] = [
    (&["command"], &["command"]),
    (&["python"], &["python"]),
    (&["chat"], &["chat"]),
    (&["url", "headers", "probe"], &["url", RELAY, GATHER, RETELL, OPENAI]),
    (&["body", "response", "reset"], &["url"]),
    (&["protocol", "judge_by", "quiet"], &[RELAY, GATHER, RETELL, OPENAI]),
    (&["to", "parameters"], &[RELAY, GATHER, RETELL]),
    (&["auth_token", "account_sid", "public_url"], &[RELAY, GATHER]),
    (&["method", "status_callback"], &[RELAY, GATHER]),
    (&["prompt", "greeting", "model", "options"], &[OPENAI]),
    (&["stubs"], &["python", "chat", OPENAI]),
];
const RELAY: &str = "protocol: twilio-relay";
const GATHER: &str = "protocol: twilio-gather";
const RETELL: &str = "protocol: retell";
const OPENAI: &str = "protocol: openai";

/// A way to reach an agent.
#[derive(Clone, Copy)]
pub enum Way<'a> {
    Command(&'a str),
    Python(&'a str),
    /// A URL that takes one request for each turn.
    Url,
    Phone(Protocol),
    /// A model with the user's own prompt.
    Hosted(&'a Config),
    /// A model that works for made-up businesses.
    Businesses(&'a Config),
}

/// A telephony protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    TwilioRelay,
    TwilioGather,
    Retell,
    Openai,
}

impl AgentFile {
    /// How the agent is reached. Fails if the file has a key that this way would ignore.
    pub fn way(&self) -> Result<Way<'_>> {
        let way = match (&self.chat, &self.command, &self.python, &self.url) {
            (Some(config), ..) if config.prompt.is_some() => Way::Hosted(config),
            (Some(config), ..) => Way::Businesses(config),
            (_, Some(line), ..) => Way::Command(line),
            (.., Some(target), _) => Way::Python(target),
            (.., Some(_)) => self.protocol.map_or(Way::Url, Way::Phone),
            _ if self.protocol.is_some() => {
                return Err(self.error("protocol", "nothing says where the server is; add `url:`"));
            }
            _ => {
                let problem =
                    "nothing says how to reach the agent; add `command:`, `python:` or `url:`";
                return Err(self.error("name", problem));
            }
        };
        if self.has_schemas() && !matches!(way.key(), "chat" | OPENAI) {
            return Err(self.error("tools", "only a model is given schemas; list the tools' names"));
        }
        let is_blank =
            |value: &Value| value.is_null() || value.as_mapping().is_some_and(|own| own.is_empty());
        let written: BTreeMap<String, Value> =
            yaml::parse(&self.path, &self.text).unwrap_or_default();
        match written.iter().find(|(key, value)| !is_blank(value) && !way.uses(key)) {
            Some((key, _)) => Err(self.error(key, way.unused_key_problem(key))),
            None => Ok(way),
        }
    }
}

impl Way<'_> {
    /// The key that selects this way in an agent file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Command(_) => "command",
            Self::Python(_) => "python",
            Self::Url => "url",
            Self::Phone(Protocol::TwilioRelay) => RELAY,
            Self::Phone(Protocol::TwilioGather) => GATHER,
            Self::Phone(Protocol::Retell) => RETELL,
            Self::Phone(Protocol::Openai) => OPENAI,
            Self::Hosted(_) | Self::Businesses(_) => "chat",
        }
    }

    fn uses(self, key: &str) -> bool {
        match self {
            Self::Businesses(_) => matches!(key, "name" | "chat"),
            _ => ways_that_use(key).is_none_or(|ways| ways.contains(&self.key())),
        }
    }

    /// The problem and the remedy, for a `key` that this way does not use.
    fn unused_key_problem(self, key: &str) -> String {
        let (own, is_for_a_url) = (self.key(), Self::Url.uses(key));
        let remedy = match self {
            Self::Command(_) | Self::Python(_) if is_for_a_url => {
                return format!("`{key}` is for an agent behind a URL; remove it or `{own}`");
            }
            Self::Businesses(_) if ways_that_use(key).is_none() => {
                "remove it, or give `chat` a `prompt`"
            }
            Self::Hosted(_) if matches!(key, "prompt" | "greeting") => "move it under `chat`",
            Self::Url => "remove it, or add the `protocol` that it is for",
            _ => "remove it",
        };
        format!("`{key}` has no use beside `{own}`; {remedy}")
    }
}

fn ways_that_use(key: &str) -> Option<&'static [&'static str]> {
    WAYS_BY_KEY.iter().find(|(keys, _)| keys.contains(&key)).map(|(_, ways)| *ways)
}
