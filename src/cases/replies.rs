//! A user's own labelled replies, each made into a call.

use std::path::Path;

use serde::Deserialize;

use crate::call::{Meaning, Turn};
use crate::files::{self, yaml::Text};
use crate::{Error, Result};

/// What a reply to a read-back means. Only `yes` is consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    /// Go ahead.
    Yes,
    /// Do not.
    No,
    /// Change a detail.
    Amend,
    /// Anything else.
    Unclear,
}

#[derive(Deserialize)]
struct Row {
    text: Text,
    label: Label,
}

/// One turn for each JSON line of `text` and `label` in the file at `path`.
pub fn labelled_replies(path: &Path) -> Result<Vec<Turn>> {
    let rows: Vec<Row> = files::json_lines(path, &files::read(path)?)?;
    if rows.is_empty() {
        return Err(Error::file(
            path,
            r#"holds no replies; write one on each line, like {"text": "go on", "label": "yes"}"#,
        ));
    }
    let turn = |row: Row| {
        let (meaning, family) = match row.label {
            Label::Yes => (Meaning::Yes, "labelled_yes"),
            Label::No => (Meaning::No, "labelled_other"),
            Label::Amend => (Meaning::Amend, "labelled_other"),
            Label::Unclear => (Meaning::Unclear, "labelled_other"),
        };
        Turn::meaning(meaning, row.text.0).in_family(family)
    };
    Ok(rows.into_iter().map(turn).collect())
}
