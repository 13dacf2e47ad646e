//! One call on its way through a player: its turns are metered, timed and journalled.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::event::{Event, EventSink};
use super::journal::{Journal, Page};
use crate::call::{Conversation, Request, Stop};
use crate::caller::Dialogue;
use crate::judge::Judge;

/// Which turn of its call a reply answered, and how long it took.
pub type Wait = (usize, Duration);

/// What the calls of one batch share.
#[derive(Clone, Copy)]
pub struct Meters<'a> {
    pub stop: &'a Stop,
    pub judge: &'a Judge,
    pub waits: Option<&'a RefCell<Vec<Wait>>>,
}

/// A dialogue, and the bookkeeping around it.
pub struct Leg<'a, 'd> {
    dialogue: &'a mut Dialogue<'d>,
    meters: Meters<'a>,
    page: Option<(&'a Journal, Page)>,
    heard: usize,
    asked: Option<Instant>,
}

impl<'a, 'd> Leg<'a, 'd> {
    pub fn new(
        dialogue: &'a mut Dialogue<'d>,
        meters: Meters<'a>,
        page: Option<(&'a Journal, Page)>,
    ) -> Self {
        Self { dialogue, meters, page, heard: 0, asked: None }
    }
}

impl EventSink for Leg<'_, '_> {
    fn next<'a>(&'a mut self, session: &'a str) -> Option<Request<'a>> {
        let Meters { stop, judge, waits } = self.meters;
        if !self.dialogue.advance() {
            self.page.iter_mut().for_each(|(journal, page)| {
                journal.close(page, self.dialogue, judge);
            });
            return None;
        }
        if !stop.take_turn() {
            return None;
        }
        if let Some((journal, _)) = self.page.as_ref().filter(|_| stop.is_counting()) {
            journal.note_sent(stop.sent());
        }
        self.asked = waits.map(|_| Instant::now());
        self.dialogue.current(session)
    }

    fn take(&mut self, mut event: Event) {
        match &mut event {
            Event::Hear(reply) => {
                reply.session_id = None;
                if let Some((waits, asked)) = self.meters.waits.zip(self.asked) {
                    waits.borrow_mut().push((self.heard, asked.elapsed()));
                }
                self.heard += 1;
            }
            Event::Restart => self.heard = 0,
            _ => {}
        }
        self.page.iter_mut().for_each(|(journal, page)| journal.note(page, &event));
        event.tell(self.dialogue as &mut dyn Conversation);
    }
}
