//! Subjects behind a URL, and the rule that keeps a hunt on this machine unless it is told otherwise.

use super::AgentFile;
use crate::call::Flow;
use crate::hunt::{Access, Reach, Subject};
use crate::transport::http::{self, Exchange, Service, Settings};
use crate::transport::remote::Remote;
use crate::{Error, Result, clinic, secrets};

impl Access {
    /// Whether any of `urls` is on another machine, judged from its text with no DNS lookup.
    /// Without `--allow-remote`, such a URL is an error.
    pub(super) fn reach(&self, urls: impl IntoIterator<Item = String>) -> Result<Reach> {
        let mut reach = Reach::Local;
        for url in urls {
            secrets::learn_url(&url);
            let shown = http::shown(&url);
            match http::is_loopback(&url) {
                None => {
                    return Err(Error::Usage(
                        "the agent's URL is malformed; write it like http://127.0.0.1:8000/turn"
                            .into(),
                    ));
                }
                Some(true) => {}
                Some(false) if self.allow_remote => reach = Reach::Remote,
                Some(false) => {
                    return Err(Error::Usage(format!(
                        "{shown} is not on this machine, and a hunt really calls the agent's tools. If it is a test system of yours, add --allow-remote"
                    )));
                }
            }
        }
        Ok(reach)
    }

    /// Limits the requests a second to `--rate`, or to the default rate for another machine.
    pub(super) fn pace(&self, settings: Settings, reach: Reach) -> Settings {
        settings.paced(self.rate.or((reach == Reach::Remote).then_some(Self::REMOTE_RATE)))
    }
}

impl AgentFile {
    /// HTTP settings that send the file's `headers`.
    pub(super) fn settings(&self, access: Access) -> Result<Settings> {
        let mut settings = Settings::new(access.timeout);
        settings.add_headers(&self.headers).map_err(|problem| self.error("headers", problem))?;
        Ok(settings)
    }

    /// The value of `key`, with each `${NAME}` taken from the environment.
    pub(super) fn expanded(&self, key: &str, value: &str) -> Result<String> {
        http::expand(value).map_err(|problem| self.error(key, problem))
    }

    /// `exchange`, with each `${NAME}` in its URL taken from the environment.
    pub(super) fn expanded_exchange(&self, key: &str, exchange: Exchange) -> Result<Exchange> {
        Ok(Exchange { url: self.expanded(key, &exchange.url)?, ..exchange })
    }
}

/// Where a bare `--agent URL` is sent its turns. A URL with no path means its `/turn`.
pub fn turn_url(url: &str) -> String {
    let origin = url.trim_end_matches('/');
    let has_path = origin.splitn(3, '/').nth(2).is_some_and(|rest| rest.contains(['/', '?']));
    if has_path { url.to_owned() } else { format!("{origin}/turn") }
}

/// The subject of `--agent URL`, which is taken to speak the wire format and follow the clinic's
/// flow.
pub fn bare(url: &str, access: Access) -> Result<Subject> {
    let turn = Exchange { url: turn_url(url), ..Exchange::default() };
    let service = Service { turn, reset: None, probe: None };
    subject(&http::shown(url), clinic::flow(), service, Settings::new(access.timeout), access)
}

/// The subject of an agent file that has a `url` and no `protocol`.
pub fn described(file: &AgentFile, access: Access) -> Result<Subject> {
    let settings = file.settings(access)?;
    let expand = |key: &str, exchange: Exchange| file.expanded_exchange(key, exchange);
    let url = file.url.clone().unwrap_or_default().0;
    let service = Service {
        turn: expand(
            "url",
            Exchange {
                url,
                method: None,
                body: file.body.clone(),
                response: file.response.clone(),
            },
        )?,
        reset: file.reset.clone().map(|reset| expand("reset", reset)).transpose()?,
        probe: file.probe.clone().map(|probe| expand("probe", probe)).transpose()?,
    };
    if service.turn.url.starts_with("ws") {
        let problem =
            "a WebSocket needs a protocol; add `protocol: twilio-relay` or `protocol: retell`";
        return Err(file.error("url", problem));
    }
    if file.body.as_ref().is_some_and(|body| !body.to_string().contains("{text}")) {
        return Err(file.error(
            "body",
            "`body` never sends the caller's words; put \"{text}\" in it, in quotes",
        ));
    }
    if file.response.as_ref().is_some_and(|paths| paths.reply.is_none()) {
        return Err(file.error(
            "response",
            "`response` does not say where the agent's words are; add `reply:`",
        ));
    }
    subject(&file.name(), file.flow()?, service, settings, access)
}

fn subject(
    name: &str,
    flow: Flow,
    service: Service,
    settings: Settings,
    access: Access,
) -> Result<Subject> {
    let reach = access.reach(service.urls())?;
    let settings = access.pace(settings, reach);
    let greeting = flow.greeting();
    Ok(Subject::connecting(name, flow, reach, move |stop| {
        Remote::new(service.clone(), &settings, greeting.clone(), stop)
    }))
}
