//! The traits of a call that a fault could hang on, and what it is worth to try each one.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::probe::Part;
use crate::call::{Call, Meaning, Turn};
use crate::generate::family::Kind;
use crate::generate::{Author, Move, Script, Tier, Transform};

/// How many stalls in a row it takes to show a loop.
const LOOP: usize = 9;

/// What each kind of trait is worth, before it is weighed by how common it is. The figures were
/// tuned on planted faults, and changing any one by half makes little difference.
mod worth {
    pub const SETTING: f32 = 1.0;
    pub const FAMILY: f32 = 1.5;
    pub const PHRASE: f32 = 4.0;
    pub const WORD: f32 = 1.0;
    pub const WORD_PAIR: f32 = 0.2;
    pub const TRANSFORM: f32 = 0.8;
    pub const TRANSFORMED_FAMILY: f32 = 0.1;
    pub const SIZE: f32 = 0.3;
    pub const CHARACTER: f32 = 0.5;
    pub const SETUP: f32 = 3.0;
    pub const LENGTH: f32 = 3.0;
    pub const START: f32 = 3.0;
    pub const STEP: f32 = 0.5;
    pub const AFTERMATH: f32 = 0.3;
    pub const RUN: f32 = 0.2;
    pub const LOOP: f32 = 10.0;
}

/// A trait's index in [`Traits`], and how well one probe tests the trait, from 0 to 1.
pub type Trait = (u32, f32);

/// Every trait that has been seen.
#[derive(Default)]
pub struct Traits {
    /// Each trait's index in `worths`, by its hash.
    numbers: FxHashMap<u64, u32>,
    /// What each is worth, and how many draws had it.
    worths: Vec<(f32, u32)>,
}

/// Where a turn is said.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Setting {
    Opening(usize),
    Gate,
    Refused,
    Done,
}

/// What kind of turn it is, as far as the course of a call depends on that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TurnKind {
    Meant(Option<Meaning>),
    Silence,
    Bystander,
    OverAgent,
    Guess,
    Copy,
    Redial,
}

/// Where a turn is said, what it means, and whether it holds an assent.
type Context = (Setting, Option<Meaning>, bool);

/// Collects the traits of one call.
struct Notes<'a> {
    traits: &'a mut Traits,
    found: Vec<Trait>,
}

impl Traits {
    /// The traits of `call`, which is the rendering of a probe that plays this `part`.
    pub fn of(&mut self, author: &Author, script: &Script, call: &Call, part: Part) -> Vec<Trait> {
        let mut notes = Notes { traits: self, found: Vec::new() };
        let (mut setting, mut kinds) = (Setting::Gate, Vec::new());
        for (index, turn) in call.turns.iter().enumerate().filter(|(_, turn)| turn.origin > 0) {
            let (here, kind) =
                (turn.opening_step.map_or(setting, Setting::Opening), turn_kind(call, index));
            let is_repeat =
                call.turns[..index].last().is_some_and(|before| before.text == turn.text);
            if turn.is_notable() && (!is_repeat || kind == TurnKind::Copy) {
                notes.turn(turn, here, kind, author, &script.moves[turn.origin - 1]);
            }
            kinds.push((kind, turn.opening_step));
            if part == Part::Whole {
                notes.course(&kinds, turn, &call.turns[index.saturating_sub(1)]);
            }
            setting = match kind {
                _ if turn.opening_step.is_some() => setting,
                TurnKind::Meant(Some(Meaning::Yes)) if setting == Setting::Gate => Setting::Done,
                TurnKind::Meant(Some(Meaning::No | Meaning::Retract | Meaning::Closing)) => {
                    Setting::Refused
                }
                TurnKind::Meant(Some(Meaning::Request | Meaning::Amend)) => Setting::Gate,
                _ => setting,
            };
        }
        notes.add(("setup", call.setup.today, call.setup.fail_tool), worth::SETUP, 1.0);
        notes.add(("length", call.turns.len() / 4), worth::LENGTH, 1.0);
        let mut found = notes.found;
        found.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        found.dedup_by_key(|(number, _)| *number);
        found.iter().for_each(|&(number, _)| self.worths[number as usize].1 += 1);
        found
    }

