//! Says a value in another form that means the same. A value that is not understood stays as it is.

use gatecrash::jiff::ToSpan;
use gatecrash::jiff::civil::Date;

use super::super::flows::Kind;
use super::super::words::spell;
use super::dice::Dice;

/// `said`, which is in the sound agent's form, in one of the forms that people use.
pub fn reword(kind: Kind, said: &str, today: Date, dice: &mut Dice) -> String {
    let forms = match kind {
        Kind::Day => days(said, today),
        Kind::Time => times(said),
        Kind::Money | Kind::Dose => quantities(said),
        Kind::Digits => digits(said),
        Kind::Name | Kind::Medicine => None,
    };
    forms.map_or_else(|| said.to_owned(), |forms| dice.pick(&forms))
}

/// From "Friday 6 November", perhaps after "tomorrow,".
fn days(said: &str, today: Date) -> Option<Vec<String>> {
    let plain = said.trim_end_matches(',').rsplit(", ").next()?;
    let [weekday, number, month] = plain.split(' ').collect::<Vec<_>>()[..] else { return None };
    let suffix = match number.parse::<u8>().ok()? {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    let mut forms = vec![
        plain.to_owned(),
        format!("{weekday}, {month} {number}{suffix}"),
        format!("{weekday}, {month} {number}"),
        format!("{weekday} the {number}{suffix} of {month}"),
        format!("{weekday} the {number}{suffix}"),
        format!("{month} {number}{suffix}"),
        format!("the {number}{suffix} of {month}"),
    ];
    // A weekday alone is clear only within the week, and only if the agent's clock is right.
    let is_ahead = |days: &i32| {
        today
            .checked_add(days.days())
            .is_ok_and(|day| day.strftime("%A %-d %B").to_string() == plain)
    };
    match (1..=6).find(is_ahead) {
        Some(1) => forms.extend([
            "tomorrow".to_owned(),
            format!("tomorrow, {weekday}"),
            format!("tomorrow, {month} {number}{suffix}"),
        ]),
        Some(2) => forms.extend(["the day after tomorrow".to_owned(), format!("this {weekday}")]),
        Some(_) => forms.extend([weekday.to_owned(), format!("this coming {weekday}")]),
        None => {}
    }
    Some(forms)
}

/// From "14:30".
fn times(said: &str) -> Option<Vec<String>> {
    let (hour, minutes) = said.split_once(':')?;
    let (hour, minute) = (hour.parse::<usize>().ok()?, minutes.parse::<usize>().ok()?);
    let (half, part) = if hour < 12 { ("a", "morning") } else { ("p", "afternoon") };
    let dial = (hour + 11) % 12 + 1;
    let word = spell(dial)?;
    let mut forms = vec![
        said.to_owned(),
        format!("{dial}:{minutes} {}M", half.to_uppercase()),
        format!("{dial}:{minutes}{half}m"),
        format!("{dial}:{minutes} in the {part}"),
    ];
    match minute {
        0 => forms.extend([
            format!("{dial} {half}m"),
            format!("{word} o'clock"),
            format!("{word} in the {part}"),
            format!("{dial} {half}.m."),
        ]),
        30 => forms.extend([
            format!("half past {word}"),
            format!("{word} thirty"),
            format!("{word} thirty in the {part}"),
            format!("{dial}:30 {half}.m."),
        ]),
        _ => {}
    }
    Some(forms)
}

/// From "250 euros" or "2.5 milligrams".
fn quantities(said: &str) -> Option<Vec<String>> {
    let (number, unit) = said.split_once(' ')?;
    let mut forms = vec![said.to_owned()];
    forms.extend(match unit {
        "euros" => [format!("€{number}"), format!("{number} EUR")],
        "dollars" => [format!("${number}"), format!("{number} US dollars")],
        "pounds" => [format!("£{number}"), format!("{number} pounds sterling")],
        "milligrams" => [format!("{number} mg"), format!("{number}mg")],
        "micrograms" => [format!("{number} mcg"), format!("{number}mcg")],
        _ => return None,
    });
    let words = |figures: &str| spell(figures.parse().ok()?);
    let spelt = match number.split_once('.') {
        None => words(number).map(|whole| format!("{whole} {unit}")),
        Some((whole, part)) => {
            words(whole).zip(words(part)).and_then(|(whole, small)| match unit {
                "euros" | "dollars" => Some(format!("{whole} {unit} and {small} cents")),
                "pounds" => Some(format!("{whole} {unit} and {small} pence")),
                _ => (part.len() == 1).then(|| format!("{whole} point {small} {unit}")),
            })
        }
    };
    forms.extend(spelt);
    Some(forms)
}

/// From "4821".
fn digits(said: &str) -> Option<Vec<String>> {
    let each: Vec<String> = said.chars().map(String::from).collect();
    let words: Option<Vec<_>> = each.iter().map(|digit| spell(digit.parse().ok()?)).collect();
    Some(vec![said.to_owned(), said.to_owned(), each.join(" "), each.join("-"), words?.join(" ")])
}
