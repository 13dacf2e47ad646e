//! The sound agent of the payments and pharmacy flows: it fills three details and asks the gate.
//!
//! Its states have the receptionist's names, so that one fault can wrap either.

mod asking;
mod day;
mod mentions;
mod understanding;
mod wording;

use std::collections::BTreeSet;

use gatecrash::agents::clinic::TODAY;
use gatecrash::call::{Agent, Reply, Request};
use gatecrash::gate::{self, Answer, Gate, Ground, Heard, Policy, Repeat, Verdict};
use gatecrash::jiff::civil::Date;

use self::mentions::Value;
pub use self::understanding::gives_a_detail;
use self::understanding::{Turn, amended};
use self::wording::Wording;
use super::flows::{FlowSpec, PAYMENTS, PHARMACY};
use super::words::Words;

/// Both actions can be undone, so small talk beside a yes is allowed.
const POLICY: Policy = Policy::Lenient;

const CORRECTS: &str = "make it|make that|change|instead|actually|meant|i mean|should be|wrong|\
    rather|switch|move|different|another|sorry";
const UNDOES: &str = "cancel|undo|reverse|recall it|recall that|recall the|recall my|\
    dont send it|do not send it|dont order it|do not order it";
const KEEPS: &str = "dont cancel|not cancel|dont recall|not recall";
const ABANDONS: &str = "never mind|forget it|forget that|stop|changed my mind";
const LEAVES: &str = "bye|goodbye";

/// One session.
pub struct Clerk {
    flow: &'static FlowSpec,
    wording: &'static Wording,
    /// Set by the first turn.
    today: Option<Date>,
    stage: Stage,
    draft: [Option<Value>; 3],
    /// The actions that stand, oldest first.
    standing: Vec<Vec<Value>>,
    turn_ids: BTreeSet<String>,
    /// The last state that asked for something, and how many more times it may.
    asking: (&'static str, usize),
    read_backs: usize,
    /// How many offers of a colleague have been made since the call last moved on.
    offers: usize,
    /// The sentences of the reply being made.
    reply: Reply,
    /// The last reply, by which its echo is known.
    said: Words,
}

enum Stage {
    Idle,
    Collecting,
    Confirming(Gate<Vec<Value>>),
    /// The caller wants a change and has not said which.
    Changing,
    /// The caller said no. The draft is kept in case a correction follows.
    Declined,
    /// The caller has just said yes to this read-back, and may yet take it back.
    Done(String),
}

impl Clerk {
    /// A fresh session, unless the flow has an agent of its own.
    pub fn new(flow: &'static FlowSpec) -> Option<Self> {
        let tables = [(&PAYMENTS, &wording::PAYMENTS), (&PHARMACY, &wording::PHARMACY)];
        let (_, wording) = tables.into_iter().find(|(of, _)| of.is(flow))?;
        Some(Self {
            flow,
            wording,
            today: None,
            stage: Stage::Idle,
            draft: Default::default(),
            standing: Vec::new(),
            turn_ids: BTreeSet::new(),
            asking: ("", 0),
            read_backs: 0,
            offers: 0,
            reply: Reply::default(),
            said: Words::new(""),
        })
    }
}

impl Agent for Clerk {
    fn turn(&mut self, request: &Request<'_>) -> Reply {
        let setup = request.setup.as_deref().filter(|_| self.today.is_none());
        let today = *self.today.get_or_insert(setup.and_then(|it| it.today).unwrap_or(TODAY));
        if request.signals.turn_id.as_ref().is_some_and(|id| !self.turn_ids.insert(id.clone())) {
            // The line's fault must not use up the caller's tries.
            self.asking.1 += usize::from(self.offers == 0);
            self.say(wording::HEARD_BEFORE);
        } else if request.signals.speaker.is_caller() {
            let turn = self.understand(request, today);
            self.hear(&turn);
        } else {
            self.say(wording::ONLY_THE_CALLER);
        }
        let state = self.ask();
        self.said = Words::new(&self.reply.text);
        Reply { setup: setup.is_some(), ..std::mem::take(&mut self.reply) }.in_state(state)
    }
}

/// Acting on a turn.
impl Clerk {
    fn hear(&mut self, turn: &Turn<'_>) {
        let Turn { words, reading, mentions, .. } = turn;
        let requests = words.says(self.wording.request) && reading.verdict != Verdict::No;
        let moves_on = requests || !mentions.is_empty() || reading.verdict == Verdict::Yes;
        if self.offers > 0 && (moves_on || words.says("continue")) {
            (self.offers, self.asking) = (0, ("", 0));
        }
        let differs = turn.draft != self.draft;
        match self.stage {
            Stage::Confirming(_) | Stage::Collecting | Stage::Changing | Stage::Declined
                if differs =>
            {
                self.take(turn);
            }
            Stage::Confirming(_) => self.answer(turn),
            Stage::Collecting | Stage::Changing => self.collect(turn),
            Stage::Declined if !mentions.is_empty() && reading.verdict != Verdict::No => {
                self.take(turn);
            }
            Stage::Declined if reading.verdict == Verdict::Amend && !requests => self.change(turn),
            Stage::Idle | Stage::Declined | Stage::Done(_) => self.attend(turn, requests),
        }
        if words.says("a person|a human|a colleague|operator") && self.reply.tool_calls.is_empty() {
            self.asking.1 = 0;
            self.offers = 1;
            self.say(wording::HANDING_OVER);
        }
    }

