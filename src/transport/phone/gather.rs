//! `twilio-gather`: a webhook for each turn, answered in TwiML.

use std::sync::Arc;

use super::twiml::{Gathering, Listen};
use super::webhook::Webhook;
use super::{Caller, Input, Line, Platform, Twilio};
use crate::Error;
use crate::call::{Listening, Reply, is_keys};
use crate::transport::http::{Answer, Client, Failure};

/// The `Confidence` of a turn that has none of its own. A server may take a missing one for 0.
const SURE: f64 = 0.95;

/// Twilio, for a server that listens with `<Gather>`.
pub struct Gather(pub Twilio);

struct Call {
    platform: Arc<Gather>,
    webhook: Webhook,
    /// `None` once the call has ended.
    gathering: Option<Gathering>,
}

impl Platform for Gather {
    fn id_prefix(&self) -> &'static str {
        "CA"
    }

    fn ring(
        self: Arc<Self>,
        client: &mut Client,
        caller: &Caller,
    ) -> Answer<(Box<dyn Line>, Reply)> {
        let mut webhook = Webhook::new(caller);
        let (greeting, listen) = webhook.ring(&self.0, client)?;
        if matches!(listen, Listen::Relay(_)) {
            let problem =
                "the agent answers with <ConversationRelay>; write `protocol: twilio-relay`";
            return Err(Failure::Lost(Error::Agent(problem.into())));
        }
        let mut call = Call { platform: self, webhook, gathering: None };
        let greeting = call.reply(greeting, listen);
        Ok((Box::new(call), greeting))
    }
}

impl Line for Call {
    fn say(&mut self, client: &mut Client, input: &Input<'_>) -> Answer<Reply> {
        let twilio = &self.platform.0;
        if let Some(gathering) = self.gathering.take() {
            let digits = gathering.digits(input);
            let confidence = input.confidence.unwrap_or(SURE).to_string();
            let is_heard =
                gathering.takes_speech && input.keys.is_none() && !input.words.is_empty();
            let fields: &[_] = match &*digits {
                "" if is_heard => &[("SpeechResult", input.words), ("Confidence", &confidence)],
                "" if gathering.acts_on_silence && gathering.takes_speech => {
                    &[("SpeechResult", "")]
                }
                "" if gathering.acts_on_silence => &[("Digits", "")],
                "" => &[],
                digits => &[("Digits", digits)],
            };
            // With no input, the rest of the same document runs.
            if !fields.is_empty() {
                self.webhook.load(twilio, client, gathering.action, fields)?;
            }
        }
        let (speech, listen) = self.webhook.run(twilio, client)?;
        Ok(self.reply(speech, listen))
    }

    fn hang_up(&mut self, client: &mut Client) -> Answer<Reply> {
        self.webhook.complete(&self.platform.0, client).map(|()| Reply::default())
    }
}

impl Call {
    fn reply(&mut self, speech: String, listen: Listen) -> Reply {
        self.gathering =
            if let Listen::Gather(gathering) = listen { Some(gathering) } else { None };
        let listening = match &self.gathering {
            Some(gathering) if gathering.takes_speech => Listening::Always,
            Some(_) => Listening::KeysOnly,
            None => Listening::Ended,
        };
        Reply { listening, ..Reply::say(speech) }
    }
}

impl Gathering {
    /// The keys of `input` that this `<Gather>` passes on. If it takes no speech, a turn of bare
    /// digits counts as pressed.
    fn digits(&self, input: &Input<'_>) -> String {
        let typed = Some(input.words).filter(|words| !self.takes_speech && is_keys(words));
        let keys = input.keys.as_deref().or(typed).filter(|_| self.takes_keys).unwrap_or_default();
        let keys = keys.chars().filter(|&key| key != ' ');
        keys.take_while(|&key| !self.finish_on_key.contains(key)).take(self.num_digits).collect()
    }
}
