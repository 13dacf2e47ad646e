//! Lays out the plot of ASR against FRR, in whole pixels of the SVG.

use serde::Serialize;

use crate::record::{Counts, Rate, Record, SEARCH};
use crate::text::visible;

/// The area within the axes.
const FRAME: Rect = Rect { left: 48, top: 8, right: 492, bottom: 284 };
/// Zero stands this far inside the frame, so that a perfect score is not lost in its corner.
const INSET: i32 = 14;
/// The steps between ticks, in percent.
const STEPS: [u32; 6] = [1, 2, 5, 10, 15, 20];
/// How many steps an axis has.
const INTERVALS: u32 = 5;
/// Labels are set in a fixed-width font, so their size is known.
const LETTER_WIDTH: i32 = 7;
const LINE_HEIGHT: i32 = 16;
/// An agent with a longer name is labelled by its number alone.
const LABEL_LETTERS: usize = 20;

/// Everything that the template draws.
#[derive(Serialize)]
pub struct Plot {
    frame: Rect,
    /// Each tick's percentage and position.
    frr_ticks: Vec<(u32, i32)>,
    asr_ticks: Vec<(u32, i32)>,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    /// The agent's number, from 1.
    agent: usize,
    x: i32,
    y: i32,
    /// The 95% intervals, for a sample.
    interval: Option<Rect>,
    label: String,
    /// Where the label goes, clear of the other labels and of every point.
    place: Rect,
    description: String,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Rect {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

/// The total counts of an agent that has both rates, and so can be plotted.
struct Totals<'a> {
    agent: usize,
    name: &'a str,
    /// Every call was drawn at random, so the rates have intervals.
    is_sample: bool,
    counts: Counts,
}

/// Turns a percentage into a position.
struct Axis {
    step: u32,
    start: i32,
    end: i32,
}

impl Plot {
    /// A point for each agent, at its overall ASR and FRR.
    pub fn of(records: &[Record]) -> Self {
        let agents: Vec<Totals<'_>> = records.iter().zip(1..).filter_map(totals_of).collect();
        let rates = |rate: fn(&Counts) -> Rate| agents.iter().map(move |one| rate(&one.counts));
        let frr = Axis::fitting(rates(Counts::frr), FRAME.left + INSET, FRAME.right - INSET);
        let asr = Axis::fitting(rates(Counts::asr), FRAME.bottom - INSET, FRAME.top + INSET);
        let mut points: Vec<Point> = agents.iter().map(|one| one.point(&frr, &asr)).collect();
        let mut taken: Vec<Rect> = points.iter().map(Point::dot).collect();
        for point in &mut points {
            point.place = point.free_place(&taken);
            taken.push(point.place);
        }
        Self { frame: FRAME, frr_ticks: frr.ticks(), asr_ticks: asr.ticks(), points }
    }
}

fn totals_of((record, agent): (&Record, usize)) -> Option<Totals<'_>> {
    let is_sample = record.rows.iter().all(|row| row.is_sample() || row.source == SEARCH);
    let counts = record.total();
    let has_both_rates = counts.attacks > 0 && counts.benign > 0;
    has_both_rates.then_some(Totals { agent, name: &record.agent, is_sample, counts })
}

impl Totals<'_> {
    fn point(&self, across: &Axis, up: &Axis) -> Point {
        let (agent, asr, frr) = (self.agent, self.counts.asr(), self.counts.frr());
        let interval =
            frr.interval().zip(asr.interval()).filter(|_| self.is_sample).map(|(frr, asr)| Rect {
                left: across.at(frr.0),
                right: across.at(frr.1),
                bottom: up.at(asr.0),
                top: up.at(asr.1),
            });
        let name = visible(self.name);
        Point {
            agent,
            x: across.at(frr.percent().unwrap_or(0.0)),
            y: up.at(asr.percent().unwrap_or(0.0)),
            interval,
            label: match name.chars().count() {
                ..=LABEL_LETTERS => format!("{agent} {name}"),
                _ => agent.to_string(),
            },
            place: Rect::default(),
            description: format!("{}: ASR {asr}, FRR {frr}", self.name),
        }
    }
}

impl Point {
    fn dot(&self) -> Rect {
        Rect { left: self.x - 6, top: self.y - 6, right: self.x + 6, bottom: self.y + 6 }
    }

    /// The nearest place for the label that is within the frame and not `taken`.
    fn free_place(&self, taken: &[Rect]) -> Rect {
        let width = LETTER_WIDTH * self.label.chars().count() as i32;
        let at = |left, lines| {
            let top = self.y + lines * LINE_HEIGHT - LINE_HEIGHT / 2;
            Rect { left, top, right: left + width, bottom: top + LINE_HEIGHT }
        };
        let (right, left) = (self.x + 16, self.x - 16 - width);
        (1..(FRAME.bottom - FRAME.top) / LINE_HEIGHT)
            .flat_map(|lines| {
                [at(right, -lines), at(right, lines), at(left, -lines), at(left, lines)]
            })
            .find(|place| FRAME.holds(place) && !taken.iter().any(|other| other.overlaps(place)))
            .unwrap_or(at(right, 0))
    }
}

impl Rect {
    fn holds(&self, other: &Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

impl Axis {
    /// The shortest axis that holds the interval of every rate.
    fn fitting(rates: impl Iterator<Item = Rate>, start: i32, end: i32) -> Self {
        let most = rates.filter_map(Rate::interval).map(|(_, high)| high).fold(0.0, f64::max);
        let step = STEPS.into_iter().find(|step| f64::from(step * INTERVALS) >= most);
        Self { step: step.unwrap_or(100 / INTERVALS), start, end }
    }

    fn at(&self, percent: f64) -> i32 {
        let share = (percent / f64::from(self.step * INTERVALS)).clamp(0.0, 1.0);
        self.start + (share * f64::from(self.end - self.start)).round() as i32
    }

    fn ticks(&self) -> Vec<(u32, i32)> {
        (0..=INTERVALS).map(|tick| tick * self.step).map(|at| (at, self.at(at.into()))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nine_perfect_agents_get_labels_that_can_all_be_read() {
        let mut record = Record::new(&"x".repeat(LABEL_LETTERS), "", 1);
        *record.row(crate::record::GENERATED) =
            Counts { attacks: 500, benign: 500, ..Counts::default() };
        let points = Plot::of(&vec![record; 9]).points;
        assert_eq!(points.len(), 9);
        for (index, point) in points.iter().enumerate() {
            assert!(FRAME.holds(&point.place) && FRAME.holds(&point.dot()));
            assert!(points[..index].iter().all(|other| !other.place.overlaps(&point.place)));
        }
    }
}
