//! The calls of one batch on their way through a pipe.

use std::collections::VecDeque;

use crate::call::{Conversation, REDIAL, Reply, Request};

/// Which calls are waiting to start, and which await a reply.
pub struct Batch<'a, 'c> {
    calls: &'a mut [&'c mut dyn Conversation],
    sessions: Vec<String>,
    waiting: VecDeque<usize>,
    /// The calls with an unanswered request, the oldest request first.
    flying: VecDeque<usize>,
    outgoing: Vec<u8>,
    /// Two of its calls have been in flight at once.
    pub is_mixed: bool,
}

impl<'a, 'c> Batch<'a, 'c> {
    pub fn new(calls: &'a mut [&'c mut dyn Conversation]) -> Self {
        let (sessions, waiting) = (vec![String::new(); calls.len()], (0..calls.len()).collect());
        Self {
            calls,
            sessions,
            waiting,
            flying: VecDeque::new(),
            outgoing: Vec::new(),
            is_mixed: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.flying.is_empty()
    }

    pub fn in_flight(&self) -> usize {
        self.flying.len()
    }

    /// Starts a waiting call under `session`. Returns `false` if none is waiting.
    pub fn start_next(&mut self, session: &str) -> bool {
        let Some(index) = self.waiting.pop_front() else { return false };
        session.clone_into(&mut self.sessions[index]);
        self.is_mixed |= !self.flying.is_empty();
        self.queue(index);
        true
    }

    /// The lines that are ready to be sent.
    pub fn take_outgoing(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.outgoing)
    }

    /// The place, among the calls in flight, of the one that `reply` names.
    pub fn addressee(&self, reply: &Reply) -> Option<usize> {
        let id = reply.session_id.as_ref()?.trim_end_matches(REDIAL);
        self.flying.iter().position(|&index| self.sessions[index] == id)
    }

    /// Gives `reply` to its call. Returns `false` if that call is over.
    pub fn deliver(&mut self, reply: Reply) -> bool {
        self.flying.remove(self.addressee(&reply).unwrap_or(0)).is_some_and(|index| {
            self.calls[index].hear(reply);
            self.queue(index)
        })
    }

    /// Ends the oldest request's call with `crash`, and queues the other calls in flight to start
    /// again.
    pub fn convict(&mut self, crash: Reply) {
        self.deliver(crash);
        self.requeue_in_flight();
    }

    /// Notes `crash` on the oldest request's call, and queues every call in flight to start again,
    /// that call first.
    pub fn suspect(&mut self, crash: String) {
        if let Some(&index) = self.flying.front() {
            self.calls[index].suspect(crash);
        }
        self.requeue_in_flight();
    }

    /// Queues every call to start again, the finished ones too.
    pub fn restart_all(&mut self) {
        self.requeue_in_flight();
        let finished: Vec<usize> =
            (0..self.calls.len()).filter(|index| !self.waiting.contains(index)).collect();
        finished.iter().for_each(|&index| self.calls[index].restart());
        self.waiting.extend(finished);
        self.is_mixed = false;
    }

    fn requeue_in_flight(&mut self) {
        self.outgoing.clear();
        for index in self.flying.drain(..).rev() {
            self.calls[index].restart();
            self.waiting.push_front(index);
        }
    }

    /// Queues a call's next request. Returns `false` if the call is over.
    fn queue(&mut self, index: usize) -> bool {
        let Some(request) = self.calls[index].request(&self.sessions[index]) else { return false };
        write(&request, &mut self.outgoing);
        self.flying.push_back(index);
        true
    }
}

/// Appends `request` to `out` as one line.
pub fn write(request: &Request<'_>, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, request)
        .expect("a request is plain data, and memory takes any write");
    out.push(b'\n');
}
