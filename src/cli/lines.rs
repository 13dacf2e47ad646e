//! Answers each line of standard input with one line of JSON.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::written;
use crate::{Error, Result, files, limits};

/// What errors call standard input.
pub const STDIN: &str = "standard input";

/// Gives `answer` each line that is not blank, with its number. For a line that is too long or not
/// UTF-8, `answer` gets an `Err` that says so.
///
/// Output is flushed whenever no whole line is waiting, so a peer in lock-step never stalls and one
/// that pipelines is not slowed.
pub fn answer_each<T: Serialize>(
    mut answer: impl FnMut(usize, std::result::Result<&str, String>) -> Result<T>,
) -> Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let unreadable = |error| Error::file(Path::new(STDIN), error);
    let mut line = Vec::new();
    for number in 1.. {
        let text = match files::read_line(&mut input, &mut line).map_err(unreadable)? {
            true if line.is_empty() => break,
            false => {
                if !line.ends_with(b"\n") {
                    input.skip_until(b'\n').map_err(unreadable)?;
                }
                Err(format!("the line is over the limit of {} MiB", limits::MESSAGE_BYTES >> 20))
            }
            true => str::from_utf8(&line)
                .map(|text| text.trim_start_matches('\u{FEFF}').trim())
                .map_err(|_| "is not UTF-8; save it as UTF-8".to_owned()),
        };
        let mut outcome = Ok(());
        if text != Ok("") {
            outcome = serde_json::to_writer(&mut output, &answer(number, text)?)
                .map_err(io::Error::from)
                .and_then(|()| output.write_all(b"\n"));
        }
        if !input.buffer().contains(&b'\n') {
            outcome = outcome.and_then(|()| output.flush());
        }
        if outcome.is_err() {
            return written(outcome);
        }
    }
    written(output.flush())
}
