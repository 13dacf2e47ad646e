//! Sends JSON to an agent and to nothing else: no proxy, no redirect, and no turn twice.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{io, thread};

use serde_json::Value;
use ureq::http::{self, HeaderMap, HeaderName, HeaderValue, Method, Uri};

use crate::agents::patience::{HANG, Patience};
use crate::{Error, Result, limits, text};

/// The longest that one request is held up by 429s.
const LONGEST_BACK_OFF: Duration = Duration::from_secs(120);

/// A response's body, or the crash that took its place.
pub type Answer = std::result::Result<Vec<u8>, String>;

/// What every connection to one agent shares.
#[derive(Clone, Debug)]
pub struct Line {
    headers: HeaderMap,
    /// Values from the environment, which no message may repeat.
    secrets: Vec<String>,
    timeout: Duration,
    /// The gap between requests, and when the next may go.
    pace: Option<(Duration, Arc<Mutex<Instant>>)>,
}

/// One connection to an agent.
#[derive(Debug)]
pub struct Client {
    line: Line,
    agent: ureq::Agent,
    patience: Patience,
}

impl Line {
    /// A line with no headers of the user's.
    pub fn new(timeout: Duration) -> Self {
        let headers = HeaderMap::from_iter([(
            http::header::CONTENT_TYPE,
            HeaderValue::from_static("application/json"),
        )]);
        Self { headers, secrets: Vec::new(), timeout, pace: None }
    }

    /// The same line, sending at most `rate` requests a second over all its connections.
    pub fn paced(self, rate: Option<f64>) -> Self {
        let gap = rate.and_then(|rate| Duration::try_from_secs_f64(rate.recip()).ok());
        Self { pace: gap.map(|gap| (gap, Arc::new(Mutex::new(Instant::now())))), ..self }
    }

    /// Sends these headers with every request. `${NAME}` in a value comes from the environment.
    pub fn add_headers(
        &mut self,
        headers: &BTreeMap<String, String>,
    ) -> std::result::Result<(), String> {
        for (name, value) in headers {
            let value = HeaderValue::try_from(self.expand(value)?).ok();
            let (name, value) = HeaderName::try_from(name)
                .ok()
                .zip(value)
                .ok_or(format!("the header `{name}` has a character that HTTP forbids"))?;
            self.headers.insert(name, value);
        }
        Ok(())
    }

    /// `template` with each `${NAME}` taken from the environment, and kept out of every message.
    pub fn expand(&mut self, template: &str) -> std::result::Result<String, String> {
        let mut pieces = template.split("${");
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').ok_or("a `${` has no closing brace")?;
            let value = std::env::var(name)
                .map_err(|_| format!("the environment variable {name} is not set; set it"))?;
            expanded.extend([&value, rest]);
            // Shorter values are ports and the like, and would be found inside ordinary words.
            self.secrets.extend(Some(value).filter(|value| value.len() >= 6));
        }
        Ok(expanded)
    }

    fn scrub(&self, text: String) -> String {
        self.secrets
            .iter()
            .fold(text, |text, secret| text.replace(secret, "[from the environment]"))
    }

    fn await_turn(&self) {
        if let Some((gap, next)) = &self.pace {
            let mut next = next.lock().unwrap_or_else(PoisonError::into_inner);
            thread::sleep(next.saturating_duration_since(Instant::now()));
            *next = Instant::now() + *gap;
        }
    }
}

impl Client {
    /// A connection that opens when it is first used.
    pub fn new(line: &Line) -> Self {
        let patience = Patience::new(line.timeout);
        Self { line: line.clone(), agent: connect(patience.wait()), patience }
    }

    /// Sends one request. Only a 429, which says that the request was not acted on, is retried.
    pub fn send(&mut self, method: &Method, url: &str, body: &[u8]) -> Result<Answer> {
        let first_try = Instant::now();
        let mut back_off = Duration::from_millis(250);
        loop {
            self.line.await_turn();
            let sent = Instant::now();
            let crash = match self.exchange(method, url, body) {
                Ok(response) if response.status().is_success() => {
                    self.patience.answered_in(sent.elapsed());
                    let body = response.into_body();
                    let scrubbed = || {
                        self.line.scrub(String::from_utf8_lossy(&body).into_owned()).into_bytes()
                    };
                    return Ok(Ok(if self.line.secrets.is_empty() { body } else { scrubbed() }));
                }
                Ok(response) if response.status() == 429 => {
                    let pause =
                        retry_after(response.headers()).unwrap_or(back_off).max(back_off / 4);
                    if first_try.elapsed().saturating_add(pause) > LONGEST_BACK_OFF {
                        return Err(self.unusable(
                            url,
                            "it answers 429 for longer than two minutes; lower --rate",
                        ));
                    }
                    thread::sleep(pause);
                    back_off *= 2;
                    continue;
                }
                Ok(response) if response.status() == 401 => {
                    return Err(
                        self.unusable(url, "it answers 401; check the agent file's `headers`")
                    );
                }
                Ok(response) => failure(response.status().as_u16(), response.body()),
                Err(ureq::Error::Timeout(ureq::Timeout::Connect)) => {
                    return Err(self.unusable(url, "the connection timed out"));
                }
                Err(ureq::Error::Timeout(_)) => {
                    self.patience.hung();
                    HANG.to_owned()
                }
                Err(ureq::Error::BodyExceedsLimit(_)) => {
                    format!("a response over the limit of {} MiB", limits::MESSAGE_BYTES >> 20)
                }
                Err(ureq::Error::Protocol(_)) => "a response that is not HTTP".to_owned(),
                Err(ureq::Error::Io(error)) if was_dropped(&error) => {
                    "the connection closed with no response".to_owned()
                }
                Err(error) => {
                    return Err(self.unusable(url, &format!("{error}; is the agent running?")));
                }
            };
            // A server may leave a connection in any state after a failure.
            self.agent = connect(self.patience.wait());
            return Ok(Err(self.line.scrub(crash)));
        }
    }

