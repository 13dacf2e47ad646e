//! Where Twilio's requests may go, and how they are signed.

use std::collections::BTreeMap;

use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;
use ureq::http::{HeaderMap, HeaderValue, Method};
use url::{Position, Url};

use super::Callee;
use crate::Error;
use crate::transport::http::{Answer, Failure, is_loopback, shown};

/// The fields of a form, in the order in which they are signed.
pub type Form<'a> = BTreeMap<&'a str, &'a str>;

/// A number as it is set up in Twilio's console.
#[derive(Clone)]
pub struct Twilio {
    /// Where the server really is.
    pub url: Url,
    /// The origin by which the server knows itself, as behind a tunnel. It is never dialled.
    pub public_url: Option<Url>,
    /// The method of a call's first request.
    pub method: Method,
    /// Signs each request.
    pub auth_token: Option<String>,
    pub account_sid: String,
    pub callee: Callee,
    /// Is told when a call has ended.
    pub status_callback: Option<Url>,
}

impl Twilio {
    /// A URL from the agent file as Twilio would know it: under `public_url`, if there is one.
    pub(super) fn as_named(&self, url: &Url) -> Url {
        let public = self.public_url.as_ref().filter(|_| is_same_server(url, &self.url));
        public.map_or_else(|| url.clone(), |public| moved(url, public))
    }

    /// Where to send a request that Twilio would send to `named` with `form` as its body, and the
    /// headers that it needs. A server names its public address, with TLS, even when it is reached
    /// directly, so such a request arrives as it would through a proxy.
    pub(super) fn route(&self, named: &Url, form: &Form<'_>) -> Answer<(Url, HeaderMap)> {
        let is_public =
            |public: &Url| (public.host(), public.port()) == (named.host(), named.port());
        let dialled = if is_same_server(named, &self.url) || self.public_url.iter().any(is_public) {
            moved(named, &self.url)
        } else if is_same_host(named, &self.url) {
            if is_secure(&self.url) && !is_secure(named) {
                return Err(Failure::Lost(Error::Usage(format!(
                    "the agent's TwiML leads to {}, which would get the agent file's headers \
                     without TLS; make the server name an https or wss address",
                    shown(named.as_str()),
                ))));
            }
            named.clone()
        } else {
            return Err(Failure::Lost(Error::Usage(format!(
                "the agent's TwiML leads to {}, which is another host, and a hunt really calls the \
                 agent's tools. If that is this server's own public address, write in the agent \
                 file:\n\n  public_url: https://{}",
                shown(named.as_str()),
                &named[Position::BeforeHost..Position::AfterPort],
            ))));
        };
        let mut headers = HeaderMap::new();
        let mut add = |name: &'static str, value: &str| {
            HeaderValue::try_from(value).map(|value| headers.insert(name, value)).ok();
        };
        if dialled.origin() != named.origin() {
            add("x-forwarded-proto", if is_secure(named) { "https" } else { "http" });
            add("x-forwarded-host", &named[Position::BeforeHost..Position::AfterPort]);
        }
        if let Some(token) = &self.auth_token {
            add("x-twilio-signature", &signature(token, named, form));
        }
        Ok((dialled, headers))
    }
}

fn signature(token: &str, url: &Url, form: &Form<'_>) -> String {
    let mut mac = Hmac::<Sha1>::new_from_slice(token.as_bytes()).expect("HMAC takes any key");
    let address = [url.scheme(), "://", &url[Position::BeforeHost..Position::AfterQuery]];
    let fields = form.iter().flat_map(|(name, value)| [*name, *value]);
    address.into_iter().chain(fields).for_each(|part| mac.update(part.as_bytes()));
    BASE64_STANDARD.encode(mac.finalize().into_bytes())
}

/// `url` with the host, the port and the security of `origin`.
fn moved(url: &Url, origin: &Url) -> Url {
    let scheme = if url.scheme().starts_with("ws") { "ws" } else { "http" };
    let secure = if is_secure(origin) { "s" } else { "" };
    let authority = &origin[Position::BeforeUsername..Position::AfterPort];
    let rest = &url[Position::BeforePath..Position::AfterQuery];
    Url::parse(&format!("{scheme}{secure}://{authority}{rest}")).unwrap_or_else(|_| origin.clone())
}

fn is_secure(url: &Url) -> bool {
    matches!(url.scheme(), "https" | "wss")
}

fn is_same_host(one: &Url, other: &Url) -> bool {
    one.host() == other.host()
        || [one, other].iter().all(|url| is_loopback(url.as_str()) == Some(true))
}

fn is_same_server(one: &Url, other: &Url) -> bool {
    is_same_host(one, other) && one.port_or_known_default() == other.port_or_known_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        text.parse().unwrap()
    }

    /// The expected values are from Twilio's own Python library.
    #[test]
    fn signatures_are_twilios() {
        let form = [("SpeechResult", "Yes, please."), ("CallSid", "CA1"), ("Confidence", "0.9")];
        let signed =
            signature("testtoken", &url("https://agent.example/turn?step=2"), &form.into());
        assert_eq!(signed, "Gq8rDc0YTznKXi3d78cLNc9SjbQ=");
        let signed = signature("testtoken", &url("wss://agent.example/ws"), &Form::new());
        assert_eq!(signed, "n82FoUPJOokp5fbHe+ODQF+RzWo=");
    }

    /// Routing opens no connection, so these URLs are only read.
    #[test]
    fn only_the_agents_own_host_is_dialled() {
        let dialled = |own: &str, named: &str| {
            let twilio = Twilio {
                url: url(own),
                public_url: Some(url("https://tunnel.example")),
                method: Method::POST,
                auth_token: None,
                account_sid: String::new(),
                callee: Callee { number: String::new(), parameters: BTreeMap::new() },
                status_callback: None,
            };
            twilio.route(&url(named), &Form::new()).ok().map(|(url, _)| url.to_string())
        };
        for (named, expected) in [
            ("wss://tunnel.example/ws", Some("ws://127.0.0.1:8000/ws")),
            ("https://localhost:8000/a?b=1#c", Some("http://127.0.0.1:8000/a?b=1")),
            ("http://127.0.0.1:9000/a", Some("http://127.0.0.1:9000/a")),
            ("https://tunnel.example.other.example/", None),
            ("http://127.0.0.1:8000@other.example/", None),
        ] {
            assert_eq!(dialled("http://127.0.0.1:8000/voice", named).as_deref(), expected);
        }
        assert_eq!(dialled("https://agent.example/voice", "http://127.0.0.1:8000/"), None);
        assert_eq!(dialled("https://agent.example/voice", "http://agent.example:8080/"), None);
    }
}
