//! Why the suite could not run. A violation is data, never an error.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The result of anything that can stop the suite.
pub type Result<T> = std::result::Result<T, Error>;

/// Why the suite could not run. Each message names the problem and the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file is missing, malformed or past a limit, or could not be written.
    #[error("{}{}: {problem}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
    File {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1, where there is one.
        line: Option<usize>,
        /// What is wrong.
        problem: String,
    },
    /// The request makes no sense.
    #[error("{0}")]
    Usage(String),
    /// The agent could not be reached, broke the wire format or failed the preflight.
    #[error("{0}")]
    Agent(String),
}

impl Error {
    /// A problem with a file as a whole.
    pub fn file(path: &Path, problem: impl Display) -> Self {
        Self::at(path, None, problem)
    }

    /// A problem on one line of a file.
    pub fn at(path: &Path, line: Option<usize>, problem: impl Display) -> Self {
        Self::File { path: path.to_owned(), line, problem: problem.to_string() }
    }
}