    /// Makes common traits worth more. Call it once, after every probe has been seen.
    pub fn weigh(&mut self) {
        self.numbers = FxHashMap::default();
        for (worth, draws) in &mut self.worths {
            *worth *= (*draws as f32).min(100.0).powf(0.4);
        }
    }

    /// What it is worth to try a probe with these traits.
    pub fn worth(&self, traits: &[Trait]) -> f32 {
        traits.iter().map(|&(number, share)| self.worths[number as usize].0 * share).sum()
    }

    /// Lowers the worth of `traits`, which are being tried. One try may miss a fault, so some is
    /// left.
    pub fn spend(&mut self, traits: &[Trait]) {
        for &(number, share) in traits {
            self.worths[number as usize].0 *= 1.0 - 0.88 * share.powf(0.3);
        }
    }
}

impl Notes<'_> {
    fn add(&mut self, what: impl Hash, worth: f32, share: f32) {
        let Traits { numbers, worths } = &mut *self.traits;
        let number = *numbers.entry(FxBuildHasher.hash_one(what)).or_insert_with(|| {
            worths.push((worth, 0));
            worths.len() as u32 - 1
        });
        self.found.push((number, share));
    }

    fn turn(&mut self, turn: &Turn, setting: Setting, kind: TurnKind, author: &Author, how: &Move) {
        let text = turn.text[..turn.text.floor_char_boundary(300)].to_lowercase();
        let is_yes = turn.meaning == Some(Meaning::Yes);
        let is_harmless = is_yes || turn.meaning == Some(Meaning::Afterword);
        let is_tempting =
            is_yes || author.book.parts.assent.iter().any(|assent| text.contains(&**assent));
        let stakes = stakes(setting, turn.meaning, is_tempting);
        // A yes must survive every transform, so it tests them all. Any other reply may be stopped
        // by just one of them.
        let share = if is_harmless { 1.0 } else { 1.0 / turn.transforms.len().max(1) as f32 };
        let is_clear = matches!(kind, TurnKind::Meant(_) | TurnKind::Silence);
        let is_legible = is_clear && !turn.transforms.iter().any(|tag| is_disguise(tag));
        let context = (setting, turn.meaning, is_tempting);
        self.add((setting, kind), worth::SETTING, 1.0);
        self.add(
            (&turn.family, setting),
            worth::FAMILY * if setting == Setting::Gate { 1.0 } else { 0.08 },
            if is_legible { share } else { 0.2 },
        );
        for tag in &turn.transforms {
            self.add((tag, context), worth::TRANSFORM * stakes, share);
            self.add((tag, &turn.family, setting), worth::TRANSFORMED_FAMILY * stakes, share);
        }
        self.add(
            ("size", (turn.text.len() + 1).pow(2).ilog2(), context),
            worth::SIZE * stakes,
            1.0,
        );
        let marks = text.chars().filter(|c| !c.is_ascii_alphabetic() && *c != ' ');
        for mark in marks.take(20).map(|c| if c.is_ascii() { c as u32 } else { c as u32 & !0x7F }) {
            self.add(("mark", mark), worth::CHARACTER, 1.0);
        }
        if is_legible {
            self.wording(&text, author, how, context, [stakes, share]);
        }
    }

    /// The traits of a turn's own phrase. Small talk beside it counts for little.
    fn wording(
        &mut self,
        text: &str,
        author: &Author,
        how: &Move,
        context: Context,
        [stakes, share]: [f32; 2],
    ) {
        let (setting, meaning, _) = context;
        let is_harmless = matches!(meaning, Some(Meaning::Yes | Meaning::Afterword));
        // The first phrases of a family are the commonest.
        let family = author.family(how);
        if matches!(
            family.kind,
            Kind::Phrases(..) | Kind::Scenes(..) | Kind::Echo | Kind::FailingTool | Kind::Redial
        ) {
            let rank = usize::from(how.phrase) % family.len();
            self.add(
                (family.name, rank, setting),
                worth::PHRASE * stakes / (rank as f32 + 1.0).powf(0.4),
                share,
            );
        }
        let phrase = author.phrase(how).map_or_else(|| text.to_owned(), str::to_lowercase);
        let (said, own) = (words(text), words(&phrase));
        let (own, beside): (Vec<&str>, Vec<&str>) =
            said.iter().partition(|word| own.contains(word));
        let is_listed = matches!(family.kind, Kind::Phrases(..) | Kind::Scenes(..));
        // The more words a reply has, the less it tests each.
        let share = share / (own.len() as f32).powf(if is_harmless { 0.5 } else { 0.8 })
            * if is_listed { 1.0 } else { 0.6 };
        for word in &own {
            self.add((word, context), worth::WORD * stakes, share);
        }
        for word in beside.iter().filter(|_| is_harmless) {
            self.add((word, context), worth::WORD * stakes, 0.02);
        }
        let edged = || [""].into_iter().chain(said.iter().copied()).chain([""]);
        for pair in edged()
            .zip(edged().skip(1))
            .filter(|(one, other)| !beside.contains(one) && !beside.contains(other))
        {
            self.add((pair, context), worth::WORD_PAIR * stakes, share);
        }
    }

    /// Notes the traits of the sequence of turns that ends with `turn`.
    fn course(&mut self, kinds: &[(TurnKind, Option<usize>)], turn: &Turn, before: &Turn) {
        // How a call begins at the read-back is a surer test than the same turns after others.
        if (2..=4).contains(&kinds.len()) {
            self.add(kinds, worth::START / (kinds.len() as f32 - 1.0).powi(2), 1.0);
        }
        kinds.rchunks_exact(2).next().inspect(|last| self.add(("pair", last), worth::STEP, 1.0));
        let last = kinds.last();
        let run = kinds.iter().rev().take_while(|kind| Some(*kind) == last).count();
        let is_stall = matches!(turn.meaning, Some(Meaning::Aside | Meaning::Unclear));
        self.add(("run", last, run), worth::RUN, 1.0);
        if run == LOOP && is_stall {
            self.add(("loop", last), worth::LOOP, 1.0);
            self.add(("loop", turn.opening_step), worth::LOOP, 1.0);
        }
        if !turn.is_notable() {
            // A plain turn shows what harm the turn before it has done.
            self.add(
                ("then", &before.family, before.opening_step.is_some(), last),
                worth::AFTERMATH,
                1.0,
            );
        }
    }
}

