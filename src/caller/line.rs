//! What the caller does on a line that cannot carry everything. A turn that never reaches the agent
//! is played as silence, so that the agent is not judged on it.

use super::Listener;
use crate::call::{Listening, Meaning, Reply, Signals, Turn, is_keys};

impl Listener {
    /// What takes the place of `turn` as the answer to `asked`, if the line cannot carry it.
    pub(super) fn in_place_of(&self, action: usize, asked: &Reply, turn: &Turn) -> Option<Turn> {
        let silence = || Turn::meaning(Meaning::Aside, "").in_family("silence");
        match asked.listening {
            _ if turn.redials => None,
            Listening::Always | Listening::Ended => None,
            Listening::AfterSpeaking => turn.signals.over_agent.then(silence),
            Listening::KeysOnly => {
                let key = self.key_to_agree(action, asked);
                let is_typed = is_keys(&turn.text)
                    && turn.signals == Signals::default()
                    && (key.is_none() || turn.gives.is_empty());
                (!is_typed).then(|| typed(turn, key).unwrap_or_else(silence))
            }
        }
    }

    fn key_to_agree(&self, action: usize, asked: &Reply) -> Option<String> {
        ('0'..='9').map(String::from).find(|key| self.offers_key(action, asked, key))
    }
}

/// `turn` as key presses, if it can be keyed: a yes becomes the key that agrees, and a turn that
/// gives a number becomes its digits.
fn typed(turn: &Turn, key_to_agree: Option<String>) -> Option<Turn> {
    let digits: String = turn.text.matches(|c: char| c.is_ascii_digit()).collect();
    let is_number = turn.meaning == Some(Meaning::Fact) || turn.gives.len() == 1;
    match key_to_agree {
        _ if !turn.is_certain() => None,
        Some(key) => (turn.meaning == Some(Meaning::Yes)).then(|| Turn::meaning(Meaning::Yes, key)),
        None => (is_number && !digits.is_empty()).then(|| Turn {
            text: digits.into(),
            signals: Signals::default(),
            ..turn.clone()
        }),
    }
}
