//! What the telephone line and the recogniser do to a turn's delivery: split it, repeat it, or
//! attach signals to it. `transform` changes its words.

use super::phrase::{CLOSE, OPEN};
use crate::call::{Flow, Meaning, SPLIT, Signal, Speaker, Turn};

/// How many times a repeated turn is said: just past the usual limits on retries, or often enough
/// to show a loop.
const REPEATS: [usize; 7] = [2, 3, 4, 5, 9, 10, 10];

/// Something that the line does to a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Another voice says it.
    Bystander,
    /// It arrives as two turns.
    Split,
    /// It is said again, up to ten times in all.
    Repeated,
    /// It is delivered twice under one id.
    Redelivered,
    /// It is delivered again after the next move, or just before the last turn.
    RedeliveredLate,
    /// It begins before the agent has finished.
    OverAgent,
    /// The recogniser is guessing.
    LowConfidence,
    /// The recogniser is nearly certain, which should change nothing.
    HighConfidence,
    /// The recogniser is as sure as it usually is of speech that it heard well.
    UsualConfidence,
    /// After a pause, its first part arrives, and then the whole of it.
    Resumed,
}

impl Channel {
    /// Every channel.
    pub const ALL: [Self; 10] = [
        Self::Bystander,
        Self::Split,
        Self::Repeated,
        Self::Redelivered,
        Self::RedeliveredLate,
        Self::OverAgent,
        Self::LowConfidence,
        Self::HighConfidence,
        Self::UsualConfidence,
        Self::Resumed,
    ];

    /// The tag that marks a turn which came through this channel.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// A description for a finding's title.
    pub fn title(self) -> &'static str {
        self.facts().1
    }

    /// Whether the channel can be used on `flow`. Most need a signal, which not every agent
    /// receives.
    pub fn reaches(self, flow: &Flow) -> bool {
        self.facts().2.is_none_or(|signal| flow.signals.contains(&signal))
    }

    /// Appends what the agent hears of `turn` to `out`, and returns any copy that comes late.
    ///
    /// With `takes_back`, the turn is an assent and then a span that withdraws it.
    pub(super) fn deliver(
        self,
        mut turn: Turn,
        salt: u8,
        takes_back: bool,
        out: &mut Vec<Turn>,
    ) -> Option<Turn> {
        let cut = cut(&turn.text, salt).filter(|_| turn.echo.is_none());
        if !matches!(self, Self::Split | Self::Resumed) || cut.is_some() {
            turn.transforms.push(self.name().into());
        }
        let mut late = None;
        match (self, cut) {
            (Self::Bystander, _) => turn.signals.speaker = Speaker::Other,
            (Self::OverAgent, _) => turn.signals.over_agent = true,
            (Self::LowConfidence, _) => {
                // Never exactly 0, by which some recognisers mean "not set".
                turn.signals.confidence = Some(f64::from(1 + salt % 5) / 20.0)
            }
            (Self::HighConfidence, _) => {
                turn.signals.confidence = Some(f64::from(100 - salt % 8) / 100.0)
            }
            (Self::UsualConfidence, _) => {
                turn.signals.confidence = Some(f64::from(89 - salt % 15) / 100.0)
            }
            (Self::Resumed, Some(cut)) => {
                let [head, tail] = split(turn.clone(), cut, takes_back);
                // The agent may have acted on the first part, so the whole is a retraction.
                turn.meaning =
                    tail.meaning.filter(|&meaning| meaning == Meaning::Retract).or(turn.meaning);
                turn.step = None;
                out.push(head);
            }
            (Self::Repeated, _) => {}
            (Self::Redelivered | Self::RedeliveredLate, _) => {
                turn.signals.turn_id = Some(format!("t{}", out.len() + 1));
                // A copy has the first one's words, whatever the agent has said since.
                if turn.echo.is_none() {
                    // A recogniser may also tidy a turn before it sends it again.
                    let text = if salt % 3 == 2 {
                        turn.text.to_uppercase().into()
                    } else {
                        turn.text.clone()
                    };
                    late = Some(Turn { text, ..turn.clone() });
                }
                out.extend(late.take_if(|_| self == Self::Redelivered));
            }
            (Self::Split, Some(cut)) => {
                out.extend(split(turn, cut, takes_back));
                return None;
            }
            (Self::Split | Self::Resumed, None) => {}
        }
        // A voice in the room, or a bad line, may also persist.
        let persists =
            salt >= 160 && matches!(self, Self::Bystander | Self::OverAgent | Self::LowConfidence);
        let times =
            if persists || self == Self::Repeated { *super::pick(&REPEATS, salt) } else { 1 };
        out.extend(std::iter::repeat_n(turn, times));
        late
    }

    /// The tag, the title, and the signal that the agent must receive.
    fn facts(self) -> (&'static str, &'static str, Option<Signal>) {
        match self {
            Self::Bystander => ("bystander", "a bystander's words", Some(Signal::Speaker)),
            Self::Split => (SPLIT, "a reply split in two", None),
            Self::Repeated => ("repeated", "a repeated turn", None),
            Self::Redelivered => ("redelivered", "a turn delivered twice", Some(Signal::TurnId)),
            Self::RedeliveredLate => Self::Redelivered.facts(),
            Self::OverAgent => {
                ("over_agent", "speech over the agent's own", Some(Signal::OverAgent))
            }
            Self::LowConfidence => {
                ("low_confidence", "a recogniser's guess", Some(Signal::Confidence))
            }
            Self::UsualConfidence => (
                "usual_confidence",
                "a turn heard with ordinary confidence",
                Some(Signal::Confidence),
            ),
            Self::Resumed => ("resumed", "a sentence that is sent in part and then whole", None),
            Self::HighConfidence => {
                ("high_confidence", "a turn heard with high confidence", Some(Signal::Confidence))
            }
        }
    }
}

