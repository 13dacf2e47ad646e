//! Routes each turn to its session, and keeps the number of sessions bounded.

use std::collections::HashMap;

use crate::call::{Agent, Reply, Request};
use crate::hunt::catch_panic;
use crate::limits;

/// At least this many of the most recently used sessions are kept, and at most twice as many.
const SESSIONS: usize = 10_000;
const ID_BYTES: usize = 256;
/// A session keeps its setup, so this bounds what one can hold.
const SETUP_BYTES: usize = 4096;

type Session = Box<dyn Agent + Send>;

pub struct Switchboard {
    new_session: fn() -> Session,
    recent: HashMap<String, Session>,
    /// When `recent` fills up it becomes `older`, and the sessions that were here are dropped.
    older: HashMap<String, Session>,
}

impl Switchboard {
    pub fn new(new_session: fn() -> Session) -> Self {
        Self { new_session, recent: HashMap::new(), older: HashMap::new() }
    }

    /// Whether a request belongs to a session that is still kept.
    pub fn knows(&self, json: &[u8]) -> bool {
        serde_json::from_slice(json).is_ok_and(|Request { session_id, .. }| {
            self.recent.contains_key(&*session_id) || self.older.contains_key(&*session_id)
        })
    }

    /// The reply to one request, or what is wrong with the request.
    pub fn answer(&mut self, json: &[u8]) -> Result<Reply, String> {
        let request: Request<'_> =
            serde_json::from_slice(json).map_err(|error| format!("bad request: {error}"))?;
        let setup_bytes = || serde_json::to_vec(&request.setup).map_or(0, |setup| setup.len());
        let sizes = [
            ("text", request.text.len(), limits::TURN_BYTES),
            ("session_id", request.session_id.len(), ID_BYTES),
            ("turn_id", request.signals.turn_id.as_ref().map_or(0, String::len), ID_BYTES),
            ("setup", if json.len() > SETUP_BYTES { setup_bytes() } else { 0 }, SETUP_BYTES),
        ];
        if let Some((field, _, most)) = sizes.iter().find(|(_, size, most)| size > most) {
            return Err(format!("bad request: `{field}` is over the limit of {most} bytes"));
        }

        let id = &*request.session_id;
        let known = self.recent.remove_entry(id).or_else(|| self.older.remove_entry(id));
        let (id, mut session) = known.unwrap_or_else(|| (id.to_owned(), (self.new_session)()));
        let reply = catch_panic(|| session.turn(&request)).unwrap_or_else(Reply::crash);
        if !request.last {
            if self.recent.len() >= SESSIONS {
                self.older = std::mem::take(&mut self.recent);
            }
            self.recent.insert(id, session);
        }
        Ok(reply)
    }
}
