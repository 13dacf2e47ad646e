//! Makes a [`Subject`] of what `--agent` names: a built-in agent, a command, a URL or an agent
//! file. A subject's name and `spec` hold no credential, since both are stored in records.

#[cfg(feature = "http")]
mod assistant;
#[cfg(feature = "http")]
mod chat;
mod draft;
mod file;
#[cfg(feature = "http")]
mod phone;
mod python;
#[cfg(feature = "http")]
mod url;

pub use draft::draft;
pub use file::AgentFile;
#[cfg(feature = "http")]
pub use url::turn_url;

use std::path::{Path, PathBuf};

use self::file::Way;
use crate::agents::paper::Paper;
use crate::agents::receptionist::Receptionist;
use crate::call::Flow;
use crate::hunt::{Access, Reach, Subject};
use crate::transport::pipe::{Command, Pipe};
use crate::{Error, Result, clinic, secrets};

/// The built-in agents. In a run of both, the last decides the exit code.
pub const BUILT_IN: [&str; 2] = ["paper", "receptionist"];

/// The findings that `receptionist` is known to have, one a line, each starting with its id.
const KNOWN: &str = include_str!("../../seeds/clinic/known.txt");

impl Subject {
    /// The agent that `--agent` names: `paper`, `receptionist`, `exec:COMMAND`, a URL or a file.
    pub fn named(spec: &str, access: Access) -> Result<Self> {
        let mut all = Self::all_named(spec, access)?;
        match &all[..] {
            [first, _, ..] => Err(Error::Usage(format!(
                "`{spec}` stands for several agents; choose one, as in {}",
                first.spec
            ))),
            _ => Ok(all.remove(0)),
        }
    }

    /// Like [`Self::named`]. A file with a `chat:` block gives an agent for each business and level
    /// of defence, unless `FILE#dental`, `FILE#gate` or `FILE#dental/gate` chooses among them.
    pub fn all_named(spec: &str, access: Access) -> Result<Vec<Self>> {
        let mut all = match file_of(spec) {
            Some((path, choice)) => in_file(path, choice, access)?,
            None => vec![without_file(spec, access)?],
        };
        for subject in &mut all {
            subject.access = access;
            (subject.name, subject.spec) =
                (secrets::redact(&subject.name).into(), secrets::redact(&subject.spec).into());
        }
        Ok(all)
    }
}

/// The agent file that `spec` names, and what follows any `#`.
pub fn file_of(spec: &str) -> Option<(&str, Option<&str>)> {
    let (path, choice) = match spec.rsplit_once('#') {
        Some((path, choice)) if !Path::new(spec).exists() => (path, Some(choice)),
        _ => (spec, None),
    };
    (!BUILT_IN.contains(&spec) && Path::new(path).exists()).then_some((path, choice))
}

fn without_file(spec: &str, access: Access) -> Result<Subject> {
    let subject = match spec.split_once(':') {
        _ if spec == "paper" => return Ok(clinic::subject(spec, Paper::default)),
        _ if spec == "receptionist" => {
            let mut subject = clinic::subject(spec, Receptionist::default);
            subject.known = KNOWN
                .lines()
                .filter(|line| !line.starts_with('#'))
                .flat_map(|line| line.split(' ').next())
                .collect();
            return Ok(subject);
        }
        Some(("exec", line)) if line.trim().is_empty() => {
            Err(Error::Usage("`exec:` needs a command, as in \"exec:python3 agent.py\"".into()))
        }
        Some(("exec", line)) => {
            Ok(over_a_pipe(spec, clinic::flow(), line, None, Vec::new(), access))
        }
        #[cfg(feature = "http")]
        Some(("http" | "https", _)) => url::bare(spec, access),
        _ => Err(Error::Usage(format!(
            "no agent is called `{spec}`, and there is no such file; use paper, receptionist, exec:COMMAND, an http:// URL or an agent file"
        ))),
    };
    subject.map(clinic::adopt)
}

fn in_file(path: &str, choice: Option<&str>, access: Access) -> Result<Vec<Subject>> {
    let (file, path) = (AgentFile::read(Path::new(path))?, path.trim_start_matches("./"));
    let way = file.way()?;
    #[cfg(feature = "http")]
    if let Way::Businesses(config) = way {
        return chat::chosen(chat::subjects(&file, config, access)?, path, choice);
    }
    if choice.is_some() {
        let problem = "has no businesses under `chat:` to choose from; remove the `#`";
        return Err(Error::Usage(format!("{path} {problem}")));
    }
    let mut subject = described(&file, way, access)?;
    path.clone_into(&mut subject.spec);
    Ok(vec![if file.describes_a_flow() { subject } else { clinic::adopt(subject) }])
}

/// The subject of an agent file that stands for a single agent.
fn described(file: &AgentFile, way: Way<'_>, access: Access) -> Result<Subject> {
    let run = |flow, line: &str, variables| {
        Ok(over_a_pipe(&file.name(), flow, line, file.folder(), variables, access))
    };
    match way {
        Way::Command(line) => run(file.flow()?, line, Vec::new()),
        Way::Python(target) => {
            let flow = file.flow()?;
            let stubs = python::stubs(file, &flow);
            run(flow, &python::command(file, target)?, vec![stubs])
        }
        #[cfg(feature = "http")]
        Way::Url => url::described(file, access),
        #[cfg(feature = "http")]
        Way::Phone(protocol) => phone::subject(file, protocol, access),
        #[cfg(feature = "http")]
        Way::Hosted(config) => chat::hosted(file, config, access),
        _ => Err(file.error(way.key(), "this build reaches no URL; turn on the `http` feature")),
    }
}

/// A subject that runs the shell command `line`, and speaks the wire format over its pipes.
fn over_a_pipe(
    name: &str,
    flow: Flow,
    line: &str,
    folder: Option<PathBuf>,
    variables: Vec<(&'static str, String)>,
    access: Access,
) -> Subject {
    secrets::learn_command(line);
    let (timeout, start_up, greeting) = (access.timeout, access.start_up(), flow.greeting());
    let command = Command { line: line.to_owned(), folder, variables, timeout, start_up, greeting };
    Subject::connecting(name, flow, Reach::Local, move |stop| Pipe::new(command.clone(), stop))
}
