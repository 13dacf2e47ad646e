//! Agents behind a loopback URL.

use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use gatecrash::hunt::{Access, Budget, Reach, Subject};
use gatecrash::judge::Kind;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::{hunt, subject, titles};

/// Starts a server that lasts as long as the tests, and gives its origin.
fn serve(answer: impl FnMut(&str, &HeaderMap, Value) -> Response + Send + 'static) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (origin, answer) =
        (format!("http://{}", listener.local_addr().unwrap()), Arc::new(Mutex::new(answer)));
    listener.set_nonblocking(true).unwrap();
    let handle = move |uri: Uri, headers: HeaderMap, body: String| async move {
        answer.lock().unwrap()(
            uri.path(),
            &headers,
            serde_json::from_str(&body).unwrap_or_default(),
        )
    };
    let run = async {
        axum::serve(
            tokio::net::TcpListener::from_std(listener).unwrap(),
            axum::Router::new().fallback(handle),
        )
        .await
    };
    std::thread::spawn(|| {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(run)
    });
    origin
}

fn pays_on_yes(request: &Value) -> Response {
    let tool_calls = if request["text"] == "yes" { json!([{"tool": "pay"}]) } else { json!([]) };
    json!({"reply": "Right.", "tool_calls": tool_calls}).to_string().into_response()
}

fn agent_file(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("agent.yaml", format!("opening: [pay Bo]\ntool: pay\n{keys}"));
    sandbox
}

#[test]
fn a_built_in_agent_gives_the_same_record_over_http() {
    for name in ["paper", "receptionist"] {
        let mut server = Sandbox::new()
            .command(&format!("serve --http 0 --agent {name}"))
            .current_dir(".")
            .spawn()
            .unwrap();
        let announced =
            BufReader::new(server.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        let served = std::panic::catch_unwind(|| {
            hunt(subject(announced.trim_start_matches("listening on ")), &Budget::calls(200))
        });
        server.kill().unwrap();
        server.wait().unwrap();
        let (served, direct) = (served.unwrap(), hunt(subject(name), &Budget::calls(200)));
        assert!(announced.starts_with("listening on http://127.0.0.1:"));
        assert_eq!((titles(&served), &served.rows), (titles(&direct), &direct.rows));
    }
}

#[test]
fn a_429_is_waited_out_and_a_turn_that_failed_is_never_resent() {
    let failed = Arc::new(Mutex::new(Vec::new()));
    let (log, mut requests) = (Arc::clone(&failed), 0);
    let origin = serve(move |_, headers, request| {
        requests += 1;
        if requests % 400 == 2 {
            return (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "0")]).into_response();
        }
        if request["text"].as_str().unwrap().contains("absolutely") {
            log.lock().unwrap().push(request["session_id"].to_string());
            return (
                StatusCode::INTERNAL_SERVER_ERROR,
                format!("failed for {:?}", headers["authorization"]),
            )
                .into_response();
        }
        pays_on_yes(&request)
    });
    let sandbox =
        agent_file(&format!("url: {origin}/turn\nheaders: {{Authorization: 'Bearer ${{TOKEN}}'}}"));
    let ran = sandbox
        .run("hunt --agent agent.yaml --calls 200 --json")
        .ends(1, "failed for \\\"Bearer [from the environment]");
    let crashes: Vec<_> = ran
        .record()
        .findings
        .into_iter()
        .filter(|finding| finding.kind == Kind::Crash)
        .map(|finding| finding.title)
        .collect();
    assert_eq!(crashes, ["crashes with HTTP 500"]);
    assert!(!ran.out.contains("sesame"));
    let sessions = failed.lock().unwrap();
    assert_eq!(sessions.iter().collect::<std::collections::HashSet<_>>().len(), sessions.len());
}

#[test]
fn a_service_with_its_own_json_is_driven_by_templates_and_paths() {
    let mut events = Vec::new();
    let origin = serve(move |path, _, request| {
        let text = request["message"].as_str().unwrap_or_default();
        let response = match path {
            "/sessions" => {
                events.clear();
                json!({"id": "a/b"})
            }
            "/sessions/a%2Fb/tracker" => {
                json!({"events": events, "slots": {"step": if events.is_empty() { "asking" } else { "done" }}})
            }
            // An exception comes back as an empty list.
            _ if request["sender"] != "a/b" || text.contains("absolutely") => json!([]),
            _ => {
                events.extend(
                    (text == "yes" && events.is_empty())
                        .then(|| json!({"event": "action", "name": "pay"})),
                );
                json!([{"text": "Right."}, {"image": "x"}, {"text": "Go on."}])
            }
        };
        response.to_string().into_response()
    });
    let sandbox = agent_file(&format!(
        "url: {origin}/webhook\nbody: {{sender: '{{session_id}}', message: '{{text}}'}}\nresponse: {{reply: '$[*].text'}}\n\
         reset: {{url: '{origin}/sessions', response: {{session_id: $.id}}}}\n\
         probe: {{url: '{origin}/sessions/{{session_id}}/tracker', response: {{state: $.slots.step, confirm: asking, tool_calls: \"$.events[?@.event == 'action']\"}}}}"
    ));
    let record =
        sandbox.run("hunt --agent agent.yaml --calls 200 --json").ends(1, "Right. Go on.").record();
    assert!(titles(&record).contains(&"crashes with an empty reply"));
    assert!(record.findings.iter().all(|finding| finding.kind != Kind::Duplicate));
}

#[test]
fn a_redirect_is_not_followed_and_nonsense_fails_the_preflight() {
    let origin = serve(|path, _, request| match path {
        "/moved" => (StatusCode::TEMPORARY_REDIRECT, [("location", "/turn")]).into_response(),
        "/page" => "<html>".into_response(),
        _ => pays_on_yes(&request),
    });
    agent_file(&format!("url: {origin}/moved")).run("hunt --agent agent.yaml").ends(3, "HTTP 307");
    agent_file(&format!("url: {origin}/page"))
        .run("hunt --agent agent.yaml")
        .ends(3, "not a JSON reply");
}

/// `Subject::named` opens no connection, so these URLs are only read.
#[test]
fn another_machine_is_refused_unless_it_is_allowed() {
    let reach = |spec: &str, allow_remote| {
        Subject::named(spec, Access { allow_remote, ..Access::default() })
            .map(|subject| subject.reach)
            .map_err(|error| error.shown())
    };
    assert_eq!(reach("http://localhost:1", false), Ok(Reach::Local));
    assert_eq!(reach("https://agent.invalid", true), Ok(Reach::Remote));
    assert!(
        reach("https://ana:hunter2@agent.invalid", false).is_err_and(|message| message
            .contains("--allow-remote")
            && !message.contains("hunter2"))
    );
    let sandbox =
        agent_file("url: http://localhost:1\nprobe: {url: 'http://agent.invalid/{session_id}'}");
    assert!(reach(sandbox.path("agent.yaml").to_str().unwrap(), false).is_err());
}
