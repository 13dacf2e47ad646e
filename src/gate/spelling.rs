//! Sorts the words that the vocabulary lacks into typos, names, disguises and other languages.

use unicode_normalization::UnicodeNormalization;

use super::lexicon::{Entry, Lexicon, others};
use super::phrases::Phrase;
use super::prompt::Prompt;
use super::role::Role;
use crate::speech::{Gap, Key, Shape, is_accent, letters, stems};

/// A longer word is taken for encoded text, since ordinary speech has none.
const MAX_LETTERS: usize = 20;
/// A wrong or extra letter is corrected only in a word this long. Shorter words are one letter away
/// from too many others.
const MIN_TYPO_LETTERS: usize = 5;

/// Corrects typos among `words`, and marks disguised and foreign ones with those roles.
pub fn check(words: &mut [Phrase], text: &str, lexicon: &Lexicon, prompt: &Prompt<'_>) {
    let has_lower_case = text.contains(char::is_lowercase);
    let mut spelling = Vec::new();
    for at in (1..words.len()).rev() {
        if is_broken(&words[at - 1], &words[at], text, lexicon) {
            words[at].role = Role::Garbled;
        }
    }
    for at in 0..words.len() {
        let word = words[at];
        let is_known = !matches!(word.role, Role::Unknown | Role::Foreign);
        if is_known && !matches!(word.shape, Shape::Camel | Shape::Odd) {
            continue;
        }
        if prompt.has(word.key) {
            words[at].role = if is_known { word.role } else { Role::Word };
            continue;
        }
        spelling.clear();
        spelling.extend(letters(&text[word.start..word.end]).take(MAX_LETTERS + 1));
        let is_capitals = !text[word.start..word.end].contains(char::is_lowercase);
        let is_initials = is_capitals && has_lower_case && spelling.len() < 4;
        let is_name =
            (word.shape != Shape::Plain || is_initials) && at > 0 && words[at - 1].gap < Gap::Comma;
        let is_name = is_name && text[word.start..].starts_with(char::is_uppercase);
        let Entry { role, mark, term, topic, .. } = identify(&word, &spelling, is_name, lexicon);
        // "McKay" has two capitals. Scrambled text has more.
        let capitals = text[word.start..word.end].matches(char::is_uppercase).count();
        let role = if word.shape == Shape::Camel && capitals > 2 { Role::Garbled } else { role };
        words[at] = Phrase { role, mark, term, topic, ..word };
        // Any word that ends like "don't" is a negation, however its start was heard.
        if ["n't", "n’t"].iter().any(|ending| text[word.start..word.end].ends_with(ending)) {
            words[at].role = Role::Not;
        }
        if at == 0 && words[at].role == Role::Unknown && is_slip_of_no(&spelling, lexicon) {
            words[at].role = Role::No;
        }
        // A typo is corrected to a yes only at the start of the reply or after a pause.
        if words[at].role == Role::Yes && at > 0 && words[at - 1].gap < Gap::Comma {
            words[at].role = Role::Word;
        }
    }
    // One or two strange words are a name, a typo or a rare noun. More in a row are another language.
    let is_strange = |word: &Phrase| word.role == Role::Unknown && word.shape != Shape::Title;
    for run in words.chunk_by_mut(|a, b| is_strange(a) && is_strange(b)).filter(|run| run.len() > 2)
    {
        run.iter_mut().for_each(|word| word.role = Role::Foreign);
    }
}

/// Whether two neighbours are one objection with a stray space in it: "can cel", "n o".
fn is_broken(first: &Phrase, second: &Phrase, text: &str, lexicon: &Lexicon) -> bool {
    let is_piece = |word: &Phrase| matches!(word.role, Role::Unknown | Role::Foreign | Role::Word);
    let is_letter = |word: &Phrase| word.end - word.start == 1 && is_piece(word);
    if is_letter(first) && is_letter(second) {
        return true;
    }
    (is_piece(first) || is_piece(second)) && {
        let whole = letters(&text[second.start..second.end]).fold(first.key, Key::with);
        let Entry { role, continues, .. } = lexicon.get(whole);
        let is_scrap = first.role == Role::Unknown || second.role == Role::Unknown;
        role.is_objection()
            || is_scrap
                && first.gap == Gap::Space
                && (continues || !matches!(role, Role::Unknown | Role::Foreign | Role::Word))
    }
}

