//! `POST /turn`, and the one page. No route shows anything of another session.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::switchboard::Switchboard;
use crate::call::Reply;
use crate::cli::note;
use crate::{Error, Result, limits};

const PAGE: &str = include_str!("page.html");

/// Serves until the process is stopped.
pub fn serve(address: &str, switchboard: Switchboard) -> Result<()> {
    let port = address.trim_start_matches(':').parse::<u16>();
    let address = port.map_or_else(|_| address.to_owned(), |port| format!("127.0.0.1:{port}"));
    let routes = Router::new()
        .route("/", get(Html(PAGE)))
        .route("/turn", post(turn))
        .layer(DefaultBodyLimit::max(limits::MESSAGE_BYTES))
        .layer(map_response_with_state(content_policy(), protect))
        .with_state(Arc::new(Mutex::new(switchboard)));
    let run = async {
        let listener = tokio::net::TcpListener::bind(&address).await?;
        note(&format!("listening on http://{}", listener.local_addr()?));
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime
        .and_then(|runtime| runtime.block_on(run))
        .map_err(|error| Error::Usage(format!("cannot serve on {address}: {error}")))
}

async fn turn(
    State(switchboard): State<Arc<Mutex<Switchboard>>>,
    body: Bytes,
) -> impl IntoResponse {
    let (status, reply) =
        match switchboard.lock().unwrap_or_else(PoisonError::into_inner).answer(&body) {
            Ok(reply) if reply.error.is_some() => (StatusCode::INTERNAL_SERVER_ERROR, reply),
            Ok(reply) => (StatusCode::OK, reply),
            Err(problem) => (StatusCode::BAD_REQUEST, Reply::crash(problem)),
        };
    (
        status,
        [(header::CONTENT_TYPE, "application/json")],
        serde_json::to_vec(&reply).expect("a reply is plain data"),
    )
}

async fn protect(State(policy): State<HeaderValue>, response: Response) -> impl IntoResponse {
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
