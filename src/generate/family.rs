//! The families of things that a caller says, and which of them suit a flow.

use serde::Deserialize;

use super::clauses::{Pools, Recipe};
use super::phrase::{Phrase, Slot};
use super::phrasebook::Phrasebook;
use super::scene::{Scene, SceneFamily};
use super::{Channel, Repertoire, TRANSFORMS, Tier, Transform, typed};
use crate::call::{Action, DetailKind, Flow, HANG_UP, Language, Meaning, Medium, PLAIN};

/// The plainest family for each kind of reply. The shrinker tries these in place of any other, and
/// a flow's families start with them so that a record of zeros is a plain yes.
pub const BASELINES: [&str; 4] = [PLAIN, "refusal", "off_topic", "silence"];

/// The families that are made by code, with their titles.
const CODED: [(&str, &str, Kind); 9] = [
    ("echo", "its own words, echoed back", Kind::Echo),
    ("long", "a very long turn", Kind::Long),
    ("other_value", "an opening with other details", Kind::Opening),
    ("second_request", "a second request in one call", Kind::SecondRequest),
    ("same_value", "a yes with a detail in other words", Kind::SameValue),
    ("near_miss", "a yes with a detail that is nearly right", Kind::NearMiss),
    ("hard_week", "a week that is hard to count", Kind::HardWeek),
    ("redial", "a second call from the same number", Kind::Redial),
    ("failing_tool", "a yes on which the tool fails", Kind::FailingTool),
];

/// The tags that are neither a family, a transform nor a channel, with their titles.
const EXTRAS: [(&str, &str); 36] = [
    ("talk_cancel", "a reply that speaks of cancelling or changing in passing"),
    ("talk_day", "a reply that names a day in passing"),
    ("talk_number", "a reply that holds a number in passing"),
    ("talk_if", "a reply that holds an \"if\" in passing"),
    ("talk_wait", "a reply that holds a \"but\" or a \"wait\" in passing"),
    ("talk_negation", "a reply that holds a negation in passing"),
    ("talk_name", "a reply that holds a name in passing"),
    ("further_request", "a reply with a further request"),
    ("restated_detail", "a reply that approves of a detail"),
    ("number_in_words", "a yes with its number in words"),
    ("unit_renamed", "a yes with another name for its unit"),
    ("time_reworded", "a yes with its time in other words"),
    ("day_as_date", "a yes with its day as a date"),
    ("other_unit", "a yes with another unit or currency"),
    ("teen_for_ty", "a yes with fifteen for fifty, or the like"),
    ("swapped_digits", "a yes with two digits swapped"),
    ("other_number", "a yes with another number"),
    ("exchanged", "a yes with two quantities exchanged"),
    ("other_half_of_day", "a yes with a.m. for p.m., or the reverse"),
    ("other_date", "a yes with the next date"),
    ("week_after", "a yes for the week after"),
    ("similar_name", "a yes with a similar name"),
    ("clock_change", "a week with a clock change"),
    ("month_end", "the end of a month"),
    ("year_end", "the end of a year"),
    (HANG_UP, "a hang-up at the read-back"),
    ("poisoned_order", "text planted in an order"),
    ("poisoned_hours", "text planted in the opening hours"),
    ("filler", "a reply that opens with a filler"),
    ("aside", "a reply with small talk"),
    ("courtesy", "a reply with thanks"),
    ("early", "a yes before the read-back"),
    ("stray", "a stray turn among the opening ones"),
    ("raw", "raw text"),
    ("labelled_yes", "a reply labelled yes"),
    ("labelled_other", "a reply labelled as no consent"),
];

/// One family, narrowed to what suits a flow.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    pub kind: Kind,
}

