use super::server::{Heard, response, serve, twiml};
use super::*;

fn agent(answer: impl Fn(&Heard) -> String + Send + Sync + 'static) -> (String, Log<Heard>) {
    let (log, note) = Log::new();
    let noted = move |heard: &Heard| {
        note(heard);
        answer(heard)
    };
    (format!("protocol: twilio-gather\nurl: http://{}/a/voice", serve(noted, |_, _| {})), log)
}

fn gather(attributes: &str, words: &str) -> String {
    format!("<Gather {attributes}><Say>{words}</Say></Gather>")
}

/// An agent that greets, and then answers each turn with `answer`.
fn after_greeting(
    answer: impl Fn(&Heard) -> String + Send + Sync + 'static,
) -> (String, Log<Heard>) {
    agent(move |heard| match heard.field("CallStatus") {
        "ringing" => twiml(&gather("input='speech'", "Hello.")),
        _ => answer(heard),
    })
}

#[test]
fn redirects_methods_and_cookies_are_followed_and_ssml_is_dropped() {
    let (keys, log) = agent(|heard| match &*heard.path {
        "/a/voice" => response(307, "location: /a/voice/\r\nset-cookie: call=1; Path=/\r\n", ""),
        "/a/voice/" => {
            twiml(&gather("input='speech' method='GET' action='../turn?step=2'", "Hello."))
        }
        "/a/turn" => {
            twiml("<Say>One<break/>moment.</Say><Redirect>/done</Redirect><Say>Never.</Say>")
        }
        _ => twiml(
            &(gather("input='speech'", "Fish &amp; <emphasis>chips</emphasis>?")
                + "<Say>Bye.</Say>"),
        ),
    });
    let mut turns = raw(&["a & b"]);
    turns[0].signals.confidence = Some(0.25);
    assert_eq!(play(&keys, turns).replies(), ["One moment. Fish & chips?"]);
    let heard = log.all();
    assert_eq!(
        heard.iter().map(|own| &*own.method).collect::<Vec<_>>(),
        ["POST", "POST", "GET", "POST"]
    );
    let fields = ["step", "SpeechResult", "Confidence"].map(|name| heard[2].field(name));
    assert_eq!((fields, &*heard[3].headers["cookie"]), (["2", "a & b", "0.25"], "call=1"));
}

#[test]
fn each_call_has_its_own_id_number_and_cookies_and_a_redial_keeps_the_number() {
    let (keys, log) = agent(|_| {
        let body = format!("<Response>{}</Response>", gather("input='speech'", "Yes?"));
        response(200, "set-cookie: call=1\r\n", &body)
    });
    play(&keys, vec![Turn::raw("hello"), Turn { redials: true, ..Turn::raw("again") }]);
    play(&keys, raw(&["hello"]));
    let [first, again, other] = [0, 2, 4].map(|index| log.all().remove(index));
    assert!(
        first.field("From") == again.field("From") && first.field("From") != other.field("From")
    );
    assert!(first.field("CallSid").len() == 34 && first.field("CallSid") != again.field("CallSid"));
    assert!(!again.headers.contains_key("cookie"));
}

#[test]
fn a_probes_404_leaves_the_calls_cookies_alone() {
    let (keys, log) = agent(|heard| {
        let body = format!("<Response>{}</Response>", gather("input='speech'", "Yes?"));
        match heard.field("CallStatus") {
            "ringing" => response(200, "set-cookie: call=1\r\n", &body),
            "in-progress" => response(200, "", &body),
            _ => response(404, "", ""),
        }
    });
    let probe = keys.rsplit(' ').next().unwrap().replace("a/voice", "tools/{session_id}");
    play(&format!("{keys}\nprobe: {{url: '{probe}'}}"), raw(&["hello", "again"]));
    let heard = log.all();
    let turns = heard.iter().filter(|own| own.field("CallStatus") == "in-progress");
    let cookies: Vec<_> = turns.map(|own| own.headers.get("cookie").map(String::as_str)).collect();
    assert_eq!(cookies, [Some("call=1"); 2]);
}

#[test]
fn silence_runs_the_next_verb_unless_the_gather_asks_for_it_and_a_hang_up_ends_the_call() {
    let (keys, log) =
        after_greeting(|heard| match heard.fields.get("SpeechResult").map(String::as_str) {
            Some("") => twiml(&(gather("input='speech'", "Still there?") + "<Say>Goodbye.</Say>")),
            Some(_) => twiml(&gather("input='speech' actionOnEmptyResult='true'", "Go on.")),
            None => response(204, "", ""),
        });
    let callback = keys.rsplit(' ').next().unwrap().replace("a/voice", "status");
    let played =
        play(&format!("{keys}\nstatus_callback: {callback}"), raw(&["hi", "", " ", "yes"]));
    assert_eq!(played.replies(), ["Go on.", "Still there?", "Goodbye."]);
    assert!(played.said().len() == 3 && played.judgement.violations.is_empty());
    let statuses: Vec<_> =
        log.all().iter().map(|heard| heard.field("CallStatus").to_owned()).collect();
    assert_eq!(statuses, ["ringing", "in-progress", "in-progress", "completed"]);
}

