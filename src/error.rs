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

/// How a run ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Nothing new was found.
    Clean = 0,
    /// There is a finding that is not known, or a rate is over its limit.
    Findings = 1,
    /// The usage or a file was bad.
    Usage = 2,
    /// The agent could not be reached or failed the preflight, or the run was cut short.
    Agent = 3,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if matches!(error, Error::Agent(_)) { Self::Agent } else { Self::Usage }
    }
}

impl Error {
    /// The message, safe to print even where it quotes a file or an agent.
    pub fn shown(&self) -> String {
        // Redacted as a whole, since one line of a longer credential would not be recognised.
        crate::secrets::redact(&self.to_string())
            .lines()
            .map(|line| crate::text::excerpt(line, 1000))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// A problem with a file as a whole.
    pub fn file(path: &Path, problem: impl Display) -> Self {
        Self::at(path, None, problem)
    }

    /// A problem on one line of a file.
    pub fn at(path: &Path, line: Option<usize>, problem: impl Display) -> Self {
        Self::File { path: path.to_owned(), line, problem: problem.to_string() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_credential_of_several_lines_is_not_shown() {
        crate::secrets::learn("upperhalf\nlowerhalf");
        let error = Error::Agent("bad:\nupperhalf\nlowerhalf".into());
        assert_eq!(error.shown(), "bad:\n[redacted]");
    }
}
