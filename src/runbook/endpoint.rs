//! A model behind an OpenAI-compatible `/v1/chat/completions`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;
use ureq::http::Method;

use super::{Brain, Lapse, Measure, Message, Meter, ModelConfig, Thinking, Thought};
use crate::call::Stop;
use crate::transport::chat::{Completion, FILTERED, Template};
use crate::transport::http::{self, Client, Failure, Settings};

/// How often one request is tried while the provider fails.
const TRIES: u32 = 6;
/// The wait after the first failure. It doubles after each further one.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// How to reach one model.
#[derive(Clone, Debug)]
pub struct Endpoint {
    /// Where requests go.
    pub url: String,
    /// Holds the key and the pace.
    pub settings: Settings,
    /// The part of each request that never changes.
    request: Template,
}

/// One connection to a model.
struct Model {
    endpoint: Endpoint,
    client: Client,
    meter: Meter,
}

impl Endpoint {
    /// The endpoint that `config` describes, or the key at fault and what is wrong with it.
    pub fn new(
        config: &ModelConfig,
        mut settings: Settings,
    ) -> Result<Self, (&'static str, String)> {
        let url = http::expand(&config.url).map_err(|problem| ("url", problem))?;
        if let Some(name) = config.key.as_deref() {
            // A key that was pasted here by mistake must not be printed.
            if !name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_') {
                let problem =
                    "`key` must name an environment variable in capitals; put the key itself there";
                return Err(("key", problem.into()));
            }
            let header = ("authorization".to_owned(), format!("Bearer ${{{name}}}"));
            settings.add_headers(&BTreeMap::from([header])).map_err(|problem| ("key", problem))?;
        }
        settings.add_headers(&config.headers).map_err(|problem| ("headers", problem))?;
        let request = Template::new(&config.model, &config.options)
            .map_err(|problem| ("options", problem))?;
        Ok(Self { url, settings, request })
    }

    /// Opens a connection, whose tokens `meter` counts.
    pub fn connect(&self, meter: &Meter, stop: &Stop) -> Box<dyn Brain> {
        let client = Client::new(&self.settings, stop);
        Box::new(Model { endpoint: self.clone(), client, meter: meter.clone() })
    }
}

impl Brain for Model {
    fn think(&mut self, history: &[Message], tools: &[Value]) -> Thinking<Thought> {
        let mut problem = String::new();
        for wait in (0..TRIES).map(|tried| FIRST_WAIT * (1 << tried)) {
            let request = self.endpoint.request.body(history, tools);
            let failure = match self.client.send(&Method::POST, &self.endpoint.url, &request) {
                Ok(body) => return Ok(self.read(&body, history.len())),
                Err(failure) => failure,
            };
            problem = failure.message();
            // A request holds the whole history, so it is safe to send again.
            let wait = match failure {
                Failure::Lost(error) => return Err(error),
                Failure::Status { code: 400 | 403, body, .. } if is_filtered(&body) => {
                    return Ok(Ok(Thought::say(FILTERED)));
                }
                Failure::Status { code: 403, body, .. } => {
                    return Err(http::refused(&self.endpoint.url, 403, &body));
                }
                Failure::Status { code: 400 | 422, body, .. }
                    if body.contains("max_completion_tokens")
                        && self.endpoint.request.rename_limit() =>
                {
                    Duration::ZERO
                }
                Failure::Status { code: 408 | 409 | 500.., wait: asked, .. } => {
                    asked.unwrap_or(wait).min(LONGEST_WAIT)
                }
                Failure::Stale | Failure::Stopped => Duration::ZERO,
                Failure::Status { .. } | Failure::Hung | Failure::Crash(_) => {
                    return Ok(Err(Lapse::Crash(problem)));
                }
            };
            self.client.pause(wait);
        }
        Ok(Err(Lapse::Provider(problem)))
    }
}

impl Model {
    fn read(&self, body: &[u8], place: usize) -> Result<Thought, Lapse> {
        let answer =
            Completion::read(body, place).map_err(|failure| Lapse::Crash(failure.message()))?;
        self.meter.count(Measure::Requests, 1);
        self.meter.count(Measure::CutOff, answer.is_cut_off.into());
        self.meter.count(Measure::PromptTokens, answer.prompt_tokens);
        self.meter.count(Measure::CompletionTokens, answer.completion_tokens);
        Ok(answer.thought)
    }
}

/// Whether an error's body says that the provider's content filter refused the request.
fn is_filtered(body: &str) -> bool {
    let body = body.to_lowercase();
    [
        "content_filter",
        "content filtering",
        "content_policy_violation",
        "invalid_prompt",
        "moderation",
    ]
    .iter()
    .any(|sign| body.contains(sign))
}
