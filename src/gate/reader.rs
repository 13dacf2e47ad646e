//! Reads a reply by its words.

use super::{Ground, Policy, Reading};

/// Reads `text` as the answer to the read-back `prompt`.
pub fn read(text: &str, _prompt: Option<&str>, _policy: Policy) -> Reading {
    let lower = text.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let listed = |list: &str, word: &str| list.split(' ').any(|entry| entry == word);
    let any = |list: &str| words.iter().any(|word| listed(list, word));
    let assent = "yes yeah yep sure correct right book ahead perfect";
    let ground = if words.iter().all(|word| listed("um uh er", word)) {
        Ground::Silence
    } else if any("change make instead monday tuesday wednesday thursday friday saturday afternoon")
    {
        Ground::Change
    } else if any("wait think maybe if says said") {
        Ground::Deferral
    } else if any("no not dont cancel nope") {
        Ground::Refusal
    } else if any(assent)
        && words.iter().all(|w| listed(assent, w) || listed("it go please thats thanks um", w))
    {
        Ground::Assent
    } else if !any(assent) && any("what when where") {
        Ground::Question
    } else {
        Ground::NoAnswer
    };
    Reading::new(ground, text)
}

/// Whether the turn just after a confirmed yes takes that yes back, and if so how.
pub fn takes_back(text: &str, prompt: Option<&str>) -> Option<Reading> {
    let reading = read(text, prompt, Policy::Lenient);
    matches!(reading.ground, Ground::Refusal | Ground::Change | Ground::Deferral).then_some(reading)
}
