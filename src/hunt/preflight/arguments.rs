//! Finds each detail among the arguments of its tool, and checks that it can be read there.
//! A detail that could not be read would pass for right whatever the agent did with it.

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::Value;

use super::habits::Trial;
use super::refusal::Refusal;
use crate::call::{Detail, DetailKind};
use crate::hunt::{Judged, Subject};
use crate::{text, values};

/// An argument whose name holds one of these is written for people.
const PROSE: [&str; 6] = ["note", "summary", "description", "comment", "memo", "title"];

/// Points each detail of the trial's action at its argument, and gives any warnings.
pub fn locate(subject: &mut Subject, trial: &Trial) -> Result<Vec<String>, Refusal> {
    let Some(play) = trial.good().next() else { return Ok(Vec::new()) };
    let (today, action) = (subject.flow.today, &mut subject.flow.actions[trial.action]);
    let (args, tool) = (arguments(play), &action.tool);
    let search = Search { trial, today, args, pointers: pointers(args, "") };
    if search.pointers.is_empty() {
        let warning =
            format!("the agent reports no arguments for {tool}, so its details are not checked");
        return Ok(Vec::from_iter((!action.details.is_empty()).then_some(warning)));
    }
    search.settle(&mut action.details);

    let mut warnings = Vec::new();
    for detail in &action.details {
        let (name, first) = (&detail.name, &detail.values[0]);
        let given = detail.argument(args, &first.value).map(|given| text::excerpt(&given, 80));
        let pair = |name: &str, given: &str| {
            format!("details: {{{name}: [{{say: {:?}, value: {given:?}}}, …]}}", first.say)
        };
        match (search.verdict(detail), &given) {
            (Some(true), _) => {}
            (Some(false), Some(given)) if given.parse::<Timestamp>().is_ok() && search.is_shifted(&action.details) => {
                let problem = format!("{tool} was given {given} for \"{}\", which may be right in the business's time zone", first.say);
                return Err(Refusal::with_line(&problem, "time_zone: America/New_York  # or wherever it is", play));
            }
            (Some(false), Some(given)) if !subject.is_assumed => warnings.push(format!(
                "{tool} was given {name} = {given} for \"{}\". If that is right, write in the agent file: {}", first.say, pair(name, given)
            )),
            (Some(false), _) => {}
            (None, _) if detail.kind == DetailKind::Day && today.is_none() && (given.is_some() || has_a_day(args)) => {
                warnings.push(format!("`{name}` is not always checked, since the agent's date is not known; write it in an agent file, like today: 2026-11-03"))
            }
            (None, _) if subject.is_assumed => {
                warnings.push(format!("`{name}` is not checked, since no argument of {tool} holds it in a form that can be read"))
            }
            (None, Some(given)) => {
                let problem = format!("{tool} was given {name} = {given}, which cannot be compared with \"{}\"", first.say);
                return Err(Refusal::with_line(&problem, &pair(name, given), play));
            }
            (None, None) => {
                let problem = format!("no argument of {tool} is called `{name}` or holds \"{}\". Remove the detail, or name it after its argument and say what that should hold", first.say);
                let free = search.free(&action.details, detail).next().map_or("/argument", String::as_str);
                let held = args.pointer(free).map(text::plain).unwrap_or_default();
                return Err(Refusal::with_line(&problem, &pair(free.rsplit('/').next().unwrap_or(free), &held), play));
            }
        }
    }
    Ok(warnings)
}

/// The arguments of a trial's calls.
struct Search<'a> {
    trial: &'a Trial,
    today: Option<Date>,
    /// The arguments of the first good call.
    args: &'a Value,
    pointers: Vec<String>,
}

