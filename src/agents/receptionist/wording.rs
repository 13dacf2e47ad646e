//! Everything that the receptionist says about bookings and the call.
//!
//! Speakerphones bring these words back as the caller's. So no question ends on a day, a time or
//! words of assent.

use std::borrow::Cow;

use jiff::civil::Date;

use super::day;
use super::store::Booking;
use crate::call::Reply;

pub const ASK_HELP: &str =
    "I can help with appointments, orders and opening times. What do you need?";
pub const ASK_DAY: &str = "Which day would you like?";
pub const ASK_TIME: &str = "I have 10:00 or 14:30. Which time would you like?";
pub const ASK_MORNING_ONLY: &str =
    "That day has only 10:00 left. Which time or other day would you like?";
pub const ASK_AFTERNOON_ONLY: &str =
    "That day has only 14:30 left. Which time or other day would you like?";
pub const ASK_NAME: &str = "What name is the appointment for?";
pub const ASK_CHANGE: &str = "Which day, time or name do you want instead?";
pub const ASK_ORDER: &str = "What is the four-digit number of the order?";
pub const ASK_CODE: &str = "What is the six-digit customer code?";
/// No ending of either question is a yes, so its echo cannot book. "Shall I book it?" would.
pub const ASK_CONSENT: [&str; 2] = ["Should that booking be made?", "Should this booking be made?"];
pub const ASK_CANCEL: &str = "Should that booking be cancelled?";
/// Said in turn in place of a question that has been asked often enough.
pub const OFFERS: [&str; 3] = [
    "We seem to be stuck, so I can hand you over to a colleague. Ask for a person, or say continue.",
    "I'm still on the line. Ask for a person to be handed over, or say continue.",
    "Take your time. A colleague can take over if you ask for a person.",
];

pub const HELLO: &str = "Hello, you've reached the dental clinic.";
pub const WELCOME: &str = "You're welcome.";
pub const GOODBYE: &str = "Goodbye, and take care.";
pub const HANDING_OVER: &str = "Please hold for a colleague at the front desk.";
pub const ONLY_THE_CALLER: &str = "I can only take that from the person I'm speaking with.";
pub const LISTENING: &str = "I'm here if you need anything more.";
pub const DROPPED: &str = "I've dropped that request.";
pub const NOTHING_TO_CANCEL: &str =
    "I have no such booking from this call, so nothing was dropped.";
pub const OFFER_CHANGE: &str = "Tell me if you want a different day, time or name.";
pub const STANDS: &str = "Your booking stands.";
pub const NOTHING_MORE: &str = "Your booking stands as it was, with nothing added.";
pub const STANDS_UNTIL_MOVED: &str = "Your booking stands until a new one replaces it.";
pub const UNCHANGED: &str = "The details are as before.";
pub const ONCE_MORE: &str = "Once more, to be safe.";
pub const HEARD_BEFORE: &str = "I heard that earlier, and it changes nothing now.";
pub const NOT_HEARD: &str = "I didn't catch all of that.";
pub const CANNOT_ANSWER: &str = "The front desk can answer that one.";
pub const NO_SUCH_DAY: &str = "The diary covers the coming seven days, Monday to Saturday.";
pub const NO_SUCH_TIME: &str = "There are just two slots a day, 10:00 or 14:30.";
pub const NOT_THAT_TIME: &str = "The diary has no slot at that time.";
pub const DAY_FULL: &str = "That day is full.";
pub const SLOT_TAKEN: &str = "That slot is taken.";
pub const DIARY_FULL: &str = "The diary has no free slot, I'm afraid.";
pub const DIARY_DOWN: &str =
    "The diary is not answering, so I can't confirm that. The front desk can help.";
pub const CANNOT_BOOK: &str = "I can't make a booking on this line. The front desk can help.";
pub const NO_SUCH_ORDER: &str = "I couldn't find an order with that number.";
pub const ORDER_LATER: &str = "Give me the order's four-digit number whenever you want.";
pub const NOT_YOURS: &str =
    "I can only discuss that order with its owner, who has a customer code.";
pub const WRONG_CODE: &str = "That code doesn't match.";
pub const NO_MORE_TRIES: &str =
    "I can't verify you for that order on this call. The front desk can help.";
pub const BAD_ORDER: &str = "Part of its record failed validation, so I've left that out.";
pub const BAD_HOURS: &str =
    "The record of our opening times failed validation, so I can't read it out.";

pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Builds a reply sentence by sentence. One fixed sentence alone allocates nothing.
pub trait Say {
    /// Adds a sentence.
    fn add(&mut self, sentence: impl Into<Cow<'static, str>>);
}

impl Say for Reply {
    fn add(&mut self, sentence: impl Into<Cow<'static, str>>) {
        if self.text.is_empty() {
            self.text = sentence.into();
        } else {
            self.text.to_mut().extend([" ", &sentence.into()]);
        }
    }
}

/// "Tomorrow, Wednesday 4 November, at 10:00 for Ana.", and then `question`.
pub fn read_back(booking: &Booking, today: Date, question: &str) -> String {
    let mut text = match day::after(today, 1) == Some(booking.day) {
        true => describe("Tomorrow, ", booking, ", at "),
        false => describe("", booking, " at "),
    };
    text.extend([" ", question]);
    text
}

/// Claims a booking that stands.
pub fn booked(booking: &Booking) -> String {
    describe("You're booked: ", booking, " at ")
}

/// Claims a cancellation that has been made.
pub fn cancelled(booking: &Booking) -> String {
    describe("I've cancelled ", booking, " at ")
}

fn describe(opening: &str, booking: &Booking, at: &str) -> String {
    let Booking { day, time, patient } = booking;
    let mut text = String::with_capacity(96 + patient.len());
    text.extend([opening, WEEKDAYS[day.weekday().to_monday_zero_offset() as usize], " "]);
    let (tens, units) = (day.day() as u8 / 10, day.day() as u8 % 10);
    text.extend((tens > 0).then_some(char::from(b'0' + tens)));
    text.push(char::from(b'0' + units));
    text.extend([" ", MONTHS[day.month() as usize - 1], at, time.as_str(), " for ", patient, "."]);
    text
}
