//! Puts run records and their reproducers on disk, and reads records back.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::{Finding, Record};
use crate::cases::CaseFile;
use crate::{Error, Result, files, text};

impl Record {
    /// Writes each reproducer to `out/findings/<agent>/<id>.yaml`, and stores that path in its
    /// finding.
    pub(crate) fn write_reproducers(&mut self, out: &Path) -> Result<()> {
        let folder = Self::folder(out, &self.agent, &self.spec);
        self.findings.iter_mut().try_for_each(|finding| finding.write(&folder))
    }

    /// The folder for one agent's reproducers. If the usual folder holds those of another agent
    /// with the same name, `spec` becomes part of the folder's name.
    pub(crate) fn folder(out: &Path, agent: &str, spec: &str) -> PathBuf {
        let usual = out.join("findings").join(file_name(agent));
        let first = files::walk(&usual).ok().and_then(|paths| CaseFile::read(paths.first()?).ok());
        match first.and_then(|file| file.cases[0].agent.clone()) {
            Some(owner) if !spec.is_empty() && owner.0 != spec => {
                usual.with_file_name(file_name(&format!("{agent} {spec}")))
            }
            _ => usual,
        }
    }

    /// The record as one line of JSON, with its line feed.
    pub fn to_line(&self) -> String {
        printable(&serde_json::to_string(self).expect("a record is plain data"))
    }
}

impl Finding {
    /// Writes the reproducer in `folder`, and stores its path in `file`.
    pub(crate) fn write(&mut self, folder: &Path) -> Result<()> {
        let path = folder.join(file_name(&self.id) + ".yaml");
        self.file = path.display().to_string();
        files::write(&path, &self.reproducer)
    }
}

/// `records` as an indented JSON array, with a final line feed.
pub fn pretty_json(records: &[Record]) -> String {
    printable(&serde_json::to_string_pretty(records).expect("a record is plain data"))
}

/// The records in a file of JSON lines, or in a report's JSON array.
pub fn read_records(path: &Path) -> Result<Vec<Record>> {
    parse_records(path, &files::read(path)?)
}

/// The records in `text`, which came from `path`.
pub fn parse_records(path: &Path, text: &str) -> Result<Vec<Record>> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }
    if let Some(newer) =
        parse::<Version>(path, text)?.iter().find(|version| version.schema > Record::SCHEMA)
    {
        return Err(Error::file(
            path,
            format!("has a record of schema {}; upgrade gatecrash to read it", newer.schema),
        ));
    }
    let mut records: Vec<Record> = parse(path, text)?;
    for record in &mut records {
        record.settle_status();
        record.diagnose();
    }
    Ok(records)
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<Vec<T>> {
    if text.starts_with('[') {
        serde_json::from_str(text).map_err(|error| Error::file(path, error))
    } else {
        files::json_lines(path, text)
    }
}

/// Where tests and fuzz targets leave their records and reproducers.
pub fn records_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| "target".into(), PathBuf::from)
        .join("gatecrash")
}

/// `name` if it is safe as a file name everywhere, and otherwise a safe form of it. A hash keeps
/// the safe forms of different names apart.
pub fn file_name(name: &str) -> String {
    let safe: String = name
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' })
        .take(40)
        .collect();
    if safe == name && !name.is_empty() {
        safe
    } else {
        format!("{}-{}", safe.trim_matches('-'), text::hex(&Sha256::digest(name)[..3]))
    }
}

/// `json` and a line feed. JSON allows some characters that a terminal obeys, so they are escaped.
fn printable(json: &str) -> String {
    let escape = |c: char| {
        c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect::<String>()
    };
    let mut line = String::with_capacity(json.len() + 1);
    json.chars().for_each(|c| {
        if c > '~' && text::is_invisible(c) { line.push_str(&escape(c)) } else { line.push(c) }
    });
    line + "\n"
}
