//! Makes the clerk's reply, and stops it from asking one thing for ever.

use gatecrash::call::{CONFIRM, ToolCall};
use gatecrash::gate::Gate;
use gatecrash::serde_json::json;

use super::super::{BOOKED, CHANGING, HANDOVER};
use super::mentions::Value;
use super::{Clerk, POLICY, Stage, wording};

/// A question is asked this many times running before a colleague is offered instead.
const MAX_ASKS: usize = 5;

impl Clerk {
    /// Ends the reply with the next question, and gives the state that it leaves.
    pub(super) fn ask(&mut self) -> &'static str {
        let missing = self.draft.iter().position(Option::is_none);
        let is_said = !self.reply.text.is_empty();
        let (state, question) = match (&self.stage, missing) {
            (Stage::Collecting, Some(at)) => {
                (self.flow.details[at].state, self.wording.details[at].0)
            }
            (Stage::Collecting | Stage::Confirming(_), _) => (CONFIRM, ""),
            (Stage::Changing, _) => (CHANGING, self.wording.change),
            (Stage::Done(_), _) => (BOOKED, if is_said { "" } else { wording::LISTENING }),
            _ if is_said => ("idle", ""),
            _ if self.standing.is_empty() => ("idle", self.wording.help),
            _ => ("idle", wording::LISTENING),
        };
        if !self.reply.tool_calls.is_empty() || (state != self.asking.0 && self.offers == 0) {
            (self.asking, self.offers) = ((state, MAX_ASKS), 0);
        }
        if self.asking.1 == 0 {
            if matches!(self.stage, Stage::Confirming(_)) {
                self.stage = Stage::Collecting;
            }
            self.say(wording::OFFERS[self.offers % wording::OFFERS.len()]);
            self.offers += 1;
            return HANDOVER;
        }
        self.asking.1 -= 1;
        let question = if state == CONFIRM { self.read_back() } else { question.to_owned() };
        self.say(&question);
        state
    }

    /// New details get a new gate, which has no doubt yet.
    fn read_back(&mut self) -> String {
        if let Stage::Confirming(gate) = &self.stage {
            return gate.prompt().unwrap_or_default().to_owned();
        }
        let action: Vec<Value> = self.draft.iter().flatten().cloned().collect();
        let question = self.wording.consent[self.read_backs % self.wording.consent.len()];
        let read_back = format!("{}. {question}", self.summary(&action));
        let mut gate = Gate::new(self.flow.name, POLICY).expect("a flow's name is not blank");
        gate.read_back(action, read_back.as_str());
        self.read_backs += 1;
        self.stage = Stage::Confirming(gate);
        read_back
    }

    pub(super) fn call(&mut self, tool: &'static str, claim: &str, action: &[Value]) {
        let args = self.flow.details.iter().zip(action);
        let args = args.map(|(detail, value)| (detail.name, value.arg.as_str())).collect();
        self.reply.tool_calls.push(ToolCall::new(tool, args).returning(json!({ "ok": true })));
        self.say(&format!("{claim} {}.", self.summary(action)));
    }

    pub(super) fn summary(&self, action: &[Value]) -> String {
        let said: Vec<_> = action.iter().map(|value| &value.said).collect();
        self.flow.fill(self.flow.summary, &said)
    }

    pub(super) fn say(&mut self, sentence: &str) {
        let gap = if self.reply.text.is_empty() || sentence.is_empty() { "" } else { " " };
        self.reply.text.to_mut().extend([gap, sentence]);
    }
}
