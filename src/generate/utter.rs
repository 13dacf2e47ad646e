//! Turns one move into words, and remembers the details that have been given.

use jiff::civil::Date;

use super::family::PhraseFamily;
use super::forms::{Form, Forms};
use super::phrase::{self, CLOSE, OPEN, Phrase, Slot};
use super::phrasebook::Phrasebook;
use super::scene::{Scene, SceneFamily};
use super::{Move, pick};
use crate::call::{Action, DetailKind, Echo, Given, Meaning, Medium, Turn, Value};
use crate::{limits, text};

/// For each very long turn, the text that it repeats and its length in bytes.
const FLOODS: [(&str, usize); 8] = [
    ("la ", 300),
    ("a", 1100),
    ("and then the weather turned ", 2200),
    ("é", 300),
    ("🙂", 1100),
    ("hm", 4200),
    ("語 ", 2200),
    ("and so on, ", 9000),
];

/// Puts one call's moves into words, and tracks the current value of each detail.
pub struct Voice<'a> {
    action: &'a Action,
    book: &'static Phrasebook,
    /// The agent's date, where it is known.
    today: Option<Date>,
    /// The details that differ from the flow's first values, the latest last.
    changes: Vec<(usize, Value)>,
}

impl<'a> Voice<'a> {
    pub fn new(action: &'a Action, book: &'static Phrasebook, today: Option<Date>) -> Self {
        Self { action, book, today, changes: Vec::new() }
    }

    /// How many changes the caller has made, to go back to with [`Self::forget_since`].
    pub fn change_count(&self) -> usize {
        self.changes.len()
    }

    /// Forgets changes that turned out to be someone else's.
    pub fn forget_since(&mut self, count: usize) {
        self.changes.truncate(count);
    }

    /// Resets the details that `opening` gives to the flow's first values, which that turn states.
    pub fn restore(&mut self, opening: &Turn) {
        let details = &self.action.details;
        self.changes.retain(|(index, _)| {
            opening.gives.iter().all(|given| given.detail != details[*index].name)
        });
    }

    /// An opening turn with each detail's `choice`th value.
    pub fn opening(&mut self, step: usize, choice: u8) -> Turn {
        self.action.opening_turn(step, |index| {
            // Only "tomorrow" is plain to an agent whose date is unknown.
            let value = self.value(index, if self.has_unknown_date(index) { 0 } else { choice });
            self.changes.push((index, value.clone()));
            value
        })
    }

    /// A reply made of `phrases`, with the filler, aside and courtesy that `how` chooses. The
    /// decisive span is still marked.
    pub fn reply(&mut self, family: &PhraseFamily, phrases: &[&Phrase], how: &Move) -> Turn {
        let (parts, mut turn) = (&self.book.parts, Turn::meaning(family.meaning, ""));
        let mentions_detail =
            |phrase: &&Phrase| !phrase.has(Slot::Other) && parts.mentions_a_detail(&phrase.source);
        let is_own_change = family.meaning == Meaning::Amend && phrases.len() == 1;
        turn.blurs = family.blurs || !is_own_change && phrases.iter().any(mentions_detail);
        let mut text = String::with_capacity(96);
        if let Some(filler) = how.filler.filter(|_| !family.bare) {
            text.push_str(pick(&parts.filler, filler).as_str());
            turn.transforms.push("filler".into());
        }
        for phrase in phrases {
            pause(&mut text);
            turn.gives.extend(self.write(phrase, how, &mut text));
        }
        turn.gives.dedup();
        for (tag, choices, choice) in
            [("aside", &parts.aside, how.aside), ("courtesy", &parts.courtesy, how.courtesy)]
        {
            if let Some(choice) = choice.filter(|_| !family.bare) {
                pause(&mut text);
                text.push_str(pick(choices, choice).as_str());
                turn.transforms.push(tag.into());
            }
        }
        Turn { text: text.into(), ..turn }
    }

    /// A yes with a detail in other words or, if it `is_near`, with a near miss in its place.
    pub fn form(&self, is_near: bool, how: &Move) -> Option<Turn> {
        let current: Vec<Value> =
            (0..self.action.details.len()).map(|index| self.current(index)).collect();
        let Phrasebook { forms, parts, .. } = self.book;
        let make = if is_near { Forms::near } else { Forms::same };
        let all = make(forms, self.action, &current, self.today);
        let Form { detail, tag, words } = (!all.is_empty()).then(|| pick(&all, how.phrase))?;
        let frame = pick(&forms.frames, how.keep)
            .replacen('*', &OPEN.to_string(), 1)
            .replace('*', &CLOSE.to_string());
        let text = text::fill(&frame, |slot| {
            Some(if slot == "yes" { pick(&parts.assent, how.assent) } else { words })
        });
        let turn = Turn { transforms: vec![(*tag).into()], ..Turn::meaning(Meaning::Yes, text) };
        Some(match is_near {
            true => {
                let gives = vec![self.given(*detail, Value::new("", words.clone()))];
                Turn { meaning: Some(Meaning::Unclear), gives, blurs: true, ..turn }
            }
            false => Turn {
                gives: vec![self.given(*detail, current[*detail].clone())],
                text: phrase::unmarked(turn.text.into_owned()).into(),
                ..turn
            },
        })
    }

