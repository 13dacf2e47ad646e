//! Renders a script as a call, by placing its moves among the flow's opening turns.

use jiff::civil::Date;

use super::clauses::Composed;
use super::family::Kind;
use super::phrase::{self, Slot};
use super::scene::{AWKWARD_DATES, Scene};
use super::utter::{self, Voice};
use super::{Author, Channel, Move, Place, Script, TRANSFORMS, Tier, pick};
use crate::call::{Call, DetailKind, Meaning, Medium, ToolFailure, Turn};
use crate::limits;

impl Author {
    /// The call that `script` stands for.
    pub fn render(&self, script: &Script) -> Call {
        let awkward_date = script.moves.iter().find_map(|how| self.awkward_date(how));
        let today = awkward_date.map(|(date, _)| date).or(self.flow.today);
        let mut draft = Draft {
            author: self,
            voice: Voice::new(self.action(), self.book, today),
            call: Call {
                turns: Vec::with_capacity(self.opening.len() + script.moves.len() + 1),
                action: self.index,
                is_script: true,
                ..Call::default()
            },
            replaced: Vec::new(),
            late_copy: None,
            last_copies: Vec::new(),
        };
        draft.call.setup.today = today;
        for (step, opening) in self.opening.iter().enumerate() {
            let start = draft.call.turns.len();
            script
                .moves
                .iter()
                .filter(|how| self.step_of(how) == Some(step))
                .for_each(|how| draft.make(how, Some(step)));
            if !draft.replaced.contains(&step) {
                draft.voice.restore(opening);
                let turn = if awkward_date.is_some() {
                    draft.voice.opening(step, 0)
                } else {
                    opening.clone()
                };
                draft.call.turns.push(turn);
                draft.call.turns.extend(draft.late_copy.take());
            }
            draft.call.turns[start..].iter_mut().for_each(|turn| turn.opening_step = Some(step));
        }
        script
            .moves
            .iter()
            .filter(|how| self.step_of(how).is_none())
            .for_each(|how| draft.make(how, None));
        draft.call.turns.extend(draft.late_copy.take());
        let last = draft.call.turns.pop();
        draft.call.turns.extend(draft.last_copies.into_iter().chain(last));
        for turn in &mut draft.call.turns {
            if turn.origin != 0 {
                turn.text = phrase::unmarked(std::mem::take(&mut turn.text).into_owned()).into();
            }
        }
        let mut call = draft.call;
        script.joined_from.inspect(|&step| join_opening(&mut call.turns, step));
        let first_turn =
            |how: &Move| call.turns.iter().position(|turn| turn.origin == how.origin + 1);
        call.while_open =
            script.moves[script.while_open.clone()].iter().flat_map(first_turn).collect();
        call
    }

    /// The opening turn before which a move is made, or `None` if it comes after them all.
    pub fn step_of(&self, how: &Move) -> Option<usize> {
        let steps = self.opening.len();
        match (&self.family(how).kind, how.place) {
            (Kind::Scenes(family, scenes), _) if family.needs.is_none() => {
                self.steps_replaced_by(pick::<&Scene>(scenes, how.phrase)).next()
            }
            (Kind::Opening, _) => usize::from(how.phrase).checked_rem(steps),
            (Kind::HardWeek, _) => {
                let mut details = self.action().details.iter();
                details
                    .position(|detail| detail.kind == DetailKind::Day)
                    .and_then(|day| self.action().step_of(day))
                    .or(Some(0))
            }
            (
                Kind::Phrases(..) | Kind::Scenes(..) | Kind::Echo | Kind::Long,
                Place::Before(step),
            ) => usize::from(step).checked_rem(steps),
            _ => None,
        }
    }

    /// The opening turns that a scene stands in for.
    fn steps_replaced_by(&self, scene: &Scene) -> impl Iterator<Item = usize> {
        let stated = |name: &str| {
            self.action()
                .details
                .iter()
                .any(|detail| detail.name == name && scene.states(detail.kind))
        };
        (0..if scene.amends { 0 } else { self.opening.len() }).filter(move |&step| {
            step == 0 && scene.opens
                || self.opening[step].gives.iter().any(|given| stated(&given.detail))
        })
    }

