//! Finds the values of a flow's details in a turn. What cannot be read exactly is never guessed.

use std::ops::Range;

use gatecrash::jiff::civil::Date;

use super::super::flows::{FlowSpec, Kind};
use super::super::words::Words;
use super::day;

/// The bank sends money only to saved payees, so no stray word can become a name.
const PAYEES: &str = "Priya|Joan O'Brien|John O'Brien|Anne-Marie Dubois|Zoë Konstantinopoulos|\
    Omar Khan|Ana|Ben|Eve";
const MEDICINES: &str = "sertraline|hydroxyzine|hydralazine|levothyroxine|lisinopril|metformin|\
    atorvastatin|amlodipine|omeprazole|ibuprofen|aspirin";

/// Each unit's code, its spoken name, and the words for it.
type Units = &'static [(&'static str, &'static str, &'static str)];
const CURRENCIES: Units = &[
    ("EUR", "euros", "euros|euro|eur|€"),
    ("USD", "dollars", "dollars|dollar|usd|bucks|$"),
    ("GBP", "pounds", "pounds|pound|gbp|quid|£"),
];
const DOSES: Units = &[
    ("mg", "milligrams", "milligrams|milligram|mg"),
    ("mcg", "micrograms", "micrograms|microgram|mcg|µg|ug"),
];
/// Each would change a quantity in a way that is not read here.
const OTHER_UNITS: &str = "yen|francs|pesos|rupees|grams|gram|g|ml|millilitres|milliliters|k|\
    million|grand|cents|pence";

/// One value of a detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// As the agent says it.
    pub said: String,
    /// As the tool receives it.
    pub arg: String,
}

/// A stretch of a turn that speaks of a detail.
pub struct Mention {
    /// The detail's place in the flow.
    pub detail: usize,
    /// Absent where the words give no value that can be used.
    pub value: Option<Value>,
    /// The caller says that this value is not the one.
    pub rejected: bool,
    /// The caller offers it as one of several.
    pub alternative: bool,
    /// Where it lies in the text.
    pub span: Range<usize>,
}

/// What a turn is read against.
pub struct Context<'a> {
    pub flow: &'a FlowSpec,
    pub today: Date,
    /// The detail that the agent asked for, which may be given bare.
    pub asked: Option<usize>,
    /// The values so far, from which "make it 80" takes its currency.
    pub draft: &'a [Option<Value>; 3],
}

/// A value, if it can be used, and how many words it took.
pub type Found = Option<(Option<Value>, usize)>;