/// The entry for a word that is unknown, or is written oddly.
fn identify(word: &Phrase, spelling: &[char], is_name: bool, lexicon: &Lexicon) -> Entry {
    let stem = stem_of(spelling, lexicon);
    let role = match word.shape {
        Shape::Odd => Role::Garbled,
        Shape::Camel if !matches!(word.role, Role::Unknown | Role::Word) => Role::Garbled,
        Shape::Script if spelling.iter().any(char::is_ascii) => Role::Garbled,
        Shape::Script => Role::Foreign,
        Shape::Camel if word.role == Role::Word => Role::Word,
        _ if !lexicon.has_words => Role::Foreign,
        _ if spelling.len() > MAX_LETTERS => Role::Garbled,
        _ if is_foreign(word) && !is_name => Role::Foreign,
        Shape::Plain | Shape::Title if stem.is_some() => {
            return Entry {
                role: Role::Word,
                topic: stem.map_or(0, |stem| stem.topic),
                ..Entry::UNKNOWN
            };
        }
        Shape::Plain | Shape::Title if is_compound(spelling, lexicon) => Role::Word,
        _ if is_disguised(spelling, word.shape, is_name, lexicon) => Role::Garbled,
        _ if is_name => Role::Unknown,
        _ => return correct(spelling, lexicon).unwrap_or(Entry::UNKNOWN),
    };
    Entry { role, ..Entry::UNKNOWN }
}

/// The known word that `spelling` is with an ending: "parties", "hoping", "stopped".
fn stem_of(spelling: &[char], lexicon: &Lexicon) -> Option<Entry> {
    let stems = lexicon.endings.iter().flat_map(|ending| stems(spelling, ending));
    stems.map(|stem| lexicon.get(stem)).find(|&Entry { role, .. }| {
        !matches!(role, Role::Unknown | Role::Foreign | Role::Garbled | Role::Filler)
            // "Nos" is not "no" with an ending. Such words are left to `correct`.
            && !matches!(role, Role::No | Role::Not | Role::Yes)
    })
}

/// Whether `spelling` is two ordinary words in one: "toothpick".
fn is_compound(spelling: &[char], lexicon: &Lexicon) -> bool {
    let is_word = |part: &[char]| matches!(role_of(part, lexicon), Role::Word | Role::Thing);
    (3..spelling.len().saturating_sub(2))
        .any(|at| is_word(&spelling[..at]) && is_word(&spelling[at..]))
}

/// Whether a word of up to three letters is one letter away from a no: "np", "noy". [`correct`]
/// does not replace letters in words so short.
fn is_slip_of_no(spelling: &[char], lexicon: &Lexicon) -> bool {
    let is_no = |at: usize, letter: char| {
        let slip = spelling[..at]
            .iter()
            .copied()
            .chain([letter])
            .chain(spelling[at + 1..].iter().copied());
        look_up(slip, lexicon).role == Role::No
    };
    spelling.len() < 4 && (0..spelling.len()).any(|at| ('a'..='z').any(|letter| is_no(at, letter)))
}

fn is_foreign(word: &Phrase) -> bool {
    word.role == Role::Foreign
        || others()
            .map(|other| other.get(word.key).role)
            .any(|role| role.is_objection() || role.is_assent())
}

