//! One run of an agent's process. A thread for each pipe means that no full pipe can block us.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{self, ChildStderr, ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Command;
use crate::agents::patience::HANG;
use crate::call::{Reply, crash};
use crate::{Error, Result, limits, text};

/// How much of the end of standard error a finding carries.
const STDERR_BYTES: usize = 4096;
/// How long a process gets to exit by itself.
const GRACE: Duration = Duration::from_millis(250);

type Incoming = std::result::Result<Vec<Reply>, Stop>;

/// A running agent. Dropping it ends the process and everything that it started.
#[derive(Debug)]
pub struct Child {
    process: process::Child,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Incoming>,
    stderr: Receiver<Vec<u8>>,
    /// How many calls it has been given.
    pub calls: usize,
    pub has_replied: bool,
}

/// Why a child gives no more replies.
#[derive(Debug)]
pub enum Stop {
    Exited,
    Hung,
    Flooded,
    /// It broke the wire format, so no later line can be trusted.
    Garbled(String),
}

impl Child {
    pub fn start(command: &Command) -> Result<Self> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut builder = process::Command::new(shell);
        builder
            .args([flag, &command.line])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = &command.folder {
            builder.current_dir(folder);
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut process = builder
            .spawn()
            .map_err(|error| Error::Agent(format!("cannot start `{}`: {error}", command.line)))?;
        running().insert(process.id());
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three were piped")
        };

        let (stdin, requests) = mpsc::channel::<Vec<u8>>();
        let (replies, stdout) = mpsc::sync_channel(64);
        let (tail, stderr) = mpsc::channel();
        thread::spawn(move || requests.iter().try_for_each(|lines| input.write_all(&lines)));
        thread::spawn(move || read_replies(output, &replies));
        thread::spawn(move || tail.send(read_tail(errors)));
        Ok(Self { process, stdin: Some(stdin), stdout, stderr, calls: 0, has_replied: false })
    }

    pub fn send(&self, lines: Vec<u8>) {
        // A child that has stopped reading is noticed when it fails to answer.
        if let Some(stdin) = self.stdin.as_ref().filter(|_| !lines.is_empty()) {
            let _ = stdin.send(lines);
        }
    }

    /// The replies that arrived together next.
    pub fn receive(&mut self, wait: Duration) -> Incoming {
        let replies = self.stdout.recv_timeout(wait).map_err(|error| match error {
            RecvTimeoutError::Timeout if matches!(self.process.try_wait(), Ok(None)) => Stop::Hung,
            _ => Stop::Exited,
        })??;
        self.has_replied = true;
        Ok(replies)
    }

    /// Ends the child, and returns a crash message: the cause on one line, then standard error.
    pub fn post_mortem(mut self, stop: &Stop) -> String {
        let status = if matches!(stop, Stop::Exited) { self.await_exit() } else { None };
        self.kill();
        let stderr = String::from_utf8_lossy(&self.stderr.recv_timeout(GRACE).unwrap_or_default())
            .into_owned();
        let cause = match (stop, crash::last_error_line(&stderr), status) {
            (Stop::Hung, ..) => HANG.to_owned(),
            (Stop::Flooded, ..) => {
                format!("a line of output over the limit of {} MiB", limits::MESSAGE_BYTES >> 20)
            }
            (_, Some(line), _) => line.to_owned(),
            (_, None, Some(status)) => format!("the end of its process ({status})"),
            (_, None, None) => "the closing of its standard output".to_owned(),
        };
        format!("{cause}\n{stderr}").trim_end().to_owned()
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.process.try_wait() {
                Ok(None) if start.elapsed() < GRACE => thread::sleep(Duration::from_micros(500)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn kill(&mut self) {
        if running().remove(&self.process.id()) {
            kill_group(self.process.id());
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Ends every agent's process, for a program that is about to exit without dropping its players.
pub fn kill_all() {
    running().iter().copied().for_each(kill_group);
}

fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ =
        Pid::from_raw(leader.cast_signed()).map(|leader| kill_process_group(leader, Signal::KILL));
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

impl Drop for Child {
    fn drop(&mut self) {
        self.stdin = None;
        self.await_exit();
        self.kill();
    }
}

/// Parses lines and passes them on, as many at a time as have arrived.
fn read_replies(output: ChildStdout, to: &SyncSender<Incoming>) -> Option<()> {
    let mut output = BufReader::with_capacity(1 << 16, output);
    let (mut line, mut replies) = (Vec::new(), Vec::new());
    loop {
        line.clear();
        let parsed =
            match (&mut output).take(limits::MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)
            {
                Ok(length) if length > limits::MESSAGE_BYTES => Err(Stop::Flooded),
                Ok(_) if line.ends_with(b"\n") => parse(&line),
                _ => Err(Stop::Exited),
            };
        let stop = parsed.map(|reply| replies.push(reply)).err();
        if !replies.is_empty()
            && (stop.is_some() || memchr::memchr(b'\n', output.buffer()).is_none())
        {
            to.send(Ok(std::mem::take(&mut replies))).ok()?;
        }
        if let Some(stop) = stop {
            return to.send(Err(stop)).ok();
        }
    }
}

fn parse(line: &[u8]) -> std::result::Result<Reply, Stop> {
    Reply::from_json(line).map_err(|problem| {
        Stop::Garbled(format!(
            "the agent wrote a line to standard output that is not a reply ({problem}):\n  {}\n\
             A stray print does this: send logs to standard error. Each request needs one line like {{\"reply\": \"…\"}}",
            text::excerpt(String::from_utf8_lossy(line).trim_end(), 200)
        ))
    })
}

fn read_tail(mut errors: ChildStderr) -> Vec<u8> {
    let (mut tail, mut chunk) = (Vec::new(), [0; STDERR_BYTES]);
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        tail.extend(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_BYTES));
    }
    tail
}
