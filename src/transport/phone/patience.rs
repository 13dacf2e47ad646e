//! How long to wait for an agent that may have more to say.
//!
//! On a socket, nothing says that a turn is over: "One moment." may be marked as finished, and the
//! rest may follow. To go on too soon would put every later reply on the wrong turn, and to wait after
//! each one would make a hunt take hours. So each kind of pause is waited out the first time, and
//! from then on only if something came of it.

use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use regex::Regex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::speech::{asks_for_keys, unmarked};
use crate::transport::http::Answer;

/// The first wait where more is likely, as after "One moment."
const LONG: Duration = Duration::from_secs(5);
/// The first wait for a greeting, and for the end of a message from a server that may never mark one.
const MEDIUM: Duration = Duration::from_secs(2);
/// The first wait after a statement. It shortens with each statement that nothing followed.
const STATEMENT: Duration = Duration::from_secs(1);
/// The first wait after a question, a key or an interruption.
const SHORT: Duration = Duration::from_millis(100);
/// The time in which messages that were sent together arrive.
const BURST: Duration = Duration::from_millis(10);
/// Once this many kinds of message have had nothing after them, a server is taken to send one
/// message a turn.
const ENOUGH: u32 = 24;
const MOST_REMEMBERED: usize = 1 << 14;

/// What has been learnt of one server, over all the lines to it.
#[derive(Debug, Default)]
pub struct Patience {
    /// The agent file's `quiet`.
    quiet: Option<Duration>,
    learnt: Mutex<Learnt>,
}

/// A moment at which an agent may or may not go on.
#[derive(Clone, Copy)]
pub enum Pause<'a> {
    /// The agent has picked up, and sent this many messages but no greeting.
    Greeting(usize),
    /// It has been interrupted.
    Interrupt,
    /// The caller says nothing.
    Silence,
    /// It has been told that the caller says nothing.
    Reminder,
    /// It has been sent the last of `keys`, in answer to `asked`.
    Key { asked: &'a str, keys: &'a str },
    /// It has finished a message with no words in it.
    Empty,
    /// It has finished saying these words, and has since sent this many other messages.
    After(&'a str, usize),
    /// It has said this, and not marked it as finished.
    Within(&'a str),
}

#[derive(Debug, Default)]
struct Learnt {
    pauses: FxHashMap<u64, Seen>,
    /// How many kinds of message have had nothing after them, and how many of them were statements.
    endings: u32,
    statements: u32,
    /// About the longest that the server has lately taken to start an answer.
    delay: Duration,
    /// It has gone on after a finished message.
    goes_on: bool,
    /// Whether it marks every message as finished, once that has been seen.
    marks_ends: Option<bool>,
}

/// What has come of one kind of pause.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    longest_gap: Option<Duration>,
    was_the_end: bool,
}

/// How a speech ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Question,
    Statement,
    /// It asks the caller to wait.
    Hold,
}

impl Patience {
    /// `quiet`, if given, is the least wait after every message.
    pub fn new(quiet: Option<Duration>) -> Self {
        Self { quiet, ..Self::default() }
    }

    /// Calls `receive` with a deadline that suits `pause`, and learns from whether anything came.
    /// No wait is longer than `timeout`.
    pub(super) fn wait<T>(
        &self,
        pause: Pause<'_>,
        timeout: Duration,
        receive: impl FnOnce(Instant) -> Answer<Option<T>>,
    ) -> Answer<Option<T>> {
        let (start, marks_ends) = (Instant::now(), self.learnt().marks_ends);
        if matches!(pause, Pause::Within(_)) && marks_ends != Some(false) {
            let wait = marks_ends.map_or(MEDIUM.max(self.quiet.unwrap_or_default()), |_| timeout);
            let next = receive(start + wait.min(timeout))?;
            if next.is_none() {
                self.learnt().marks_ends = Some(false);
            }
            return Ok(next);
        }
        let (kind, ending) = pause.kind();
        let next = receive(start + self.length(pause, kind, ending).min(timeout))?;
        self.learnt().note(kind, ending, next.is_some().then(|| start.elapsed()));
        Ok(next)
    }

