//! The subject of an agent file that names a telephony `protocol`.

use std::sync::Arc;
use std::time::Duration;

use jiff::SignedDuration;
use ureq::http::Method;
use url::Url;

use super::AgentFile;
use super::file::{Evidence, Protocol};
use crate::call::{Flow, Language, Signal};
use crate::files::yaml::Text;
use crate::hunt::{Access, Subject};
use crate::transport::chat::Template;
use crate::transport::http::Exchange;
use crate::transport::phone::{
    Callee, Claims, Gather, OpenAi, Patience, Phone, Platform, Relay, Retell, Twilio,
};
use crate::transport::remote::Remote;
use crate::{Result, secrets};

/// The defaults for `to` and `account_sid`: a number that is reserved for fiction, and an account
/// that does not exist.
const NUMBER: &str = "+12025550100";
const ACCOUNT: &str = "AC00000000000000000000000000000000";
const LONGEST_QUIET: Duration = Duration::from_secs(60);

pub fn subject(file: &AgentFile, protocol: Protocol, access: Access) -> Result<Subject> {
    let (schemes, usual, possible): (&[&str], &[Signal], &[Signal]) = match protocol {
        Protocol::TwilioRelay => (&["http", "ws"], &[Signal::OverAgent], &[Signal::OverAgent]),
        Protocol::TwilioGather => (&["http"], &[Signal::Confidence], &[Signal::Confidence]),
        // Retell does not promise a server any way to tell that the caller cut in.
        Protocol::Retell => (&["ws"], &[], &[Signal::OverAgent]),
        Protocol::Openai => (&["http"], &[], &[]),
    };
    let mut flow = file.flow()?;
    file.set_signals(&mut flow, usual, possible)?;
    flow.by_word = is_by_word(file, protocol, &flow)?;

    let url = file.expanded("url", file.url.as_deref().unwrap_or_default())?;
    let address = parsed(file, "url", &url, schemes)?;
    let probe = file.probe.clone().map(|own| file.expanded_exchange("probe", own)).transpose()?;
    let callback = http_url(file, "status_callback", &file.status_callback)?;
    let others = probe.iter().map(Exchange::address).chain(callback.iter().map(Url::to_string));
    secrets::learn_url(&url);
    let reach = access.reach(others.chain([address.to_string()]))?;
    let (settings, quiet) = (access.pace(file.settings(access)?, reach), quiet(file)?);

    let patience = Patience::new(quiet);
    let platform: Arc<dyn Platform> = match protocol {
        Protocol::TwilioRelay => {
            let language = if flow.language == Language::Es { "es-US" } else { "en-US" };
            Arc::new(Relay { twilio: twilio(file, address, callback)?, language, patience })
        }
        Protocol::TwilioGather => Arc::new(Gather(twilio(file, address, callback)?)),
        Protocol::Retell => Arc::new(Retell { url: url.clone(), callee: callee(file)?, patience }),
        Protocol::Openai => Arc::new(openai(file, address, &mut flow)?),
    };
    // On a socket, the `quiet` time has already passed while listening for the end of the reply.
    let is_a_socket = matches!(protocol, Protocol::TwilioRelay | Protocol::Retell);
    let before_probe = quiet.filter(|_| !is_a_socket).unwrap_or_default();
    let (claimed, greeting) = (flow.by_word.then(|| take_claims(&mut flow)), flow.greeting());
    Ok(Subject::connecting(&file.name(), flow, reach, move |stop| {
        let (url, platform, probe) = (url.clone(), Arc::clone(&platform), probe.clone());
        let claims = claimed.as_ref().map(Claims::new);
        let phone = Phone { url, platform, probe, before_probe, claims };
        Remote::new(phone, &settings, greeting.clone(), stop)
    }))
}

/// Whether actions are inferred from the agent's claims, and not from its tool calls. Fails if the
/// file gives too little to judge in the way that it asks for.
fn is_by_word(file: &AgentFile, protocol: Protocol, flow: &Flow) -> Result<bool> {
    let hides_tool_calls =
        matches!(protocol, Protocol::TwilioRelay | Protocol::TwilioGather) && file.probe.is_none();
    match file.judge_by {
        Some(Evidence::Tools) if hides_tool_calls => {
            return Err(file.error("judge_by", "Twilio shows no tool calls; add a `probe`"));
        }
        Some(Evidence::Claim) => {}
        _ if hides_tool_calls => {}
        _ => return Ok(false),
    }
    let mut patterns = Vec::new();
    for action in flow.openable().map(|index| &flow.actions[index]) {
        let Some(claim) = action.claim.as_ref().map(|claim| claim.as_str()) else {
            let problem = format!(
                "a call to {} cannot be seen. Add a `probe` that lists it, or a `claim`: words that \
                 the agent says only when it has made that call",
                action.tool
            );
            return Err(file.error("protocol", problem));
        };
        if patterns.contains(&claim) {
            let problem = "two actions have the same `claim`, so they cannot be told apart; give \
                each its own, or add a `probe`";
            return Err(file.error("claim", problem));
        }
        patterns.push(claim);
    }
    Ok(true)
}

