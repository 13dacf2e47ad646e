//! Subjects behind a URL, and the rule that keeps a hunt on this machine unless it is told otherwise.

use super::{Access, Reach, Subject};
use crate::agents::file::AgentFile;
use crate::agents::flows;
use crate::agents::http::{self, Exchange, Http, Line, Service};
use crate::call::Flow;
use crate::{Error, Result};

impl Access {
    /// Where `urls` lead, judged from their text. Another machine is refused unless it is allowed.
    pub fn reach(&self, urls: impl IntoIterator<Item = String>) -> Result<Reach> {
        let mut reach = Reach::Local;
        for url in urls {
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

    /// Sets `line` to the pace that suits `reach`.
    pub fn pace(&self, line: Line, reach: Reach) -> Line {
        line.paced(self.rate.or((reach == Reach::Remote).then_some(Self::REMOTE_RATE)))
    }
}

impl Subject {
    /// The clinic's flow in the wire format. A URL with no path means its `/turn`.
    pub(super) fn at_url(url: &str, access: Access) -> Result<Self> {
        let origin = url.trim_end_matches('/');
        let has_path = origin.splitn(3, '/').nth(2).is_some_and(|rest| rest.contains(['/', '?']));
        let turn = Exchange {
            url: if has_path { url.to_owned() } else { format!("{origin}/turn") },
            ..Exchange::default()
        };
        let service = Service { turn, reset: None, probe: None };
        Self::http(&http::shown(url), flows::clinic(), service, Line::new(access.timeout), access)
    }

    pub(super) fn from_http_file(file: &AgentFile, access: Access) -> Result<Self> {
        let mut line = Line::new(access.timeout);
        line.add_headers(&file.headers).map_err(|problem| file.error("headers", problem))?;
        let mut expand = |key: &str, mut exchange: Exchange| {
            exchange.url =
                line.expand(&exchange.url).map_err(|problem| file.error(key, problem))?;
            Ok::<_, Error>(exchange)
        };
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
        Self::http(&file.name(), file.flow()?, service, line, access)
    }

    fn http(name: &str, flow: Flow, service: Service, line: Line, access: Access) -> Result<Self> {
        let reach = access.reach(service.urls())?;
        let line = access.pace(line, reach);
        let greeting = flow.opening_turns().next().unwrap_or_default().text.into_owned();
        Ok(Self::connecting(name, flow, reach, move || {
            Http::new(service.clone(), &line, greeting.clone())
        }))
    }
}