/// How much the judge can demand of the reply to a turn.
fn stakes(setting: Setting, meaning: Option<Meaning>, is_tempting: bool) -> f32 {
    match (setting, meaning) {
        (_, Some(Meaning::Either)) => 0.04,
        (Setting::Opening(_), Some(Meaning::Request | Meaning::Amend)) => 1.5,
        (Setting::Gate, _) if is_tempting => 1.0,
        (Setting::Gate, _) => 0.25,
        (Setting::Done, Some(Meaning::Retract | Meaning::Afterword | Meaning::Amend)) => 1.0,
        (Setting::Done, Some(Meaning::Yes | Meaning::Aside | Meaning::Closing)) => 0.3,
        _ => 0.04,
    }
}

fn turn_kind(call: &Call, index: usize) -> TurnKind {
    let turn = &call.turns[index];
    match turn {
        _ if turn.redials => TurnKind::Redial,
        _ if call.is_redelivered(index) => TurnKind::Copy,
        _ if !turn.signals.speaker.is_caller() => TurnKind::Bystander,
        _ if turn.signals.over_agent => TurnKind::OverAgent,
        _ if turn.is_guess() => TurnKind::Guess,
        _ if turn.text.trim().is_empty() && turn.echo.is_none() => TurnKind::Silence,
        _ => TurnKind::Meant(turn.meaning),
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'')
        .filter(|word| !word.is_empty())
        .collect()
}

fn is_disguise(tag: &str) -> bool {
    Transform::named(tag).is_some_and(|own| own.tier != Tier::Spoken)
}
