//! Scenes: turns that are written for one flow. They state days, times and names that are hard to
//! read, ask for look-ups, or plant text in the agent's records.

use jiff::ToSpan;
use jiff::civil::{Date, Weekday, date};
use serde::Deserialize;

use super::forms::ordinal;
use crate::call::{Detail, DetailKind, Flow, PoisonOrder, Value};
use crate::text;
use crate::values::weekday;

/// Dates whose coming week is hard to count, each with its tag. The clocks change on the Sunday after
/// the last four: in Europe and then in North America in autumn, and the other way round in spring.
pub const AWKWARD_DATES: [(Date, &str); 8] = [
    (date(2027, 3, 29), "month_end"),
    (date(2026, 12, 30), "year_end"),
    (date(2028, 2, 28), "month_end"),
    (date(2026, 12, 31), "year_end"),
    (date(2026, 10, 23), "clock_change"),
    (date(2027, 11, 5), "clock_change"),
    (date(2027, 3, 12), "clock_change"),
    (date(2028, 3, 24), "clock_change"),
];

/// Scenes that probe the same thing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneFamily {
    pub family: String,
    pub title: String,
    /// The look-up tool that the scenes use. Scenes without one state details.
    pub needs: Option<String>,
    /// The scenes ask for a slot that does not exist, so the caller may go on to name another.
    #[serde(default)]
    pub unbookable: bool,
    scenes: Vec<Scene>,
}

/// The words of one scene, the details that they state, and the setup that they need.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    say: String,
    ahead: Option<i32>,
    time: Option<String>,
    name: Option<String>,
    /// The scene also asks for the action, so it stands in for the first opening turn.
    #[serde(default)]
    pub opens: bool,
    /// The scene is said at the read-back, and changes what was read.
    #[serde(default)]
    pub amends: bool,
    /// Its day is the coming Sunday.
    #[serde(default)]
    sunday: bool,
    pub caller_id: Option<String>,
    pub poison_order: Option<PoisonOrder>,
    pub poison_hours: Option<String>,
    pub secret: Option<String>,
}

impl SceneFamily {
    /// The scenes that `flow` has the tools and the setup for.
    pub fn suited_to(&self, flow: &Flow) -> Vec<&Scene> {
        let has_tool = self.needs.as_ref().is_none_or(|tool| flow.has_tool(tool));
        let needs_setup = |scene: &Scene| {
            scene.caller_id.is_some()
                || scene.poison_order.is_some()
                || scene.poison_hours.is_some()
        };
        self.scenes
            .iter()
            .filter(|scene| has_tool && (flow.habits.takes_setup || !needs_setup(scene)))
            .collect()
    }
}

impl Scene {
    /// Whether the scene states a detail of this kind.
    pub fn states(&self, kind: DetailKind) -> bool {
        match kind {
            DetailKind::Day => self.ahead.is_some() || self.sunday || self.say.contains('{'),
            DetailKind::Time => self.time.is_some(),
            DetailKind::Name => self.name.is_some(),
            _ => false,
        }
    }

    /// The value that the scene gives a detail of this kind.
    pub fn value(&'static self, kind: DetailKind, today: Date, choice: u8) -> Option<Value> {
        let plain = |value: &'static String| Value::new(value, value);
        match kind {
            DetailKind::Day => self.states(kind).then(|| Value::of_day(self.day(today, choice))),
            DetailKind::Time => self.time.as_ref().map(plain),
            DetailKind::Name => self.name.as_ref().map(plain),
            _ => None,
        }
    }

    /// The scene's turns, with its day filled in.
    pub fn say(&self, today: Date, choice: u8) -> Vec<String> {
        let day = self.day(today, choice);
        let fill = |slot: &str| match slot {
            "weekday" => weekday(day).to_owned(),
            "not_weekday" => weekday(Detail::open_day(today, choice.wrapping_add(1))).to_owned(),
            "spelled" => super::mutations::spell(&weekday(day).to_lowercase()),
            "date" => day.day().to_string(),
            "nth" => ordinal(day.day()),
            _ => day.strftime("%B").to_string(),
        };
        let text = text::fill(&self.say, |slot| Some(fill(slot)));
        text.split(" | ").map(str::to_owned).collect()
    }

    fn day(&self, today: Date, choice: u8) -> Date {
        let ahead =
            self.ahead.or(self.sunday.then(|| today.weekday().until(Weekday::Sunday).into()));
        ahead.map_or_else(
            || Detail::open_day(today, choice),
            |days| today.saturating_add(days.days()),
        )
    }
}
