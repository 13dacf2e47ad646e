//! The one loop that plays calls and counts them, whatever they come from.

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::cause::Cause;
use super::line::{Judged, Line};
use super::privacy::Privacy;
use super::tally::Tally;
use super::{Pace, Subject, Watch};
use crate::call::Call;
use crate::{Error, secrets, text};

/// An agent is taken to have broken down once this many calls fail to reach its read-back, with no
/// action between them.
const MOST_UNREACHED: u32 = 30;

/// What one thread needs to play and count calls.
pub struct Worker {
    pub line: Line,
    pub pace: Pace,
    pub tally: Tally,
    /// How often the caller has given up since the agent last acted.
    unreached: u32,
}

impl Worker {
    pub fn new(line: Line, pace: Pace) -> Self {
        Self { line, pace, tally: Tally::default(), unreached: 0 }
    }

    /// Asks `deal` for a batch of a given size and plays it, until `deal` gives no calls or the
    /// hunt is stopped. Each play goes to `count` with the label that its call was dealt with.
    pub fn work<L>(
        &mut self,
        subject: &Subject,
        watch: &Watch,
        mut deal: impl FnMut(usize) -> Vec<(L, Call)>,
        mut count: impl FnMut(&mut Tally, L, Judged),
    ) {
        // A slow agent's lines wait for the last call of each batch, so its batches stay large.
        let least = if self.pace.gains_from_width() { 4 * self.line.player.width() - 3 } else { 1 };
        let mut size = least;
        while self.line.failure.is_none() && !watch.stop.is_requested() && !watch.stop.is_spent() {
            let (labels, plans): (Vec<L>, Vec<Call>) = deal(size).into_iter().unzip();
            if plans.is_empty() {
                break;
            }
            let start = Instant::now();
            let played = self.line.play(plans);
            // A fast agent is kept busy, and a slow one's progress is seen soon.
            size = match start.elapsed().as_millis() {
                0..150 => self.line.player.batch_size().min(size * 2),
                150..600 => size,
                600.. => size.div_ceil(2),
            }
            .max(least);
            watch.calls.fetch_add(played.iter().flatten().count() as u64, Ordering::Relaxed);
            for (label, play) in labels.into_iter().zip(played) {
                let Some(play) = play else { continue };
                self.watch_for_breakdown(&play);
                self.tally.cover(subject, &play);
                count(&mut self.tally, label, play);
            }
            self.announce(subject, watch);
        }
    }

    /// Tells the watch of each new group of violations, if it wants news. Only a long hunt does.
    fn announce(&mut self, subject: &Subject, watch: &Watch) {
        let Tally { fresh, groups, .. } = &mut self.tally;
        for signature in fresh.drain(..).filter(|_| watch.wants_news.load(Ordering::Relaxed)) {
            let mut evidence = groups[&signature].evidence.clone();
            evidence.guess_the_cause();
            let cause = Cause::of(subject, &evidence);
            let title = Privacy::of(subject, &evidence).text(&cause.title);
            watch.announce(format!("{}  {title}", cause.invariant.kind().name().to_uppercase()));
        }
    }

    fn watch_for_breakdown(&mut self, play: &Judged) {
        self.unreached += u32::from(play.gave_up);
        if play.judgement.ledger.entries().next().is_some() {
            self.unreached = 0;
        }
        if let Some(last) = play.trace.last().filter(|_| self.unreached == MOST_UNREACHED) {
            let said = text::visible(&text::excerpt(&secrets::redact(&last.text), 200));
            self.line.failure.get_or_insert(Error::Agent(format!(
                "the agent stopped working: {MOST_UNREACHED} calls never reached the read-back, and none between them led to an action. It last said \"{said}\""
            )));
        }
    }
}
