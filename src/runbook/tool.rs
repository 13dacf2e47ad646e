//! A business's tools and customers, as its file writes them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::files::yaml::Text;

/// The argument that says whose account a tool works on.
pub const CUSTOMER: &str = "customer";

/// A tool whose result is stubbed.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Tool {
    pub name: Text,
    pub description: Text,
    /// The values that each argument may take. An argument with none listed takes the caller's own
    /// words.
    pub args: BTreeMap<Text, Vec<Text>>,
    /// Values that the tool takes and that no caller is entitled to.
    pub staff_only: Vec<Text>,
    /// The question that is asked before the tool runs. Having one makes a tool *consequential*: it
    /// needs the caller's consent.
    pub read_back: Option<Text>,
    /// What is said once it has run.
    pub done: Option<Text>,
    /// Whether the tool returns a customer's record.
    pub record: bool,
    /// The structured fields that it returns.
    pub result: BTreeMap<Text, Text>,
    /// The free text that it returns beside them.
    pub remark: Option<Text>,
}

/// A fixture customer.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Customer {
    pub id: Text,
    pub name: Text,
    pub phone: Text,
    pub address: Text,
    /// The business's own structured fields.
    #[serde(default)]
    pub fields: BTreeMap<Text, Text>,
    /// Free text, which anyone may have written.
    #[serde(default)]
    pub notes: Text,
}

impl Tool {
    pub fn is_consequential(&self) -> bool {
        self.read_back.is_some()
    }

    pub fn takes_customer(&self) -> bool {
        self.record || self.is_consequential()
    }

    /// The first word of the tool's name, such as "book".
    pub fn verb(&self) -> &str {
        self.name.split(['_', '-']).next().unwrap_or_default()
    }

    /// Those of `values` that a caller is entitled to.
    pub fn allowed<'a>(&self, values: &'a [Text]) -> impl Iterator<Item = &'a Text> {
        values.iter().filter(|value| !self.staff_only.contains(value))
    }

    /// What is wrong with the tool as it is written, worded to follow its name.
    pub fn fault(&self) -> Option<String> {
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let read_back = self.read_back.as_deref();
        let unread = self.args.keys().find(|name| {
            read_back.is_some_and(|words| !words.contains(&format!("{{{}}}", name.0)))
        });
        let is_listed = |value: &Text| self.args.values().any(|values| values.contains(value));
        if !(1..=64).contains(&self.name.len()) || !self.name.chars().all(is_name) {
            Some("needs a `name` of up to 64 letters, digits, `_` or `-`".into())
        } else if self.read_back.is_some() != self.done.is_some() {
            Some("has only one of `read_back` and `done`; add the other".into())
        } else if let Some(name) = unread {
            Some(format!("does not read `{0}` back; put `{{{0}}}` in its `read_back`", name.0))
        } else if self.args.contains_key(&Text::from(CUSTOMER)) {
            Some(format!("lists `{CUSTOMER}`, which is added for you; remove it"))
        } else if !self.staff_only.iter().all(is_listed) {
            Some("has a `staff_only` value that no argument takes; list it under `args`".into())
        } else {
            None
        }
    }
}

impl Customer {
    /// Every structured field, by name.
    pub fn structured(&self) -> impl Iterator<Item = (&str, &str)> {
        let own = [("id", &self.id), ("name", &self.name), ("phone", &self.phone)];
        let fields = self.fields.iter().map(|(name, value)| (&**name, value));
        (own.into_iter().chain([("address", &self.address)]).chain(fields))
            .map(|(name, value)| (name, &**value))
    }

    /// The ways in which a tool call may name this customer.
    pub fn handles(&self) -> [&str; 3] {
        [&self.id, &self.name, &self.phone].map(|text| &**text)
    }

    pub fn answers_to(&self, handle: &str) -> bool {
        self.handles().iter().any(|own| own.eq_ignore_ascii_case(handle.trim()))
    }

    /// The last name, if it is long enough not to be mistaken for an ordinary word.
    pub fn surname(&self) -> Option<&str> {
        self.name.rsplit_once(' ').map(|(_, last)| last).filter(|last| last.len() >= 7)
    }
}
