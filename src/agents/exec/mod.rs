//! An agent in a child process, spoken to in the wire format with many calls in flight.
//!
//! Replies come in the order of requests, so when the child dies, the oldest unanswered request is
//! the suspect. It is convicted only when it does the same alone, in a fresh child. The calls that
//! were in flight beside it are played again from their first turn.
//!
//! A timeout is different: the child may have skipped a reply, which shifts every later one onto
//! the wrong turn. So the whole batch is played again, and from then on one call at a time.

mod child;

pub use child::kill_all;

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::child::{Child, Stop};
use super::patience::Patience;
use crate::call::{Call, Player, Reply, Sessions, Trace, crash};
use crate::{Error, Result, text};

/// The most calls in flight. Enough that the child never waits for work.
const WIDEST_WINDOW: usize = 256;

/// A shell command, and the folder that it runs in.
#[derive(Clone, Debug)]
pub struct Command {
    /// Passed to the shell as it is.
    pub line: String,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
}

/// Plays calls to a child process, which it starts, restarts and never leaves behind.
#[derive(Debug)]
pub struct Exec {
    command: Command,
    child: Option<Child>,
    patience: Patience,
    sessions: Sessions,
    /// How many calls may be in flight. It grows with each that ends well.
    window: usize,
    /// How far the window may grow.
    widest: usize,
    /// The ways of stopping that a lone call has been seen to cause.
    proven: HashSet<String>,
    /// The ways of stopping that the suspect did not repeat, each reported once.
    unproven: HashSet<String>,
}

/// The progress of one batch of calls.
struct Batch<'a> {
    calls: &'a mut [Call],
    traces: Vec<Trace>,
    sessions: Vec<String>,
    waiting: VecDeque<usize>,
    /// The calls with an unanswered request, the oldest request first.
    flying: VecDeque<usize>,
    outgoing: Vec<u8>,
}

impl Exec {
    /// A player that starts `command` when it is first needed.
    pub fn new(command: Command, timeout: Duration) -> Self {
        let (patience, sessions) = (Patience::new(timeout), Sessions::default());
        Self {
            command,
            child: None,
            patience,
            sessions,
            window: 1,
            widest: WIDEST_WINDOW,
            proven: HashSet::new(),
            unproven: HashSet::new(),
        }
    }

    /// Sends what is ready, and takes in the next replies.
    fn exchange(
        &mut self,
        batch: &mut Batch<'_>,
        child: &mut Child,
    ) -> std::result::Result<(), Stop> {
        while batch.flying.len() < self.window
            && let Some(index) = batch.waiting.pop_front()
        {
            self.sessions.fresh().clone_into(&mut batch.sessions[index]);
            batch.traces[index].clear();
            child.calls += 1;
            batch.send(index);
        }
        if batch.flying.is_empty() {
            return Ok(());
        }
        child.send(std::mem::take(&mut batch.outgoing));
        // A first reply also waits for the program to start.
        let (is_warm, sent) = (child.has_replied, Instant::now());
        let replies =
            child.receive(if is_warm { self.patience.wait() } else { self.patience.timeout })?;
        if is_warm {
            self.patience.answered_in(sent.elapsed());
        }
        if replies.len() > batch.flying.len() {
            return Err(Stop::Garbled("the agent wrote more lines than it was sent. Answer each request with exactly one line".into()));
        }
        for reply in replies {
            let index = batch.flying.pop_front().expect("there are no more replies than requests");
            batch.traces[index].push(reply);
            if !batch.send(index) {
                self.window = self.widest.min(self.window + 1);
            }
        }
        Ok(())
    }

    /// Blames a call for the child's end if it can, and puts the others back in the queue.
    fn recover(&mut self, batch: &mut Batch<'_>, child: Child, stop: Stop) -> Result<()> {
        let was_alone = child.calls == 1;
        let message = match stop {
            Stop::Garbled(problem) => {
                return Err(Error::Agent(format!("{problem}{}", batch.last_sent())));
            }
            ref stop => child.post_mortem(stop),
        };
        let cause = crash::masked(crash::headline(&message));
        let mut is_guilty = was_alone || self.proven.contains(&cause);
        if matches!(stop, Stop::Hung) {
            self.patience.hung();
            is_guilty = std::mem::replace(&mut self.widest, 1) == 1 || was_alone;
            if !is_guilty {
                (batch.waiting, batch.flying) = ((0..batch.calls.len()).collect(), VecDeque::new());
            }
        }
        let suspect = batch.flying.pop_front();
        batch.flying.drain(..).rev().for_each(|index| batch.waiting.push_front(index));
        batch.outgoing.clear();
        match suspect {
            Some(index) if is_guilty => {
                batch.traces[index].push(Reply::crash(message));
                self.unproven.remove(&cause);
                self.proven.insert(cause);
            }
            suspect => {
                suspect.into_iter().for_each(|index| batch.waiting.push_front(index));
                self.unproven.insert(cause);
            }
        }
        self.window = 1;
        Ok(())
    }
}

impl Player for Exec {
    fn play(&mut self, calls: &mut [Call]) -> Result<Vec<Trace>> {
        let count = calls.len();
        let (traces, sessions) = (vec![Trace::new(); count], vec![String::new(); count]);
        let mut batch = Batch {
            calls,
            traces,
            sessions,
            waiting: (0..count).collect(),
            flying: VecDeque::new(),
            outgoing: Vec::new(),
        };
        while !(batch.waiting.is_empty() && batch.flying.is_empty()) {
            let mut child = self.child.take().map_or_else(|| Child::start(&self.command), Ok)?;
            match self.exchange(&mut batch, &mut child) {
                Ok(()) => self.child = Some(child),
                Err(stop) => self.recover(&mut batch, child, stop)?,
            }
        }
        Ok(batch.traces)
    }

    fn appetite(&self) -> u64 {
        8 * WIDEST_WINDOW as u64
    }

    fn warnings(&self) -> Vec<String> {
        let warn = |cause: &String| {
            format!("the agent stopped ({cause}), but no call made it do so again alone")
        };
        self.unproven.iter().map(warn).collect()
    }
}

impl Batch<'_> {
    /// Queues a call's next request. Returns `false` if the call is over.
    fn send(&mut self, index: usize) -> bool {
        let Some(request) =
            self.calls[index].next_request(&self.sessions[index], &self.traces[index])
        else {
            return false;
        };
        serde_json::to_writer(&mut self.outgoing, &request)
            .expect("a request is plain data, and memory takes any write");
        self.outgoing.push(b'\n');
        self.flying.push_back(index);
        true
    }

    fn last_sent(&self) -> String {
        let turn = self
            .flying
            .front()
            .and_then(|&index| self.calls[index].turns.get(self.traces[index].len()));
        turn.map_or_else(String::new, |turn| {
            format!(".\nIt was answering: \"{}\"", text::excerpt(&turn.text, 200))
        })
    }
}