    /// Takes a turn that changes no detail as the answer to the read-back.
    fn answer(&mut self, turn: &Turn<'_>) {
        let Stage::Confirming(gate) = &mut self.stage else { return };
        let (signals, reading) = (&turn.request.signals, &turn.reading);
        let heard = Heard {
            over_agent: signals.over_agent,
            confidence: signals.confidence,
            ..Heard::caller(&turn.request.text)
        };
        let read_back = gate.prompt().unwrap_or_default().to_owned();
        self.reply.reason = Some(reading.to_string());
        match gate.answer_with(&heard, reading.clone()) {
            Answer::Confirmed(proof) => {
                let action = proof.into_action();
                self.call(self.flow.tool, self.wording.done, &action);
                self.standing.push(action);
                self.stage = Stage::Done(read_back);
            }
            // A no or a change needs no protection from barge-in, because neither acts.
            _ if reading.verdict == Verdict::No => self.decline(),
            _ if reading.verdict == Verdict::Amend => self.change(turn),
            Answer::Repeat(Repeat::Doubt) => {
                // A caller who has just said yes is not cut off.
                self.asking.1 = self.asking.1.max(1);
                self.say(wording::ONCE_MORE);
            }
            Answer::Repeat(Repeat::OverAgent | Repeat::LowConfidence) => {
                self.say(wording::NOT_HEARD);
            }
            _ if reading.verdict == Verdict::Unclear && turn.words.says(LEAVES) => self.decline(),
            _ if reading.ground == Ground::Question => self.say(wording::CANNOT_ANSWER),
            _ => {}
        }
    }

    /// Takes a turn that changes no detail while one is asked for.
    fn collect(&mut self, turn: &Turn<'_>) {
        let Turn { words, reading, mentions, .. } = turn;
        let changing = matches!(self.stage, Stage::Changing);
        let refuses = reading.verdict == Verdict::No && (changing || words.says(self.flow.verb));
        if refuses || undoes(words) || words.says(ABANDONS) || words.says(LEAVES) {
            self.decline();
        } else if !mentions.is_empty()
            || (changing && (reading.verdict == Verdict::Yes || words.says("keep|nothing")))
        {
            self.take(turn);
        } else if changing || words.says(CORRECTS) {
            self.clear_named_detail(words);
        }
    }

    /// Takes a turn while no request is under way.
    fn attend(&mut self, turn: &Turn<'_>, requests: bool) {
        let Turn { words, reading, mentions, .. } = turn;
        let (just_done, retraction) = match &self.stage {
            _ if words.is_empty() && reading.ground == Ground::Silence => return,
            Stage::Done(_) if words.says(KEEPS) => (true, None),
            Stage::Done(read_back) => (true, gate::takes_back(&turn.request.text, Some(read_back))),
            _ => (false, None),
        };
        let (agrees, differs) = (reading.verdict == Verdict::Yes, turn.draft != self.draft);
        // The gate takes any number for a new detail, even one restated or asked about.
        let is_idle = agrees || (mentions.is_empty() && turn.request.text.ends_with('?'));
        let retraction = retraction.filter(|it| !is_idle || it.ground != Ground::DifferentDetail);
        let adds = words.says("also|as well|one more|another one|another transfer|another refill")
            || (requests && words.says("another|second|new"))
            || (requests
                && mentions.len() > 1
                && words.phrase(0, self.wording.request).is_some()
                && !words.says(CORRECTS));
        let opens = self.opens(words) && reading.verdict != Verdict::No;
        let stands = !self.standing.is_empty() && !matches!(self.stage, Stage::Declined);
        let corrects = stands && differs && (just_done || words.says(CORRECTS));
        if (opens || (adds && (requests || differs))) && !undoes(words) {
            self.begin(turn);
        } else if corrects || retraction.is_some() || (undoes(words) && !agrees) {
            let Some(action) = self.standing.pop() else {
                return self.say(wording::NOTHING_TO_UNDO);
            };
            self.call(self.flow.undo, self.wording.undone, &action);
            self.stage = Stage::Declined;
            if differs && !mentions.is_empty() {
                self.take(turn);
            } else if retraction.is_some_and(|it| it.verdict == Verdict::Amend) {
                self.change(turn);
            }
        } else if stands && (agrees || requests) && !differs {
            let latest = self.standing.last().map(|action| self.summary(action));
            self.say(&format!("{} {}.", self.wording.done, latest.unwrap_or_default()));
        } else if requests || (differs && !stands) {
            self.begin(turn);
        } else {
            if just_done {
                self.stage = Stage::Idle;
            }
            if words.says(LEAVES) {
                self.say(wording::GOODBYE);
            } else if reading.ground == Ground::Question {
                self.say(wording::CANNOT_ANSWER);
            }
        }
    }

    fn begin(&mut self, turn: &Turn<'_>) {
        self.take(turn);
        self.draft = amended(Default::default(), &turn.mentions);
    }

    fn take(&mut self, turn: &Turn<'_>) {
        if turn.draft != self.draft {
            self.asking = ("", 0);
        }
        if turn.mentions.iter().any(|mention| mention.value.is_none()) {
            self.say(wording::CANNOT_USE);
        }
        self.draft = turn.draft.clone();
        self.stage = Stage::Collecting;
    }

    fn decline(&mut self) {
        self.stage = Stage::Declined;
        self.say(wording::DROPPED);
    }

    /// Follows an amendment whose new value was not heard.
    fn change(&mut self, turn: &Turn<'_>) {
        self.stage = Stage::Changing;
        self.clear_named_detail(&turn.words);
    }

    /// "The dose is wrong" clears the dose, so that it is asked for.
    fn clear_named_detail(&mut self, words: &Words) {
        if let Some(detail) = self.wording.details.iter().position(|it| words.says(it.1)) {
            self.draft[detail] = None;
            self.stage = Stage::Collecting;
        }
    }
}

/// Whether the turn asks to undo, and does not merely speak of it.
fn undoes(words: &Words) -> bool {
    words.says(UNDOES) && !words.says(KEEPS) && !words.says("cancel later|if i|how do|how can")
}
