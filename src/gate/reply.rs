//! Turns the text of a reply into phrases, in its language and as an answer to its read-back.

use std::ops::Range;

use super::lexicon::{self, Lexicon};
use super::phrases::{self, Phrase};
use super::prompt::Prompt;
use super::question::Form;
use super::role::Role;
use super::{Ground, Reading, flaw, spelling};
use crate::speech::Tokens;

/// A longer reply is not read: it is [`Ground::Garbled`].
pub const MAX_REPLY_BYTES: usize = 64 * 1024;

/// A reply cut into phrases, each of which has been compared with the read-back.
pub struct Reply<'a> {
    pub tokens: Tokens<'a>,
    pub phrases: Vec<Phrase>,
    pub prompt: Prompt<'a>,
}

impl<'a> Reply<'a> {
    /// Reads `text` in the language that knows most of it, or says why it cannot be read.
    /// `english` picks the English vocabulary for the form of the question.
    pub fn parse(
        text: &'a str,
        prompt: Option<&'a str>,
        english: fn(Form) -> &'static Lexicon,
    ) -> Result<Self, Reading> {
        if text.len() > MAX_REPLY_BYTES {
            return Err(Reading::new(Ground::Garbled, text));
        }
        let tokens = Tokens::new(text);
        if let Some((ground, place)) = flaw::find(&tokens) {
            return Err(Reading::new(ground, text[place].trim_matches(' ')));
        }
        let prompt = prompt.unwrap_or_default();
        let in_english = Prompt::new(prompt, lexicon::english(Form::Plain));
        let form = in_english.question.form;
        let mut best = Self::parse_in(tokens, in_english, english(form));
        // The other vocabularies know only the plain question.
        let mut others = lexicon::others();
        while best.foreign_words() > 0
            && form == Form::Plain
            && let Some(lexicon) = others.next()
        {
            let reply = Self::parse_in(Tokens::new(text), Prompt::new(prompt, lexicon), lexicon);
            if reply.foreign_words() < best.foreign_words() {
                best = reply;
            }
        }
        Ok(best)
    }

    /// A reading on `ground` that quotes the phrases at `place`, without any courtesies or
    /// prepositions at either end.
    pub fn because(&self, ground: Ground, place: Range<usize>) -> Reading {
        let phrases = &self.phrases[place];
        let decides =
            |phrase: &&Phrase| !matches!(phrase.role, Role::Courtesy | Role::Please | Role::Prep);
        let first = phrases.iter().find(decides).unwrap_or(&phrases[0]);
        let bytes = first.start..phrases.iter().rfind(decides).unwrap_or(first).end;
        Reading::new(ground, &self.tokens.text[bytes])
    }

    fn parse_in(mut tokens: Tokens<'a>, prompt: Prompt<'a>, lexicon: &Lexicon) -> Self {
        phrases::drop_disfluencies(&mut tokens, lexicon);
        let mut phrases = phrases::tag(&tokens, lexicon);
        spelling::check(&mut phrases, tokens.text, lexicon, &prompt);
        prompt.compare(&mut phrases, &tokens);
        Self { tokens, phrases, prompt }
    }

    fn foreign_words(&self) -> usize {
        self.phrases.iter().filter(|phrase| phrase.role == Role::Foreign).count()
    }
}
