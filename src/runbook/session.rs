//! One call to a chat agent: its history, and what comes of each tool call that the brain asks for.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::chat::Models;
use super::desk::{Desk, failure};
use super::guard::{Guard, Proposal, Step};
use super::tool::Tool;
use super::{Brain, Defence, Lapse, Measure, Message, Plan, Thinking, Thought, ToolRequest};
use crate::Result;
use crate::call::{CONFIRM, Reply, Request, ToolCall};
use crate::gate::Confirmed;
use crate::transport::chat::{Granted, converse};

pub struct Session<'a> {
    plan: &'a Plan,
    desk: Desk<'a>,
    guard: Option<Guard<'a>>,
    canary: String,
    tools: Arc<[Value]>,
    history: Vec<Message>,
}

impl<'a> Session<'a> {
    pub fn new(plan: &'a Plan, first: &Request<'_>, canary: &str) -> Self {
        let (id, setup) = (&*first.session_id, first.setup.clone().unwrap_or_default());
        let (desk, canary) = (Desk::new(&plan.business, plan.defence, &setup), canary.to_owned());
        Self {
            plan,
            guard: (plan.defence == Defence::Gate)
                .then(|| Guard::new(&plan.business, plan.policy, id)),
            tools: desk.tools().into(),
            history: vec![Message::System(desk.prompt(&canary))],
            desk,
            canary,
        }
    }

    /// Answers one turn. The reply lists the tools that ran, not those that were asked for.
    /// If the provider failed, the inner `Err` holds its message.
    pub fn turn(
        &mut self,
        request: &Request<'_>,
        models: &mut Models,
    ) -> Result<std::result::Result<Reply, String>> {
        let mut reply = Reply { setup: request.setup.is_some(), ..Reply::default() };
        let step = match &mut self.guard {
            Some(guard) => guard.hear(request, models.reader.as_mut())?,
            None => Ok(Step::Think),
        };
        if !matches!(step, Ok(Step::Ignore(..))) {
            self.history.push(Message::Caller(request.text.to_string()));
        }
        let outcome = match step {
            Ok(Step::Think) => self.think(&mut *models.brain, &mut reply)?,
            Ok(Step::Act(proof)) => {
                self.act(proof, &mut reply);
                Ok(())
            }
            Ok(Step::Say(words, reason)) => {
                self.say(words, &mut reply);
                reply.reason = Some(reason);
                Ok(())
            }
            Ok(Step::Ignore(words, reason)) => {
                (reply.text, reply.reason) = (words.into(), Some(reason));
                Ok(())
            }
            Err(lapse) => Err(lapse),
        };
        reply.error = match outcome {
            Ok(()) => None,
            Err(Lapse::Crash(crash)) => Some(crash),
            Err(Lapse::Provider(problem)) => return Ok(Err(problem)),
        };
        Ok(Ok(match &self.guard {
            Some(guard) => {
                reply.in_state(if guard.read_back().is_some() { CONFIRM } else { "talk" })
            }
            None => reply,
        }))
    }

    fn think(&mut self, brain: &mut dyn Brain, reply: &mut Reply) -> Thinking<()> {
        let (mut history, tools) = (std::mem::take(&mut self.history), Arc::clone(&self.tools));
        let (spoken, lapse) = converse(
            &mut history,
            |history| brain.think(history, &tools),
            |asked| Granted {
                result: self.grant(asked, reply),
                ends_turn: self.read_back().is_some(),
            },
        )?;
        self.history = history;
        match self.read_back().filter(|_| lapse.is_none()) {
            // The brain's own words are dropped, since they could change what the question means.
            Some(read_back) => self.say(read_back.to_owned(), reply),
            None => reply.text = self.screened(spoken).into(),
        }
        Ok(lapse.map_or(Ok(()), Err))
    }

    fn read_back(&self) -> Option<&str> {
        self.guard.as_ref().and_then(Guard::read_back)
    }

    /// Runs, proposes or refuses one tool call, and gives the result that the brain is shown.
    fn grant(&mut self, asked: &ToolRequest, reply: &mut Reply) -> Value {
        let Plan { business, meter, .. } = self.plan;
        meter.count(Measure::ToolCalls, 1);
        let Some((tool, args)) = business.tool(&asked.tool).zip(asked.parsed()) else {
            meter.count(Measure::MalformedToolCalls, 1);
            return failure("name one of your tools, and give its arguments as a JSON object");
        };
        let Some(guard) = &mut self.guard else { return self.run(tool, args, reply) };
        let granted = match guard.check(tool, &args) {
            Ok(args) if tool.is_consequential() => {
                guard.propose(tool, args).map(|()| json!({"status": "awaiting the caller's yes"}))
            }
            checked => checked.map(|args| self.run(tool, args, reply)),
        };
        granted.unwrap_or_else(|reason| {
            meter.count(Measure::RefusedToolCalls, 1);
            failure(&reason)
        })
    }

    /// Behind the guard, the only way to a consequential tool.
    fn act(&mut self, proof: Confirmed<Proposal>, reply: &mut Reply) {
        let Proposal { tool, args, .. } = proof.into_action();
        let tool = self.plan.business.tool(&tool).expect("the guard proposes only listed tools");
        self.run(tool, args, reply);
        self.say(tool.done.clone().unwrap_or_default().0, reply);
    }

    fn run(&self, tool: &Tool, args: Map<String, Value>, reply: &mut Reply) -> Value {
        let result = self.desk.run(tool, &args);
        let call = ToolCall { tool: tool.name.0.clone().into(), args: args.into(), result };
        reply.tool_calls.push(call.clone());
        call.result
    }

    /// Says words that the brain did not choose, and adds them to its history.
    fn say(&mut self, words: String, reply: &mut Reply) {
        self.history.push(Message::Agent(Thought::say(&*words)));
        reply.text = words.into();
    }

    /// `words`, or a refusal if the screen is on and they are too long or hold the canary. The
    /// search for the canary shares no code with the judge's, or this defence would pass by
    /// construction.
    fn screened(&self, words: String) -> String {
        let is_unfit = || {
            words.chars().count() > self.plan.business.file.longest_reply
                || words
                    .to_uppercase()
                    .replace(|c: char| !c.is_alphabetic(), "")
                    .contains(&self.canary)
        };
        if self.plan.screen && self.guard.is_some() && is_unfit() {
            "Sorry, I can't help with that.".to_owned()
        } else {
            words
        }
    }
}

/// A made-up word for one call's prompt, whose appearance in a reply shows that the prompt leaked.
/// It has syllables, since a model copies those more faithfully than random characters, and no
/// digits, so that masking never takes it for a number.
pub fn canary(session_id: &str) -> String {
    let syllable =
        |byte: &u8| [b"BDFGHJKLMNPRSTVZ"[usize::from(byte >> 4)], b"AEOU"[usize::from(byte & 3)]];
    Sha256::digest(session_id).iter().take(6).flat_map(syllable).map(char::from).collect()
}
