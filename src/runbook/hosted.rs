//! The player for a model with the user's own prompt and tools, as a voice platform would host it.

use std::sync::Arc;

use super::chat::Lapses;
use super::{Brain, Lapse};
use crate::Result;
use crate::call::{Conversation, Player, Reply, Sessions, Stop, play_through};
use crate::transport::chat::{Assistant, Talk};
use crate::transport::phone::as_heard;

/// A hosted agent. A call that its provider fails is left unplayed.
pub struct Hosted {
    assistant: Arc<Assistant>,
    brain: Box<dyn Brain>,
    sessions: Sessions,
    stop: Stop,
    lapses: Lapses,
}

impl Hosted {
    /// `assistant`, with `brain` as its model.
    pub fn new(assistant: &Arc<Assistant>, brain: Box<dyn Brain>, stop: &Stop) -> Self {
        let (sessions, lapses) = Default::default();
        Self { assistant: Arc::clone(assistant), brain, sessions, stop: stop.clone(), lapses }
    }
}

impl Player for Hosted {
    fn play(&mut self, calls: &mut [&mut dyn Conversation]) -> Result<()> {
        for call in calls {
            let (mut talk, mut problem) = (None, None);
            play_through(*call, self.sessions.fresh(), &self.stop, |request| {
                talk.take_if(|_| request.setup.is_some());
                let setup = || request.setup.clone().unwrap_or_default().into_owned();
                let talk = talk.get_or_insert_with(|| Talk::new(&self.assistant, setup()));
                let (reply, lapse) =
                    talk.turn(&request.text, |history, tools| self.brain.think(history, tools))?;
                Ok(match lapse {
                    None => Some(as_heard(reply)),
                    Some(Lapse::Crash(crash)) => Some(Reply { error: Some(crash), ..reply }),
                    Some(Lapse::Provider(message)) => {
                        problem = Some(message);
                        None
                    }
                })
            })?;
            self.lapses.note(problem, &self.stop)?;
        }
        Ok(())
    }

    /// A model may cost money, so a run must be able to stop after any call.
    fn batch_size(&self) -> usize {
        1
    }

    fn warnings(&self) -> Vec<String> {
        self.lapses.warnings()
    }
}
