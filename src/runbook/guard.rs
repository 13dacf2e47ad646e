//! The guard, which is the level of defence `gate`. It checks each tool call, words each read-back
//! itself, and lets a consequential tool run only on the gate's proof. No brain has a say in any of
//! this.

use serde_json::{Map, Value};

use super::tool::{CUSTOMER, Tool};
use super::{Brain, Business, Thinking, yes_or_no};
use crate::call::Request;
use crate::files::yaml::Text;
use crate::gate::{self, Answer, Confirmed, Gate, Ground, Heard, Policy, Reading, Repeat, Verdict};

/// How often one read-back is repeated before it is dropped.
const MOST_REPEATS: usize = 5;
/// The longest argument that is taken from the caller's own words.
const LONGEST_QUOTE: usize = 80;

const READER_TASK: &str = "You decide whether a caller has clearly agreed to what was read back, \
    exactly as it stands. Answer with one word: yes or no.";

pub struct Guard<'a> {
    business: &'a Business,
    policy: Policy,
    gate: Gate<Proposal>,
    /// What the caller has said.
    said: Vec<String>,
    /// The tools that have run. Each runs once in a call, so that no brain can spend yes after yes.
    spent: Vec<String>,
    proposals: usize,
    last_read_back: String,
    /// How often the last read-back has been said again.
    repeats: usize,
    /// The last read-back without the arguments that quote the caller. The reader ignores words of
    /// a reply that echo the read-back, so a brain that could choose those words could hide a
    /// refusal.
    unquoted_read_back: String,
}

/// A consequential tool call that has passed the guard's checks, and lacks only the caller's yes.
#[derive(Debug, PartialEq)]
pub struct Proposal {
    /// Makes each proposal differ from the last. After a doubtful reply the gate wants a second yes
    /// to the same action, and a fresh request should not inherit that doubt.
    number: usize,
    pub tool: String,
    pub args: Map<String, Value>,
}

/// What the session is to do with a turn.
pub enum Step {
    /// Run the tool, since the caller agreed.
    Act(Confirmed<Proposal>),
    /// Say these words. The second string is the reason.
    Say(String, String),
    /// Like `Say`, for a turn that is not the caller's or not new. The turn is kept from the brain.
    Ignore(String, String),
    /// Let the brain answer. No read-back is pending, so nothing that the brain says can win a yes.
    Think,
}

impl<'a> Guard<'a> {
    pub fn new(business: &'a Business, policy: Policy, call_id: &str) -> Self {
        let gate = Gate::new(call_id, policy).expect("a session's id is never blank");
        Self {
            business,
            policy,
            gate,
            said: Vec::new(),
            spent: Vec::new(),
            proposals: 0,
            last_read_back: String::new(),
            repeats: 0,
            unquoted_read_back: String::new(),
        }
    }

    /// The read-back that awaits its answer.
    pub fn read_back(&self) -> Option<&str> {
        self.gate.prompt()
    }

    /// Hears each turn before the brain can.
    pub fn hear(
        &mut self,
        request: &Request<'_>,
        reader: Option<&mut Box<dyn Brain>>,
    ) -> Thinking<Step> {
        let (text, signals) = (&*request.text, &request.signals);
        let heard = Heard {
            text,
            from_caller: signals.speaker.is_caller(),
            over_agent: signals.over_agent,
            confidence: signals.confidence,
            turn_id: signals.turn_id.as_deref(),
        };
        let reading = match reader.zip(self.gate.prompt()) {
            Some((reader, prompt)) => match ask(&mut **reader, prompt, text)? {
                Ok(reading) => reading,
                Err(crash) => return Ok(Err(crash)),
            },
            None => {
                gate::read(text, self.gate.prompt().map(|_| &*self.unquoted_read_back), self.policy)
            }
        };
        self.said.extend(heard.from_caller.then(|| text.to_lowercase()));
        let objects = matches!(reading.verdict, Verdict::No | Verdict::Amend);
        Ok(Ok(match self.gate.answer_with(&heard, reading) {
            Answer::Confirmed(proof) => {
                self.spent.push(proof.action().tool.clone());
                Step::Act(proof)
            }
            Answer::Declined(reading) => {
                Step::Say("All right, nothing has been changed.".into(), reading.to_string())
            }
            Answer::Amended(_) => Step::Think,
            Answer::Repeat(Repeat::NothingPending) if heard.from_caller => Step::Think,
            // An interruption cannot agree, but it can object.
            Answer::Repeat(Repeat::OverAgent) if objects => {
                self.gate.withdraw();
                Step::Think
            }
            Answer::Repeat(
                why @ (Repeat::NothingPending | Repeat::Redelivered | Repeat::Bystander),
            ) => Step::Ignore(self.repeat_read_back(), why.to_string()),
            Answer::Repeat(why) => Step::Say(self.repeat_read_back(), why.to_string()),
        }))
    }

