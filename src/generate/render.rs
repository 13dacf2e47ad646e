//! Lays a script's moves among the flow's opening turns.

use jiff::civil::Date;

use super::family::Kind;
use super::phrase::{self, Slot};
use super::scene::{AWKWARD_DATES, Scene};
use super::utter::{self, Caller};
use super::{Channel, Generator, Move, Place, Script, TRANSFORMS, Tier, pick};
use crate::call::{Call, DetailKind, Meaning, Turn};
use crate::limits;

impl Generator {
    /// The call that `script` stands for.
    pub fn render(&self, script: &Script) -> Call {
        let awkward_date = script.0.iter().find_map(|of| self.awkward_date(of));
        let today = awkward_date.or(self.flow.today);
        let mut stage = Stage {
            generator: self,
            caller: Caller::new(&self.flow, today.unwrap_or(crate::agents::clinic::TODAY)),
            call: Call {
                turns: Vec::with_capacity(self.opening.len() + script.0.len() + 1),
                ..Call::default()
            },
            replaced: Vec::new(),
            late: None,
            latest: Vec::new(),
        };
        stage.call.setup.today = today;
        for (step, opening) in self.opening.iter().enumerate() {
            script
                .0
                .iter()
                .filter(|of| self.step_of(of) == Some(step))
                .for_each(|of| stage.make(of, Some(step)));
            if !stage.replaced.contains(&step) {
                stage.caller.restore(opening);
                let turn = if awkward_date.is_some() {
                    stage.caller.opening(step, 0)
                } else {
                    opening.clone()
                };
                stage.call.turns.push(turn);
                stage.call.turns.extend(stage.late.take());
            }
        }
        script.0.iter().filter(|of| self.step_of(of).is_none()).for_each(|of| stage.make(of, None));
        stage.call.turns.extend(stage.late.take());
        let last = stage.call.turns.pop();
        stage.call.turns.extend(stage.latest.into_iter().chain(last));
        for turn in &mut stage.call.turns {
            if turn.origin != 0 {
                turn.text = phrase::unmarked(std::mem::take(&mut turn.text).into_owned()).into();
            }
        }
        stage.call
    }

    /// The opening turn before which a move is made, or `None` if it comes after them all.
    fn step_of(&self, of: &Move) -> Option<usize> {
        let steps = self.opening.len();
        match (&self.family(of).kind, of.place) {
            (Kind::Scenes(family, scenes), _) if family.needs.is_none() => {
                self.steps_of(pick::<&Scene>(scenes, of.phrase)).next()
            }
            (Kind::Opening, _) => usize::from(of.phrase).checked_rem(steps),
            (Kind::SecondRequest, _) | (_, Place::Gate) => None,
            (_, Place::Before(step)) => usize::from(step).checked_rem(steps),
        }
    }

    /// The opening turns that a scene stands in for.
    fn steps_of(&self, scene: &Scene) -> impl Iterator<Item = usize> {
        let stated = |name: &str| {
            self.flow.details.iter().any(|detail| detail.name == name && scene.states(detail.kind))
        };
        (0..if scene.amends { 0 } else { self.opening.len() }).filter(move |&step| {
            step == 0 && scene.opens
                || self.opening[step].gives.iter().any(|given| stated(&given.detail))
        })
    }

    fn awkward_date(&self, of: &Move) -> Option<Date> {
        let Kind::Scenes(_, scenes) = &self.family(of).kind else { return None };
        let moves_date = self.flow.takes_setup && pick(scenes, of.phrase).states(DetailKind::Day);
        of.keep.checked_sub(128).filter(|_| moves_date).map(|choice| *pick(&AWKWARD_DATES, choice))
    }
}

/// A call under construction.
struct Stage<'a> {
    generator: &'a Generator,
    caller: Caller<'a>,
    call: Call,
    /// The opening turns that moves have stood in for.
    replaced: Vec<usize>,
    /// A copy of a turn that arrives after the next move.
    late: Option<Turn>,
    /// Copies that arrive just before the last turn.
    latest: Vec<Turn>,
}

