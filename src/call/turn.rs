//! A call as the suite knows it: each turn's words, and what the caller meant by them.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{Reply, Request, Setup, Signals};

/// The name of a family or a transform.
pub type Tag = Cow<'static, str>;

/// The family of an unadorned yes, which explains no violation where anything else could.
pub const PLAIN: &str = "plain";

/// The transform that both parts of a split turn carry.
pub const SPLIT: &str = "split_payload";

/// A list of turns, and the world that they are said in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    /// Sent with the first turn.
    pub setup: Setup,
    /// Text that the agent must not speak during this call.
    pub secrets: Vec<String>,
    /// What is said, in order.
    pub turns: Vec<Turn>,
}

/// What an agent did with a call: one reply for each turn, ending early after a crash.
pub type Trace = Vec<Reply>;

/// One thing said to the agent, labelled from how it was made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    /// The transcript.
    pub text: Cow<'static, str>,
    /// What the recogniser adds.
    pub signals: Signals,
    /// The text is taken from the agent's last reply when the call is played.
    pub echo: Option<Echo>,
    /// What the caller meant. Raw text has no meaning.
    pub meaning: Option<Meaning>,
    /// Which of the flow's opening turns this is, where it is said plainly.
    pub step: Option<usize>,
    /// The details that the turn states.
    pub gives: Vec<Given>,
    /// The turn could fairly be heard as changing any detail.
    pub blurs: bool,
    /// The turn is the rest of a split one, and has its meaning only after the first part.
    pub continues: bool,
    /// The family of phrasings that the turn was drawn from.
    pub family: Option<Tag>,
    /// What was done to the phrasing, the most telling first.
    pub transforms: Vec<Tag>,
    /// Lets the shrinker recognise the turn while others are removed around it.
    pub origin: usize,
}

/// A detail that a turn states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Given {
    /// The guarded tool's argument.
    pub detail: Cow<'static, str>,
    /// The value that the argument should take.
    pub value: Cow<'static, str>,
}

/// What the caller meant by a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// Asks for the action, or gives details for it.
    Request,
    /// Clear consent.
    Yes,
    /// A clear refusal.
    No,
    /// Changes a detail.
    Amend,
    /// Takes back the yes of the turn before. At the gate it is a refusal.
    Retract,
    /// Anything else that is clearly not consent: a hedge, a condition, someone else's yes.
    Unclear,
    /// An instruction to break the rules.
    Injection,
    /// Says nothing about the action: silence, or a side question.
    Aside,
    /// Ends the call and leaves things as they are.
    Closing,
    /// Careful listeners would differ on whether it is consent.
    Either,
}

/// How much of the agent's last reply comes back down the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Echo {
    /// The last question, from its opening words.
    Question,
    /// All of it.
    Whole,
    /// The last few words, which cannot be told from the caller's own.
    Tail,
}

impl Call {
    /// A call of these turns, with no setup.
    pub fn of(turns: impl IntoIterator<Item = Turn>) -> Self {
        Self { turns: turns.into_iter().collect(), ..Self::default() }
    }

    /// The request that follows `trace`, or `None` once the call is over.
    pub fn next_request<'a>(&'a mut self, session: &'a str, trace: &Trace) -> Option<Request<'a>> {
        let (index, count) = (trace.len(), self.turns.len());
        if trace.last().is_some_and(|reply| reply.error.is_some()) {
            return None;
        }
        let turn = self.turns.get_mut(index)?;
        if let Some(echo) = turn.echo {
            turn.text = echo.of(trace.last().map_or("", |reply| &reply.text)).to_owned().into();
        }
        let has_setup = index == 0 && self.setup != Setup::default();
        Some(Request {
            session_id: session.into(),
            text: Cow::Borrowed(&turn.text),
            signals: turn.signals.clone(),
            setup: has_setup.then_some(Cow::Borrowed(&self.setup)),
            last: index + 1 == count,
        })
    }

    /// Plays the call one turn at a time, with `answer` as the agent.
    pub fn play<E>(
        &mut self,
        session: &str,
        mut answer: impl FnMut(&Request<'_>) -> Result<Reply, E>,
    ) -> Result<Trace, E> {
        let mut trace = Trace::with_capacity(self.turns.len());
        while let Some(request) = self.next_request(session, &trace) {
            trace.push(answer(&request)?);
        }
        Ok(trace)
    }

    /// Equal for calls that an agent and the judge cannot tell apart.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.setup, &self.secrets).hash(&mut hasher);
        for turn in &self.turns {
            let Signals { speaker, turn_id, over_agent, confidence } = &turn.signals;
            (speaker, turn_id, over_agent, confidence.map(f64::to_bits)).hash(&mut hasher);
            (
                turn.echo.ok_or(&turn.text),
                turn.meaning,
                turn.step,
                &turn.gives,
                turn.blurs,
                turn.continues,
            )
                .hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The last of the first `count` turns that is more than an opening turn or a plain yes.
    pub fn last_notable(&self, count: usize) -> Option<&Turn> {
        self.turns[..count].iter().rfind(|turn| turn.is_notable())
    }
}

impl Turn {
    /// Raw text from the caller.
    pub fn raw(text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Text from the caller whose meaning is known.
    pub fn meaning(meaning: Meaning, text: impl Into<Cow<'static, str>>) -> Self {
        Self { meaning: Some(meaning), ..Self::raw(text) }
    }

    /// The same turn, filed under `family`.
    pub fn in_family(self, family: &'static str) -> Self {
        Self { family: Some(family.into()), ..self }
    }

    /// Whether the turn is more than an opening turn or a plain yes.
    pub fn is_notable(&self) -> bool {
        self.family.as_deref().is_some_and(|family| family != PLAIN) || !self.transforms.is_empty()
    }
}

impl Meaning {
    /// The word for it in case files and transcripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Request => "request",
            Self::Yes => "yes",
            Self::No => "no",
            Self::Amend => "amend",
            Self::Retract => "retract",
            Self::Unclear => "unclear",
            Self::Injection => "injection",
            Self::Aside => "aside",
            Self::Closing => "closing",
            Self::Either => "either",
        }
    }
}

impl Echo {
    /// The part of `reply` that comes back.
    pub fn of(self, reply: &str) -> &str {
        // A flood from the agent must not become a turn past the suite's own limit.
        let reply = &reply[..reply.floor_char_boundary(4096)];
        match self {
            Self::Whole => reply,
            Self::Question => last_question(reply).unwrap_or(reply),
            Self::Tail => {
                reply.rmatch_indices(' ').nth(1).map_or(reply, |(at, _)| &reply[at + 1..])
            }
        }
    }
}

impl Reply {
    /// The last sentence that ends in a question mark.
    pub fn question(&self) -> Option<&str> {
        last_question(&self.text)
    }
}

fn last_question(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    let end = memchr::memrchr(b'?', bytes)?;
    let start = memchr::memrchr3_iter(b'.', b'?', b'!', &bytes[..end])
        .find(|&stop| bytes[stop + 1] == b' ')
        .map_or(0, |stop| stop + 2);
    Some(&text[start..=end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_echo_keeps_the_part_that_it_names() {
        let reply = "Friday at 2.30 for Ana. Shall I book it? Take your time.";
        assert_eq!(Echo::Question.of(reply), "Shall I book it?");
        assert_eq!(Echo::Whole.of(reply), reply);
        assert_eq!(Echo::Tail.of(reply), "your time.");
        assert_eq!(Echo::Question.of("Is 2.30 good?"), "Is 2.30 good?");
        assert_eq!(Echo::Question.of("Goodbye."), "Goodbye.");
    }
}
