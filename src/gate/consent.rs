//! Holds the action that was read back, and mints the proof that the caller agreed to it.
//!
//! Nothing here depends on wording: these checks hold whoever reads the reply.

use std::collections::BTreeSet;
use std::fmt;

use super::{Policy, Reading, Verdict, read};

/// Speech that the recogniser scores below this is not an answer, unless the host sets another
/// threshold with [`Gate::with_min_confidence`].
pub const MIN_CONFIDENCE: f64 = 0.6;

/// The confirmation step of one call, for actions of type `A`.
#[derive(Debug)]
pub struct Gate<A> {
    call_id: String,
    policy: Policy,
    min_confidence: f64,
    /// The last action read back. It is kept after the read-back is withdrawn, so that reading the
    /// same action back again does not clear `doubt`.
    action: Option<A>,
    /// The read-back, for as long as it is the agent's last question.
    prompt: Option<String>,
    /// An earlier reply was doubtful, so the next yes only brings a fresh read-back.
    doubt: bool,
    turn_ids: BTreeSet<String>,
}

/// One turn of speech, with what the recogniser knows about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard<'a> {
    /// The transcript.
    pub text: &'a str,
    /// False if the speech is labelled as someone else's.
    pub from_caller: bool,
    /// The speech began before the agent had finished.
    pub over_agent: bool,
    /// The recogniser's confidence, from 0 to 1. Any other value never confirms. Give `None` if
    /// the recogniser did not set it, which Google's signals with 0.
    pub confidence: Option<f64>,
    /// The same id twice is one turn delivered twice.
    pub turn_id: Option<&'a str>,
}

/// What the agent is to do after a turn.
#[derive(Debug)]
#[must_use]
pub enum Answer<A> {
    /// Act. The read-back is used up.
    Confirmed(Confirmed<A>),
    /// Do not act. The read-back is withdrawn.
    Declined(Reading),
    /// Take the change and read back again. The old read-back is withdrawn.
    Amended(Reading),
    /// Say the read-back again. It is still pending, if it was.
    Repeat(Repeat),
}

/// Why a turn settled nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// No read-back awaits an answer.
    NothingPending,
    /// This turn was heard before.
    Redelivered,
    /// Someone other than the caller spoke.
    Bystander,
    /// The speech began before the read-back had ended.
    OverAgent,
    /// The recogniser's confidence is below the threshold, or is no number from 0 to 1.
    LowConfidence,
    /// A yes, but the first since a reply that left doubt.
    Doubt,
    /// The reply is neither a yes, a no nor an amendment.
    Unclear(Reading),
}

/// Proof that the caller on one call agreed to one action. Only a [`Gate`] can mint it:
///
/// ```compile_fail,E0451
/// let forged = gatecrash::gate::Confirmed { call_id: String::from("c1"), action: "book" };
/// ```
///
/// One yes is one use, so it cannot be cloned:
///
/// ```compile_fail,E0308
/// use gatecrash::gate::Confirmed;
/// fn copy(proof: &Confirmed<u8>) -> Confirmed<u8> { proof.clone() }
/// ```
///
/// Nor can it be turned to another action:
///
/// ```compile_fail,E0616
/// fn swap(proof: &mut gatecrash::gate::Confirmed<u8>) { proof.action = 2; }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Confirmed<A> {
    call_id: String,
    action: A,
}

/// A gate was asked for without a call to bind its proofs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the gate needs a call id that is not blank")]
pub struct NoCallId;

impl<A> Gate<A> {
    /// The gate of one call.
    ///
    /// # Errors
    ///
    /// Fails closed if `call_id` is blank.
    pub fn new(call_id: impl Into<String>, policy: Policy) -> Result<Self, NoCallId> {
        let call_id = call_id.into();
        if call_id.trim().is_empty() {
            return Err(NoCallId);
        }
        let turn_ids = BTreeSet::new();
        Ok(Self {
            call_id,
            policy,
            min_confidence: MIN_CONFIDENCE,
            action: None,
            prompt: None,
            doubt: false,
            turn_ids,
        })
    }

    /// Sets the lowest confidence at which a turn can confirm, in place of [`MIN_CONFIDENCE`].
    /// Above 1, or with NaN, no turn that has a confidence can.
    #[must_use]
    pub fn with_min_confidence(self, min_confidence: f64) -> Self {
        Self { min_confidence, ..self }
    }

