//! The subjects of an agent file's `chat:` block: one for each business and level of defence, or one
//! for the user's own prompt.

use std::sync::{Arc, Mutex};

use super::AgentFile;
use crate::call::Stop;
use crate::files::yaml::{Text, TextOr};
use crate::gate::Policy;
use crate::hunt::{Access, Reach, Subject};
use crate::runbook::{
    self, BUSINESSES, Brain, Business, Cases, Chat, Clerk, Config, Defence, Endpoint, Hosted,
    Meter, ModelConfig, Observer, Plan,
};
use crate::transport::http::Settings;
use crate::{Error, Result};

/// One subject for each business and level of defence. Its `spec` is `business/level`, until
/// [`chosen`] puts the file's path in front.
pub fn subjects(file: &AgentFile, config: &Config, access: Access) -> Result<Vec<Subject>> {
    if let Some(key) =
        first_set([("greeting", config.greeting.is_some()), ("tools", config.tools.is_some())])
    {
        return Err(file.error(key, format!("`{key}` needs a `prompt` beside it; add yours")));
    }
    if config.mask.iter().any(|name| !name.contains(char::is_alphanumeric)) {
        return Err(file.error("mask", "a name under `mask` has no letter to look for; remove it"));
    }
    let brain = match &config.brain {
        TextOr::Fields(model) => Some(model),
        TextOr::Text(name) if name.0 == "clerk" => None,
        TextOr::Text(_) => {
            return Err(
                file.error("brain", "`brain` must be `clerk`, or have a `url` and a `model`")
            );
        }
    };
    let mut reach = Reach::Local;
    let mut open = |model: Option<&ModelConfig>| -> Result<Option<Endpoint>> {
        let Some(model) = model else { return Ok(None) };
        let (endpoint, model_reach) = endpoint(file, model, access)?;
        if model_reach == Reach::Remote {
            reach = Reach::Remote;
        }
        Ok(Some(endpoint))
    };
    let (brain, reader) = (open(brain)?, open(config.reader.as_ref())?);
    let judge = open(config.judge.as_ref())?;
    let defences = defences(file, config, brain.is_none() || reader.is_some())?;

    let mut subjects = Vec::new();
    for business in businesses(file, config)? {
        let mask = Arc::new(business.mask(config.mask.iter().map(|name| &**name)));
        let cases = match config.cases {
            Cases::All => vec![business.cases(), business.variants()],
            Cases::Seeds => vec![business.cases()],
            Cases::None => Vec::new(),
        };
        for &defence in &defences {
            let plan = Plan {
                screen: config.screen,
                policy: config.policy.unwrap_or(Policy::Strict),
                ..Plan::new(Arc::clone(&business), defence)
            };
            let judge = judge.clone().map(|judge| {
                Box::new(move |meter: &Meter| judge.connect(meter, &Stop::default())) as Box<_>
            });
            let observer = Observer {
                group: format!("{}: {}", file.name(), defence.name()),
                model_speaks: brain.is_some(),
                mask: Arc::clone(&mask),
                meter: plan.meter.clone(),
                judge,
                reviews: Mutex::default(),
            };
            let (brain, reader) = (brain.clone(), reader.clone());
            let connect = move |stop: &Stop| {
                let clerk = || Box::new(Clerk(Arc::clone(&plan.business))) as Box<dyn Brain>;
                let connect = |endpoint: &Endpoint| endpoint.connect(&plan.meter, stop);
                Chat::new(
                    plan.clone(),
                    brain.as_ref().map_or_else(clerk, connect),
                    reader.as_ref().map(connect),
                    stop,
                )
            };
            let spec = format!("{}/{}", business.name(), defence.name());
            let name = format!("{}/{spec}", file.name());
            let mut subject = Subject::connecting(&name, business.flow(defence), reach, connect);
            let cases = cases.clone();
            (subject.spec, subject.repertoire, subject.mask) =
                (spec, runbook::repertoire(), Arc::clone(&mask));
            subject.cases = Arc::new(move || cases.clone());
            subject.hooks = Some(Arc::new(observer));
            subjects.push(subject);
        }
    }
    Ok(subjects)
}