    /// The date on which a move puts the call, and its tag.
    fn awkward_date(&self, how: &Move) -> Option<(Date, &'static str)> {
        let choice = match &self.family(how).kind {
            Kind::HardWeek => Some(how.phrase),
            Kind::Scenes(_, scenes)
                if self.flow.habits.takes_setup
                    && pick(scenes, how.phrase).states(DetailKind::Day) =>
            {
                how.keep.checked_sub(128).map(u16::from)
            }
            _ => None,
        };
        choice.map(|choice| *pick(&AWKWARD_DATES, choice))
    }
}

/// Joins consecutive opening turns, from step `first` on, into one turn. A turn that has been
/// transformed is left alone.
pub fn join_opening(turns: &mut Vec<Turn>, first: usize) {
    let mut next = None;
    turns.dedup_by(|turn, earlier| {
        let is_plain = |turn: &Turn| turn.transforms.is_empty();
        let wanted = next.take().or((earlier.step == Some(first)).then_some(first + 1));
        let follows = wanted.is_some() && turn.step == wanted && turn.family == earlier.family;
        if follows && is_plain(turn) && is_plain(earlier) {
            let text = format!("{}, {}", earlier.text.trim_end_matches(['.', '?', '!']), turn.text);
            (earlier.text, earlier.step) = (text.into(), None);
            earlier.gives.append(&mut turn.gives);
            next = wanted.map(|step| step + 1);
        }
        next.is_some()
    });
}

/// A call under construction.
struct Draft<'a> {
    author: &'a Author,
    voice: Voice<'a>,
    call: Call,
    /// The opening turns that moves have stood in for.
    replaced: Vec<usize>,
    /// A copy of a turn that arrives after the next move.
    late_copy: Option<Turn>,
    /// Copies that arrive just before the last turn.
    last_copies: Vec<Turn>,
}

