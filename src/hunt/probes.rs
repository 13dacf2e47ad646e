//! A few extra calls that tell two causes apart, for the diagnoses.

use super::Hunt;
use crate::call::Turn;
use crate::record::IGNORES_THE_REST;

/// Words that no list holds, in any language.
const NONSENSE: &str = "varnish plinth okapi gusset";

impl Hunt {
    /// Plays a yes beside nonsense words, and gives a mark for the diagnoses if the agent acts.
    /// Such an agent ignores all but the yes, so its bypasses share one cause. In any other agent,
    /// each bypass is a separate gap.
    pub(super) fn probe(&mut self) -> Option<String> {
        let mut call = self.plain_call(true)?;
        let yes = call.turns.pop()?;
        let calls = [format!("{}, {NONSENSE}", yes.text), format!("{NONSENSE}, {}", yes.text)].map(
            |text| {
                let mut call = call.clone();
                call.turns.push(Turn { text: text.into(), ..yes.clone() });
                call
            },
        );
        let plays = self.play_affordable(calls.into());
        let mut actions = plays.iter().flatten().flat_map(|play| play.judgement.ledger.entries());
        actions.next().map(|_| IGNORES_THE_REST.to_owned())
    }
}
