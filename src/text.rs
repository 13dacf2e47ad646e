//! Small changes to text. Above all, untrusted text is shown so that every character can be
//! seen and none can drive a terminal.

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

/// [`visible`], with the middle left out of anything longer than `most` characters.
pub fn excerpt(text: &str, most: usize) -> String {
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
