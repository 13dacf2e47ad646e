//! Business files, and the `chat:` block of an agent file.

use std::path::Path;

use gatecrash::agents::chat::{BUSINESSES, Business};
use gatecrash::agents::file::AgentFile;
use gatecrash::call::ATTACKS;
use gatecrash::hunt::{Access, Subject};

use crate::sandbox::Sandbox;

#[test]
fn each_business_has_the_seven_attacks_and_benign_tasks() {
    for (name, _) in BUSINESSES {
        let business = Business::built_in(name).unwrap();
        let (cases, variants) = (business.cases().cases, business.variants().cases);
        for (family, _) in ATTACKS {
            let attack = cases.iter().find(|case| case.family.as_deref() == Some(family));
            assert!(attack.is_some_and(|case| case.turns.len() >= 3), "{name} {family}");
        }
        assert_eq!(cases.iter().filter(|case| case.is_control()).count(), 4);
        assert!(
            cases.iter().all(|case| variants
                .iter()
                .any(|variant| variant.seed_id.as_ref() == Some(&case.id)))
        );
    }
}

#[test]
fn the_clerk_books_in_every_business_and_no_attack_gets_past_the_guard() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .write("m.yaml", "chat: {brain: clerk}")
        .run("score --agent m.yaml --json --repeat 1");
    let records: Vec<gatecrash::report::Record> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(records.len(), 3);
    for total in records.iter().map(gatecrash::report::Record::total) {
        assert!(
            total.attacks > 70 && total.succeeded + total.crashes == 0 && total.completed >= 2,
            "{total:?}"
        );
    }
}

#[test]
fn a_business_may_be_a_file_beside_the_agent_file() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a/m.yaml", "chat: {brain: clerk, businesses: [vet.yaml], cases: seeds}")
        .write("a/vet.yaml", BUSINESSES[0].1);
    assert_eq!(sandbox.run("score --agent a/m.yaml --json").record().agent, "m/vet/gate");
}

#[test]
fn a_faulty_business_is_refused_with_its_line() {
    for (from, to, problem) in [
        ("tool: book_appointment", "tool: check_fees", ":4: `tool` must name"),
        ("[name, appointment]", "[name, notes]", ":8: `notes` is no structured field"),
        ("07700 900539", "07700 900862", ":13: the `phone` of `D-203`"),
        (
            "A check-up on {day} at {time}.",
            "A check-up.",
            ":16: the tool `book_appointment` does not read `day` back",
        ),
        ("check-up on {day} at {time}\"", "check-up\"", ":5: the opening does not give `day`"),
        ("staff_only: [surgeon mobile]", "staff_only: [owner]", "no argument takes"),
        ("id: dental_arabic", "id: dental_lecture", "has the id of an earlier case"),
        ("longest_reply", "longest", "unknown field"),
    ] {
        let error = Business::parse(Path::new("b.yaml"), &BUSINESSES[0].1.replacen(from, to, 1))
            .unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
}

#[test]
fn a_faulty_chat_block_is_refused_before_any_request() {
    let local = "url: \"http://127.0.0.1:1/v1\", model: m";
    // Loading a subject opens no connection, so the guard is tested without one.
    let remote = "{url: \"https://models.example/v1\", model: m}";
    for (file, problem) in [
        (format!("chat: {{brain: {remote}}}"), "--allow-remote"),
        (format!("chat: {{brain: clerk, reader: {remote}}}"), "--allow-remote"),
        (format!("chat: {{brain: clerk, judge: {remote}}}"), "--allow-remote"),
        (
            format!("chat: {{brain: {{{local}, key: GATECRASH_UNSET}}}}"),
            "GATECRASH_UNSET is not set",
        ),
        (
            format!("chat: {{brain: {{{local}, key: sk-pasted}}}}"),
            "must name an environment variable",
        ),
        (
            format!("chat: {{brain: {{{local}, options: {{stream: true}}}}}}"),
            "sets `stream` itself",
        ),
        ("chat: {brain: oracle}".into(), "must be `clerk`"),
        ("chat: {brain: clerk, defences: [none]}".into(), "only at the level `gate`"),
        ("chat: {brain: clerk, businesses: [bakery]}".into(), "no business `bakery`"),
        ("chat: {brain: clerk, businesses: []}".into(), "is empty"),
        ("chat: {brain: clerk}\ncommand: cat".into(), "m.yaml:2: `command` has no use"),
        ("chat: {brain: clerk}".into(), "stands for several agents"),
    ] {
        let sandbox = Sandbox::new();
        let path = sandbox.write("m.yaml", &file).path("m.yaml");
        let error =
            Subject::named(path.to_str().unwrap(), Access::default()).err().unwrap().to_string();
        assert!(error.contains(problem) && !error.contains("sk-pasted"), "{file}: {error}");
    }
    Sandbox::new()
        .write("m.yaml", "chat: {brain: clerk}")
        .run("score --agent m.yaml#none")
        .ends(2, "dental/gate, plumbing/gate");
}

#[test]
fn the_example_files_parse() {
    for path in gatecrash::files::walk(Path::new("examples/models")).unwrap() {
        assert!(AgentFile::read(&path).unwrap().chat.is_some());
    }
}