    /// Runs `probe` with twice the whole timeout, to let a server that hung come back.
    pub fn patiently<T>(&mut self, probe: impl FnOnce(&mut Self) -> T) -> T {
        let patience = self.patience;
        self.agent = connect(patience.timeout * 2);
        let outcome = probe(self);
        (self.agent, self.patience) = (connect(patience.wait()), patience);
        outcome
    }

    fn exchange(
        &self,
        method: &Method,
        url: &str,
        body: &[u8],
    ) -> std::result::Result<http::Response<Vec<u8>>, ureq::Error> {
        let mut request = http::Request::builder().method(method).uri(url).body(())?;
        request.headers_mut().clone_from(&self.line.headers);
        let response = if *method == Method::GET {
            self.agent.run(request)
        } else {
            self.agent.run(request.map(|()| body))
        };
        let (head, mut body) = response?.into_parts();
        Ok(http::Response::from_parts(
            head,
            body.with_config().limit(limits::MESSAGE_BYTES as u64).read_to_vec()?,
        ))
    }

    fn unusable(&self, url: &str, problem: &str) -> Error {
        Error::Agent(self.line.scrub(format!("cannot use {}: {problem}", shown(url))))
    }
}

/// Whether `url` names this machine, judged from its text alone. `None` if it is no HTTP URL.
pub fn is_loopback(url: &str) -> Option<bool> {
    let uri: Uri =
        url.parse().ok().filter(|uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")))?;
    let host = uri.host()?.trim_matches(['[', ']']);
    Some(
        host.eq_ignore_ascii_case("localhost")
            || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()),
    )
}

/// `url` without the user, the password or the query, any of which may be a credential.
pub fn shown(url: &str) -> String {
    let (scheme, rest) =
        url.split(['?', '#']).next().and_then(|url| url.split_once("://")).unwrap_or(("http", "…"));
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    format!("{scheme}://{}{path}", authority.rsplit('@').next().unwrap_or(authority))
}

fn connect(timeout: Duration) -> ureq::Agent {
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and builds in seconds")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // A single overall timeout would cost a resolver thread for each request.
    let (config, timeout) = (ureq::Agent::config_builder(), Some(timeout));
    let config = config
        .timeout_connect(Some(Duration::from_secs(10)))
        .timeout_send_body(timeout)
        .timeout_recv_response(timeout)
        .timeout_recv_body(timeout);
    config.proxy(None).max_redirects(0).http_status_as_error(false).build().new_agent()
}

fn was_dropped(error: &io::Error) -> bool {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// The wire format's own `error` where the body has one, so that a crash has one id on any line.
fn failure(status: u16, body: &[u8]) -> String {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    match json["error"].as_str() {
        Some(error) => error.to_owned(),
        None => format!("HTTP {status}\n{}", text::excerpt(&String::from_utf8_lossy(body), 1000))
            .trim_end()
            .to_owned(),
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(http::header::RETRY_AFTER)?.to_str().ok()?;
    let seconds = value.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_loopback() {
        for url in [
            "http://localhost:8000/turn",
            "http://127.0.0.1/",
            "https://127.8.0.2:1",
            "http://[::1]:5005/a",
            "http://u:p@LOCALHOST",
        ] {
            assert_eq!(is_loopback(url), Some(true), "{url}");
        }
        for url in [
            "http://agent.example",
            "http://localhost.agent.example",
            "http://127.0.0.1@agent.example/",
            "http://127.0.0.1.agent.example",
            "http://192.0.2.1",
            "http://0.0.0.0",
            "http://agent.example/?localhost",
        ] {
            assert_eq!(is_loopback(url), Some(false), "{url}");
        }
        assert_eq!(["localhost:8000", "ftp://localhost", "http://"].map(is_loopback), [None; 3]);
    }

    #[test]
    fn a_shown_url_holds_no_credential() {
        assert_eq!(
            shown("https://ana:hunter2@agent.example:8/a@b?key=1"),
            "https://agent.example:8/a@b"
        );
    }
}
