//! Keeps credentials out of everything that is stored or shown.
//!
//! A credential is a value that was passed to one of the `learn` functions, the value of an
//! environment variable with a name such as `API_KEY`, or any text that has the shape of a key.

use std::borrow::Cow;
use std::sync::{LazyLock, PoisonError, RwLock};

use base64::prelude::*;
use regex::{Captures, Match, Regex, RegexBuilder};

const FROM_ENVIRONMENT: &str = "[from the environment]";
const REDACTED: &str = "[redacted]";
/// A shorter value is a port or a flag, and would be found inside ordinary words.
const SHORTEST: usize = 6;
/// A stricter bound for an environment variable that is only suspected of being a credential.
const SHORTEST_SUSPECT: usize = 8;

/// A credential whose value is known.
struct Known {
    value: String,
    /// Matches the value as it is, escaped, in Base64 or cut short.
    forms: Regex,
    /// What is shown in its place.
    label: &'static str,
}

/// The longest come first, so that a credential which contains another is replaced whole.
static KNOWN: LazyLock<RwLock<Vec<Known>>> = LazyLock::new(|| {
    let mut known = Vec::new();
    for (name, value) in std::env::vars_os().filter(|(_, value)| value.len() >= SHORTEST_SUSPECT) {
        let name = name.to_string_lossy().to_uppercase();
        if ["KEY", "TOKEN", "SECRET", "PASSWORD"].iter().any(|word| name.contains(word)) {
            add(&mut known, &value.to_string_lossy(), FROM_ENVIRONMENT);
        }
    }
    RwLock::new(known)
});

/// Common forms of keys and passwords. Each pattern has one group, which holds the credential.
static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = [
        r"\b((?:sk|pk|rk|gsk|xai|hf|gh[pousr]|github_pat|glpat|xox[abprs]|key|whsec)[-_][\w-]{16,})",
        r"\b((?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|SK[0-9a-f]{32}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)",
        r"\b(?:Bearer|Basic) ([\w+/\\.~-]*[0-9][\w+/\\.~-]{7,}=*|[\w+/\\.~-]{20,}=*)",
        r"://[\w.%+-]*:([\w.%+!$&*=~-]+)@",
        r#"(?i:key|token|secret|password)(?:=\\?["']?|\\?["']: ?\\?["'])([\w+/\\.%~!@#*-]{8,}=*)"#,
        r"(?i:key|token|secret|password):? ([\w+/.~-]*[0-9][\w+/.~-]{11,}=*)",
    ];
    Regex::new(&format!("(?-u:{})", shapes.join("|"))).expect("the pattern is fixed")
});

/// `text` with a label in place of each credential, however it is escaped.
pub fn redact(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for Known { forms, label, .. } in KNOWN.read().unwrap_or_else(PoisonError::into_inner).iter() {
        if let Cow::Owned(changed) = forms.replace_all(&text, *label) {
            text = changed.into();
        }
    }
    // By position, since the same text may stand earlier in the match, as in `postgres:postgres@`.
    let label = |found: &Captures<'_>| {
        let (whole, secret) = (found.get(0).expect("group 0 is the match"), credential(found));
        let (before, after) = (whole.start()..secret.start(), secret.end()..whole.end());
        format!("{}{REDACTED}{}", &text[before], &text[after])
    };
    match SHAPES.replace_all(&text, label) {
        Cow::Owned(changed) => changed.into(),
        Cow::Borrowed(_) => text,
    }
}

/// Reads an environment variable, and redacts its value from now on.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    learn_as(&value, FROM_ENVIRONMENT);
    Some(value)
}

/// Redacts `value` from now on.
pub fn learn(value: &str) {
    learn_as(value, REDACTED);
}

/// Redacts the user, the password and each query value of `url` from now on, apart from
/// placeholders such as `{session_id}`.
pub fn learn_url(url: &str) {
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    let user = address.split('/').nth(2).and_then(|authority| authority.rsplit_once('@'));
    let values = query.split(['&', '#']).filter_map(|pair| pair.splitn(2, '=').last());
    let all = user.into_iter().flat_map(|(user, _)| user.split(':')).chain(values);
    all.filter(|value| !value.contains('{')).for_each(learn);
}

/// Redacts, from now on, the credentials written in a shell command and the values of the variables
/// that the command uses.
pub fn learn_command(line: &str) {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)(?:(?:key|token|secret|password)\w*=|--[\w-]*(?:key|token|secret|password) +)(?:"([^"$]{8,})"|'([^']{8,})'|([^\s"'$;&]{8,}))"#)
            .expect("the pattern is fixed")
    });
    NAMED.captures_iter(line).for_each(|found| learn(credential(&found).as_str()));
    let named = line.split('$').skip(1).map(|rest| {
        rest.trim_start_matches('{').split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    // The shell's own variables are paths, which tracebacks are full of.
    let values = named
        .flatten()
        .filter(|name| !["HOME", "PATH", "PWD"].contains(name))
        .flat_map(std::env::var);
    values
        .filter(|value| value.len() >= SHORTEST_SUSPECT)
        .for_each(|value| learn_as(&value, FROM_ENVIRONMENT));
    let urls = line.split([' ', '"', '\'']).filter(|word| word.contains("://"));
    urls.for_each(learn_url);
}

/// The group that took part in a match.
fn credential<'a>(found: &Captures<'a>) -> Match<'a> {
    found.iter().skip(1).flatten().next().expect("each alternative of the patterns has a group")
}