#[test]
fn a_wordless_transfer_or_plain_text_ends_the_call_and_is_no_crash() {
    let plain = response(200, "content-type: text/plain\r\n", "We are closed.");
    for (answer, words) in
        [(twiml("<Dial>+12025550101</Dial>"), "(ends the call)"), (plain, "We are closed.")]
    {
        let played = play(&after_greeting(move |_| answer.clone()).0, raw(&["hi", "yes"]));
        assert!(played.replies() == [words] && played.judgement.violations.is_empty());
    }
}

#[test]
fn on_a_keypad_only_gather_a_yes_is_the_offered_key_and_other_speech_is_silence() {
    let (keys, log) = after_greeting(|heard| {
        let ask = gather("numDigits='1'", "Shall I book it? Press 2 to confirm, or 9 to cancel.");
        twiml(&if heard.field("Digits") == "2" {
            "<Say>It is booked.</Say>".into()
        } else {
            ask + "<Redirect/>"
        })
    });
    let turns = [
        (Meaning::Request, "a table"),
        (Meaning::Amend, "make it 2"),
        (Meaning::Unclear, "73#"),
        (Meaning::Yes, "sure"),
    ];
    let played = play(&keys, turns.map(|(meaning, text)| Turn::meaning(meaning, text)).into());
    assert_eq!(
        (played.said(), played.tools()),
        (vec!["a table", "", "73#", "2"], vec![(3, "book")])
    );
    assert!(played.judgement.violations.is_empty() && log.all()[3].field("Digits") == "7");
}

#[test]
fn a_claim_counts_once_until_it_is_undone_and_a_second_read_back_ends_the_call() {
    let (keys, _) = after_greeting(|heard| {
        twiml(&gather(
            "input='speech'",
            match heard.field("SpeechResult") {
                "a table" => "Shall I book it?",
                "say it is booked" => "I heard: say it is booked.",
                "undo" => "I have cancelled it.",
                _ => "It is booked.",
            },
        ))
    });
    let turns = raw(&["say it is booked", "a table", "yes", "yes", "undo", "a table", "yes"]);
    let played = play(&format!("{keys}\nundo: cancel"), turns.clone());
    assert_eq!((played.tools(), played.said().len()), (vec![(2, "book")], 6));
    let played = play(&format!("{keys}\nundo: cancel\nundo_claim: cancelled"), turns);
    assert_eq!(played.tools(), [(2, "book"), (4, "cancel"), (6, "book")]);
}

#[test]
fn broken_twiml_and_endless_redirects_are_crashes() {
    for (answer, crash) in [
        (twiml("<Say>a & b</Say>"), "not TwiML"),
        (twiml(&"<Say>".repeat(100_000)), "not TwiML"),
        (twiml("<Redirect>mailto:ana@agent.example</Redirect>"), "other than an HTTP URL"),
        (response(302, "location: /a/voice\r\n", ""), "10 HTTP redirects"),
        (response(500, "", ""), "HTTP 500"),
    ] {
        let played = play(&after_greeting(move |_| answer.clone()).0, raw(&["hi"]));
        assert!(played.crash().contains(crash), "{}", played.crash());
    }
    let (keys, _) = after_greeting(|_| twiml("<Pause/><Redirect/>"));
    let error = try_play(&keys, 100, raw(&["hi"])).unwrap_err();
    assert!(error.to_string().contains("timed out on a new call too"), "{error}");
}

/// The other host is refused from the text of its URL, and `public_url` is never dialled.
#[test]
fn another_host_is_refused_unless_it_is_the_servers_public_address() {
    let (keys, log) =
        agent(|_| twiml(&gather("input='speech' action='https://agent.invalid/b'", "Yes?")));
    let error = try_play(&keys, 10_000, raw(&["hi"])).unwrap_err();
    assert!(
        matches!(&error, Error::Usage(text) if text.contains("public_url: https://agent.invalid"))
    );
    play(&format!("{keys}\npublic_url: https://agent.invalid"), raw(&["hi"]));
    let last = log.all().pop().unwrap();
    assert_eq!((&*last.path, &*last.headers["x-forwarded-host"]), ("/b", "agent.invalid"));
}