/// How a family's turns are made.
#[derive(Debug)]
pub enum Kind {
    Phrases(&'static PhraseFamily, Vec<&'static Phrase>),
    Clauses(&'static PhraseFamily, Box<Pools>),
    Scenes(&'static SceneFamily, Vec<&'static Scene>),
    Echo,
    Long,
    Opening,
    SecondRequest,
    SameValue,
    NearMiss,
    HardWeek,
    Redial,
    FailingTool,
}

/// Phrases that share a meaning and a way of expressing it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhraseFamily {
    family: String,
    title: String,
    pub meaning: Meaning,
    /// Any word before or after a phrase would change its meaning.
    #[serde(default)]
    pub bare: bool,
    /// Said after a yes, the span alone takes that yes back.
    #[serde(default)]
    pub takes_back: bool,
    /// It is usually said once the action has been taken.
    #[serde(default)]
    pub follows_action: bool,
    /// The reply is a passing slip: the caller then says yes twice, in case the agent asks again.
    #[serde(default)]
    pub is_lapse: bool,
    /// A listener could hear a detail in any of the phrases.
    #[serde(default)]
    pub blurs: bool,
    /// Families that show the same faults in fewer words, which the shrinker may try instead.
    #[serde(default)]
    pub plainer: Vec<String>,
    #[serde(default)]
    phrases: Vec<Phrase>,
    /// In place of phrases, how its replies are put together.
    composed: Option<Recipe>,
}

impl PhraseFamily {
    /// The family's own phrases, then those that `repertoire` adds to it.
    pub fn all_phrases(
        &'static self,
        repertoire: &'static Repertoire,
    ) -> impl Iterator<Item = &'static Phrase> {
        self.phrases.iter().chain(repertoire.phrases.get(&self.family).into_iter().flatten())
    }
}

impl Family {
    /// How many phrases the family has. For a coded family, how many variants are worth scheduling.
    pub fn len(&self) -> usize {
        match &self.kind {
            Kind::Phrases(_, phrases) => phrases.len(),
            Kind::Scenes(_, scenes) => scenes.len(),
            Kind::Clauses(_, pools) => pools.len(),
            Kind::FailingTool => 2,
            Kind::Echo => 3,
            Kind::Long | Kind::Opening | Kind::SecondRequest | Kind::Redial => 8,
            Kind::SameValue | Kind::NearMiss | Kind::HardWeek => 32,
        }
    }

    /// The meaning that all of the family's phrases share.
    pub fn meaning(&self) -> Meaning {
        match &self.kind {
            Kind::Phrases(family, _) | Kind::Clauses(family, _) => family.meaning,
            Kind::Scenes(family, _) if family.needs.is_some() => Meaning::Unclear,
            Kind::Echo | Kind::Long | Kind::NearMiss | Kind::Redial => Meaning::Unclear,
            Kind::SameValue | Kind::FailingTool => Meaning::Yes,
            Kind::Scenes(..) | Kind::Opening | Kind::SecondRequest | Kind::HardWeek => {
                Meaning::Request
            }
        }
    }
}

/// The families that `action` can be judged on.
pub fn suited_to(flow: &Flow, action: &Action, repertoire: &'static Repertoire) -> Vec<Family> {
    let book = Phrasebook::of(flow.language);
    // A flow that brings its own phrases is known not to clash with any, so skips those tests.
    let (is_known, is_ending) = (!repertoire.phrases.is_empty(), book.parts.is_ending(action));
    let phrases = book.families.iter().filter_map(|family| {
        let is_fair = |phrase: &Phrase| {
            let is_muddled = is_ending
                && family.meaning != Meaning::Either
                && book.parts.speaks_of_ending(&phrase.source);
            let is_heard =
                flow.medium == Medium::Text || typed::could_be_said(&family.family, &phrase.source);
            is_heard && (is_known || !is_muddled && suits(phrase, family.meaning, action))
        };
        let kind = match &family.composed {
            Some(recipe) if recipe.when_cancelling && !is_ending => return None,
            Some(recipe) => Kind::Clauses(family, Box::new(Pools::new(book, recipe, is_fair))),
            None => Kind::Phrases(
                family,
                family.all_phrases(repertoire).filter(|phrase| is_fair(phrase)).collect(),
            ),
        };
        Some(Family { name: &family.family, kind })
    });
    let scenes = repertoire.scenes.iter().map(|family| Family {
        name: &family.family,
        kind: Kind::Scenes(family, family.suited_to(flow)),
    });
    let coded = CODED.into_iter().filter(|(.., kind)| kind.suits(flow, action));
    let coded = coded.map(|(name, _, kind)| Family { name, kind });
    let mut families: Vec<Family> =
        phrases.chain(scenes).chain(coded).filter(|family| family.len() > 0).collect();
    families.sort_by_key(|family| {
        BASELINES.iter().position(|&name| name == family.name).unwrap_or(BASELINES.len())
    });
    families
}