fn learn_as(value: &str, label: &'static str) {
    add(&mut KNOWN.write().unwrap_or_else(PoisonError::into_inner), value, label);
}

fn add(known: &mut Vec<Known>, value: &str, label: &'static str) {
    let value = value.trim();
    if value.len() < SHORTEST || known.iter().any(|other| other.value == value) {
        return;
    }
    // A log may cut a long value short, so its last third is optional.
    let needed = (value.chars().count() * 2 / 3).max(SHORTEST * 3);
    let written = value.chars().enumerate().map(|(index, symbol)| {
        format!("(?:{}){}", escapes(symbol), if index < needed { "" } else { "?" })
    });
    let pattern =
        [written.collect()].into_iter().chain(in_base64(value)).collect::<Vec<String>>().join("|");
    if let Ok(forms) = RegexBuilder::new(&pattern).size_limit(usize::MAX).build() {
        let place = known.partition_point(|other| other.value.len() > value.len());
        known.insert(place, Known { value: value.to_owned(), forms, label });
    }
}

/// A pattern for `symbol` as JSON, URLs, HTML and Python each write it.
fn escapes(symbol: char) -> String {
    if symbol.is_ascii_alphanumeric() {
        return symbol.to_string();
    }
    let (code, plain) = (u32::from(symbol), symbol.to_string());
    let bytes: String = plain.bytes().map(|byte| format!(r"(?:%(?:25)?|\\+x){byte:02X}")).collect();
    let plus = if symbol == ' ' { r"|\+" } else { "" };
    format!(
        r"\\*{}|(?i:{bytes}|\\+u{code:04X}|\\+x{code:02X}|&#x0*{code:X};)|&#0*{code};|&[a-z]+;|\\+[nrt]{plus}",
        regex::escape(&plain)
    )
}

/// Patterns for `value` inside Base64, where it may start at any of three offsets.
fn in_base64(value: &str) -> impl Iterator<Item = String> {
    let at = move |offset: usize| {
        let encoded = BASE64_STANDARD_NO_PAD.encode([&[0; 2][..offset], value.as_bytes()].concat());
        let own = &encoded[(offset * 4).div_ceil(3)..(offset + value.len()) * 4 / 3];
        own.replace('/', "[/_]").replace('+', "[+-]")
    };
    (0..3).map(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_value_is_found_however_it_is_escaped() {
        learn("quiet/wo+rds==");
        for form in [
            "quiet/wo+rds==",
            r"quiet\/wo\u002Brds==",
            "quiet%2fwo%2Brds%3D%3D",
            "quiet&#x2F;wo&#43;rds==",
        ] {
            assert_eq!(redact(&format!("<{form}>")), "<[redacted]>");
        }
    }

    #[test]
    fn a_known_value_is_found_in_base64_as_bytes_and_cut_short() {
        let value = "tall grèen larch by the old mill";
        learn(value);
        let encoded =
            ["", "a:", "api:"].map(|user| BASE64_STANDARD.encode(user.to_owned() + value));
        let others = [
            r"tall gr\xc3\xa8en larch by the old mill",
            "tall+gr%C3%A8en+larch+by+the+old+mill",
            &value[..27],
        ];
        for form in encoded.iter().map(String::as_str).chain(others) {
            assert!(redact(form).contains(REDACTED) && redact(form).len() < 22, "{}", redact(form));
        }
    }

    #[test]
    fn a_url_and_a_command_give_up_their_credentials() {
        learn_url("http://u:opensesame@localhost/turn?id={session_id}&sig=squiggle");
        learn_command("DB_PASSWORD='two words here' run --api-key plainletters --port 80008000");
        assert_eq!(
            redact("opensesame squiggle two words here plainletters 80008000 {session_id}"),
            "[redacted] [redacted] [redacted] [redacted] 80008000 {session_id}"
        );
    }

    #[test]
    fn a_password_that_equals_its_user_name_is_redacted() {
        assert_eq!(redact("at pg://marigold:marigold@db"), "at pg://marigold:[redacted]@db");
    }

    #[test]
    fn a_key_is_known_by_its_shape_and_ordinary_text_stays() {
        for text in [
            "using sk-proj-Xabcdefghijklmnop1",
            "Bearer Xab1.cdefghijk",
            r#"{"api_key": "Xabcdefgh"}"#,
            "pg://ana:Xab@db",
        ] {
            assert!(!redact(text).contains("Xab"), "{}", redact(text));
        }
        for text in [
            "KeyError: 'appointment'",
            "Unexpected token: identifier",
            "Basic understanding",
            "http://localhost:8000/a@b",
        ] {
            assert_eq!(redact(text), text);
        }
    }
}
