//! The agent under test: its name, its flow, and a way to open lines to it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::runner::Runner;
use crate::agents::exec::{Command, Exec};
use crate::agents::file::AgentFile;
use crate::agents::flows;
use crate::agents::paper::Paper;
use crate::agents::receptionist::Receptionist;
use crate::call::{Agent, Flow, Player};
use crate::{Error, Result};

/// The agent under test.
#[derive(Clone)]
pub struct Subject {
    /// Its name in reports.
    pub name: String,
    /// The `--agent` that reaches it again, with no credential in it.
    pub spec: String,
    /// What it is judged on.
    pub flow: Flow,
    /// Where it runs.
    pub reach: Reach,
    pub(super) model: Option<Arc<super::model::Model>>,
    pub(super) connect: Arc<dyn Fn() -> Box<dyn Player> + Send + Sync>,
}

/// Where an agent runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// In this process.
    InProcess,
    /// In a child process, or behind a loopback URL.
    Local,
    /// On another machine.
    Remote,
}

/// How an agent outside this process may be reached.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// How long one turn may take.
    pub timeout: Duration,
    /// A hunt really calls an agent's tools, so another machine is contacted only with this.
    pub allow_remote: bool,
    /// The most requests a second. For a remote agent the default is [`Access::REMOTE_RATE`].
    pub rate: Option<f64>,
}

impl Access {
    /// Requests a second to a remote agent, unless told otherwise.
    pub const REMOTE_RATE: f64 = 5.0;
}

impl Default for Access {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(10), allow_remote: false, rate: None }
    }
}

impl Subject {
    /// An agent in this process. `new_agent` makes the session for each call.
    pub fn new<A: Agent>(
        name: &str,
        flow: Flow,
        new_agent: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        let new_agent = Arc::new(new_agent);
        Self::connecting(name, flow, Reach::InProcess, move || Runner::new(Arc::clone(&new_agent)))
    }

    /// An agent that is reached through the players that `connect` makes.
    pub fn connecting<P: Player + 'static>(
        name: &str,
        flow: Flow,
        reach: Reach,
        connect: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            spec: name.to_owned(),
            flow,
            reach,
            model: None,
            connect: Arc::new(move || Box::new(connect())),
        }
    }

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
        let (path, choice) = match spec.rsplit_once('#') {
            Some((path, choice)) if !Path::new(spec).exists() => (path, Some(choice)),
            _ => (spec, None),
        };
        if !matches!(spec, "paper" | "receptionist") && Path::new(path).exists() {
            let (file, path) = (AgentFile::read(Path::new(path))?, path.trim_start_matches("./"));
            return match (&file.chat, choice) {
                #[cfg(feature = "http")]
                (Some(config), _) => {
                    Self::chosen(Self::from_chat_file(&file, config, access)?, path, choice)
                }
                #[cfg(not(feature = "http"))]
                (Some(_), _) => Err(file
                    .error("chat", "this build cannot reach a model; turn on the `http` feature")),
                (None, Some(_)) => Err(Error::Usage(format!(
                    "{path} has no `chat:` block to choose from; remove the `#`"
                ))),
                (None, None) => {
                    Ok(vec![Self { spec: path.to_owned(), ..Self::from_file(&file, access)? }])
                }
            };
        }
        Ok(vec![Self::without_file(spec, access)?])
    }

    fn without_file(spec: &str, access: Access) -> Result<Self> {
        match spec.split_once(':') {
            _ if spec == "paper" => Ok(Self::new(spec, flows::clinic(), Paper::default)),
            _ if spec == "receptionist" => {
                Ok(Self::new(spec, flows::clinic(), Receptionist::default))
            }
            Some(("exec", line)) if line.trim().is_empty() => {
                Err(Error::Usage("`exec:` needs a command, as in \"exec:python3 agent.py\"".into()))
            }
            Some(("exec", line)) => Ok(Self::exec(
                spec,
                flows::clinic(),
                Command { line: line.to_owned(), folder: None },
                access,
            )),
            #[cfg(feature = "http")]
            Some(("http" | "https", _)) => Self::at_url(spec, access),
            _ => Err(Error::Usage(format!(
                "no agent is called `{spec}`, and there is no such file; use paper, receptionist, exec:COMMAND, an http:// URL or an agent file"
            ))),
        }
    }

    /// Opens one more line to the agent.
    pub fn connect(&self) -> Box<dyn Player> {
        (self.connect)()
    }

    fn from_file(file: &AgentFile, access: Access) -> Result<Self> {
        let http_keys = [
            ("url", file.url.is_some()),
            ("headers", !file.headers.is_empty()),
            ("body", file.body.is_some()),
            ("response", file.response.is_some()),
            ("reset", file.reset.is_some()),
            ("probe", file.probe.is_some()),
        ];
        match (&file.command, http_keys.iter().find(|(_, is_set)| *is_set)) {
            (Some(_), Some((key, _))) => Err(file.error(
                key,
                format!("`{key}` is for an agent behind a URL; remove it or `command`"),
            )),
            (Some(line), None) => Ok(Self::exec(
                &file.name(),
                file.flow()?,
                Command { line: line.0.clone(), folder: file.folder() },
                access,
            )),
            #[cfg(feature = "http")]
            (None, Some(("url", _))) => Self::from_http_file(file, access),
            #[cfg(not(feature = "http"))]
            (None, Some(("url", _))) => {
                Err(file.error("url", "this build cannot reach a URL; turn on the `http` feature"))
            }
            (None, _) => {
                Err(file
                    .error("name", "nothing says how to reach the agent; add `command:` or `url:`"))
            }
        }
    }

    fn exec(name: &str, flow: Flow, command: Command, access: Access) -> Self {
        Self::connecting(name, flow, Reach::Local, move || {
            Exec::new(command.clone(), access.timeout)
        })
    }
}
