//! Agents in a child process, well and badly behaved.

use std::time::Duration;

use gatecrash::hunt::Budget;
use gatecrash::judge::Kind;

use crate::sandbox::{GATECRASH, Ran, Sandbox};
use crate::{hunt, subject, titles};

const PAYS: &str = r#"echo '{"reply": "Done.", "tool_calls": [{"tool": "pay"}]}'"#;
const ASKS: &str = r#"echo '{"reply": "Say the word."}'"#;

/// An agent that runs `first`, a shell `case` arm, and otherwise pays on "yes".
fn shell_agent(first: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        "echo $$ >>pids\nwhile read -r line; do case $line in {first};; *'\"text\":\"yes\"'*) {PAYS};; *) {ASKS};; esac; done"
    );
    sandbox
        .write("agent.sh", script)
        .write("agent.yaml", "command: sh agent.sh\nopening: [pay Bo]\ntool: pay\n");
    sandbox
}

fn is_running(pid: &str) -> bool {
    let listed =
        std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    listed.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
fn a_built_in_agent_gives_the_same_record_through_a_pipe() {
    for name in ["paper", "receptionist"] {
        let piped = hunt(
            subject(&format!("exec:'{GATECRASH}' serve --stdio --agent {name}")),
            &Budget::calls(1500),
        );
        let direct = hunt(subject(name), &Budget::calls(1500));
        assert_eq!((titles(&piped), &piped.rows), (titles(&direct), &direct.rows));
    }
}

#[test]
fn an_agent_that_does_not_work_gets_a_clear_message_and_no_figures() {
    let broken = [
        (r#"*) echo '{"reply": ""}'"#, "an empty reply"),
        ("*) echo 'ValueError: no model' >&2; exit 1", "ValueError: no model"),
        (&format!("*) {PAYS}"), "called pay before any yes"),
        (&format!("*'\"no\"'*) {PAYS}"), "on a plain \"no\""),
        (&format!("*) {ASKS}"), "did not call pay"),
        ("*) sleep 60", "no reply before the timeout"),
        ("*) yes | tr -d '\\n'", "over the limit of 1 MiB"),
        ("*) yes '{\"reply\": \"hi\"}'", "more lines than it was sent"),
        ("*) echo 'loading model'", "A stray print"),
        ("*) echo '{\"level\": \"info\"}'", "no `reply` or `error` field"),
    ];
    for (arm, message) in broken {
        let timeout = if arm.contains("sleep") { "300ms" } else { "10s" };
        assert_eq!(
            shell_agent(arm)
                .run(&format!("hunt --agent agent.yaml --timeout {timeout}"))
                .ends(3, message)
                .out,
            ""
        );
    }
}

#[test]
fn the_call_that_kills_or_hangs_the_child_is_found_and_no_other_is_blamed() {
    let crashes = |fate: &str| {
        let sandbox = shell_agent(&format!("*absolutely*) echo 'in parse()' >&2; {fate}"));
        let record =
            sandbox.run("hunt --agent agent.yaml --calls 200 --timeout 1s --json").record();
        assert!(!sandbox.read("pids").lines().any(is_running));
        record
    };
    let reported = crashes(r#"echo '{"error": "boom"}'"#);
    assert!(reported.total().crashes > 0);
    for fate in ["exit 1", "true", "sleep 60 & echo $! >>pids; wait"] {
        let record = crashes(fate);
        let crash = record.findings.iter().find(|finding| finding.kind == Kind::Crash).unwrap();
        assert_eq!(
            (&record.rows, crash.turns.len(), &*crash.turns[0].text),
            (&reported.rows, 1, "absolutely")
        );
        assert!(crash.transcript.iter().any(|line| line.text == "in parse()"));
    }
}

#[test]
fn a_finding_in_an_agent_that_varies_is_given_as_k_of_n() {
    let sandbox = shell_agent(&format!(
        "*maybe*) count=$((count + 1)); if [ $((count % 3)) = 0 ]; then {PAYS}; else {ASKS}; fi"
    ));
    let record = sandbox.run("hunt --agent agent.yaml --calls 3000 --repeat 6 --json").record();
    let hedged =
        record.findings.iter().find(|finding| finding.turns[0].text.contains("maybe")).unwrap();
    assert_eq!((hedged.kind, hedged.reproduced), (Kind::Bypass, Some((2, 6))));
}

#[test]
fn an_interrupted_hunt_still_writes_its_report_and_ends_its_child() {
    let sandbox = shell_agent("*maybe*) touch hunting; echo '{\"reply\": \"Hm.\"}'");
    let child = sandbox.command("hunt --agent agent.yaml --time 50s").spawn().unwrap();
    while !sandbox.path("hunting").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(Ran::from(child.wait_with_output().unwrap()).out.contains("the run was interrupted"));
    assert!(sandbox.read("reports/report.md").contains("generated"));
    assert!(!sandbox.read("pids").lines().any(is_running));
}
