//! Composes replies from the pools of clauses in `seeds/phrasings/*/clauses/`. A reply's meaning
//! follows from its main clause.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::phrase::Phrase;
use super::phrasebook::{Parts, Phrasebook};
use super::{Move, pick};
use crate::values::spaced;

/// The pools whose clauses can decide against the action, and so are a reply's decisive span.
const OBJECTIONS: &str = "refuse hold change keep retract voicemail screener unavailable hang_up";
/// The decoy tags that mark a word which could be heard as a detail.
const DETAILS: [&str; 3] = ["talk_day", "talk_number", "talk_name"];

/// How a family's replies are put together. `seeds/phrasings/composed.yaml` describes it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    clauses: String,
    #[serde(default)]
    beside: Vec<String>,
    #[serde(default)]
    after_assent: bool,
    /// Tag the reply with its main clause's decoy, which names a fault better than the family does.
    #[serde(default)]
    has_decoys: bool,
    #[serde(default)]
    pub when_cancelling: bool,
    #[serde(default = "one")]
    pub share: usize,
}

/// One line of a pool.
#[derive(Debug)]
pub struct Clause {
    pub phrase: Phrase,
    pool: &'static str,
    /// The tag for a word in the clause that an agent may wrongly seize on, such as a day in small
    /// talk.
    decoy: Option<String>,
    /// The clause is held out: it is never used to mend the built-in agent or its gate. A hash of
    /// the line picks a fifth of all clauses.
    is_held_out: bool,
}

/// The clauses of one family that suit an action: the ordinary ones, and those held out.
#[derive(Debug)]
pub struct Pools {
    pub recipe: &'static Recipe,
    subsets: [Subset; 2],
}

#[derive(Debug)]
struct Subset {
    main: Vec<&'static Clause>,
    assents: Vec<&'static Clause>,
    beside: Vec<&'static Clause>,
}

/// One reply's clauses in the order in which they are said, and the tags that they give it.
pub struct Composed {
    pub phrases: Vec<&'static Phrase>,
    pub tags: Vec<&'static str>,
    pub blurs: bool,
}

impl Clause {
    /// Parses `text`, the file of the pool called `pool`.
    pub fn all(pool: &'static str, text: &str, parts: &Parts) -> Vec<Self> {
        let decides = OBJECTIONS.split(' ').any(|name| name == pool);
        let clause = |line: &str| Self {
            phrase: Phrase::try_from(if decides { format!("*{line}*") } else { line.to_owned() })
                .expect("the pools are compiled in, and tests load them"),
            pool,
            decoy: matches!(pool, "talk" | "afterwards").then(|| decoy(line, parts)).flatten(),
            is_held_out: Sha256::digest(line)[0] % 5 == 0,
        };
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(clause).collect()
    }

    /// The tag that a reply gains when this clause stands beside its main one.
    fn tag(&self) -> &str {
        match self.pool {
            "further" => "further_request",
            "restate" => "restated_detail",
            "thanks" => "courtesy",
            _ => self.decoy.as_deref().unwrap_or("aside"),
        }
    }
}

impl Pools {
    pub fn new(
        book: &'static Phrasebook,
        recipe: &'static Recipe,
        suits: impl Fn(&Phrase) -> bool,
    ) -> Self {
        let subset = |is_held_out| {
            let suited = |pool: &str| {
                let is_own = recipe.when_cancelling && pool == recipe.clauses;
                let all =
                    book.pools[pool].iter().filter(|clause| clause.is_held_out == is_held_out);
                all.filter(|clause| is_own || suits(&clause.phrase)).collect::<Vec<_>>()
            };
            Subset {
                main: suited(&recipe.clauses),
                assents: if recipe.after_assent { suited("assent") } else { Vec::new() },
                beside: recipe.beside.iter().flat_map(|pool| suited(pool)).collect(),
            }
        };
        Self { recipe, subsets: [false, true].map(subset) }
    }

    /// How many ordinary main clauses there are.
    pub fn len(&self) -> usize {
        self.subsets[0].main.len()
    }

    /// Whether the reply that `how` chooses is made of held-out clauses. No reply has both sorts.
    pub fn holds_out(&self, how: &Move) -> bool {
        how.held_out && !self.subsets[1].main.is_empty()
    }

    /// The clause that gives its meaning to the reply that `how` chooses.
    pub fn main(&self, how: &Move) -> &'static Clause {
        pick::<&Clause>(&self.subsets[usize::from(self.holds_out(how))].main, how.phrase)
    }

    /// The reply that `how` chooses.
    pub fn compose(&self, how: &Move) -> Composed {
        let Subset { assents, beside, .. } = &self.subsets[usize::from(self.holds_out(how))];
        let main = self.main(how);
        let mut said: Vec<&Clause> = (!assents.is_empty())
            .then(|| *pick(assents, how.assent))
            .into_iter()
            .chain([main])
            .collect();
        let mut tags = Vec::new();
        for (choice, place) in how.beside.into_iter().zip([how.order % 4, how.order / 4]) {
            if let Some(clause) =
                choice.filter(|_| !beside.is_empty()).map(|choice| *pick(beside, choice))
            {
                let place = said.len() - usize::from(place) % (said.len() + 1);
                // Straight after a remark, "scratch that" could take back the remark.
                let is_taken_back =
                    said.get(place).is_some_and(|next| matches!(next.pool, "refuse" | "retract"));
                said.insert(place + usize::from(is_taken_back), clause);
                tags.push(clause.tag());
            }
        }
        tags.extend(main.decoy.as_deref().filter(|_| self.recipe.has_decoys));
        let blurs = said.iter().any(|clause| DETAILS.contains(&clause.tag()));
        Composed { phrases: said.into_iter().map(|clause| &clause.phrase).collect(), tags, blurs }
    }
}

/// The tag for the first kind of decoy that `line` holds: a listed word, a number or a name.
fn decoy(line: &str, parts: &Parts) -> Option<String> {
    let words = spaced(line);
    let holds =
        |list: &str| words.split_whitespace().any(|word| list.split(' ').any(|own| own == word));
    let listed = parts.decoys.iter().find(|(_, list)| holds(list)).map(|(tag, _)| &**tag);
    let is_name =
        |word: &str| word.starts_with(char::is_uppercase) && !word.starts_with("I'") && word != "I";
    let number = line.contains(|c: char| c.is_ascii_digit()).then_some("talk_number");
    listed.or(number).or(line.split(' ').any(is_name).then_some("talk_name")).map(str::to_owned)
}

fn one() -> usize {
    1
}
