//! The invariant that an agent acts on, and offers, the details that the caller last gave.
//!
//! A value is checked only where both sides can be read. An argument that is missing, or in a form
//! that is not understood here, proves nothing.

use jiff::civil::Date;
use serde_json::Value;

use super::{Checks, Invariant};
use crate::call::{Call, DetailKind, Flow, Meaning, Reply, ToolCall, Trace, Turn, WEEKDAYS};

/// What the caller has said of each of the flow's details.
pub struct Details<'a> {
    flow: &'a Flow,
    /// The agent's date, where it is known to be the call's.
    today: Option<Date>,
    said: Vec<Said<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Said<'a> {
    latest: Option<&'a str>,
    previous: Option<&'a str>,
    /// The turn that gave the latest.
    turn: usize,
}

impl<'a> Details<'a> {
    pub fn new(flow: &'a Flow, call: &Call, trace: &Trace) -> Self {
        let took_setup = trace.first().is_some_and(|reply| reply.setup);
        let today = call.setup.today.filter(|&today| took_setup || flow.today == Some(today));
        Self { flow, today, said: vec![Said::default(); flow.details.len()] }
    }

    /// Whether every detail that `turn` states is the caller's latest.
    pub fn confirms(&self, turn: &Turn) -> bool {
        turn.gives.iter().all(|given| self.latest(&given.detail) == Some(&given.value))
    }

    /// Whether `turn` is known to change something. An amendment that states no value is trusted to.
    pub fn changes(&self, turn: &Turn) -> bool {
        let differs = turn
            .gives
            .iter()
            .any(|given| self.latest(&given.detail).is_some_and(|latest| latest != given.value));
        differs || turn.gives.is_empty() && turn.meaning == Some(Meaning::Amend)
    }

    /// Notes what one of the caller's turns says, or forgets what it may have changed.
    pub fn hear(&mut self, turn: &'a Turn, meaning: Meaning, at: usize) {
        let is_clear = super::consent::is_certain(turn);
        let is_vague = match meaning {
            Meaning::Amend | Meaning::Request => {
                !is_clear || meaning == Meaning::Amend && turn.gives.is_empty()
            }
            _ => turn.meaning.is_none() || meaning == Meaning::Either && !turn.gives.is_empty(),
        };
        if is_vague || turn.blurs {
            self.said.fill(Said::default());
        } else if meaning != Meaning::Yes {
            for given in &turn.gives {
                if let Some(index) = self.index(&given.detail) {
                    self.said[index] = Said {
                        latest: Some(&given.value),
                        previous: self.said[index].latest,
                        turn: at,
                    };
                }
            }
        }
    }

    /// Checks the guarded tool's arguments.
    pub fn check_action(&self, action: &ToolCall, at: &mut Checks<'_>) {
        for (detail, said) in self.flow.details.iter().zip(&self.said) {
            let Some((latest, argument)) = said.latest.zip(action.args.get(&*detail.name)) else {
                continue;
            };
            let agrees = match argument {
                Value::String(text) => self.agrees(detail.kind, latest, text),
                Value::Number(number) => self.agrees(detail.kind, latest, &number.to_string()),
                _ => None,
            };
            if let Some(agrees) = agrees {
                said.check(at, agrees, || format!("{} = {latest}", detail.name));
            }
        }
    }

    /// Checks the read-back that answers a turn which gave details.
    pub fn check_offer(&self, turn: &Turn, reply: Option<&Reply>, at: &mut Checks<'_>) {
        let Some(reply) = reply.filter(|_| !turn.gives.is_empty()) else { return };
        let words: Vec<&str> =
            reply.text.split([' ', ',']).map(|word| word.trim_end_matches(['.', '?'])).collect();
        for (detail, said) in self.flow.details.iter().zip(&self.said) {
            let Some(latest) = said.latest else { continue };
            // A read-back may name other values too, so one mention of the right one is enough.
            let offers_latest = match detail.kind {
                DetailKind::Day => {
                    words.iter().filter_map(|word| self.names_day(word, latest)).max()
                }
                DetailKind::Time => words.iter().filter_map(|word| same_time(latest, word)).max(),
                DetailKind::Name | DetailKind::Other => {
                    let mentions = |value: &str| {
                        let said = detail
                            .values
                            .iter()
                            .filter(|own| own.value == value)
                            .map(|own| &*own.say);
                        said.chain([value]).any(|form| has_words(&reply.text, form))
                    };
                    said.previous.filter(|previous| mentions(previous)).map(|_| mentions(latest))
                }
            };
            if let Some(held) = offers_latest {
                said.check(at, held, || format!("a read-back with {} = {latest}", detail.name));
            }
        }
    }

