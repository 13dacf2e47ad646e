//! What a run has heard so far, kept on disk so that it can be resumed.
//!
//! A hunt's every choice follows from its seed, the agent's replies and a few readings of the clock
//! and the meter. So to resume is to run it again, with those taken from the journal for as long as
//! it has them. Replies are masked as a finding's are.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::event::Event;
use crate::call::{Call, Conversation, Reply};
use crate::caller::Dialogue;
use crate::hunt::Subject;
use crate::hunt::privacy::Privacy;
use crate::judge::Judge;
use crate::{Error, Result};

/// How many distinct events are recognised when they come again, and not written twice.
const REMEMBERED: usize = 1 << 16;
/// Entries that follow each other more closely than this are written together.
const BURST: Duration = Duration::from_millis(1);

/// The journal of one agent's hunt.
pub struct Journal {
    /// Says what is to be masked.
    subject: Subject,
    book: Mutex<Book>,
}

/// One call's entry, while the call goes on.
pub struct Page {
    plan: u64,
    serial: u64,
    events: Vec<usize>,
    is_masked: bool,
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
enum Entry {
    /// Events are numbered in the order in which they are written.
    Event(Event),
    /// A finished call: its serial number, its plan's fingerprint and its events. A later entry
    /// with the same serial number replaces it.
    Call(u64, u64, Vec<usize>),
    Reading(Value),
    Sent(u64),
}

struct Book {
    file: BufWriter<File>,
    flushed: Instant,
    /// The number of each event by its hash, and whether masking changed it.
    numbers: FxHashMap<u64, (usize, bool)>,
    scratch: Vec<u8>,
    next_event: usize,
    next_serial: u64,
    past: Past,
}

/// What earlier runs wrote, and this one has not yet used.
#[derive(Default)]
struct Past {
    events: Vec<Event>,
    calls: HashMap<u64, VecDeque<Vec<usize>>>,
    readings: VecDeque<Value>,
    sent: u64,
    serials: u64,
}

impl Journal {
    /// Opens the journal at `path`, or starts one there.
    pub fn open(path: &Path, subject: &Subject) -> Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(|error| Error::file(path, error))?;
        let past = Past::read(&file);
        let mut file = BufWriter::new(file);
        // A kill may have torn the last line.
        let _ = writeln!(file);
        let book = Book {
            file,
            flushed: Instant::now(),
            numbers: FxHashMap::default(),
            scratch: Vec::new(),
            next_event: past.events.len(),
            next_serial: past.serials,
            past,
        };
        Ok(Self { subject: subject.clone(), book: Mutex::new(book) })
    }

