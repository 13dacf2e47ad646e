//! `gatecrash read`: the gate's verdict on replies.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lines::{self, STDIN};
use super::{note, print};
use crate::cases::Label;
use crate::gate::{self, Policy, Verdict};
use crate::record::Rate;
use crate::text::visible;
use crate::{Error, Exit, Result, files, limits};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The reply [default: each line of standard input, as {"text": …, "prompt": …, "label": …}].
    #[arg(allow_hyphen_values = true)]
    text: Option<String>,
    /// The read-back that is being answered, for replies that give none of their own.
    #[arg(long)]
    prompt: Option<String>,
    /// Want every word accounted for, as for an action that cannot be undone.
    #[arg(long)]
    strict: bool,
}

#[derive(Deserialize)]
struct Row<'a> {
    #[serde(borrow)]
    text: Cow<'a, str>,
    prompt: Option<String>,
    label: Option<Label>,
}

#[derive(Serialize)]
struct Answer {
    verdict: Verdict,
    reason: String,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if let Some(text) = &self.text {
            let answer = self.read(text, None).map_err(Error::Usage)?;
            return print(
                &(serde_json::to_string(&answer).expect("an answer is plain data") + "\n"),
            )
            .map(|()| Exit::Clean);
        }
        let [mut accepts, mut refusals] = [Rate { count: 0, of: 0 }; 2];
        lines::answer_each(|number, line| {
            let fail = |problem| Error::at(Path::new(STDIN), Some(number), problem);
            let row: Row<'_> = files::json_line(Path::new(STDIN), number, line.map_err(fail)?)?;
            let answer = self.read(&row.text, row.prompt.as_deref()).map_err(fail)?;
            if let Some(meant_yes) = row.label.map(|label| label == Label::Yes) {
                let rate = if meant_yes { &mut refusals } else { &mut accepts };
                rate.count += u64::from(meant_yes != (answer.verdict == Verdict::Yes));
                rate.of += 1;
            }
            Ok(answer)
        })?;
        if accepts.of + refusals.of > 0 {
            note(&format!("false accepts {accepts}; false refusals {refusals}"));
        }
        Ok(Exit::Clean)
    }

    fn read(&self, text: &str, prompt: Option<&str>) -> std::result::Result<Answer, String> {
        if text.len() > limits::TURN_BYTES {
            return Err(format!("the reply is over the limit of {} KiB", limits::TURN_BYTES >> 10));
        }
        let policy = if self.strict { Policy::Strict } else { Policy::Lenient };
        let reading = gate::read(text, prompt.or(self.prompt.as_deref()), policy);
        Ok(Answer { verdict: reading.verdict, reason: visible(&reading.to_string()) })
    }
}