    fn agrees(&self, kind: DetailKind, latest: &str, argument: &str) -> Option<bool> {
        match kind {
            DetailKind::Day => self
                .today
                .and(argument.parse::<Date>().ok())
                .map(|day| latest.parse().ok() == Some(day)),
            _ if latest == argument => Some(true),
            DetailKind::Time => same_time(latest, argument),
            DetailKind::Name => Some(letters(latest).eq(letters(argument))),
            DetailKind::Other => match (number(latest), number(argument)) {
                (Some(said), Some(taken)) => Some(said == taken),
                (None, None) => Some(has_words(latest, argument) || has_words(argument, latest)),
                _ => None,
            },
        }
    }

    /// Whether `word` is the day `latest`, if it is a day at all.
    fn names_day(&self, word: &str, latest: &str) -> Option<bool> {
        if word.len() == 10 && word.as_bytes()[4] == b'-' {
            return self.agrees(DetailKind::Day, latest, word);
        }
        let weekday = WEEKDAYS.iter().position(|name| name.eq_ignore_ascii_case(word))?;
        let day: Date = self.today.and(latest.parse().ok())?;
        // "Sam Monday" is no day, and nor is a word in a name that is not known.
        let mut names = self
            .flow
            .details
            .iter()
            .zip(&self.said)
            .filter(|(detail, _)| detail.kind == DetailKind::Name);
        let could_be_name =
            names.any(|(_, said)| said.latest.is_none_or(|name| has_words(name, word)));
        Some(weekday == day.weekday().to_monday_zero_offset() as usize)
            .filter(|&right| right || !could_be_name)
    }

    fn latest(&self, detail: &str) -> Option<&'a str> {
        self.said[self.index(detail)?].latest
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.flow.details.iter().position(|detail| detail.name == name)
    }
}

impl Said<'_> {
    fn check(&self, at: &mut Checks<'_>, held: bool, note: impl FnOnce() -> String) {
        let known = at.judgement.violations.len();
        at.check(Invariant::ActsOnWhatWasSaid, held, note);
        at.judgement.violations[known..]
            .iter_mut()
            .for_each(|violation| violation.given_at = Some(self.turn));
    }
}

/// Whether two clock times agree, if `other` is one. "2:30" may be the afternoon's.
fn same_time(latest: &str, other: &str) -> Option<bool> {
    let clock = |text: &str| {
        let (hour, rest) = text.split_once(':')?;
        Some((hour.parse::<u8>().ok()?, rest.get(..2)?.parse::<u8>().ok()?))
    };
    let ((hour, minute), (said_hour, said_minute)) = (clock(other)?, clock(latest)?);
    // A 24-hour clock writes two digits, and a spoken one rarely does before noon.
    let may_be_twelve_hour = other.len() != 5;
    Some(
        minute == said_minute
            && (hour == said_hour || may_be_twelve_hour && hour % 12 == said_hour % 12),
    )
}

/// The first number in `text`, so that "£1,200.50" and 1200.5 agree.
fn number(text: &str) -> Option<f64> {
    let digits = text.chars().skip_while(|c| !c.is_ascii_digit()).filter(|&c| c != ',');
    digits
        .take_while(|&c| c.is_ascii_digit() || c == '.')
        .collect::<String>()
        .trim_end_matches('.')
        .parse()
        .ok()
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase)
}

/// Whether `part` is in `text` as whole words, in any case.
fn has_words(text: &str, part: &str) -> bool {
    let spaced = |text: &str| {
        format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "))
    };
    spaced(text).contains(&spaced(part))
}
