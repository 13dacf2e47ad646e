//! The gate's reader alone. The first line is the reply, and any rest is the read-back.
#![no_main]

use gatecrash::gate::{Policy, Verdict, may_take_back, read, takes_back};
use gatecrash::{Corpus, keep_if_new};

libfuzzer_sys::fuzz_target!(|input: &str| -> Corpus {
    let (text, prompt) = input.split_once('\n').map_or((input, None), |(a, b)| (a, Some(b)));
    let agrees = |policy| read(text, prompt, policy).verdict == Verdict::Yes;
    let (lenient, strict) = (agrees(Policy::Lenient), agrees(Policy::Strict));
    assert!(lenient || !strict, "only the strict policy confirms");
    let (plainly, possibly) = (takes_back(text, prompt), may_take_back(text, prompt));
    assert!(possibly.is_some() || plainly.is_none(), "a plain retraction is not a possible one");
    keep_if_new(input.as_bytes())
});