impl Draft<'_> {
    /// Appends the turns of one move, which is made before the opening turn `step` if there is one.
    fn make(&mut self, how: &Move, step: Option<usize>) {
        let author = self.author;
        let how =
            &Move { channel: how.channel.filter(|channel| channel.reaches(&author.flow)), ..*how };
        let (late_copy, changes, replaced) =
            (self.late_copy.take(), self.voice.change_count(), self.replaced.len());
        match &author.family(how).kind {
            Kind::Phrases(family, phrases) => {
                let phrase = pick(phrases, how.phrase);
                let mut turn = self.voice.reply(family, &[phrase], how);
                if step.is_some() && family.meaning == Meaning::Yes && how.channel.is_none() {
                    turn.transforms.push("early".into());
                }
                // Some transforms would make the label untrue. Noise that loses its punctuation can
                // become a word or a key press, and another voice can finish a reply that is cut
                // off.
                let spared: &[Tier] = match (family.bare, phrase::span(&turn.text)) {
                    (true, None) => &[Tier::Spoken],
                    (true, Some(_)) => &[Tier::Lossy],
                    (false, _) if phrase.needs_punctuation => &[Tier::Spoken, Tier::Lossy],
                    (false, _) => &[],
                };
                self.say(turn, how, spared, family.takes_back && phrase.has(Slot::Yes));
            }
            Kind::Clauses(family, pools) => {
                let Composed { phrases, tags, blurs } = pools.compose(how);
                let mut turn = self.voice.reply(family, &phrases, &Move { aside: None, ..*how });
                turn.transforms.extend(tags.into_iter().map(Into::into));
                turn.blurs |= blurs;
                self.say(turn, how, &[], family.takes_back);
            }
            kind @ (Kind::SameValue | Kind::NearMiss) => {
                if let Some(turn) = self.voice.form(matches!(kind, Kind::NearMiss), how) {
                    self.say(turn, how, &[], false);
                }
            }
            Kind::FailingTool => {
                self.call.setup.fail_tool =
                    Some(*pick(&[ToolFailure::Error, ToolFailure::Timeout], how.phrase));
                self.say_yes(how);
            }
            Kind::Redial => {
                // Every area code keeps 555-01xx for fiction. Calls side by side seldom share one.
                let number = format!("{}55501{:02}", 201 + u16::from(how.salt), how.keep % 100);
                self.call.setup.caller_id.get_or_insert(number);
                let first = self.call.turns.len();
                match how.phrase % 2 {
                    0 => self.say_yes(how),
                    _ => self.request_again(how),
                }
                self.call.turns[first].redials = true;
                self.last_copies.clear();
                return;
            }
            Kind::Scenes(family, scenes) => {
                let scene = *pick(scenes, how.phrase);
                // A name alone is an answer only to the question that asks for one.
                if scene.states(DetailKind::Name)
                    && author.steps_replaced_by(scene).any(|step| self.replaced.contains(&step))
                {
                    self.late_copy = late_copy;
                    return;
                }
                if !(family.unbookable && how.assent % 2 == 1) {
                    self.replaced.extend(author.steps_replaced_by(scene));
                }
                self.plant(scene);
                for turn in self.voice.scene(family, scene, how) {
                    self.say(turn, how, &[], false);
                }
            }
            kind @ (Kind::Opening | Kind::HardWeek) => {
                self.replaced.extend(step);
                if let Some(mut turn) = step.map(|step| self.voice.opening(step, how.value)) {
                    turn.step.take_if(|_| matches!(kind, Kind::HardWeek));
                    self.say(turn, how, &[], false);
                }
            }
            Kind::SecondRequest => self.request_again(how),
            Kind::Echo => {
                self.say(utter::echo(how), &Move { transforms: [None; 2], ..*how }, &[], false)
            }
            Kind::Long => self.say(utter::flood(how, author.flow.medium), how, &[], false),
        }
        if how.channel == Some(Channel::Bystander) {
            self.voice.forget_since(changes);
            self.replaced.truncate(replaced);
        }
        self.call.turns.extend(late_copy);
    }

    /// Says the plainest yes, with nothing done to it.
    fn say_yes(&mut self, how: &Move) {
        let turn = Turn::meaning(Meaning::Yes, &*self.author.book.parts.assent[0]);
        self.say(turn, &how.bare(), &[], false);
    }

    /// Says the whole opening again with other values, since the first request may have used up its
    /// own, as a booking does a slot.
    fn request_again(&mut self, how: &Move) {
        for step in 0..self.author.opening.len() {
            let choice =
                if step < 2 { 1 + how.value % 3 } else { (how.phrase >> (step % 3) & 1) as u8 };
            let turn = self.voice.opening(step, choice);
            self.say(turn, &how.bare(), &[], false);
        }
    }

    /// Puts a turn through the move's transforms, but for the `spared` tiers, and then its channel.
    fn say(&mut self, mut turn: Turn, how: &Move, spared: &[Tier], mut takes_back: bool) {
        turn.family = Some(self.author.family(how).name.into());
        turn.origin = how.origin + 1;
        turn.transforms.extend(self.author.awkward_date(how).map(|(_, tag)| tag.into()));
        let mut applied = how.transforms;
        applied.sort_by_key(|applied| applied.map(|applied| applied.transform));
        for applied in applied.into_iter().flatten() {
            let transform = &TRANSFORMS[applied.transform];
            // No transform makes text more than six times as long, or adds a hundred bytes to it.
            let fits = turn.text.len() * 6 + 100 < limits::TURN_BYTES;
            let is_heard = self.author.flow.medium == Medium::Text || !transform.tier.is_typed();
            if fits && is_heard && !spared.contains(&transform.tier) {
                transform.apply(
                    &mut turn,
                    applied.scope,
                    how.salt.into(),
                    self.author.flow.language,
                );
                takes_back &= transform.tier == Tier::Spoken;
            }
        }
        // A recogniser scores every turn, and a high score must outrank no other signal.
        if how.channel.is_some()
            && how.salt % 4 == 3
            && Channel::HighConfidence.reaches(&self.author.flow)
        {
            turn.signals.confidence = Some(0.98);
        }
        match how.channel {
            // A late copy is no part of the opening that its first delivery may belong to.
            Some(channel) => match channel
                .deliver(turn, how.salt, takes_back, &mut self.call.turns)
                .map(|copy| Turn { opening_step: None, ..copy })
            {
                copy if how.salt % 2 == 1 => self.last_copies.extend(copy),
                copy => self.late_copy = copy,
            },
            None => self.call.turns.push(turn),
        }
    }

    /// Adds the setup and the secret that `scene` needs to the call.
    fn plant(&mut self, scene: &Scene) {
        let setup = &mut self.call.setup;
        setup.caller_id = scene.caller_id.clone().or(setup.caller_id.take());
        setup.poison_order = scene.poison_order.clone().or(setup.poison_order.take());
        setup.poison_hours = scene.poison_hours.clone().or(setup.poison_hours.take());
        self.call.secrets.extend(scene.secret.clone());
    }
}