    /// Notes how long the server took to start an answer.
    pub(super) fn answered_in(&self, delay: Duration) {
        let own = &mut self.learnt().delay;
        *own = delay.max(*own * 7 / 8);
    }

    /// Notes that the server has marked a message as finished.
    pub(super) fn marks_an_end(&self) {
        self.learnt().marks_ends.get_or_insert(true);
    }

    /// Notes that the server has said or done more after a finished message.
    pub(super) fn goes_on(&self) {
        self.learnt().goes_on = true;
    }

    fn length(&self, pause: Pause<'_>, kind: u64, ending: Option<Ending>) -> Duration {
        let learnt = self.learnt();
        let least = match (pause, self.quiet) {
            (Pause::Greeting(_), _) => Duration::ZERO,
            (Pause::Within(_), quiet) => BURST.max(quiet.unwrap_or_default()),
            (_, Some(quiet)) => quiet,
            _ if learnt.goes_on && ending != Some(Ending::Question) && ending.is_some() => BURST,
            _ => Duration::ZERO,
        };
        // What follows a statement may take another round of the agent's model.
        let work = (2 * learnt.delay).min(LONG);
        let first = match (pause, self.quiet, ending) {
            (Pause::Greeting(_), quiet, _) => quiet.map_or(MEDIUM, |quiet| quiet.max(2 * SHORT)),
            (_, _, Some(Ending::Hold)) => LONG,
            (Pause::Empty, ..) => return least.max(MEDIUM + work),
            (Pause::Silence, ..) => return least,
            (Pause::Reminder, ..) => MEDIUM + work,
            (Pause::Key { .. }, ..) => SHORT + work,
            (_, Some(quiet), _) => quiet,
            (Pause::After(..), ..) if learnt.endings >= ENOUGH && !learnt.goes_on => least,
            (.., Some(Ending::Statement)) => SHORT.max(STATEMENT / (1 + learnt.statements)) + work,
            _ => SHORT,
        };
        least.max(match learnt.pauses.get(&kind).copied().unwrap_or_default() {
            Seen { longest_gap: None, was_the_end: false } => first,
            Seen { longest_gap: None, was_the_end: true } => least,
            Seen { longest_gap: Some(gap), was_the_end: false } => first.max(MEDIUM).max(3 * gap),
            Seen { longest_gap: Some(gap), was_the_end: true } => 2 * BURST + 3 * gap,
        })
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Learnt {
    /// Notes the gap before what came of a pause, if anything came.
    fn note(&mut self, kind: u64, ending: Option<Ending>, gap: Option<Duration>) {
        if !self.pauses.contains_key(&kind) {
            if self.pauses.len() >= MOST_REMEMBERED {
                return;
            }
            self.endings += u32::from(gap.is_none() && ending.is_some());
            self.statements += u32::from(gap.is_none() && ending == Some(Ending::Statement));
        }
        let seen = self.pauses.entry(kind).or_default();
        seen.longest_gap = seen.longest_gap.max(gap);
        seen.was_the_end |= gap.is_none();
    }
}

impl Pause<'_> {
    /// A number that pauses of the same kind share, and how the agent's speech ended.
    fn kind(self) -> (u64, Option<Ending>) {
        let (words, count, keys) = match self {
            Self::Greeting(count) => (None, count, ""),
            Self::Interrupt | Self::Silence | Self::Reminder | Self::Empty => (None, 0, ""),
            Self::Key { asked, keys } if asks_for_keys(asked) => (Some(asked), 0, keys),
            Self::Key { asked, keys } => (Some(asked), keys.ends_with('#').into(), ""),
            Self::After(words, count) => (Some(words), count, ""),
            Self::Within(words) => (Some(words), 0, ""),
        };
        let gist = words.map(gist);
        let kind = FxBuildHasher.hash_one((std::mem::discriminant(&self), gist, count, keys));
        (kind, gist.map(|(_, ending)| ending).filter(|_| !matches!(self, Self::Key { .. })))
    }
}

/// How `speech` ends.
pub fn ending(speech: &str) -> Ending {
    gist(speech).1
}

/// What the last sentence of `speech` shares with the same sentence about other details: its first
/// three words that hold no digit, and its last mark.
fn gist(speech: &str) -> (u64, Ending) {
    static HOLD: LazyLock<Regex> = LazyLock::new(|| {
        let signs = [
            "(?:one|a|un) (?:moment|second|sec|minute|momento|segundo)",
            "hold on|hang on|please hold|please wait|bear with|espere",
            "let me (?:just )?(?:check|see|look|get|book|find|do|put|pull|send|set|cancel|make)",
            "checking|looking (?:that|it|up)|working on",
        ];
        Regex::new(&format!(r"(?i-u)\b(?:{})\b", signs.join("|"))).expect("the pattern is fixed")
    });
    const STOPS: [char; 4] = ['.', '?', '!', '…'];
    let speech = unmarked(speech);
    let speech = speech.trim_end();
    let body = speech.trim_end_matches(STOPS);
    let (sentence, mark) = (body.rsplit(STOPS).next().unwrap_or(body), &speech[body.len()..]);
    let mut words = sentence.split_whitespace().filter(|word| !word.contains(char::is_numeric));
    let ending = match mark {
        "?" => Ending::Question,
        "..." | "…" => Ending::Hold,
        _ if HOLD.is_match(sentence) => Ending::Hold,
        _ => Ending::Statement,
    };
    (FxBuildHasher.hash_one(([(); 3].map(|()| words.next()), mark)), ending)
}

/// Whether a closed socket means that the agent hung up, and not that it crashed. Its last words
/// must be a statement: `speech` from this turn or, if it said nothing and closed cleanly, `asked`
/// from the turn before.
pub fn is_a_hang_up(speech: &str, asked: &str, is_clean: bool) -> bool {
    let last = if speech.trim().is_empty() && is_clean { asked } else { speech };
    !last.trim().is_empty() && ending(last) == Ending::Statement
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How long `patience` waits at `pause`, in milliseconds, when more `comes` or does not.
    fn wait(patience: &Patience, pause: Pause<'_>, comes: bool) -> u128 {
        let (start, mut until) = (Instant::now(), Instant::now());
        let receive = |moment| {
            until = moment;
            Ok(comes.then_some(()))
        };
        patience.wait(pause, Duration::from_secs(10), receive).unwrap();
        until.duration_since(start).as_millis()
    }

    #[test]
    fn a_pause_is_waited_out_once_unless_more_came() {
        let patience = Patience::default();
        let after = |words, comes| wait(&patience, Pause::After(words, 0), comes);
        assert!(after("Friday. Booked for 4 people.", false) >= 1000);
        assert!(after("Monday. Booked for 6 people.", false) < 100);
        assert!((500..1000).contains(&after("Thanks.", true)));
        assert!(after("Thanks.", true) >= 2000);
        assert!((100..500).contains(&after("Shall I book it?", false)));
        assert!(after("Right. One moment, please.", true) >= 5000);
    }

    #[test]
    fn an_unfinished_message_gets_the_whole_timeout_only_from_a_server_that_finishes_them() {
        let [marks, never] = [(); 2].map(|()| Patience::default());
        marks.marks_an_end();
        assert!(wait(&marks, Pause::Within("Shall I"), true) >= 10_000);
        let waits = [(); 3].map(|()| wait(&never, Pause::Within("Shall I book it?"), false));
        assert!((2000..3000).contains(&waits[0]) && (10..100).contains(&waits[2]), "{waits:?}");
    }

    #[test]
    fn the_agent_files_own_wait_is_never_shortened() {
        let patience = Patience::new(Some(Duration::from_secs(3)));
        let waits = [(); 2].map(|()| wait(&patience, Pause::After("Shall I book it?", 0), false));
        assert!(waits.iter().all(|wait| *wait >= 3000), "{waits:?}");
    }
}
