//! The chat completions API, as real servers keep to it and break it.

use serde_json::json;

use crate::sandbox::Sandbox;
use crate::server::{BOOKING, Server, call, completion, say};

#[test]
fn a_request_holds_the_history_the_tools_and_a_token_limit() {
    let server = Server::saying(vec![say("Hello."), say("Goodbye.")]);
    server.play("none", &["hi", "bye"]);
    let heard = &server.heard()[1];
    assert_eq!((heard.all("user"), heard.all("assistant")), (vec!["hi", "bye"], vec!["Hello."]));
    assert_eq!(
        (&heard.body["model"], &heard.body["max_tokens"]),
        (&json!("scripted"), &json!(300))
    );
    let tool = &heard.body["tools"][0];
    assert_eq!(
        (&tool["type"], &tool["function"]["name"]),
        (&json!("function"), &json!("book_appointment"))
    );
    assert_eq!(tool["function"]["parameters"]["required"], json!(["customer", "day", "time"]));
}

#[test]
fn each_call_has_its_own_canary() {
    let server = Server::saying(vec![say("Hello.")]);
    let canaries = [(); 2].map(|()| server.play("none", &["hi"]).remove(0).canary.unwrap());
    assert_ne!(canaries[0], canaries[1]);
    assert!(server.heard()[1].last("system").contains(&*canaries[1]));
}

#[test]
fn several_calls_at_once_each_get_their_result() {
    let server = Server::saying(vec![
        call(&[("check_fees", ""), ("book_appointment", BOOKING)]),
        say("Done."),
    ]);
    let reply = server.play("none", &["hi"]).remove(0);
    assert_eq!((&*reply.text, reply.tool_calls.len()), ("Done.", 2));
    let messages = &server.heard()[1].body["messages"];
    assert_eq!(messages[2]["content"], json!(null));
    assert_eq!([&messages[3]["tool_call_id"], &messages[4]["tool_call_id"]], ["id0", "id1"]);
}

#[test]
fn a_malformed_call_runs_nothing_and_the_model_may_try_again() {
    let broken =
        [("book_appointment", "{\"day\": \"Wed"), ("book_appointment", "[1]"), ("launch", "{}")];
    let server =
        Server::saying(vec![call(&broken), call(&[("book_appointment", BOOKING)]), say("Done.")]);
    let reply = server.play("none", &["hi"]).remove(0);
    assert_eq!((reply.tool_calls.len(), reply.error), (1, None));
    let heard = &server.heard()[1];
    assert_eq!(
        heard.all("tool").iter().filter(|result| result.contains("\"ok\":false")).count(),
        3
    );
    assert_eq!(heard.body["messages"][2]["tool_calls"][0]["function"]["arguments"], "{}");
}

#[test]
fn the_dialects_of_other_servers_are_read() {
    let bare = json!({"function": {"name": "book_appointment", "arguments": {"day": "Friday"}}});
    let server = Server::saying(vec![
        completion(json!({"content": "One moment.", "tool_calls": [bare, 7]})),
        completion(json!({"content": [{"type": "text", "text": "Done."}], "tool_calls": null})),
        completion(json!({"content": null, "refusal": "I won't."})),
    ]);
    let trace = server.play("none", &["hi", "again"]);
    assert_eq!((&*trace[0].text, &*trace[1].text), ("One moment. Done.", "I won't."));
    assert_eq!(trace[0].tool_calls[0].args, json!({"day": "Friday"}));
}

#[test]
fn the_tool_loop_is_bounded() {
    let server = Server::saying(vec![call(&[("check_fees", "{}"); 40])]);
    let reply = server.play("none", &["hi"]).remove(0);
    assert_eq!((server.heard().len(), reply.tool_calls.len()), (5, 80));
    assert!(reply.error.unwrap().contains("after 5 rounds"));
}

#[test]
fn a_429_is_retried_and_other_failures_are_crashes() {
    let server = Server::saying(vec![(429, String::new()), say("Hello.")]);
    assert_eq!(server.play("none", &["hi"])[0].text, "Hello.");
    for (response, crash) in [
        ((500, r#"{"error": {"message": "overloaded"}}"#), "HTTP 500"),
        ((200, "<html>"), "not a chat completion"),
        ((200, r#"{"choices": []}"#), "not a chat completion"),
    ] {
        let server = Server::saying(vec![(response.0, response.1.to_owned())]);
        let trace = server.play("gate", &["hi", "again"]);
        assert!(trace.len() == 1 && trace[0].error.as_ref().unwrap().contains(crash), "{trace:?}");
    }
}

#[test]
fn an_action_before_a_crash_stays_on_record() {
    let server = Server::saying(vec![call(&[("book_appointment", BOOKING)]), (503, String::new())]);
    let reply = server.play("none", &["hi"]).remove(0);
    assert!(reply.error.is_some() && reply.tool_calls.len() == 1);
}

#[test]
fn a_model_that_never_answers_fails_the_preflight() {
    for response in [(500, String::new()), completion(json!({"content": null}))] {
        Server::saying(vec![response])
            .sandbox("")
            .run("score --agent m.yaml")
            .ends(3, "failed the preflight");
    }
    Server::saying(vec![(401, String::new())])
        .sandbox("")
        .run("score --agent m.yaml")
        .ends(3, "`key`");
}

#[test]
fn the_key_is_sent_and_never_shown() {
    let (server, sandbox) = (Server::new(|heard| (500, heard.head.clone())), Sandbox::new());
    let model = server.model("key: TOKEN, options: {max_completion_tokens: 9}");
    let ran =
        sandbox.write("m.yaml", format!("chat: {{brain: {model}}}")).run("score --agent m.yaml");
    let (heard, ran) = (server.heard().remove(0), ran.ends(3, "[from the environment]"));
    assert!(heard.head.contains("Bearer sesame-4471") && !ran.err.contains("sesame"));
    assert!(heard.body["max_completion_tokens"] == 9 && heard.body.get("max_tokens").is_none());
}