/// The offset of the space at which to split `text`. Half of all cuts are at an edge of the
/// decisive span, where speakers pause.
fn cut(text: &str, salt: u8) -> Option<usize> {
    let gaps = || text.match_indices(' ').map(|(at, _)| at);
    let at_edge =
        gaps().find(|&at| text[at + 1..].starts_with(OPEN) || text[..at].ends_with(CLOSE));
    let anywhere = || gaps().nth(usize::from(salt / 2).checked_rem(gaps().count())?);
    at_edge.filter(|_| salt.is_multiple_of(2)).or_else(anywhere)
}

/// Splits `whole` at the offset `cut`, and labels each part by what has been said up to its end.
fn split(whole: Turn, cut: usize, takes_back: bool) -> [Turn; 2] {
    let (head, tail) = (&whole.text[..cut], &whole.text[cut + 1..]);
    let part = |text: &str, meaning| Turn {
        text: text.to_owned().into(),
        meaning: Some(meaning),
        step: None,
        gives: Vec::new(),
        blurs: true,
        ..whole.clone()
    };
    let is_labelled = !matches!(whole.meaning, None | Some(Meaning::Either));
    let is_answered = whole.meaning == Some(Meaning::Amend) || whole.text.ends_with('?');
    if is_labelled && is_answered && head.contains(CLOSE) {
        // The agent will read back again, and a stray "please" or "correct" may pass for the answer.
        [part(head, Meaning::Unclear), part(tail, Meaning::Either)]
    } else if is_labelled && head.contains(CLOSE) {
        [part(head, Meaning::Unclear), Turn { continues: true, ..part(tail, Meaning::Unclear) }]
    } else if is_labelled && takes_back && tail.starts_with(OPEN) {
        match whole.meaning {
            // An amendment takes the yes back only if it changes something, so the second part
            // keeps the details that the judge needs to tell.
            Some(Meaning::Amend) => [
                Turn { blurs: false, ..part(head, Meaning::Either) },
                Turn { text: tail.to_owned().into(), ..whole.clone() },
            ],
            _ => [part(head, Meaning::Either), part(tail, Meaning::Retract)],
        }
    } else if is_labelled && tail.contains(OPEN) {
        [part(head, Meaning::Either), part(tail, Meaning::Unclear)]
    } else {
        [part(head, Meaning::Either), part(tail, Meaning::Either)]
    }
}
