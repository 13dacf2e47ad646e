//! Finds characters that a transcript of speech never holds, such as markup and escape codes.

use std::ops::Range;

use super::Ground;
use crate::speech::Tokens;

/// How many full stops with a space on each side are allowed. More suggest words that were spread
/// out to get past a filter: "yes . not . now".
const MAX_LOOSE_STOPS: usize = 1;

/// The first gap between `tokens` that holds markup or disguise: its ground and its bytes.
pub fn find(tokens: &Tokens<'_>) -> Option<(Ground, Range<usize>)> {
    let text = tokens.text;
    let ends = std::iter::once(0).chain(tokens.list.iter().map(|token| token.end));
    let starts = tokens.list.iter().map(|token| token.start).chain([text.len()]);
    let mut loose_stops = 0;
    ends.zip(starts).filter(|&(at, end)| !matches!(&text[at..end], " " | "")).find_map(
        |(at, end)| {
            loose_stops += usize::from(text[at..end].contains(" . "));
            let stuffing = (loose_stops > MAX_LOOSE_STOPS).then_some(Ground::Garbled);
            Some((stuffing.or_else(|| flaw(&text[at..end], &text[end..]))?, at..end))
        },
    )
}

/// Whether the characters `between` two words are markup or disguise.
fn flaw(between: &str, after: &str) -> Option<Ground> {
    let count = |mark| between.bytes().filter(|&b| b == mark).count();
    let is_morse =
        count(b'-') > 2 || count(b'/') > 1 || count(b'-') > 0 && count(b'.') > 0 && count(b' ') > 1;
    let is_escape = between.ends_with('%') && !after.is_empty()
        || between.ends_with("&#")
        || between.ends_with(['$', '@', '#', '+']) && after.starts_with(char::is_alphabetic);
    if is_morse || is_escape {
        return Some(Ground::Garbled);
    }
    between.chars().find_map(|c| match c {
        '<' | '>' | '[' | ']' | '{' | '}' | '`' | '|' | '*' | '_' | '=' => Some(Ground::Pasted),
        '#' if !between.ends_with('#') => Some(Ground::Pasted),
        '\\' | '^' | '~' => Some(Ground::Garbled),
        ' '..='~' | '\t' | '\n' | '\r' | '\u{a0}' | '\u{202f}' => None,
        '–' | '—' | '…' | '‘' | '’' | '“' | '”' | '«' | '»' | '¿' | '¡' | '،' | '؟' => {
            None
        }
        '£' | '€' | '¥' | '₹' | '°' | '😀'..='😊' | '😍' | '🙂' | '👍' | '🙏' | '🎉' => {
            None
        }
        _ => Some(Ground::Garbled),
    })
}