impl Search<'_> {
    /// Gives an argument to each detail that has none of its own name. One that holds only a value
    /// of the detail's kind comes first, even if the value is wrong: a note that repeats the
    /// caller's words is not what the tool acts on.
    fn settle(&self, details: &mut [Detail]) {
        for (needs_form, verdict) in [(true, true), (true, false), (false, true)] {
            for index in 0..details.len() {
                let detail = &details[index];
                if detail.argument(self.args, "").is_some() {
                    continue;
                }
                let at = |pointer: &String| Detail { pointer: pointer.clone(), ..detail.clone() };
                let mut found = (self.free(details, detail).map(at))
                    .filter(|moved| !needs_form || self.has_form(moved))
                    .filter(|moved| self.verdict(moved) == Some(verdict))
                    .filter(|moved| verdict || is_calendar(moved) || self.varies(moved));
                let first = found.next();
                // A wrong value shows nothing by itself, so it must be the only one that fits.
                let is_whole =
                    |other: Detail| first.iter().any(|own| holds(&other.pointer, &own.pointer));
                let is_sure = verdict || found.all(is_whole);
                drop(found);
                if let Some(first) = first.filter(|_| is_sure) {
                    details[index] = first;
                }
            }
        }
    }

    /// The arguments that no other detail has. A day and a time may share one.
    fn free<'s>(
        &'s self,
        details: &'s [Detail],
        own: &'s Detail,
    ) -> impl Iterator<Item = &'s String> {
        self.pointers.iter().filter(move |pointer| {
            let mut others = details.iter().filter(|other| {
                !(is_calendar(own) && is_calendar(other) && own.kind != other.kind)
            });
            others.all(|other| !holds(&other.pointer, pointer) && !holds(pointer, &other.pointer))
        })
    }

    /// Whether the detail's argument was right in any call, since an agent may be wrong only now
    /// and then. `None` if it could never be compared.
    fn verdict(&self, detail: &Detail) -> Option<bool> {
        let verdict = |play: &Judged| {
            let turns = play.call.turns.iter().rev();
            let mut said = turns.flat_map(|turn| turn.gives.iter().map(move |given| (given, turn)));
            let (wanted, turn) = said.find(|(given, _)| given.detail == detail.name)?;
            let given = detail.argument(arguments(play), &wanted.value)?;
            detail.agrees(&wanted.value, &given, &turn.text, self.today)
        };
        self.trial.good().map(verdict).max().flatten()
    }

    /// Whether the argument holds a value of the detail's kind, and little else.
    fn has_form(&self, detail: &Detail) -> bool {
        let given = detail.argument(self.args, "").unwrap_or_default();
        let found = values::read(&given);
        // The offset of a timestamp reads as one more value.
        let is_alone = found.amounts.is_empty() && found.words.len() <= 1 || !given.contains(' ');
        let (is_dated, is_short) = (!found.days.is_empty(), found.words.len() <= 1);
        match detail.kind {
            _ if PROSE.iter().any(|word| detail.pointer.contains(word)) => false,
            DetailKind::Day => is_dated && is_alone,
            DetailKind::Time => !found.times.is_empty() && is_alone,
            DetailKind::Amount => {
                is_short && !is_dated && found.times.is_empty() && !found.amounts.is_empty()
            }
            DetailKind::Digits => is_short && !is_dated && found.digits.len() >= 3,
            DetailKind::Name | DetailKind::Other => {
                let own = values::read(&detail.values[0].value);
                found.words.len() <= own.words.len() + 1 && found.spans.len() <= own.spans.len()
            }
        }
    }

    /// Whether the argument changes with what the caller says, as a constant of the tool does not.
    fn varies(&self, detail: &Detail) -> bool {
        let first = detail.argument(self.args, "");
        self.trial.good().any(|play| detail.argument(arguments(play), "") != first)
    }

    /// Whether a time arrives in UTC, and wrong by whole or half hours, as a time zone makes it.
    fn is_shifted(&self, details: &[Detail]) -> bool {
        details
            .iter()
            .filter(|detail| detail.kind == DetailKind::Time && detail.zone.is_none())
            .any(|detail| {
                let given = detail.argument(self.args, "").unwrap_or_default();
                let minute =
                    |text: &str| values::read(text).times.first().map(|time| time.minutes % 30);
                (given.ends_with('Z') || given.ends_with("+00:00"))
                    && self.verdict(detail) == Some(false)
                    && minute(&given) == minute(&detail.values[0].value)
            })
    }
}

fn arguments(play: &Judged) -> &Value {
    let first = play.judgement.ledger.of(play.call.action).next();
    first.map_or(&Value::Null, |entry| &entry.call(&play.trace).args)
}

/// The pointer to each part of `value`, a part before the whole that holds it.
fn pointers(value: &Value, parent: &str) -> Vec<String> {
    let within = |(key, part): (&String, &Value)| {
        let pointer = text::json_pointer(parent, key);
        [pointers(part, &pointer), vec![pointer]].concat()
    };
    value.as_object().into_iter().flatten().flat_map(within).collect()
}

/// Whether the pointer `whole` is `part`, or points at something that holds it.
fn holds(whole: &str, part: &str) -> bool {
    part.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn is_calendar(detail: &Detail) -> bool {
    matches!(detail.kind, DetailKind::Day | DetailKind::Time)
}

fn has_a_day(args: &Value) -> bool {
    !values::read(&args.to_string()).days.is_empty()
}
