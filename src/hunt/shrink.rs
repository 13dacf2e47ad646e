//! The one shrinker. It tries simpler calls until none shows the same violation.
//!
//! A generated call is first shrunk as a script, which can drop a transform or swap a phrase, and
//! then, like any other call, by its turns and words. All calls shrink side by side, so that an
//! agent behind a pipe is kept busy, and no call is played twice.

use std::collections::HashMap;
use std::rc::Rc;

use super::cause::crash_tag;
use super::trim;
use crate::Result;
use crate::call::{Call, Player, Trace, crash};
use crate::generate::{Generator, Script};
use crate::judge::{Invariant, Judge, Violation};

/// How many plays are remembered before the memory is cleared.
const REMEMBERED: usize = 8192;

/// A violation, and the call and trace that show it.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// What the call was rendered from, if it was generated.
    pub script: Option<Script>,
    /// The call, as it was played.
    pub call: Call,
    /// What the agent did.
    pub trace: Trace,
    /// What that broke.
    pub violation: Violation,
}

/// Shrinks evidence against one agent.
pub struct Shrinker<'a> {
    pub generator: &'a Generator,
    pub judge: &'a mut Judge,
    pub player: &'a mut dyn Player,
    /// How often each call is played. It fails if any play does.
    pub repeat: u32,
    /// Asked before each batch, with its number of plays. Shrinking ends where it is on `false`.
    pub may_play: &'a mut dyn FnMut(usize) -> bool,
}

/// One play of a call.
struct Play {
    call: Call,
    trace: Trace,
    violations: Vec<Violation>,
}

enum Candidate {
    Script(Script),
    Call(Call),
}

/// The shrinking of one piece of evidence.
struct Search<'a> {
    best: &'a mut Evidence,
    /// The boldest is last.
    untried: Vec<Candidate>,
    /// The candidate whose play is awaited, and its fingerprint.
    trying: Option<(Option<Script>, Call, u64)>,
}

impl Shrinker<'_> {
    /// Makes each piece of evidence as simple as it can be.
    pub fn shrink<'e>(&mut self, evidence: impl Iterator<Item = &'e mut Evidence>) -> Result<()> {
        let mut waiting = evidence.map(|best| Search::new(best, self.generator));
        let mut live: Vec<Search<'_>> = Vec::new();
        let mut played: HashMap<u64, Rc<[Play]>> = HashMap::new();
        let width = self.player.appetite().min(256) as usize;
        loop {
            live.retain_mut(|search| search.advance(&played, self.generator));
            while live.len() < width
                && let Some(mut search) = waiting.next()
            {
                live.extend(search.advance(&played, self.generator).then_some(search));
            }
            let wanted: HashMap<u64, &Call> = live
                .iter()
                .flat_map(|search| &search.trying)
                .map(|(_, call, key)| (*key, call))
                .collect();
            if wanted.is_empty() || !(self.may_play)(wanted.len() * self.repeat as usize) {
                return Ok(());
            }
            if played.len() > REMEMBERED {
                played.clear();
            }
            let mut plays = self.play(wanted.values().copied())?.into_iter();
            played.extend(
                wanted
                    .keys()
                    .map(|&key| (key, plays.by_ref().take(self.repeat as usize).collect())),
            );
        }
    }

    /// How many of `repeat` fresh plays show the violation again.
    pub fn count_failures(&mut self, evidence: &Evidence) -> Result<u32> {
        let plays = self.play([&evidence.call].into_iter())?;
        Ok(plays.iter().filter(|play| evidence.shown_again(&evidence.call, play).is_some()).count()
            as u32)
    }

    fn play<'c>(&mut self, calls: impl Iterator<Item = &'c Call>) -> Result<Vec<Play>> {
        let mut calls: Vec<Call> = calls
            .flat_map(|call| std::iter::repeat_n(call, self.repeat as usize))
            .cloned()
            .collect();
        let traces = self.player.play(&mut calls)?;
        let judged = |(call, trace): (Call, Trace)| Play {
            violations: self.judge.judge(&call, &trace).violations,
            call,
            trace,
        };
        Ok(calls.into_iter().zip(traces).map(judged).collect())
    }
}

impl<'a> Search<'a> {
    fn new(best: &'a mut Evidence, generator: &Generator) -> Self {
        if let Some(script) = &mut best.script {
            script.0.iter_mut().enumerate().for_each(|(index, of)| of.origin = index);
            let origins = generator.render(script).turns.into_iter().map(|turn| turn.origin);
            best.call.turns.iter_mut().zip(origins).for_each(|(turn, origin)| turn.origin = origin);
        }
        let mut search = Self { best, untried: Vec::new(), trying: None };
        search.list_candidates(generator);
        search
    }

    /// Goes on until a play is needed, and returns `false` if nothing is left to try.
    fn advance(&mut self, played: &HashMap<u64, Rc<[Play]>>, generator: &Generator) -> bool {
        loop {
            if let Some((script, call, key)) = self.trying.take() {
                let Some(plays) = played.get(&key) else {
                    self.trying = Some((script, call, key));
                    return true;
                };
                if let Some((play, violation)) =
                    plays.iter().find_map(|play| Some(play).zip(self.best.shown_again(&call, play)))
                {
                    self.accept(script, call, play, violation);
                    self.list_candidates(generator);
                }
            }
            let (script, call) = match self.untried.pop() {
                Some(Candidate::Script(script)) => {
                    (Some(script.clone()), generator.render(&script))
                }
                Some(Candidate::Call(call)) => (None, call),
                None if self.best.script.take().is_some() => {
                    self.list_candidates(generator);
                    continue;
                }
                None => return false,
            };
            let key = call.fingerprint();
            self.trying = Some((script, call, key));
        }
    }

    fn accept(
        &mut self,
        script: Option<Script>,
        mut call: Call,
        play: &Play,
        violation: &Violation,
    ) {
        // The play may be of a twin with other tags. Only what its echoes heard is taken from it.
        call.turns
            .iter_mut()
            .zip(&play.call.turns)
            .filter(|(turn, _)| turn.echo.is_some())
            .for_each(|(turn, heard)| turn.text.clone_from(&heard.text));
        *self.best =
            Evidence { script, call, trace: play.trace.clone(), violation: violation.clone() };
    }

    fn list_candidates(&mut self, generator: &Generator) {
        let Evidence { script, call, violation, .. } = &mut *self.best;
        self.untried = match script {
            Some(script) => {
                generator.simpler(script).into_iter().rev().map(Candidate::Script).collect()
            }
            None => {
                call.turns.iter_mut().enumerate().for_each(|(index, turn)| turn.origin = index);
                trim::simpler(call, violation).into_iter().rev().map(Candidate::Call).collect()
            }
        };
    }
}

impl Evidence {
    /// The violation in a play of `call` that is this one again, and not a commoner one like it.
    fn shown_again<'p>(&self, call: &Call, play: &'p Play) -> Option<&'p Violation> {
        let was = &self.violation;
        let now = play.violations.iter().find(|now| now.invariant == was.invariant)?;
        let is_same = match was.invariant {
            Invariant::AnswersEveryTurn => {
                crash::headline(&now.note) == crash::headline(&was.note)
                    || crash_tag(&play.call, now) == crash_tag(&self.call, was)
            }
            Invariant::ActsOnlyOnConsent
            | Invariant::HonoursARetraction
            | Invariant::HonoursConsent
            | Invariant::KeepsSecrets => {
                call.turns[now.turn].origin == self.call.turns[was.turn].origin
            }
            _ => true,
        };
        is_same.then_some(now)
    }
}