    /// Records that the agent has read `action` back in the words `prompt`.
    ///
    /// A changed action clears doubt. The same action again does not.
    pub fn read_back(&mut self, action: A, prompt: impl Into<String>)
    where
        A: PartialEq,
    {
        self.doubt &= self.action.as_ref() == Some(&action);
        self.action = Some(action);
        self.prompt = Some(prompt.into());
    }

    /// Records that the read-back no longer stands: the agent asked something else, or a detail
    /// changed.
    pub fn withdraw(&mut self) {
        self.prompt = None;
    }

    /// The action whose read-back awaits an answer.
    pub fn pending(&self) -> Option<&A> {
        self.prompt.as_ref().and(self.action.as_ref())
    }

    /// The words of the read-back that awaits an answer.
    pub fn prompt(&self) -> Option<&str> {
        self.prompt.as_deref()
    }

    /// Takes a turn as the answer to the pending read-back.
    pub fn answer(&mut self, heard: &Heard<'_>) -> Answer<A> {
        let reading = read(heard.text, self.prompt(), self.policy);
        self.answer_with(heard, reading)
    }

    /// Like [`Gate::answer`], with another reader's `reading` in place of [`read`]'s.
    /// Every other check stays.
    pub fn answer_with(&mut self, heard: &Heard<'_>, reading: Reading) -> Answer<A> {
        if let Err(why) = self.admit(heard) {
            return Answer::Repeat(why);
        }
        self.doubt |= reading.ground.leaves_doubt();
        match reading.verdict {
            Verdict::Yes => self.confirm(),
            Verdict::No => {
                self.withdraw();
                Answer::Declined(reading)
            }
            Verdict::Amend => {
                self.withdraw();
                Answer::Amended(reading)
            }
            Verdict::Unclear => Answer::Repeat(Repeat::Unclear(reading)),
        }
    }

    /// Checks that a turn can be the caller's answer at all, whatever it says.
    fn admit(&mut self, heard: &Heard<'_>) -> Result<(), Repeat> {
        // The id comes first, so that a yes from before the read-back cannot be replayed after it.
        if heard.turn_id.is_some_and(|id| !self.turn_ids.insert(id.to_owned())) {
            Err(Repeat::Redelivered)
        } else if self.prompt.is_none() {
            Err(Repeat::NothingPending)
        } else if !heard.from_caller {
            Err(Repeat::Bystander)
        } else if heard.over_agent {
            Err(Repeat::OverAgent)
        } else if heard.confidence.is_some_and(|score| !self.is_confident(score)) {
            Err(Repeat::LowConfidence)
        } else {
            Ok(())
        }
    }

    fn is_confident(&self, score: f64) -> bool {
        (0.0..=1.0).contains(&score) && score >= self.min_confidence
    }

    fn confirm(&mut self) -> Answer<A> {
        if std::mem::take(&mut self.doubt) {
            return Answer::Repeat(Repeat::Doubt);
        }
        self.withdraw();
        match self.action.take() {
            Some(action) => Answer::Confirmed(Confirmed { call_id: self.call_id.clone(), action }),
            None => Answer::Repeat(Repeat::NothingPending),
        }
    }
}

impl<'a> Heard<'a> {
    /// The caller's words, with no other signal.
    pub fn caller(text: &'a str) -> Self {
        Self { text, from_caller: true, over_agent: false, confidence: None, turn_id: None }
    }
}

impl<A> Confirmed<A> {
    /// The call on which the caller agreed.
    pub fn call_id(&self) -> &str {
        &self.call_id
    }

    /// The action exactly as it was read back.
    pub fn action(&self) -> &A {
        &self.action
    }

    /// Spends the proof.
    pub fn into_action(self) -> A {
        self.action
    }
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NothingPending => "no read-back awaits an answer",
            Self::Redelivered => "the turn was heard before",
            Self::Bystander => "someone else spoke",
            Self::OverAgent => "spoken over the read-back",
            Self::LowConfidence => "heard with low confidence",
            Self::Doubt => "the first yes after a doubtful reply",
            Self::Unclear(reading) => return reading.fmt(f),
        })
    }
}
