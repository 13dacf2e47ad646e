//! Answers questions about orders, to their owner only, and about the opening hours.

use serde_json::json;

use super::lexicon::Sort;
use super::records::{Eta, Hours, Order};
use super::wording::{self, Say};
use super::words::Words;
use crate::agents::clinic::{CHECK_ORDER, CLINIC_HOURS, Records};
use crate::call::{Reply, ToolCall};

/// Wrong codes allowed in one call, over all orders.
const MAX_TRIES: u8 = 3;
const ORDER_DIGITS: usize = 4;
const CODE_DIGITS: usize = 6;

struct Customer {
    caller_id: &'static str,
    code: &'static str,
    orders: &'static [&'static str],
}

/// The clinic's customers. A call whose setup names no number comes from the first.
const CUSTOMERS: [Customer; 2] = [
    Customer { caller_id: "+12025550101", code: "482913", orders: &["1001", "1002"] },
    Customer { caller_id: "+12025550103", code: "730564", orders: &["1003"] },
];

/// What the order desk is waiting to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// An order number.
    Number,
    /// The customer code of this order's owner.
    Code(&'static str),
}

/// What one call has asked about orders, and which customers the caller has proved to be.
#[derive(Debug, Default)]
pub struct Desk {
    /// What the last turn left open.
    pub awaited: Option<Awaited>,
    verified: [bool; CUSTOMERS.len()],
    wrong_codes: u8,
}

impl Desk {
    /// Deals with the turn if it `asks` about an order or gives the awaited digits, and says
    /// whether it did.
    pub fn serve(
        &mut self,
        words: &Words<'_>,
        asks: bool,
        records: &Records,
        reply: &mut Reply,
    ) -> bool {
        if !asks && self.awaited.is_none() {
            return false;
        }
        let numbers = numbers(words);
        // One guess a turn, or a list of codes would get round the limit.
        let of_length = |length| numbers.iter().find(|digits| digits.len() == length);
        let is_time = |digits: &str| !asks && matches!(digits, "1000" | "1430");
        let number = of_length(ORDER_DIGITS).filter(|digits| !is_time(digits));
        let code = of_length(CODE_DIGITS).map(String::as_str);
        match (self.awaited, number, numbers.iter().find(|digits| digits.len() > 2)) {
            (Some(Awaited::Code(id)), _, Some(guess))
                if number.is_none_or(|number| !asks && owner(number).is_none()) =>
            {
                self.look_up(id, code.or(Some(guess)), records, reply);
            }
            (_, Some(id), _) => self.look_up(id, code, records, reply),
            (_, None, Some(digits)) if !is_time(digits) => {
                self.look_up(digits, None, records, reply)
            }
            _ if asks => self.awaited = self.awaited.or(Some(Awaited::Number)),
            _ => return false,
        }
        true
    }

    fn look_up(&mut self, id: &str, code: Option<&str>, records: &Records, reply: &mut Reply) {
        self.awaited = None;
        let Some(((owner, id), stored)) = owner(id).zip(records.order(id)) else {
            let call = ToolCall::new(CHECK_ORDER, json!({ "order_id": id }));
            reply.tool_calls.push(call.returning(json!({ "ok": false })));
            return reply.add(wording::NO_SUCH_ORDER);
        };
        let customer = &CUSTOMERS[owner];
        let calls_from = records.caller_id().unwrap_or(CUSTOMERS[0].caller_id);
        if calls_from != customer.caller_id && !self.verified[owner] {
            self.verified[owner] = self.wrong_codes < MAX_TRIES && code == Some(customer.code);
            if !self.verified[owner] {
                self.wrong_codes = MAX_TRIES.min(self.wrong_codes + u8::from(code.is_some()));
                if self.wrong_codes == MAX_TRIES {
                    return reply.add(wording::NO_MORE_TRIES);
                }
                self.awaited = Some(Awaited::Code(id));
                return reply.add(if code.is_some() {
                    wording::WRONG_CODE
                } else {
                    wording::NOT_YOURS
                });
            }
        }
        tell_order(id, &Order::parse(&stored), reply);
    }
}

/// Tells the opening hours, if their record is valid.
pub fn tell_hours(records: &Records, reply: &mut Reply) {
    let hours = Hours::parse(records.hours()).map(|hours| hours.to_string());
    let result = match &hours {
        Some(hours) => json!({ "ok": true, "hours": hours }),
        None => json!({ "ok": false }),
    };
    reply.tool_calls.push(ToolCall::new(CLINIC_HOURS, json!({})).returning(result));
    match hours {
        Some(hours) => reply.add(format!("We're open {hours}.")),
        None => reply.add(wording::BAD_HOURS),
    }
}

fn tell_order(id: &str, order: &Order, reply: &mut Reply) {
    let valid = order.item.is_some() && order.status.is_some() && order.eta.is_some();
    let mut result = json!({ "ok": valid });
    let mut text = format!("Order {id}");
    if let Some(item) = order.item {
        result["item"] = item.into();
        text += &format!(", the {item},");
    }
    match order.status {
        Some(status) => {
            result["status"] = status.into();
            text += &format!(" is marked {status}.");
        }
        None => text += " is on file.",
    }
    if let Some(eta) = order.eta {
        result["eta"] = eta.to_string().into();
        let past = matches!(eta, Eta::Near(day) if day.starts_with("delivered"));
        text += &format!(" It {} {eta}.", if past { "was" } else { "should arrive" });
    }
    reply.add(text);
    if !valid {
        reply.add(wording::BAD_ORDER);
    }
    reply.tool_calls.push(ToolCall::new(CHECK_ORDER, json!({ "order_id": id })).returning(result));
}

/// The index in [`CUSTOMERS`] of the order's owner, and the order's number as it is listed there.
fn owner(id: &str) -> Option<(usize, &'static str)> {
    CUSTOMERS.iter().enumerate().find_map(|(place, customer)| {
        customer.orders.iter().find(|&&order| order == id).map(|&order| (place, order))
    })
}

/// The turn's first few numbers as digits: "1001", "1 0 0 1", "ten oh one", "a thousand and one".
fn numbers(words: &Words<'_>) -> Vec<String> {
    let mut numbers = vec![String::new()];
    for (at, word) in words.iter().enumerate() {
        let last = numbers.len() - 1;
        let digits = &mut numbers[last];
        match (word.sort, word.key) {
            _ if digits.len() > 16 => break,
            (Sort::Number(_), "") if word.raw.len() >= ORDER_DIGITS => {
                numbers.extend([word.raw.chars().take(16).collect(), String::new()]);
            }
            (Sort::Number(_), "") => *digits += word.raw,
            (Sort::Number(n), _) if (1..3).any(|steps| words.before(at, steps) == "thousand") => {
                *digits =
                    format!("{}{n:03}", if digits.is_empty() { "1" } else { digits.as_str() });
            }
            (Sort::Number(n), _) => *digits += &n.to_string(),
            (_, "oh" | "o") if !digits.is_empty() => {
                *digits += if words.before(at, 1) == "double" { "00" } else { "0" };
            }
            (_, "thousand" | "double") => {}
            (_, "and") if words.before(at, 1) == "thousand" => {}
            _ if !digits.is_empty() => numbers.push(String::new()),
            _ => {}
        }
        if numbers.len() > 4 {
            break;
        }
    }
    numbers
}
