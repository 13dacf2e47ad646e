//! `gatecrash init`: a working agent file and shim to start from.

use std::path::PathBuf;

use clap::ValueEnum;

use super::hunt::AGENT_FILE;
use super::print;
use crate::{Error, Exit, Result, files};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write to.
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The shim's language.
    #[arg(long, value_enum, default_value = "python")]
    lang: Language,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Language {
    Python,
    Node,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (program, shim, source) = match self.lang {
            Language::Python => ("python3", "agent.py", include_str!("templates/agent.py")),
            Language::Node => ("node", "agent.mjs", include_str!("templates/agent.mjs")),
        };
        let agent_file = include_str!("templates/agent.yaml")
            .replace("python3 agent.py", &format!("{program} {shim}"));
        let written =
            [(self.folder.join(AGENT_FILE), &*agent_file), (self.folder.join(shim), source)];
        if let Some((path, _)) = written.iter().find(|(path, _)| path.exists()) {
            return Err(Error::file(path, "already exists; move it, or name another folder"));
        }
        for (path, text) in &written {
            files::create(path, text)?;
        }
        let [agent_file, shim] =
            written.each_ref().map(|(path, _)| path.strip_prefix(".").unwrap_or(path).display());
        print(&format!(
            "wrote {agent_file} and {shim}, a small agent with faults to find\n\n  gatecrash hunt --agent {agent_file}\n\nThen make `answer` in {shim} call your own agent, and describe its flow in {agent_file}.\n"
        ))?;
        Ok(Exit::Clean)
    }
}
