//! The folder that a hunt keeps while it runs, so that `--resume` can go on from it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::hunt::{Journal, Subject};
use crate::record::file_name;
use crate::{Error, Result, files};

/// Holds the hunt's flags, as a JSON list. Its name also marks the folder as gatecrash's own.
const FLAGS: &str = "gatecrash-flags";
const JOURNAL: &str = "journal";

/// A hunt's flags, and a journal for each of its agents.
pub struct Unfinished(PathBuf);

impl Unfinished {
    /// The resume folder of the run called `name`, within `out`.
    pub fn at(out: &Path, name: &str) -> Self {
        Self(out.join(format!("{name}.resume")))
    }

    /// The flags that the hunt was started with.
    pub fn flags(&self) -> Result<Vec<String>> {
        let path = self.0.join(FLAGS);
        if !path.exists() {
            let out = self.0.parent().unwrap_or(&self.0).display();
            return Err(Error::Usage(format!(
                "there is no interrupted hunt in {out}; leave out --resume, or give the hunt's own --out and --shard"
            )));
        }
        serde_json::from_str(&files::read(&path)?).map_err(|error| Error::file(&path, error))
    }

    /// Starts afresh, for a hunt with these flags.
    pub fn begin(&self, flags: &[String]) -> Result<()> {
        self.remove();
        files::write(&self.0.join(FLAGS), &serde_json::json!(flags).to_string())
    }

    /// Where the calls to `subject` are kept.
    pub fn journal(&self, subject: &Subject) -> PathBuf {
        self.0.join(file_name(&subject.name)).with_extension(JOURNAL)
    }

    /// Whether any call has been finished.
    pub fn has_calls(&self) -> bool {
        self.files().any(|path| Journal::has_calls(&path))
    }

    /// Removes its own files, and the folder if it holds no others.
    pub fn remove(&self) {
        self.files().for_each(|path| drop(fs::remove_file(path)));
        let _ = fs::remove_dir(&self.0);
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.ends_with(FLAGS) || path.extension() == Some(JOURNAL.as_ref()))
    }
}
