//! Joins a streamed chat completion into a whole one.

use serde_json::{Map, Value, json};
use sse_core::{SseDecoder, SseEvent};

use super::completion::words_of;
use crate::text;
use crate::transport::http::{Answer, Failure};

/// The completion that the events of `body` add up to, or null if they hold none, and how many of
/// its tool calls the server has run itself.
pub fn joined(body: &[u8]) -> Answer<(Value, usize)> {
    let (mut whole, mut decoder) = (Whole::default(), SseDecoder::new());
    // The last event may lack its blank line.
    for mut bytes in [body, b"\n\n"] {
        while let Some(event) = decoder.next(&mut bytes) {
            match event.map_err(|_| Failure::flood())? {
                SseEvent::Message(event) => {
                    whole.add(serde_json::from_str(&event.data).unwrap_or_default())?
                }
                SseEvent::Retry(_) => {}
            }
        }
    }
    Ok(whole.finish())
}

#[derive(Default)]
struct Whole {
    has_begun: bool,
    content: String,
    calls: Vec<Call>,
    /// How many of the calls were followed by speech.
    spoken_after: usize,
    finish_reason: Value,
    usage: Value,
}

#[derive(Default)]
struct Call {
    /// `index`, `id`, and whatever else the provider adds.
    fields: Map<String, Value>,
    name: String,
    arguments: String,
}

impl Whole {
    fn add(&mut self, chunk: Value) -> Answer<()> {
        let (choice, error) = (&chunk["choices"][0], &chunk["error"]);
        if !error.is_null() {
            let message = text::plain(error.get("message").unwrap_or(error));
            let message = text::excerpt(&message, 1000);
            return Err(Failure::Crash(format!("an error in the stream\n{message}")));
        }
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        let words = words_of(delta);
        self.content += &words;
        if !words.trim().is_empty() {
            self.spoken_after = self.calls.len();
        }
        delta["tool_calls"].as_array().into_iter().flatten().for_each(|part| self.add_call(part));
        // Vapi's servers ask for a transfer in this way.
        if let Some(function) = chunk.get("function_call").filter(|call| call.is_object()) {
            self.add_call(&json!({"index": "function_call", "function": function}));
        }
        self.has_begun |= choice.is_object() || !self.calls.is_empty();
        for (own, new) in [
            (&mut self.finish_reason, &choice["finish_reason"]),
            (&mut self.usage, &chunk["usage"]),
        ] {
            if !new.is_null() {
                own.clone_from(new);
            }
        }
        Ok(())
    }

    /// Parts are grouped by `index`. Some providers give every call the same one, or none, so a new
    /// id with a name starts a new call.
    fn add_call(&mut self, part: &Value) {
        let given = |value: &&Value| !value.is_null() && *value != "";
        let (id, name) = (part.get("id").filter(given), part["function"].get("name").filter(given));
        let index = part.get("index").filter(given);
        let own = self
            .calls
            .iter()
            .rposition(|call| call.fields.get("index") == index || index.is_none());
        let is_same = |&own: &usize| {
            let known = self.calls[own].fields.get("id");
            name.is_none() || id.zip(known).is_none_or(|(id, known)| id == known)
        };
        let own = own.filter(is_same).unwrap_or_else(|| {
            self.calls.push(Call::default());
            self.calls.len() - 1
        });
        let call = &mut self.calls[own];
        for (key, value) in part.as_object().into_iter().flatten().filter(|(_, own)| given(own)) {
            call.fields.entry(key).or_insert_with(|| value.clone());
        }
        if let Some(name) = name {
            call.name = text::plain(name).into_owned();
        }
        call.arguments.extend(part["function"].get("arguments").filter(given).map(text::plain));
    }

    /// A server that runs a tool itself may let the call through, hold back the `finish_reason` that
    /// asks for it to be run, and go on to speak. To run that call too would run it twice.
    fn finish(self) -> (Value, usize) {
        let call = |Call { mut fields, name, arguments }| {
            fields.remove("index");
            fields.insert("function".into(), json!({"name": name, "arguments": arguments}));
            Value::from(fields)
        };
        let were_run = if self.finish_reason == "tool_calls" { 0 } else { self.spoken_after };
        let calls: Value = self.calls.into_iter().map(call).collect();
        let message = json!({"content": self.content, "tool_calls": calls});
        let choice = json!({"message": message, "finish_reason": self.finish_reason});
        let whole = self.has_begun.then(|| json!({"choices": [choice], "usage": self.usage}));
        (whole.unwrap_or_default(), were_run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_may_be_streamed_as_text_or_as_parts() {
        let event = |content| {
            format!("data: {}\n\n", json!({"choices": [{"delta": {"content": content}}]}))
        };
        let body = event(json!("Shall I ")) + &event(json!([{"type": "text", "text": "book it?"}]));
        let (whole, _) = joined(body.as_bytes()).unwrap();
        assert_eq!(whole["choices"][0]["message"]["content"], "Shall I book it?");
    }
}
