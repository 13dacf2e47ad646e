//! The command line: one file for each command, and the options that they share.

mod agent;
mod diff;
mod hunt;
mod init;
mod keep;
mod lines;
mod output;
mod progress;
mod read;
mod replay;
mod report;
mod resume;
mod score;
mod serve;
mod triage;
mod variants;
mod verdict;

use std::io::{self, Write};
use std::path::Path;

use clap::{Parser, Subcommand};

use crate::{Error, Exit, Result};

/// Finds the calls on which a voice agent crashes, acts without a real yes, or refuses one.
///
/// Exit codes: 0 nothing new; 1 a new finding, or a rate over its limit; 2 bad usage or a bad file;
/// 3 the agent was not tested in full: it could not be reached, failed the preflight, or the run
/// was cut short.
#[derive(Debug, Parser)]
#[command(name = "gatecrash", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play the case files and generated calls, shrink what fails, and write a report.
    Hunt(hunt::Args),
    /// Play case files only.
    Score(score::Args),
    /// Regenerate the variants of a file of seed cases.
    Variants(variants::Args),
    /// Turn libFuzzer's artifacts and corpora into findings and metric rows.
    Triage(triage::Args),
    /// Play one reproducer, turn by turn. Exits 1 while it still fails.
    Replay(replay::Args),
    /// File a finding as a regression case, or as an accepted fault.
    Keep(keep::Args),
    /// Merge run records into one report.
    Report(report::Args),
    /// Show what is new, mended and unchanged between two runs. Exits 1 if it got worse.
    Diff(diff::Args),
    /// Give the gate's verdict on a reply, or on each JSON line of standard input.
    Read(read::Args),
    /// Run a built-in agent over standard input and output, or over HTTP.
    Serve(serve::Args),
    /// Write an agent file: from a call to your agent, for its framework or protocol, or with a sample agent.
    Init(init::Args),
}

impl Cli {
    /// Runs the command, and prints any error.
    pub fn run(self) -> Exit {
        let outcome = match self.command {
            Command::Hunt(args) => args.run(),
            Command::Score(args) => args.run(),
            Command::Variants(args) => args.run(),
            Command::Triage(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Keep(args) => args.run(),
            Command::Report(args) => args.run(),
            Command::Diff(args) => args.run(),
            Command::Read(args) => args.run(),
            Command::Serve(args) => args.run(),
            Command::Init(args) => args.run(),
        };
        outcome.unwrap_or_else(|error| {
            note(&format!("error: {}", error.shown()));
            Exit::from(&error)
        })
    }
}

/// Writes results to standard output, without colour where that is not a terminal.
fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Checks a write to standard output. A reader such as `head` closes the pipe once it has had
/// enough, so a broken pipe is no error.
fn written(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::file(Path::new("standard output"), error))
        }
        _ => Ok(()),
    }
}
