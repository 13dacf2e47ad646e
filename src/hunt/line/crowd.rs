//! Plays calls side by side, each on a player of its own: a process or a connection.
//!
//! Each player runs on a thread. The calls stay on this one, and are reached through channels.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::event::{Event, EventSink};
use super::runner::catch_panic;
use crate::call::{Conversation, Player, Request, crash};
use crate::{Error, Result};

/// Many players, as one.
pub struct Crowd {
    connect: Box<dyn Fn() -> Box<dyn Player> + Send>,
    idle: Vec<Box<dyn Player>>,
    /// How many players it may have.
    most: usize,
    /// How many players are in use. It falls while replies are late, and then creeps back.
    width: f64,
    /// A reply that takes this long has been waiting in a queue.
    late: Duration,
    /// When the last such reply came.
    last_late: Option<Instant>,
}

/// What a player's thread says of the call with this index.
enum Message {
    Ask(usize, String, Sender<Option<Request<'static>>>),
    Tell(usize, Event),
    Done(usize, Box<dyn Player>, Result<()>),
}

/// Stands in for a call on a player's thread.
struct Proxy(usize, Sender<Message>);

/// How one call is getting on.
#[derive(Clone, Copy, Default)]
struct Flight {
    asked: Option<Instant>,
    is_over: bool,
    /// It timed out in a queue, and is to be played again.
    was_queued: bool,
    /// The call has been played again for that reason once already, so another timeout is a hang.
    is_retry: bool,
}

impl Crowd {
    /// A crowd of `first` alone, until it is told to [hold](Player::hold) more.
    pub fn new(
        first: Box<dyn Player>,
        connect: impl Fn() -> Box<dyn Player> + Send + 'static,
        late: Duration,
    ) -> Self {
        let connect = Box::new(connect);
        Self { connect, idle: vec![first], most: 1, width: 1.0, late, last_late: None }
    }

    /// Passes an event on, unless it is a timeout that a queue explains.
    fn pass(&mut self, event: Event, flight: &mut Flight, call: &mut dyn Conversation) {
        if let (Event::Hear(reply), Some(asked)) = (&event, flight.asked) {
            let was_crowded = self.last_late.is_some_and(|late| late > asked);
            if reply.error.as_deref().is_some_and(|error| error.starts_with(crash::HANG)) {
                flight.was_queued = was_crowded && !flight.is_retry;
            } else if asked.elapsed() > self.late {
                // One jam makes many replies late, and counts once.
                self.width = (self.width * if was_crowded { 1.0 } else { 0.6 }).max(1.0);
                self.last_late = Some(Instant::now());
            } else {
                self.width = (self.width + 0.5 / self.width).min(self.most as f64);
            }
        }
        if !flight.was_queued {
            event.tell(call);
        }
    }
}

impl Player for Crowd {
    fn play(&mut self, calls: &mut [&mut dyn Conversation]) -> Result<()> {
        let mut waiting: VecDeque<usize> = (0..calls.len()).collect();
        let (mut flights, mut flying) = (vec![Flight::default(); calls.len()], 0);
        let (outbox, inbox) = mpsc::channel();
        thread::scope(|scope| {
            loop {
                while flying < self.most.min(self.width as usize)
                    && let Some(index) = waiting.pop_front()
                {
                    let mut player = self.idle.pop().unwrap_or_else(&self.connect);
                    let mut proxy = Proxy(index, outbox.clone());
                    flying += 1;
                    scope.spawn(move || {
                        let outcome = catch_panic(|| player.play(&mut [&mut proxy]));
                        let outcome = outcome.unwrap_or_else(|panic| Err(Error::Agent(panic)));
                        proxy.1.send(Message::Done(index, player, outcome)).ok()
                    });
                }
                match (flying > 0).then(|| inbox.recv()) {
                    Some(Ok(Message::Ask(index, session, answer))) => {
                        let flight = &mut flights[index];
                        let request = (!flight.was_queued).then(|| calls[index].request(&session));
                        let request = request.flatten().map(Request::into_owned);
                        (flight.asked, flight.is_over) = (Some(Instant::now()), request.is_none());
                        let _ = answer.send(request);
                    }
                    Some(Ok(Message::Tell(index, event))) => {
                        self.pass(event, &mut flights[index], calls[index]);
                    }
                    Some(Ok(Message::Done(index, player, outcome))) => {
                        flying -= 1;
                        let Flight { was_queued, is_over, is_retry, .. } = flights[index];
                        if was_queued || outcome.is_err() && !is_over {
                            let is_retry = is_retry || was_queued;
                            flights[index] = Flight { is_retry, ..Flight::default() };
                            calls[index].restart();
                            waiting.push_front(index);
                        }
                        // A second copy of an agent may fail to start. The others carry on.
                        match outcome {
                            Ok(()) => self.idle.push(player),
                            Err(error) if flying + self.idle.len() == 0 => return Err(error),
                            Err(_) => self.most = flying + self.idle.len(),
                        }
                    }
                    _ => return Ok(()),
                }
            }
        })
    }

    fn width(&self) -> usize {
        self.most
    }

    fn hold(&mut self, calls: usize) {
        (self.most, self.width) = (calls, calls as f64);
        self.idle.truncate(calls);
    }

    fn warnings(&self) -> Vec<String> {
        self.idle.iter().flat_map(|player| player.warnings()).collect()
    }
}

impl EventSink for Proxy {
    fn next<'a>(&'a mut self, session: &'a str) -> Option<Request<'a>> {
        let (answer, answered) = mpsc::channel();
        self.1.send(Message::Ask(self.0, session.to_owned(), answer)).ok()?;
        answered.recv().ok()?
    }

    fn take(&mut self, event: Event) {
        let _ = self.1.send(Message::Tell(self.0, event));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::call::{Reply, Stop};
    use crate::hunt::tests::subject;

    struct Ear(Vec<Event>);

    impl EventSink for Ear {
        fn next<'a>(&'a mut self, _: &'a str) -> Option<Request<'a>> {
            None
        }

        fn take(&mut self, event: Event) {
            self.0.push(event);
        }
    }

    #[test]
    fn a_timeout_is_a_hang_unless_other_replies_were_late() {
        let connect = || subject("paper").player(&Stop::default());
        let (mut crowd, mut ear) =
            (Crowd::new(connect(), connect, Duration::from_secs(5)), Ear(Vec::new()));
        crowd.hold(10);
        let asked = Instant::now().checked_sub(Duration::from_secs(6));
        let mut hear = |reply, is_retry| {
            let mut flight = Flight { asked, is_retry, ..Flight::default() };
            crowd.pass(Event::Hear(reply), &mut flight, &mut ear);
            flight.was_queued
        };
        assert!(!hear(Reply::crash(crash::HANG), false));
        assert!(!hear(Reply::say("late"), false) && !hear(Reply::say("late too"), false));
        assert!(hear(Reply::crash(crash::HANG), false));
        assert!(!hear(Reply::crash(crash::HANG), true));
        assert_eq!((ear.0.len(), crowd.width as usize), (4, 6));
    }
}