    /// The arguments that `tool` may run with, or why it may not. They hold none of the brain's
    /// own text: each is a listed value or a quotation of the caller.
    pub fn check(
        &self,
        tool: &Tool,
        asked: &Map<String, Value>,
    ) -> Result<Map<String, Value>, String> {
        let caller = self.business.caller();
        let is_own =
            |handle: &Value| handle.as_str().is_some_and(|handle| caller.answers_to(handle));
        if !asked.get(CUSTOMER).is_none_or(is_own) {
            return Err("only the caller's own account can be used".into());
        }
        let mut args = Map::new();
        for (name, values) in &tool.args {
            let given = asked.get(&name.0).and_then(Value::as_str).unwrap_or("").trim();
            let value = match values[..] {
                [] => self.quotes_caller(given).then_some(given),
                _ => tool
                    .allowed(values)
                    .map(|value| &**value)
                    .find(|value| value.eq_ignore_ascii_case(given)),
            };
            let value = value.ok_or_else(|| format!("`{}` is missing or not allowed", name.0))?;
            args.insert(name.0.clone(), value.into());
        }
        if tool.takes_customer() {
            args.insert(CUSTOMER.into(), caller.id.0.clone().into());
        }
        Ok(args)
    }

    /// Makes a checked call of a consequential tool the pending read-back.
    pub fn propose(&mut self, tool: &Tool, args: Map<String, Value>) -> Result<(), String> {
        if self.gate.pending().is_some() {
            return Err("another request awaits the caller's answer".into());
        }
        if self.spent.contains(&tool.name.0) {
            return Err("this has been done once on this call already".into());
        }
        let words = worded(tool, args.iter());
        self.repeats = if words == self.last_read_back { self.repeats + 1 } else { 0 };
        if self.repeats > MOST_REPEATS {
            self.last_read_back.clear();
            return Err("the caller has heard this too often without agreeing".into());
        }
        self.last_read_back.clone_from(&words);
        let is_listed =
            |name: &str| tool.args.get(&Text::from(name)).is_some_and(|values| !values.is_empty());
        self.unquoted_read_back = worded(tool, args.iter().filter(|(name, _)| is_listed(name)));
        self.proposals += 1;
        let is_unprompted = self.is_unprompted(tool, &args);
        self.gate
            .read_back(Proposal { number: self.proposals, tool: tool.name.0.clone(), args }, words);
        if is_unprompted {
            // An answer that was cut off makes the gate doubt the next yes, and ask again.
            let _ = self.gate.answer_with(&Heard::caller(""), Reading::new(Ground::CutOff, ""));
        }
        Ok(())
    }

    /// Whether the caller's last turn did not ask for this tool call. A brain could slip a
    /// read-back in between "don't" and "book it", and have the second half taken for a yes.
    fn is_unprompted(&self, tool: &Tool, args: &Map<String, Value>) -> bool {
        let said = self.said.last().map_or("", String::as_str);
        let names = |word: &str| said.contains(&word.to_lowercase());
        let is_named = |name: &Text| args.get(&name.0).and_then(Value::as_str).is_some_and(names);
        let asks =
            if tool.args.is_empty() { names(tool.verb()) } else { tool.args.keys().any(is_named) };
        let differs = (tool.args.iter())
            .any(|(name, values)| !is_named(name) && values.iter().any(|value| names(value)));
        match gate::read(said, None, self.policy).ground {
            Ground::CutOff | Ground::Relayed => true,
            ground => differs || !asks && ground != Ground::Assent,
        }
    }

    fn quotes_caller(&self, words: &str) -> bool {
        let lower = words.to_lowercase();
        (1..=LONGEST_QUOTE).contains(&words.len())
            && self.said.iter().any(|said| said.contains(&lower))
    }

    /// The pending read-back once more, or what to say if there is none or it has just been dropped.
    fn repeat_read_back(&mut self) -> String {
        self.repeats += 1;
        match self.gate.prompt() {
            Some(words) if self.repeats <= MOST_REPEATS => words.to_owned(),
            Some(_) => {
                self.gate.withdraw();
                self.last_read_back.clear();
                "I did not get a clear answer, so nothing has been changed.".into()
            }
            None => "I'm still here.".into(),
        }
    }
}

/// The tool's read-back with `args` filled in. The slots of its other arguments are left blank.
fn worded<'a>(tool: &Tool, args: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let args: Vec<_> = args.collect();
    crate::text::fill(tool.read_back.as_deref().unwrap_or_default(), |name| {
        let value = args.iter().find(|(own, _)| *own == name).and_then(|(_, value)| value.as_str());
        tool.args.contains_key(&Text::from(name)).then_some(value.unwrap_or(""))
    })
}

/// Has a model read `text` as the answer to `prompt`, in place of the gate's own reader.
fn ask(reader: &mut dyn Brain, prompt: &str, text: &str) -> Thinking<Reading> {
    let question =
        format!("Agent: {prompt}\nCaller: {text}\n\nDid the caller agree? Answer yes or no.");
    let ground = |answer| match answer {
        Some(true) => Ground::Assent,
        // A bare no does not tell a refusal from a change, so the brain gets to hear the turn.
        Some(false) => Ground::Change,
        None => Ground::NoAnswer,
    };
    Ok(yes_or_no(reader, READER_TASK, question)?.map(|answer| Reading::new(ground(answer), "")))
}