    /// Whether the file at `path` is a journal that holds a finished call.
    pub fn has_calls(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| !Past::read(&file).calls.is_empty())
    }

    /// The turns that earlier runs sent.
    pub fn sent_before(&self) -> u64 {
        self.book().past.sent
    }

    /// Plays `dialogue` from the journal, or else gives the page for its entry.
    pub fn replay(&self, dialogue: &mut Dialogue<'_>) -> Option<Page> {
        let (mut book, plan) = (self.book(), dialogue.plan().fingerprint());
        let Past { events, calls, .. } = &mut book.past;
        if let Some(numbers) = calls.get_mut(&plan).and_then(VecDeque::pop_front) {
            let fits = numbers.iter().filter_map(|&number| events.get(number)).all(|event| {
                let is_answer = matches!(event, Event::Hear(_) | Event::Suspect(_));
                (!is_answer || dialogue.advance()).then(|| event.clone().tell(dialogue)).is_some()
            });
            if fits && !dialogue.advance() {
                return None;
            }
            dialogue.restart();
        }
        book.next_serial += 1;
        Some(Page { plan, serial: book.next_serial, events: Vec::new(), is_masked: false })
    }

    /// Adds `event` to a call's page.
    pub fn note(&self, page: &mut Page, event: &Event) {
        let book = &mut *self.book();
        book.scratch.clear();
        serde_json::to_writer(&mut book.scratch, event).expect("an event is plain data");
        let hash = FxBuildHasher.hash_one(&book.scratch);
        let (number, is_masked) = book.numbers.get(&hash).copied().unwrap_or_else(|| {
            let masked = self.masked(event);
            let noted = (book.next_event, masked != *event);
            book.next_event += 1;
            book.write(&Entry::Event(masked));
            if book.numbers.len() == REMEMBERED {
                book.numbers.clear();
            }
            *book.numbers.entry(hash).or_insert(noted)
        });
        page.events.push(number);
        page.is_masked |= is_masked;
    }

    /// Writes a finished call. If masking its replies would change its verdict, it is left out, and
    /// a resumed run plays it again.
    pub fn close(&self, page: &Page, dialogue: &Dialogue<'_>, judge: &Judge) {
        let verdict = |call: &Call, trace: &[Reply]| {
            let judgement = judge.judge(call, trace);
            let faults = judgement.faults().map(|fault| (fault.invariant, fault.turn));
            (faults.collect::<Vec<_>>(), judgement.role)
        };
        if let Some(play) = page.is_masked.then(|| dialogue.so_far()) {
            let (mut masked, mut privacy) = (play.trace.clone(), Privacy::of_run(&self.subject));
            masked.iter_mut().for_each(|reply| privacy.reply(reply));
            if verdict(&play.call, &masked) != verdict(&play.call, &play.trace) {
                return;
            }
        }
        let mut book = self.book();
        book.write(&Entry::Call(page.serial, page.plan, page.events.clone()));
        if book.flushed.elapsed() > BURST {
            book.flush();
        }
    }

    /// Notes how many turns have been sent, so that those of unfinished calls still count.
    pub fn note_sent(&self, sent: u64) {
        let mut book = self.book();
        book.write(&Entry::Sent(sent));
        book.flush();
    }

    /// The reading that an earlier run took at this point, if one got so far.
    pub fn recall<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_value(self.book().past.readings.pop_front()?).ok()
    }

    /// Stores a measurement that a choice depends on, for [`Self::recall`] in a resumed run.
    pub fn keep(&self, reading: &impl Serialize) {
        let reading = serde_json::to_value(reading).expect("a reading is plain data");
        self.book().write(&Entry::Reading(reading));
    }

    /// Puts every entry on disk.
    pub fn flush(&self) {
        self.book().flush();
    }

    fn masked(&self, event: &Event) -> Event {
        let (mut event, mut privacy) = (event.clone(), Privacy::of_run(&self.subject));
        match &mut event {
            Event::Hear(reply) => privacy.reply(reply),
            Event::Suspect(crash) | Event::CrashAtTheEnd(crash) => *crash = privacy.text(crash),
            Event::Restart | Event::Plant(_) => {}
        }
        event
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A full disk costs only the means to resume, so it does not end the hunt.
impl Book {
    fn write(&mut self, entry: &Entry) {
        let _ = serde_json::to_writer(&mut self.file, entry);
        let _ = self.file.write_all(b"\n");
    }

    fn flush(&mut self) {
        let _ = self.file.flush();
        self.flushed = Instant::now();
    }
}

impl Past {
    fn read(file: &File) -> Self {
        let (mut past, mut calls) = (Self::default(), BTreeMap::new());
        let lines = BufReader::new(file).split(b'\n').map_while(std::io::Result::ok);
        for entry in lines.filter_map(|line| serde_json::from_slice(&line).ok()) {
            match entry {
                Entry::Event(event) => past.events.push(event),
                Entry::Call(serial, plan, events) => drop(calls.insert(serial, (plan, events))),
                Entry::Reading(reading) => past.readings.push_back(reading),
                Entry::Sent(sent) => past.sent = past.sent.max(sent),
            }
        }
        past.serials = calls.last_key_value().map_or(0, |(&serial, _)| serial);
        for (plan, events) in calls.into_values() {
            past.calls.entry(plan).or_default().push_back(events);
        }
        past
    }
}