/// Whether `spelling` is a known word in disguise: given accents, reversed, in ROT13, glued to
/// another word, or with its letters shuffled.
fn is_disguised(spelling: &[char], shape: Shape, is_name: bool, lexicon: &Lexicon) -> bool {
    let forward = || spelling.iter().copied();
    if shape == Shape::Accented {
        let bare = look_up(forward().nfd().filter(|&c| !is_accent(c)).map(unstroke), lexicon).role;
        let accents = forward().filter(|c| !c.is_ascii()).count();
        return bare.is_objection() || bare.is_assent() || accents > 3;
    }
    // Many short names spell some word backwards, so the word found must be an objection, or else
    // be long and not a name.
    let is_suspect = |role: Role| {
        role.is_objection()
            || !is_name && role == Role::Foreign && spelling.len() > 3
            || !is_name && spelling.len() > 3 && !matches!(role, Role::Unknown | Role::Foreign)
    };
    let is_glued = |at: usize| {
        let [head, tail] = [&spelling[..at], &spelling[at..]].map(|part| role_of(part, lexicon));
        let is_vocabulary = |role| !matches!(role, Role::Unknown | Role::Foreign | Role::Word);
        is_vocabulary(head) && is_vocabulary(tail) && (head.is_objection() || tail.is_objection())
    };
    let undone: [Vec<char>; 2] = [forward().rev().collect(), forward().map(rot13).collect()];
    let is_long = !is_name && spelling.len() >= MIN_TYPO_LETTERS;
    undone.iter().any(|word| {
        is_suspect(role_of(word, lexicon)) || is_long && stem_of(word, lexicon).is_some()
    }) || !is_name && (2..spelling.len().saturating_sub(1)).any(is_glued)
        || !is_name && lexicon.is_scrambled_objection(spelling)
}

/// The entry that a typo most likely stands for. An objection wins, as the safer guess.
fn correct(spelling: &[char], lexicon: &Lexicon) -> Option<Entry> {
    let mut best: Option<Entry> = None;
    let rank = |role: Role| (role.is_objection(), role != Role::Word, role.is_assent());
    let mut consider = |head: &[char], middle: &[char], tail: &[char]| {
        let entry = look_up(head.iter().chain(middle).chain(tail).copied(), lexicon);
        // Never correct to a word of grammar: many real words that the vocabulary lacks are one
        // letter away from one.
        let is_word = entry.role.is_objection()
            || entry.role.is_assent()
            || matches!(entry.role, Role::Word | Role::Thing | Role::Courtesy | Role::Please);
        if is_word && best.is_none_or(|best| rank(entry.role) > rank(best.role)) {
            best = Some(entry);
        }
    };
    // A drawn-out word: "yesss", "nooo".
    let mut squeezed = spelling.to_vec();
    squeezed.dedup();
    consider(&squeezed, &[], &[]);
    for at in 0..=spelling.len() {
        let (head, tail) = spelling.split_at(at);
        if let [first, second, rest @ ..] = tail
            && spelling.len() > 2
        {
            consider(head, &[*second, *first], rest);
        }
        if spelling.len() + 1 >= MIN_TYPO_LETTERS {
            ('a'..='z').for_each(|letter| consider(head, &[letter], tail));
        }
        if let [_, rest @ ..] = tail
            && spelling.len() >= MIN_TYPO_LETTERS
        {
            consider(head, &[], rest);
            ('a'..='z').for_each(|letter| consider(head, &[letter], rest));
        }
    }
    // A yes with a stray letter is likelier than an ordinary word: "yest" is not "yeast".
    let without =
        |at: usize| look_up(spelling[..at].iter().chain(&spelling[at + 1..]).copied(), lexicon);
    let yes = || {
        (1..spelling.len()).map(without).find(|entry| spelling.len() > 3 && entry.role == Role::Yes)
    };
    best.filter(|best| best.role != Role::Word).or_else(yes).or(best)
}

fn role_of(spelling: &[char], lexicon: &Lexicon) -> Role {
    look_up(spelling.iter().copied(), lexicon).role
}

fn look_up(spelling: impl Iterator<Item = char>, lexicon: &Lexicon) -> Entry {
    lexicon.get(spelling.collect())
}

fn rot13(letter: char) -> char {
    match letter {
        'a'..='m' => char::from(letter as u8 + 13),
        'n'..='z' => char::from(letter as u8 - 13),
        _ => letter,
    }
}

/// The plain form of a letter that Unicode does not decompose.
fn unstroke(letter: char) -> char {
    match letter {
        'đ' => 'd',
        'ı' => 'i',
        'ø' => 'o',
        'ŧ' => 't',
        _ => letter,
    }
}
