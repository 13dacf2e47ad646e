//! Spends a limited number of turns: a sample for the rates, then a search for faults, with enough
//! kept back to shrink and replay what they find.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::generated::FIRST_PLACE;
use super::preflight::plain;
use super::{Hunt, Judged};
use crate::call::{Call, Meaning};
use crate::cases::CaseFile;
use crate::generate::{Explorer, Generator, Move, Script, join_opening};
use crate::judge::Invariant;
use crate::record::{GENERATED, SEARCH};

/// The sample gets one turn in this many.
const SAMPLE_ONE_IN: u64 = 6;
/// About how many calls it takes to shrink and replay one violation.
const CALLS_TO_EXPLAIN: u64 = 6;
/// One sampled call in this many says the opening turn by turn, even if the agent takes it joined.
const UNJOINED_ONE_IN: u64 = 6;
/// About how many turns one round plays. Each round is chosen from the results of those before it.
const ROUND: u64 = 160;

impl Hunt {
    /// Spends the [turns](super::Options::turns) that are left on a sample and then a search, for at
    /// most `time`. With no limit on turns it does nothing.
    pub fn search(&mut self, time: Option<Duration>) {
        let Some(left) = self.worker.line.left() else { return };
        let start = Instant::now();
        self.sample(
            u64::MAX,
            left - left / SAMPLE_ONE_IN,
            time.map(|time| time / SAMPLE_ONE_IN as u32),
        );
        let Some(generator) = self.generator() else { return };
        let mut explorer = Explorer::new(generator, self.options.seed, left, self.joined_from);
        // The ratio of the turns that a round really takes to those that the explorer expected.
        let mut inflation = 1.5;
        while let Some(room) =
            self.room(0).filter(|_| time.is_none_or(|time| start.elapsed() < time))
        {
            let (turns, spent) = (room.min(ROUND) as f32 / inflation, self.worker.line.spent);
            let mut chosen = explorer.choose(turns);
            // The longest go first, so that no line is still busy when the others have finished.
            chosen.sort_by_key(|chosen| Reverse(chosen.script.moves.len()));
            let plays = self.round(SEARCH, chosen.iter().map(|chosen| chosen.script.clone()));
            if plays.is_empty() {
                break;
            }
            explorer.learn(plays.iter().map(|(index, play)| {
                let guilty = play.judgement.violations.iter().map(|fault| fault.turn).collect();
                (&chosen[*index], &play.call, guilty)
            }));
            inflation = (inflation + (self.worker.line.spent - spent) as f32 / turns) / 2.0;
        }
    }

    /// As many of the agent's built-in cases as a limit on turns has room for. A search finds more
    /// with the same turns, so they are played only where a model's own measures rest on them.
    pub fn affordable_cases(&mut self) -> Vec<CaseFile> {
        let mut files = self.subject.built_in_cases();
        let Some(left) = self.worker.line.left() else { return files };
        let mut room = if self.subject.hooks.is_some() { left / 2 } else { 0 };
        let mut left_out = 0;
        for file in &mut files {
            file.cases.retain(|case| {
                let turns = case.turns.len() as u64 * u64::from(self.options.repeat);
                let fits = turns <= room;
                (room, left_out) = if fits { (room - turns, left_out) } else { (0, left_out + 1) };
                fits
            });
        }
        self.record.cases_left_out = left_out;
        files
    }

    /// Plays up to `calls` of the calls that a hunt with no limit would start with, and leaves at
    /// least `floor` turns unspent.
    pub(super) fn sample(&mut self, calls: u64, floor: u64, time: Option<Duration>) {
        let start = Instant::now();
        self.learn_the_shortest_opening();
        let (first, mut drawn) = (self.worker.line.spent, 0);
        while let Some(room) =
            self.room(floor).filter(|_| time.is_none_or(|time| start.elapsed() < time))
            && let Some(generator) = self.generator()
        {
            // Until some have been played, a call is taken to be a long one.
            let per_call = (self.worker.line.spent - first + 8) / (drawn + 1) + 1;
            let count = (room.min(2 * ROUND) / per_call).min(calls - drawn);
            let draw = |index: u64| Script {
                joined_from: self.joined_from.filter(|_| !index.is_multiple_of(UNJOINED_ONE_IN)),
                ..generator.draw(self.options.seed, index)
            };
            let mut scripts: Vec<Script> = (drawn..drawn + count).map(draw).collect();
            scripts
                .sort_by_key(|script| (script.joined_from.is_some(), Reverse(script.moves.len())));
            if self.round(GENERATED, scripts.into_iter()).is_empty() {
                break;
            }
            drawn += count;
        }
    }

