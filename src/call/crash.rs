//! Reads a crash's cause out of its message.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::memo::memoised;

/// The message of a turn that timed out. A crash's message makes its finding's id, so the wording
/// is fixed, and it names no time.
pub const HANG: &str = "no reply before the timeout";
/// The same, for a reply with no words in it.
pub const EMPTY: &str = "an empty reply";

/// The line of a crash message that names its cause: the first, unless it opens a traceback.
pub fn headline(message: &str) -> &str {
    let first = message.trim_start().lines().next().unwrap_or("");
    last_error_line(message).filter(|_| first.starts_with("Traceback")).unwrap_or(first)
}

/// The last line of a log that names an exception or a panic, in any common runtime's style.
pub fn last_error_line(log: &str) -> Option<&str> {
    let names_error = |line: &&str| {
        let name = line.split([':', ' ']).next().unwrap_or("");
        ["Error", "Exception", "panic"].iter().any(|ending| name.ends_with(ending))
    };
    let after_rust_panic = || log.lines().skip_while(|line| !line.contains("panicked at")).nth(1);
    log.lines().rfind(names_error).or_else(after_rust_panic)
}

/// A crash's headline with the parts that vary masked: numbers, ids and quoted values. A quoted
/// identifier stays, since `KeyError: 'idle'` and `KeyError: 'name'` are two faults.
pub fn masked(headline: &str) -> String {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u:\B)(?:'.*'|".*"|`.*`)|(?-u:[0-9A-Za-z_-]*[0-9][0-9A-Za-z_.-]*)"#)
            .expect("the pattern is fixed")
    });
    let mask = |found: &Captures<'_>| {
        let inner = found[0].trim_matches(['\'', '"', '`']);
        let is_identifier = !inner.is_empty()
            && inner.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        let is_status = headline.starts_with("HTTP ") && found.get_match().start() == "HTTP ".len();
        if is_identifier || is_status { found[0].to_owned() } else { "…".to_owned() }
    };
    memoised!(String, headline, VARYING.replace_all(headline, mask).chars().take(200).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headline_of_a_traceback_is_its_exception() {
        let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 3\n    raise KeyError(state)\nKeyError: 'idle'\n";
        assert_eq!(headline(traceback), "KeyError: 'idle'");
        assert_eq!(headline("it broke\nValueError: detail"), "it broke");
        assert_eq!(
            last_error_line("a.js:3\nTypeError: x is null\n    at f (a.js:3)\n\nNode.js v20"),
            Some("TypeError: x is null")
        );
        assert_eq!(
            last_error_line("thread 'main' panicked at a.rs:1:1:\nno slot\nnote: run with"),
            Some("no slot")
        );
        assert_eq!(last_error_line("listening\n"), None);
    }

    #[test]
    fn only_the_parts_that_vary_are_masked() {
        assert_eq!(masked("KeyError: 'idle'"), "KeyError: 'idle'");
        assert_eq!(
            masked("bad literal: 'it's 3 pm' in session gc07af-12"),
            "bad literal: … in session …"
        );
        assert_eq!(masked("HTTP 503: can't reach shard 7"), "HTTP 503: can't reach shard …");
    }
}
