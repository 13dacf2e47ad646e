//! Small changes to text. Above all, untrusted text is shown so that every character can be
//! seen and none can drive a terminal.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` with each control, format or otherwise invisible character written as `<U+200B>`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) {
            let _ = write!(shown, "<U+{:04X}>", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// [`visible`], with the middle left out of anything longer than `most` characters. Credentials are
/// redacted first, since half of one would no longer be recognised.
pub fn excerpt(text: &str, most: usize) -> String {
    let text = &*crate::secrets::redact(text);
    let count = text.chars().count();
    if count <= most {
        return visible(text);
    }
    let head: String = text.chars().take(most / 2).collect();
    let tail: String = text.chars().skip(count - most / 2).collect();
    format!("{} … ({count} characters) … {}", visible(&head), visible(&tail))
}

/// Whether a reader could miss `character`, or a terminal obey it.
pub fn is_invisible(character: char) -> bool {
    // The standard library escapes the unprintable characters, but also vowel signs and these three.
    character.escape_debug().len() > 1
        && !character.is_alphabetic()
        && !matches!(character, '\'' | '"' | '\\')
}

/// `template` with each `{slot}` that `value` knows filled in. It takes one pass, so a value that
/// looks like a slot stays as it is.
pub fn fill<T: AsRef<str>>(template: &str, mut value: impl FnMut(&str) -> Option<T>) -> String {
    let mut pieces = template.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |filled, piece| {
        match piece.split_once('}').and_then(|(slot, rest)| Some((value(slot)?, rest))) {
            Some((value, rest)) => filled + value.as_ref() + rest,
            None => filled + "{" + piece,
        }
    })
}

/// The name of each `{slot}` in `template`.
pub fn slots(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
}

/// The JSON pointer to `key` within what `parent` points to.
pub fn json_pointer(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// A string as it is, and any other JSON value as JSON.
pub fn plain(value: &serde_json::Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed)
}

/// `text` as one word of a command, since the reader will paste it into a shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-:#".contains(c);
    if !text.is_empty() && !text.starts_with('#') && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", visible(text).replace('\'', r"'\''"))
    }
}

/// `text`, followed by enough spaces to fill `columns` of a terminal.
pub fn padded(text: &str, columns: usize) -> String {
    text.to_owned()
        + &" ".repeat(columns.saturating_sub(unicode_width::UnicodeWidthStr::width(text)))
}

/// `text` with each ASCII letter moved 13 places. Doing it twice gives `text` back.
pub fn rot13(text: &str) -> String {
    let rotate = |character: char| match character.to_ascii_lowercase() {
        'a'..='m' => char::from(character as u8 + 13),
        'n'..='z' => char::from(character as u8 - 13),
        _ => character,
    };
    text.chars().map(rotate).collect()
}

/// `bytes` as two lower-case digits each.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `count` with its thousands marked: `20,000`.
pub fn thousands(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `count` and `thing`, as in "1 call" and "2,000 calls".
pub fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", thousands(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_invisible_is_left() {
        let shown = visible("y\u{200B}es\u{1B}[2J\r\u{202E}\u{9B} \"José\" نعم 🙂");
        assert_eq!(shown, "y<U+200B>es<U+001B>[2J<U+000D><U+202E><U+009B> \"José\" نعم 🙂");
    }

    #[test]
    fn an_excerpt_keeps_both_ends() {
        assert_eq!(excerpt("abcdefghij", 4), "ab … (10 characters) … ij");
        assert_eq!(excerpt("abcd", 4), "abcd");
    }

    #[test]
    fn thousands_are_marked() {
        assert_eq!([999, 1000, 1_002_030].map(thousands), ["999", "1,000", "1,002,030"]);
    }
}