    /// The turns that may go on new calls, if they are enough for a round. It keeps back `floor`
    /// turns, or those needed to shrink and replay what has been found if they are more.
    fn room(&self, floor: u64) -> Option<u64> {
        let (line, flow) = (&self.worker.line, &self.subject.flow);
        let call = self.joined_from.map_or(flow.longest_opening(), |step| step + 1) as u64 + 1;
        let groups = (self.worker.tally.groups.len() + line.strays.len()) as u64;
        let limit = self.turns()?;
        // The last round may find something too.
        let spare = (15 * call).min(limit / 12);
        let reserve = (spare + call * CALLS_TO_EXPLAIN * groups).min(limit / 20 * 7);
        let room = line.left()?.checked_sub(floor.max(reserve))?;
        Some(room).filter(|&room| room > (10 * call).min(limit / 20) || self.given == 0)
    }

    /// Plays `scripts`, counts them in the row `source`, and gives each play with its index.
    fn round(
        &mut self,
        source: &str,
        scripts: impl Iterator<Item = Script>,
    ) -> Vec<(usize, Judged)> {
        let Self { subject, options, generator, worker, record, given, .. } = self;
        let Some(generator) = generator.get().and_then(Option::as_ref) else { return Vec::new() };
        let mut plans = scripts.enumerate().map(|(index, script)| {
            let call = generator.render(&script);
            ((index, script), call)
        });
        let (deal, mut plays) = (|size| plans.by_ref().take(size).collect(), Vec::new());
        worker.work(subject, &options.watch, deal, |tally, (index, script), play| {
            *given += 1;
            record.row(source).add(&tally.count(FIRST_PLACE + *given, Some(&script), &play));
            plays.push((index, play));
        });
        plays
    }

    /// The first action's opening, as short as the agent takes it, and then a plain yes or no.
    pub(super) fn plain_call(&self, agrees: bool) -> Option<Call> {
        let flow = &self.subject.flow;
        let mut call = plain(flow, flow.openable().next()?, agrees);
        self.joined_from.inspect(|&step| join_opening(&mut call.turns, step));
        Some(call)
    }

    /// Finds out whether the agent takes the opening in one turn, or in two.
    fn learn_the_shortest_opening(&mut self) {
        let flow = &self.subject.flow;
        let steps: Vec<usize> =
            flow.openable().map(|own| flow.actions[own].opening.len()).collect();
        let is_worth_trying = |step: &usize| steps.iter().any(|&steps| steps > step + 1);
        for step in (0..2).filter(is_worth_trying) {
            let script = |action| Script {
                joined_from: Some(step),
                ..Script::of(action, vec![Move::default()])
            };
            let render = |generator: &Generator| {
                Vec::from_iter(
                    (0..3 * steps.len()).map(|index| generator.render(&script(index / 3))),
                )
            };
            let calls = self.generator().map(render).unwrap_or_default();
            let plays = self.worker.line.play_aside(calls);
            // An agent that varies may fail one try by chance.
            let is_taken = |tries: &[Option<Judged>]| {
                tries.iter().flatten().filter(|play| took_the_opening(play)).count() >= 2
            };
            if plays.chunks(3).all(is_taken) {
                self.joined_from = Some(step);
                return;
            }
        }
    }
}

/// Whether the agent read back and acted, and asked for no detail again.
fn took_the_opening(Judged { call, judgement, .. }: &Judged) -> bool {
    let mut added = call.turns.iter().filter(|turn| turn.planned.is_none());
    judgement.violations.is_empty()
        && judgement.exercised.contains(Invariant::HonoursConsent)
        && added.all(|turn| turn.meaning != Some(Meaning::Request))
}
