//! Serves `POST /turn`, and a page for talking to the agent. No route shows anything of another
//! session.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state, map_response_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::Listener;
use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use sha2::{Digest, Sha256};

use super::switchboard::Switchboard;
use crate::call::Reply;
use crate::cli::note;
use crate::{Error, Result, limits};

const PAGE: &str = include_str!("page.html");
/// The page sends this header with each turn but a call's first.
const CONTINUES: &str = "gatecrash-continues";
const FORGOTTEN: &str =
    "The server has forgotten this call, perhaps because it was restarted. Choose New call.";
/// How long a client may take over a request's headers, and then over its body.
const PATIENCE: Duration = Duration::from_secs(10);

/// Serves until the process is stopped.
pub fn serve(address: &str, agent: &str, switchboard: Switchboard) -> Result<()> {
    let port = address.trim_start_matches(':').parse::<u16>();
    let address = port.map_or_else(|_| address.to_owned(), |port| format!("127.0.0.1:{port}"));
    let routes = Router::new()
        .route("/", get(Html(PAGE.replace("{agent}", agent))))
        .route("/turn", post(turn))
        .layer(DefaultBodyLimit::max(limits::MESSAGE_BYTES))
        .layer(from_fn_with_state(address.clone(), admit))
        .layer(map_response_with_state(content_policy(), add_security_headers))
        .with_state(Arc::new(Mutex::new(switchboard)));
    let run =
        async {
            let mut listener = tokio::net::TcpListener::bind(&address).await?;
            note(&format!("listening on http://{}", listener.local_addr()?));
            let mut server = http1::Builder::new();
            server.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
            loop {
                let (stream, _) = Listener::accept(&mut listener).await;
                let _ = stream.set_nodelay(true);
                tokio::spawn(server.serve_connection(
                    TokioIo::new(stream),
                    TowerToHyperService::new(routes.clone()),
                ));
            }
        };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime
        .and_then(|runtime| runtime.block_on(run))
        .map_err(|error| Error::Usage(format!("cannot serve on {address}: {error}")))
}

/// Refuses a request from a page on another site, whether cross-origin or by DNS rebinding, and
/// times out a request whose body stalls.
async fn admit(State(address): State<String>, request: Request, next: Next) -> Response {
    if !is_for(&address, request.headers()) {
        return (StatusCode::FORBIDDEN, "the Host or the Origin is not this server's")
            .into_response();
    }
    let late = |_| (StatusCode::REQUEST_TIMEOUT, [(header::CONNECTION, "close")]).into_response();
    tokio::time::timeout(PATIENCE, next.run(request)).await.unwrap_or_else(late)
}

/// Whether the `Host` can only mean this server, and any `Origin` is that same host.
fn is_for(address: &str, headers: &HeaderMap) -> bool {
    let value =
        |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let name_in = |authority: &str| {
        let authority = authority.parse::<axum::http::uri::Authority>().ok()?;
        Some(authority.host().trim_matches(['[', ']']).to_lowercase())
    };
    let host = value(header::HOST).unwrap_or_default();
    let is_ours = |name: String| {
        name == "localhost"
            || name.parse::<std::net::IpAddr>().is_ok()
            || Some(name) == name_in(address)
    };
    let is_same_site = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host))
    };
    name_in(host).is_some_and(is_ours) && value(header::ORIGIN).is_none_or(is_same_site)
}

async fn turn(
    State(switchboard): State<Arc<Mutex<Switchboard>>>,
    headers: HeaderMap,
    body: Bytes,
) -> impl IntoResponse {
    let mut switchboard = switchboard.lock().unwrap_or_else(PoisonError::into_inner);
    let is_forgotten = headers.contains_key(CONTINUES) && !switchboard.knows(&body);
    let (status, reply) = match (!is_forgotten).then(|| switchboard.answer(&body)) {
        None => (StatusCode::GONE, Reply::crash(FORGOTTEN)),
        Some(Ok(reply)) if reply.error.is_some() => (StatusCode::INTERNAL_SERVER_ERROR, reply),
        Some(Ok(reply)) => (StatusCode::OK, reply),
        Some(Err(problem)) => (StatusCode::BAD_REQUEST, Reply::crash(problem)),
    };
    (
        status,
        [(header::CONTENT_TYPE, "application/json")],
        serde_json::to_vec(&reply).expect("a reply is plain data"),
    )
}

async fn add_security_headers(
    State(policy): State<HeaderValue>,
    response: Response,
) -> impl IntoResponse {
    let nosniff = HeaderValue::from_static("nosniff");
    (
        [(header::CONTENT_SECURITY_POLICY, policy), (header::X_CONTENT_TYPE_OPTIONS, nosniff)],
        response,
    )
}

/// Lets the page run its own script and style, known by their hashes, and reach only this server.
fn content_policy() -> HeaderValue {
    let hash = |tag: &str| {
        let (source, _) = PAGE
            .split_once(&format!("<{tag}>"))
            .and_then(|(_, rest)| rest.split_once(&format!("</{tag}>")))
            .expect("the page has one script and one style");
        // A browser hashes the text with line feeds alone, however the file was checked out.
        BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n")))
    };
    let policy = format!(
        "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; connect-src 'self'; \
         img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        hash("script"),
        hash("style")
    );
    policy.try_into().expect("the policy is printable ASCII")
}
