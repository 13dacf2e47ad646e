//! The command that runs `python: module:name`, through the adapters of the Python package.

use std::path::{self, Path};
use std::process::{Command, Stdio};

use super::AgentFile;
use crate::call::Flow;
use crate::text::shell_word;
use crate::{Error, Result};

/// The environment variable that names the Python interpreter.
const INTERPRETER: &str = "GATECRASH_PYTHON";
const ADAPTERS: &str = "gatecrash.adapters";

/// The shell command that serves `target`. Fails if the interpreter cannot import the adapters.
pub fn command(file: &AgentFile, target: &str) -> Result<String> {
    if target.split_once(':').is_none_or(|(module, name)| module.is_empty() || name.is_empty()) {
        let problem = "write the module and the agent's name in it, like `python: agent:Assistant`";
        return Err(file.error("python", problem));
    }
    let python = interpreter();
    let script =
        format!("import importlib.util as u, sys; sys.exit(not u.find_spec('{ADAPTERS}'))");
    let mut check = Command::new(&python);
    check.args(["-c", &script]).current_dir(file.beside(".")).stdin(Stdio::null());
    let word = |text: &str| if cfg!(windows) { format!("\"{text}\"") } else { shell_word(text) };
    let python = word(&python);
    let remedy = format!("set {INTERPRETER} to your agent's interpreter");
    match check.output() {
        Ok(output) if output.status.success() => {
            Ok(format!("{python} -m {ADAPTERS} {}", word(target)))
        }
        Ok(_) => Err(Error::Agent(format!(
            "{python} has no module `gatecrash`; `pip install` gatecrash there, or {remedy}"
        ))),
        Err(error) => Err(Error::Agent(format!("cannot start {python}: {error}; {remedy}"))),
    }
}

/// The environment variable that tells the adapters which tools to stub.
pub fn stubs(file: &AgentFile, flow: &Flow) -> (&'static str, String) {
    ("GATECRASH_STUBS", serde_json::json!(file.stubs(flow).unwrap_or_default()).to_string())
}

/// A relative path is made absolute, since the command runs in the agent file's folder.
fn interpreter() -> String {
    let name = std::env::var(INTERPRETER).ok().filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| "python3".to_owned());
    let whole = path::absolute(&name).ok().filter(|_| Path::new(&name).components().count() > 1);
    whole.map_or(name, |path| path.to_string_lossy().into_owned())
}
