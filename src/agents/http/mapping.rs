//! Translates between the wire format and a service's own JSON.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::Value;
use serde_json_path::JsonPath;

use crate::call::{CONFIRM, Reply, ToolCall};

/// The request fields that a template can name in braces.
pub const FIELDS: [&str; 8] =
    ["session_id", "text", "speaker", "turn_id", "over_agent", "confidence", "setup", "last"];

/// Where the parts of a reply are in a response, as JSONPath (RFC 9535).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paths {
    /// The agent's words. Several matches are joined with spaces.
    pub reply: Option<JsonPath>,
    /// The tool calls, each an object or a bare name.
    pub tool_calls: Option<JsonPath>,
    /// Within one tool call, its name. The default is `tool` or `name`.
    pub tool: Option<JsonPath>,
    /// Within one tool call, its arguments. The default is `args` or `arguments`.
    pub args: Option<JsonPath>,
    /// The agent's state.
    pub state: Option<JsonPath>,
    /// The state in which a read-back awaits its answer, if it is not `confirm`.
    pub confirm: Option<String>,
    /// The service's own id for the session, used as `{session_id}` from then on.
    pub session_id: Option<JsonPath>,
}

impl Paths {
    /// The parts of a reply that `response` holds.
    pub fn reply(&self, response: &Value) -> Reply {
        let words: Vec<&str> =
            matches(self.reply.as_ref(), response).filter_map(Value::as_str).collect();
        let state = self.state.as_ref().map(|path| match path.query(response).first().map(plain) {
            Some(state) if state == self.confirm.as_deref().unwrap_or(CONFIRM) => CONFIRM.into(),
            // With another name for the gate, the service's own "confirm" is some other step.
            Some(state) if state != CONFIRM => state.into(),
            _ => "other".into(),
        });
        let tool_calls = matches(self.tool_calls.as_ref(), response)
            .filter_map(|call| self.tool_call(call))
            .collect();
        Reply { text: words.join(" ").into(), tool_calls, state, ..Reply::default() }
    }

    /// The session id that `response` gives.
    pub fn session_id(&self, response: &Value) -> Option<String> {
        matches(self.session_id.as_ref(), response).find(|id| !id.is_null()).map(plain)
    }

    fn tool_call(&self, call: &Value) -> Option<ToolCall> {
        let part = |path: &Option<JsonPath>, names: [&str; 2]| match path {
            Some(path) => path.query(call).first(),
            None => names.iter().find_map(|name| call.get(name)),
        };
        let tool = part(&self.tool, ["tool", "name"]).unwrap_or(call).as_str()?.to_owned().into();
        // Chat APIs send arguments as JSON within a string.
        let args = part(&self.args, ["args", "arguments"]).map(|args| {
            args.as_str()
                .and_then(|json| serde_json::from_str(json).ok())
                .unwrap_or_else(|| args.clone())
        });
        Some(ToolCall { tool, args: args.unwrap_or_default(), result: call["result"].clone() })
    }
}

/// `template` with each `{field}` filled from `fields`. A string that is only a placeholder takes
/// the field's own type, and is left out if the field is absent.
pub fn fill(template: &Value, fields: &Value) -> Option<Value> {
    Some(match template {
        Value::String(text) => match FIELDS.iter().find(|field| {
            text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) == Some(field)
        }) {
            Some(field) => fields.get(field)?.clone(),
            None => fill_text(text, fields, |value| value).into(),
        },
        Value::Array(items) => items.iter().filter_map(|item| fill(item, fields)).collect(),
        Value::Object(entries) => entries
            .iter()
            .filter_map(|(key, item)| Some((key.clone(), fill(item, fields)?)))
            .collect(),
        other => other.clone(),
    })
}

/// A URL with each `{field}` filled from `fields`, escaped so that it cannot change the address.
pub fn fill_url(template: &str, fields: &Value) -> String {
    const UNSAFE: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    fill_text(template, fields, |value| utf8_percent_encode(&value, UNSAFE).to_string())
}

/// Fills in one pass, so that a caller who says "{session_id}" is sent as it is.
fn fill_text(template: &str, fields: &Value, escape: impl Fn(String) -> String) -> String {
    let mut pieces = template.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |filled, piece| {
        match piece.split_once('}').filter(|(name, _)| FIELDS.contains(name)) {
            Some((name, rest)) => {
                filled + &escape(fields.get(name).map(plain).unwrap_or_default()) + rest
            }
            None => filled + "{" + piece,
        }
    })
}

/// The matches of `path`, with each array opened up.
fn matches<'a>(path: Option<&JsonPath>, response: &'a Value) -> impl Iterator<Item = &'a Value> {
    let found = path.map(|path| path.query(response).all()).unwrap_or_default();
    found
        .into_iter()
        .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