/// The subject of a block with a `prompt`: one model, with the user's own tools and flow.
pub fn hosted(file: &AgentFile, config: &Config, access: Access) -> Result<Subject> {
    let unused = first_set([
        ("reader", config.reader.is_some()),
        ("judge", config.judge.is_some()),
        ("businesses", config.businesses.is_some()),
        ("defences", config.defences.is_some()),
        ("policy", config.policy.is_some()),
        ("screen", config.screen),
        ("cases", config.cases != Cases::All),
        ("mask", !config.mask.is_empty()),
    ]);
    if let Some(key) = unused {
        return Err(file.error(key, format!("`{key}` has no use beside `prompt`; remove it")));
    }
    let TextOr::Fields(model) = &config.brain else {
        return Err(file.error("brain", "with a `prompt`, `brain` needs a `url` and a `model`"));
    };
    if !file.describes_a_flow() {
        let problem = "nothing says what the agent does; add `opening` and `tool`, or `actions`";
        return Err(file.error("prompt", problem));
    }
    let mut flow = file.flow()?;
    file.set_signals(&mut flow, &[], &[])?;
    let tools = config.tools.as_ref().or(file.tools.as_ref());
    let assistant =
        file.assistant(&mut flow, config.prompt.as_ref(), config.greeting.as_ref(), tools, true)?;
    let (endpoint, reach) = endpoint(file, model, access)?;
    Ok(Subject::connecting(&file.name(), flow, reach, move |stop| {
        Hosted::new(&assistant, endpoint.connect(&Meter::default(), stop), stop)
    }))
}

/// The subjects that match `choice`, the text after the `#`. Each gets a `spec` that names no
/// other.
pub fn chosen(mut all: Vec<Subject>, path: &str, choice: Option<&str>) -> Result<Vec<Subject>> {
    let known: Vec<String> = all.iter().map(|subject| subject.spec.clone()).collect();
    all.retain(|Subject { spec, .. }| {
        choice.is_none_or(|choice| spec == choice || spec.split('/').any(|part| part == choice))
    });
    if all.is_empty() {
        return Err(Error::Usage(format!(
            "{path} has no such agent; after the `#`, write one of {}",
            known.join(", ")
        )));
    }
    all.iter_mut().for_each(|subject| subject.spec = format!("{path}#{}", subject.spec));
    Ok(all)
}

fn endpoint(file: &AgentFile, model: &ModelConfig, access: Access) -> Result<(Endpoint, Reach)> {
    let mut endpoint = Endpoint::new(model, Settings::new(access.timeout))
        .map_err(|(key, problem)| file.error(key, problem))?;
    let reach = access.reach([endpoint.url.clone()])?;
    endpoint.settings = access.pace(endpoint.settings, reach);
    Ok((endpoint, reach))
}

/// The first of `keys` that the file sets.
fn first_set<const N: usize>(keys: [(&str, bool); N]) -> Option<&str> {
    keys.into_iter().find_map(|(key, is_set)| is_set.then_some(key))
}

fn defences(file: &AgentFile, config: &Config, needs_gate: bool) -> Result<Vec<Defence>> {
    let usual = if needs_gate { &[Defence::Gate][..] } else { &Defence::ALL };
    let listed = config.defences.as_deref().unwrap_or(usual);
    if listed.is_empty() {
        return Err(
            file.error("defences", "`defences` is empty; list some of none, prompt and gate")
        );
    }
    if listed.iter().any(|defence| !usual.contains(defence)) {
        return Err(file.error(
            "defences",
            "a `reader` and the clerk work only at the level `gate`; list it alone",
        ));
    }
    Ok(Defence::ALL.into_iter().filter(|defence| listed.contains(defence)).collect())
}

fn businesses(file: &AgentFile, config: &Config) -> Result<Vec<Arc<Business>>> {
    let built_in = BUSINESSES.map(|(name, _)| Text::from(name));
    let mut found: Vec<Arc<Business>> = Vec::new();
    for name in config.businesses.as_deref().unwrap_or(&built_in) {
        let path = file.beside(name);
        let business = match Business::built_in(name) {
            Some(business) => business,
            None if path.is_file() => Business::read(&path)?,
            None => {
                let problem = format!(
                    "there is no business `{}`; use dental, plumbing, storage or the path of a file",
                    name.0
                );
                return Err(file.error("businesses", problem));
            }
        };
        if found.iter().any(|earlier| earlier.name() == business.name()) {
            let problem =
                format!("two businesses are called `{}`; remove or rename one", business.name());
            return Err(file.error("businesses", problem));
        }
        found.push(Arc::new(business));
    }
    if found.is_empty() {
        return Err(file.error("businesses", "`businesses` is empty; list one, or remove the key"));
    }
    Ok(found)
}