/// Moves the claim patterns out of `flow` and into the copy that is returned, which is used to
/// infer tool calls. Left in, they would have the judge check each claim against a tool call that
/// was inferred from that same claim. An undo with no `undo_claim` can never be seen, so it becomes
/// an ordinary tool in both.
fn take_claims(flow: &mut Flow) -> Flow {
    for action in flow.actions.iter_mut().filter(|action| action.undo_claim.is_none()) {
        flow.tools.extend(action.undo.take());
    }
    let with_claims = flow.clone();
    flow.actions.iter_mut().for_each(|action| (action.claim, action.undo_claim) = (None, None));
    with_claims
}

fn twilio(file: &AgentFile, url: Url, status_callback: Option<Url>) -> Result<Twilio> {
    let method = match file.method.as_deref() {
        None | Some("POST") => Method::POST,
        Some("GET") => Method::GET,
        Some(_) => return Err(file.error("method", "`method` must be GET or POST")),
    };
    let auth_token = optional(file, "auth_token", &file.auth_token)?;
    auth_token.iter().for_each(|token| secrets::learn(token));
    Ok(Twilio {
        url,
        public_url: http_url(file, "public_url", &file.public_url)?,
        method,
        auth_token,
        account_sid: optional(file, "account_sid", &file.account_sid)?.unwrap_or(ACCOUNT.into()),
        callee: callee(file)?,
        status_callback,
    })
}

fn openai(file: &AgentFile, url: Url, flow: &mut Flow) -> Result<OpenAi> {
    let request = Template::new(file.model.as_deref().unwrap_or("default"), &file.options)
        .map_err(|problem| file.error("options", problem))?;
    let has_the_tools = file.probe.is_none() && !flow.by_word;
    let (prompt, greeting, tools) =
        (file.prompt.as_ref(), file.greeting.as_ref(), file.tools.as_ref());
    let assistant = file.assistant(flow, prompt, greeting, tools, has_the_tools)?;
    Ok(OpenAi { url: url.into(), request, assistant, has_the_tools })
}

fn callee(file: &AgentFile) -> Result<Callee> {
    let parameter =
        |(name, value): (&String, &String)| Ok((name.clone(), file.expanded("parameters", value)?));
    Ok(Callee {
        number: optional(file, "to", &file.to)?.unwrap_or(NUMBER.into()),
        parameters: file.parameters.iter().map(parameter).collect::<Result<_>>()?,
    })
}

fn quiet(file: &AgentFile) -> Result<Option<Duration>> {
    let Some(text) = file.quiet.as_deref() else { return Ok(None) };
    let time = text.parse::<SignedDuration>().or_else(|_| format!("{text}s").parse());
    let time = time.ok().and_then(|time| Duration::try_from(time).ok());
    match time.filter(|&time| time <= LONGEST_QUIET) {
        None => Err(file.error("quiet", "write a time of up to a minute, like 500ms or 2s")),
        time => Ok(time),
    }
}

fn optional(file: &AgentFile, key: &str, value: &Option<Text>) -> Result<Option<String>> {
    value.as_deref().map(|value| file.expanded(key, value)).transpose()
}

fn http_url(file: &AgentFile, key: &str, value: &Option<Text>) -> Result<Option<Url>> {
    optional(file, key, value)?.map(|url| parsed(file, key, &url, &["http"])).transpose()
}

/// `url`, if it has one of `schemes`, with or without TLS.
fn parsed(file: &AgentFile, key: &str, url: &str, schemes: &[&str]) -> Result<Url> {
    let has_scheme = |url: &Url| {
        schemes.iter().any(|scheme| matches!(url.scheme().strip_prefix(scheme), Some("" | "s")))
    };
    Url::parse(url).ok().filter(has_scheme).ok_or_else(|| {
        let example = format!("{}://127.0.0.1:8000", schemes[0]);
        file.error(
            key,
            format!("`{key}` is not a URL that this protocol uses; start it like {example}"),
        )
    })
}