impl Context<'_> {
    /// Every mention in the turn, in order.
    pub fn mentions(&self, words: &Words) -> Vec<Mention> {
        let (mut mentions, mut at) = (Vec::new(), 0);
        let of_account = words.says("account|ending|ends|digits");
        while at < words.len() {
            let read = |detail| Some((detail, self.read(detail, words, at, of_account)?));
            let Some((detail, (value, len))) = (0..self.draft.len()).find_map(read) else {
                // The tail of a phone number is no account.
                let digits = (at..words.len()).take_while(|&at| is_figures(words.key(at)));
                at += digits.count().max(1);
                continue;
            };
            let lead = at - usize::from(words.follows(at, "on|to|for|the|in|a|ending"));
            mentions.push(Mention {
                detail,
                value,
                rejected: words.follows(lead, "not|instead of|rather than|from|cant do|except"),
                alternative: words.follows(lead, "or"),
                span: words.span(at, len),
            });
            at += len;
        }
        mentions
    }

    fn read(&self, detail: usize, words: &Words, at: usize, of_account: bool) -> Found {
        let asked = self.asked == Some(detail);
        match self.flow.details[detail].kind {
            Kind::Money if words.follows(at, "ends in|ending in|ending") => None,
            Kind::Day
                if words.follows(at, "last|those") || words.phrase(at, "one of").is_some() =>
            {
                None
            }
            Kind::Name => listed(PAYEES, words, at),
            Kind::Medicine => listed(MEDICINES, words, at),
            Kind::Money => self.quantity(detail, CURRENCIES, words, at),
            Kind::Dose => self.quantity(detail, DOSES, words, at),
            Kind::Digits => digits(words, at, asked || of_account),
            Kind::Day => day::read(words, at, self.today),
            Kind::Time => None,
        }
    }

    fn quantity(&self, detail: usize, units: Units, words: &Words, at: usize) -> Found {
        let unit_at = |at| units.iter().find(|unit| words.phrase(at, unit.2).is_some());
        let old = self.draft[detail].as_ref().and_then(|old| old.arg.split_once(' '));
        let value = |number: &str, (code, name, _): &(&str, &str, &str)| Value {
            said: format!("{number} {name}"),
            arg: format!("{number} {code}"),
        };
        let sign = usize::from(words.phrase(at, "€|$|£").is_some());
        let Some((mut number, len)) = words.number(at + sign) else {
            let unit = unit_at(at)?;
            // A unit alone changes the unit, unless it ends a number that could not be read.
            let alone = sign == 0 && !words.key(at.wrapping_sub(1)).contains(char::is_numeric);
            return Some((old.filter(|_| alone).map(|(number, _)| value(number, unit)), 1));
        };
        let mut end = at + sign + len;
        let unit = if sign == 1 {
            unit_at(at)
        } else if let Some(unit) = unit_at(end) {
            end += 1;
            Some(unit)
        } else if words.phrase(end, OTHER_UNITS).is_some() {
            return Some((None, len + 1));
        } else {
            let is_set = words.follows(at, "amount to|amount is|dose to|dose is")
                || (words.follows(at, "make it|make that|it to|meant") && words.key(at).len() != 4);
            let ends = end == words.len() || words.phrase(end, "please|instead|not").is_some();
            if !(ends && (is_set || self.asked == Some(detail))) {
                return None;
            }
            old.and_then(|(_, code)| units.iter().find(|unit| unit.0 == code))
        };
        let and = usize::from(words.key(end) == "and");
        if let Some((cents @ ..10_000, len)) = words.number(end + and)
            && words.phrase(end + and + len, "cents|pence").is_some()
        {
            number += cents / 100;
            end += and + len + 1;
        }
        // "Two fifty" may be 250 or 2.50.
        let runs_on = at > 0 && !is_figures(words.key(at)) && words.number(at - 1).is_some();
        let figures = match number % 100 {
            0 => (number / 100).to_string(),
            part if part.is_multiple_of(10) && units == DOSES => {
                format!("{}.{}", number / 100, part / 10)
            }
            part => format!("{}.{part:02}", number / 100),
        };
        let unit = unit.filter(|_| number > 0 && (sign == 1 || !runs_on));
        Some((unit.map(|unit| value(&figures, unit)), end - at))
    }
}

fn listed(list: &str, words: &Words, at: usize) -> Found {
    let initial = |text: &str| text.chars().next().map(|c| c.to_ascii_lowercase());
    list.split('|').filter(|entry| initial(entry) == initial(words.key(at))).find_map(|entry| {
        let wanted = Words::new(entry);
        let value = Value { said: entry.to_owned(), arg: entry.to_owned() };
        words.has_at(at, &wanted).then(|| (Some(value), wanted.len()))
    })
}

/// Where an account is not `expected`, only four digits that are offered as a change count.
fn digits(words: &Words, at: usize, expected: bool) -> Found {
    let starts_sum = |at: usize| {
        let is_unit = |at| CURRENCIES.iter().any(|unit| words.phrase(at, unit.2).is_some());
        words.number(at).is_some_and(|(_, len)| words.key(at + len).len() > 2 && is_unit(at + len))
    };
    // No account has more digits than this, and the bound keeps a long turn linear.
    let is_swap = words.key(at).len() == 4 && words.says("not|instead|rather|better|should|meant");
    let run = (at..at + if is_swap { 1 } else { 24 })
        .map_while(|at| words.digits(at).filter(|_| !starts_sum(at)));
    let run: Vec<String> = run.collect();
    let all = run.concat();
    let offered = at == 0
        || is_swap
        || words.len() < 14
        || words.follows(at, "it|its|that|to|be|meant|mean|said|no|not|yes|but|sorry|actually");
    if all.len() == 4 && (expected || offered) {
        return Some((Some(Value { said: all.clone(), arg: all }), run.len()));
    }
    (expected && all.len() > 2 && words.key(at) != "oh").then_some((None, run.len()))
}

fn is_figures(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_digit())
}