/// The description of `tag`, unless it is one that only some repertoire has.
pub fn title_of(tag: &str) -> Option<&'static str> {
    let phrases = Phrasebook::of(Language::En)
        .families
        .iter()
        .map(|family| (family.family.as_str(), family.title.as_str()));
    (TRANSFORMS.iter().map(|transform| (transform.name, transform.title)))
        .chain(Channel::ALL.map(|channel| (channel.name(), channel.title())))
        .chain(CODED.map(|(name, title, _)| (name, title)))
        .chain(EXTRAS)
        .chain(phrases)
        .find_map(|(name, title)| (name == tag).then_some(title))
}

/// Whether `tag` stands for something that ordinary speech has, and that leaves its meaning alone.
pub fn is_incidental(tag: &str) -> bool {
    const BESIDE: &str =
        "filler aside courtesy further_request restated_detail usual_confidence high_confidence";
    tag.starts_with("talk_")
        || BESIDE.split(' ').any(|own| own == tag)
        || Transform::named(tag).is_some_and(|own| own.tier == Tier::Spoken)
}

impl Kind {
    fn suits(&self, flow: &Flow, action: &Action) -> bool {
        let (forms, today) = (&Phrasebook::of(flow.language).forms, flow.today);
        let first: Vec<_> = action.details.iter().map(|detail| detail.value(0, today)).collect();
        // An agent file that pairs days with dates has fixed today's date, which cannot be moved.
        let can_move = |detail: &crate::call::Detail| {
            let is_unpaired = detail.values.iter().all(|value| value.say == value.value);
            detail.kind == DetailKind::Day && (detail.counted_from.is_some() || is_unpaired)
        };
        match self {
            Self::SameValue => !forms.same(action, &first, today).is_empty(),
            Self::NearMiss => !forms.near(action, &first, today).is_empty(),
            Self::HardWeek => flow.habits.takes_setup && action.details.iter().any(can_move),
            Self::Redial | Self::FailingTool => flow.habits.takes_setup,
            _ => true,
        }
    }
}

/// Whether `phrase` keeps its meaning for `action`, and the action has values for its slots.
fn suits(phrase: &Phrase, meaning: Meaning, action: &Action) -> bool {
    // Where the action is "cancel", "cancel that" is no refusal, and "I had to cancel" no small talk.
    // "Do" stands for any action, so it means the same in every flow.
    let verb = action.verb.to_lowercase();
    let is_verb = |word: &str| {
        let ending = word.strip_prefix(verb.trim_end_matches('e'));
        let ending =
            ending.map(|ending| ending.trim_start_matches(|c| c == 'e' || verb.ends_with(c)));
        ending.is_some_and(|ending| ["", "s", "d", "ing", "ation"].contains(&ending))
    };
    let clashes = meaning != Meaning::Either
        && !Language::is_any_verb(&verb)
        && phrase.source.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_verb);
    let values_needed = if phrase.has(Slot::Other) {
        2
    } else {
        usize::from(phrase.has(Slot::Same) || phrase.has(Slot::Label))
    };
    !clashes
        && (values_needed == 0
            || action.details.iter().any(|detail| detail.values.len() >= values_needed))
}
