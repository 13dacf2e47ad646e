//! Amounts, with their unit or currency.

use super::token::Token;
use super::{at, number};

/// Every unit that is known.
static UNITS: [Unit; 25] = [
    // A pound in weight is read as the currency. Either way, it equals only another pound.
    Unit::new("money", "GBP", 1.0, "£ gbp pound quid sterling lb"),
    Unit::new("money", "GBP", 0.01, "pence penny p"),
    Unit::new("money", "USD", 1.0, "$ usd dollar buck"),
    Unit::new("money", "EUR", 1.0, "€ eur euro"),
    Unit::new("money", "JPY", 1.0, "¥ jpy yen"),
    Unit::new("money", "INR", 1.0, "₹ inr rupee"),
    Unit::new("money", "CHF", 1.0, "chf franc"),
    Unit::new("money", "MXN", 1.0, "mxn peso"),
    // Callers say "dollars" for these too.
    Unit::new("money", "USD", 1.0, "cad aud nzd"),
    Unit::new("money", CENT, 0.01, "cent"),
    Unit::new("dose", "g", 1e-6, "mcg ug µg μg microgram microgramme"),
    Unit::new("dose", "g", 1e-3, "mg milligram milligramme"),
    Unit::new("dose", "g", 1.0, "g gram gramme"),
    Unit::new("dose", "g", 1e3, "kg kilo kilogram kilogramme"),
    Unit::new("dose", "l", 1e-3, "ml millilitre milliliter cc"),
    Unit::new("dose", "l", 1.0, "l litre liter"),
    Unit::new("dose", "IU", 1.0, "iu unit"),
    Unit::new("time", "min", 1.0, "min minute"),
    Unit::new("time", "min", 60.0, "h hr hour"),
    Unit::new("time", "min", 1440.0, "day night"),
    Unit::new("time", "min", 10_080.0, "week"),
    Unit::new("time", "month", 1.0, "month"),
    Unit::new("people", "person", 1.0, "people person guest adult diner passenger"),
    Unit::new("tablets", "tablet", 1.0, "tablet tab pill capsule"),
    Unit::new("share", "%", 1.0, "% percent"),
];
/// A hundredth of whichever currency it stands beside.
const CENT: &str = "cent";

/// A number, and its unit where that is a known one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub number: f64,
    unit: Option<&'static Unit>,
}

#[derive(Debug, PartialEq)]
struct Unit {
    /// What it measures, such as money or a dose.
    quantity: &'static str,
    /// The unit that `size` is given in. Units convert if they share it, or if one is a [`CENT`].
    base: &'static str,
    size: f64,
    /// Its names in the singular, parted by spaces.
    names: &'static str,
}

impl Unit {
    const fn new(
        quantity: &'static str,
        base: &'static str,
        size: f64,
        names: &'static str,
    ) -> Self {
        Self { quantity, base, size, names }
    }
}

impl Amount {
    /// Whether the two are the same amount. A bare number is in the other's unit.
    pub fn agrees(self, other: Self) -> bool {
        let equal = |own: f64, other: f64| (own - other).abs() <= 1e-9 * own.abs();
        match self.unit.zip(other.unit) {
            Some((unit, other_unit)) => {
                let bases = [unit.base, other_unit.base];
                let converts = bases[0] == bases[1] || bases.contains(&CENT);
                unit.quantity == other_unit.quantity
                    && converts
                    && equal(self.number * unit.size, other.number * other_unit.size)
            }
            None => equal(self.number, other.number),
        }
    }

    /// Whether both have units that measure the same sort of thing.
    pub fn is_like(self, other: Self) -> bool {
        self.unit.zip(other.unit).is_some_and(|(own, other)| own.quantity == other.quantity)
    }

    /// Whether the amount has a known unit.
    pub fn has_unit(self) -> bool {
        self.unit.is_some()
    }
}

/// The amount that `tokens` start with, and how many of them it takes.
pub fn read(tokens: &[Token<'_>]) -> Option<(Amount, usize)> {
    // Only a currency's symbol or code comes before its number.
    let first = at(tokens, 0);
    let before =
        unit(first).filter(|unit| unit.quantity == "money" && first.len() <= 3 && first != "p");
    let lead = usize::from(before.is_some());
    let (mut number, length) = number::read(&tokens[lead..])?;
    let after =
        unit(at(tokens, lead + length)).filter(|own| before.is_none() || own.quantity == "money");
    let (unit, mut end) = (before.or(after), lead + length + usize::from(after.is_some()));

    // "Twelve pounds fifty", "12 dollars and 50 cents".
    let next = end + usize::from(at(tokens, end) == "and");
    if after.is_some_and(|unit| unit.quantity == "money" && unit.size == 1.0)
        && let Some((change, more)) = number::small(&tokens[next..])
    {
        let is_named = self::unit(at(tokens, next + more)).is_some_and(|unit| unit.size == 0.01);
        if is_named || next == end && change >= 10 && !is_unit(at(tokens, next + more)) {
            number += f64::from(change) / 100.0;
            end = next + more + usize::from(is_named);
        }
    }
    Some((Amount { number, unit }, end))
}

/// `number` followed by the first of `labels` that is a unit for the same quantity as `wanted`'s. A
/// tool often takes its unit separately, as in `currency: "USD"` or `dose_mg`.
pub fn with_unit<'a>(
    number: &str,
    wanted: &str,
    labels: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let (given, wanted) = (super::read(number), super::read(wanted));
    let ([given], [wanted]) = (&given.amounts[..], &wanted.amounts[..]) else { return None };
    let mut fitting = labels.filter_map(|label| Some((label, unit(&label.to_lowercase())?)));
    let mut next =
        || fitting.find(|&(_, unit)| wanted.is_like(Amount { unit: Some(unit), ..*given }));
    match (next().filter(|_| !given.has_unit())?, next()) {
        ((_, Unit { base: CENT, .. }), Some((currency, _))) => {
            Some(format!("{} {currency}", given.number / 100.0))
        }
        ((label, _), _) => Some(format!("{number} {label}")),
    }
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

fn unit(word: &str) -> Option<&'static Unit> {
    let singular = word.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(word);
    UNITS.iter().find(|unit| number::place_in(unit.names, singular).is_some())
}
