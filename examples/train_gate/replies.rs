//! Joins clauses into whole replies, and writes them as different recognisers would.

use std::array::from_fn;

use fastrand::Rng;
use gatecrash::gate::training::{SENSES, Sense};

use self::Part::{Any, Conceded, Is, NoAssent, Objection, Preamble, Yes};
use crate::pools::Pools;

/// One reply to learn from.
pub struct Example {
    pub text: String,
    pub prompt: Option<String>,
    pub pieces: Vec<Piece>,
}

/// The first byte of a clause, and the senses that it may have.
pub struct Piece {
    pub start: usize,
    pub senses: [bool; SENSES],
}

#[derive(Clone, Copy)]
enum Part {
    Is(Sense),
    /// An assent, which is often a single word.
    Yes,
    Objection,
    /// A courtesy, small talk or a question.
    Any,
    NoAssent,
    Conceded,
    Preamble,
}

/// The shapes of a reply, and how often each is drawn.
const SHAPES: [(u32, &[Part]); 21] = [
    (10, &[Yes, Is(Sense::Talk)]),
    (2, &[Is(Sense::Talk), Is(Sense::Talk), Yes]),
    (8, &[Is(Sense::Assent)]),
    (6, &[Yes, Is(Sense::Assent)]),
    (22, &[Yes, Any]),
    (6, &[Any, Yes]),
    (4, &[Yes, Is(Sense::Assent), Any]),
    (3, &[Yes, Any, Any]),
    (2, &[Any, Yes, Any]),
    (2, &[Conceded, Yes]),
    (1, &[Preamble, Yes]),
    (1, &[Yes, Preamble]),
    (4, &[Any]),
    (4, &[NoAssent]),
    (8, &[Objection]),
    (18, &[Yes, Objection]),
    (4, &[Objection, Yes]),
    (5, &[Yes, Objection, Any]),
    (3, &[Yes, Any, Objection]),
    (3, &[Any, Objection]),
    (3, &[Objection, Any]),
];
/// How many replies in a hundred are a person's whole yes, and not joined from clauses.
const WHOLE_YES_PERCENT: u32 = 28;
const SHORT_YESES: [&str; 12] = [
    "Yes",
    "Yes",
    "Yeah",
    "Yeah",
    "Yep",
    "Sure",
    "Okay",
    "Yes please",
    "Correct",
    "Great",
    "Fine",
    "Right",
];

/// Draws one reply.
pub fn compose(pools: &Pools, random: &mut Rng) -> Example {
    if !pools.yeses.is_empty() && random.u32(..100) < WHOLE_YES_PERCENT {
        let (text, prompt) = pick(&pools.yeses, random).clone();
        let pieces = vec![Piece { start: 0, senses: Sense::ALL.map(|sense| !sense.objects()) }];
        return Example { text: written(&text, random.u32(..10), true, random), prompt, pieces };
    }
    let mut draw = random.u32(..SHAPES.iter().map(|&(weight, _)| weight).sum::<u32>());
    let found =
        SHAPES.iter().find(|&&(weight, _)| draw.checked_sub(weight).map(|d| draw = d).is_none());
    let shape = found.map_or(SHAPES[0].1, |&(_, shape)| shape);
    let scene = pick(&pools.prompts, random);
    let prompt = (random.u32(..10) > 0).then(|| scene[0].clone());
    let mut example = Example { text: String::new(), prompt, pieces: Vec::new() };
    // People's clauses come with their own read-backs, which the project's details do not fit.
    let from_people = random.u32(..10) < 3;
    let style = random.u32(..10);
    for (at, &part) in shape.iter().enumerate() {
        let (sense, clause) = clause(part, at, pools, from_people, &mut example.prompt, random);
        let follows_concession = at > 0 && matches!(shape[at - 1], Conceded);
        let lead = match sense {
            _ if follows_concession => {
                *pick(&["but ", "but ", "but anyway ", "but still, "], random)
            }
            _ if random.u32(..6) > 0 => "",
            Some(Sense::Question) if at > 0 => *pick(&["and ", "also ", "but ", "oh and "], random),
            Some(Sense::Change | Sense::Refusal | Sense::Hold) if at > 0 => {
                *pick(&["but ", "but ", "actually ", "although ", "only ", "oh ", "sorry "], random)
            }
            _ => *pick(&["oh ", "well ", "so ", "and ", "oh, ", "well, "], random),
        };
        let clause = (lead.to_owned() + clause)
            .replace("{verb}", &scene[1])
            .replace("{same}", pick(&scene[2..], random).as_str())
            .replace("{other}", pick(&pools.others, random).as_str());
        let senses = from_fn(|at| match sense {
            Some(sense) => Sense::ALL[at] == sense,
            None => Sense::ALL[at] != Sense::Assent,
        });
        example.pieces.push(Piece { start: example.text.len(), senses });
        example.text += &written(&clause, style, at + 1 == shape.len(), random);
    }
    example
}

/// Draws a clause for the part at `at`, and gives its sense. A clause from a person's reply
/// replaces `prompt` with the read-back that it answered.
fn clause<'a>(
    part: Part,
    at: usize,
    pools: &'a Pools,
    from_people: bool,
    prompt: &mut Option<String>,
    random: &mut Rng,
) -> (Option<Sense>, &'a str) {
    use Sense::*;
    let sense = match part {
        Yes if random.bool() => return (Some(Assent), *pick(&SHORT_YESES, random)),
        Yes => Assent,
        Is(sense) => sense,
        NoAssent => return (None, pick(&pools.no_assent, random).as_str()),
        Conceded => return (Some(Talk), pick(&pools.conceded, random).as_str()),
        Preamble => {
            return (
                Some(if at == 0 { Talk } else { Elsewhere }),
                pick(&pools.preamble, random).as_str(),
            );
        }
        Any => *pick(&[Courtesy, Courtesy, Talk, Talk, Talk, Talk, Question, Question], random),
        Objection => {
            *pick(&[Change, Change, Change, Refusal, Refusal, Hold, Hold, Elsewhere], random)
        }
    };
    let people = &pools.people[sense as usize];
    if from_people && !people.is_empty() {
        let (text, asked) = pick(people, random);
        if asked.is_some() && (at == 0 || sense != Assent) {
            prompt.clone_from(asked);
        }
        return (Some(sense), text);
    }
    let own = &pools.own[sense as usize];
    let mut draws = std::iter::repeat_with(|| pick(own, random));
    (
        Some(sense),
        draws
            .find(|line| !from_people && prompt.is_some() || !line.contains("{same}"))
            .map_or("", |line| line),
    )
}

/// The clause with all its punctuation, with some, or in lower case with none.
fn written(clause: &str, style: u32, is_last: bool, random: &mut Rng) -> String {
    let bare = clause.trim_end_matches(['.', '!', ',', ' ']);
    match style {
        0..4 => bare.to_lowercase().replace([',', '?', '!'], "").replace(". ", " ") + " ",
        4 => bare.replace(',', "") + " ",
        _ if bare.ends_with('?') => format!("{bare} "),
        _ if is_last => bare.to_owned() + *pick(&["", "."], random),
        _ => bare.to_owned() + *pick(&[", ", ", ", ". "], random),
    }
}

fn pick<'a, T>(pool: &'a [T], random: &mut Rng) -> &'a T {
    &pool[random.u32(..pool.len() as u32) as usize]
}