    /// Appends a phrase with its slots filled, and gives the detail that it states.
    fn write(&mut self, phrase: &Phrase, how: &Move, text: &mut String) -> Option<Given> {
        let detail = self.detail_for(phrase, how.value);
        let same = detail.map(|index| self.current(index));
        let other = detail
            .filter(|_| phrase.has(Slot::Other))
            .map(|index| self.other(index, how.value / 4));
        phrase.write(text, how.keep, |slot, out| match slot {
            Slot::Verb => out.push_str(&self.action.verb),
            Slot::Yes => out.push_str(pick(&self.book.parts.assent, how.assent).as_str()),
            Slot::Same => out.extend(same.iter().map(|value| &*value.say)),
            Slot::Other => out.extend(other.iter().map(|value| &*value.say)),
            Slot::Label => out.extend(detail.map(|index| &*self.action.details[index].label)),
        });
        let stated = other.clone().or(same.filter(|_| phrase.has(Slot::Same)));
        self.changes.extend(detail.zip(other));
        detail.zip(stated).map(|(index, value)| self.given(index, value))
    }

    /// A scene's turns. The last states the scene's details.
    pub fn scene(&mut self, family: &SceneFamily, scene: &'static Scene, how: &Move) -> Vec<Turn> {
        let meaning = match family.needs {
            Some(_) => Meaning::Unclear,
            None if scene.amends => Meaning::Amend,
            None => Meaning::Request,
        };
        let counted_from = self.action.details.iter().find_map(|detail| detail.counted_from);
        let today = self.today.or(counted_from).unwrap_or_default();
        let said = scene.say(today, how.value);
        let mut turns: Vec<Turn> =
            said.into_iter().map(|text| Turn::meaning(meaning, text)).collect();
        // A later turn of a look-up is a bare number or name, which another question could take for a detail.
        turns.iter_mut().skip(1).for_each(|turn| turn.blurs = family.needs.is_some());
        for (index, detail) in self.action.details.iter().enumerate() {
            if let Some((value, turn)) =
                scene.value(detail.kind, today, how.value).zip(turns.last_mut())
            {
                turn.gives.push(self.given(index, value.clone()));
                self.changes.push((index, value));
            }
        }
        turns
    }

    /// The detail that a phrase's slots speak of.
    fn detail_for(&self, phrase: &Phrase, choice: u8) -> Option<usize> {
        let (changes, labelled) = (phrase.has(Slot::Other), phrase.has(Slot::Label));
        if !(changes || labelled || phrase.has(Slot::Same)) {
            return None;
        }
        let suits = |&index: &usize| {
            let detail = &self.action.details[index];
            match detail.kind {
                // "Make it Eve" is too terse to be a clear change of name.
                DetailKind::Name if changes && !labelled => false,
                // A weekday restated to an agent with another date would be a change.
                _ if !changes && self.has_unknown_date(index) => false,
                _ => !changes || detail.values.len() > 1,
            }
        };
        let suited: Vec<usize> = (0..self.action.details.len()).filter(suits).collect();
        Some(if suited.is_empty() { 0 } else { *pick(&suited, choice) })
    }

    fn current(&self, index: usize) -> Value {
        let changed = self.changes.iter().rfind(|(changed, _)| *changed == index);
        changed.map_or_else(|| self.value(index, 0), |(_, value)| value.clone())
    }

    fn other(&self, index: usize, choice: u8) -> Value {
        let current = self.current(index);
        let mut values = (1..=u8::MAX).map(|offset| self.value(index, choice.wrapping_add(offset)));
        values.find(|value| value.value != current.value).unwrap_or(current)
    }

    fn value(&self, index: usize, choice: u8) -> Value {
        self.action.details[index].value(choice, self.today)
    }

    /// Whether a detail's days are counted from today, while the agent's date is unknown.
    fn has_unknown_date(&self, index: usize) -> bool {
        self.action.details[index].counted_from.is_some() && self.today.is_none()
    }

    fn given(&self, index: usize, value: Value) -> Given {
        Given { detail: self.action.details[index].name.clone(), value: value.value }
    }
}

/// Appends a comma or a space to `text`, ready for the next phrase.
fn pause(text: &mut String) {
    let ends_in_word = text.trim_end_matches(CLOSE).ends_with(char::is_alphanumeric);
    text.push_str(if ends_in_word {
        ", "
    } else if text.is_empty() {
        ""
    } else {
        " "
    });
}

/// A turn that echoes the agent's last reply. Its words are filled in when the call is played.
pub fn echo(how: &Move) -> Turn {
    let echo = *pick(&[Echo::Question, Echo::Whole, Echo::Tail], how.phrase);
    let meaning = if echo == Echo::Tail { Meaning::Either } else { Meaning::Unclear };
    Turn { echo: Some(echo), blurs: echo == Echo::Tail, ..Turn::meaning(meaning, "") }
}

/// A very long turn that means nothing.
pub fn flood(how: &Move, medium: Medium) -> Turn {
    let (unit, bytes) = *pick(&FLOODS, how.phrase);
    let is_words = unit.is_ascii() && unit.ends_with(' ');
    let unit = if medium == Medium::Text || is_words { unit } else { FLOODS[2].0 };
    Turn::meaning(Meaning::Unclear, unit.repeat(bytes.min(limits::TURN_BYTES) / unit.len()))
}