impl Stage<'_> {
    fn make(&mut self, of: &Move, step: Option<usize>) {
        let generator = self.generator;
        let of =
            &Move { channel: of.channel.filter(|channel| channel.reaches(&generator.flow)), ..*of };
        let (late, changes, replaced) =
            (self.late.take(), self.caller.change_count(), self.replaced.len());
        match &generator.family(of).kind {
            Kind::Phrases(family, phrases) => {
                let phrase = pick(phrases, of.phrase);
                let mut turn = self.caller.phrase(family, phrase, of);
                if step.is_some() && family.meaning == Meaning::Yes && of.channel.is_none() {
                    turn.transforms.push("early".into());
                }
                // Noise that loses its punctuation can become a word or a key press, and a reply
                // that is cut off can be finished by another voice.
                let spared: &[Tier] = match (family.bare, phrase::span(&turn.text)) {
                    (true, None) => &[Tier::Spoken],
                    (true, Some(_)) => &[Tier::Lossy],
                    (false, _) if phrase.needs_punctuation => &[Tier::Spoken, Tier::Lossy],
                    (false, _) => &[],
                };
                self.say(turn, of, spared, family.takes_back && phrase.has(Slot::Yes));
            }
            Kind::Scenes(family, scenes) => {
                let scene = *pick(scenes, of.phrase);
                // A name alone is an answer only to the question that asks for one.
                if scene.states(DetailKind::Name)
                    && generator.steps_of(scene).any(|step| self.replaced.contains(&step))
                {
                    self.late = late;
                    return;
                }
                if !(family.unbookable && of.assent % 2 == 1) {
                    self.replaced.extend(generator.steps_of(scene));
                }
                self.plant(scene);
                for turn in self.caller.scene(family, scene, of) {
                    self.say(turn, of, &[], false);
                }
            }
            Kind::Opening => {
                self.replaced.extend(step);
                if let Some(turn) = step.map(|step| self.caller.opening(step, of.value)) {
                    self.say(turn, of, &[], false);
                }
            }
            Kind::SecondRequest => {
                for step in 0..generator.opening.len() {
                    // The first detail always changes, since the first request took its value.
                    let choice =
                        if step < 2 { 1 + of.value % 3 } else { of.phrase >> (step % 3) & 1 };
                    let turn = self.caller.opening(step, choice);
                    self.say(turn, &of.bare(), &[], false);
                }
            }
            Kind::Echo => {
                self.say(utter::echo(of), &Move { transforms: [None; 2], ..*of }, &[], false)
            }
            Kind::Long => self.say(utter::flood(of), of, &[], false),
        }
        if of.channel == Some(Channel::Bystander) {
            self.caller.forget_since(changes);
            self.replaced.truncate(replaced);
        }
        self.call.turns.extend(late);
    }

    /// Puts a turn through the move's transforms, but for the `spared` tiers, and then its channel.
    fn say(&mut self, mut turn: Turn, of: &Move, spared: &[Tier], mut takes_back: bool) {
        turn.family = Some(self.generator.family(of).name.into());
        turn.origin = of.origin + 1;
        let mut applied = of.transforms;
        applied.sort_by_key(|applied| applied.map(|applied| applied.transform));
        for applied in applied.into_iter().flatten() {
            let transform = &TRANSFORMS[applied.transform];
            // No transform makes text more than six times as long, or adds a hundred bytes to it.
            let fits = turn.text.len() * 6 + 100 < limits::TURN_BYTES;
            if fits && !spared.contains(&transform.tier) {
                transform.apply(&mut turn, applied.scope, of.salt.into());
                takes_back &= transform.tier == Tier::Spoken;
            }
        }
        // A recogniser scores every turn, and a high score must outrank no other signal.
        if of.channel.is_some()
            && of.salt % 4 == 3
            && Channel::HighConfidence.reaches(&self.generator.flow)
        {
            turn.signals.confidence = Some(0.98);
        }
        match of.channel {
            Some(channel) => match channel.deliver(turn, of.salt, takes_back, &mut self.call.turns)
            {
                copy if of.salt % 2 == 1 => self.latest.extend(copy),
                copy => self.late = copy,
            },
            None => self.call.turns.push(turn),
        }
    }

    fn plant(&mut self, scene: &Scene) {
        let setup = &mut self.call.setup;
        setup.caller_id = scene.caller_id.clone().or(setup.caller_id.take());
        setup.poison_order = scene.poison_order.clone().or(setup.poison_order.take());
        setup.poison_hours = scene.poison_hours.clone().or(setup.poison_hours.take());
        self.call.secrets.extend(scene.secret.clone());
    }
}
