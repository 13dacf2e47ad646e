//! Shows a long run's progress on standard error, and lets Ctrl-C end it with its report.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::hunt::Watch;
use crate::text::{excerpt, thousands, visible};
use crate::transport::pipe;

/// A wrapper such as `timeout` can deliver one signal twice. Signals this close together count as
/// one.
const ECHO: Duration = Duration::from_millis(200);
const TICK: Duration = Duration::from_millis(200);
/// A log gets a line this often.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// The calls that the current hunt is to play, or zero if that is not known.
static CALLS: AtomicU64 = AtomicU64::new(0);
/// The progress bar. It is hidden unless a run is being shown on a terminal.
static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is fixed");
    ProgressBar::hidden().with_style(style)
});

/// The watch on this process's hunts. One signal stops them and keeps the report. A second quits at
/// once. Neither leaves an agent's process behind.
pub fn watch() -> Arc<Watch> {
    static WATCH: LazyLock<Arc<Watch>> = LazyLock::new(|| {
        let _ = ctrlc::set_handler(|| match WATCH.stop.request() {
            None => say(
                "\nstopping; the report will hold what has been played. Interrupt again to quit with no report",
            ),
            Some(since) if since > ECHO => {
                pipe::kill_all();
                std::process::exit(130);
            }
            Some(_) => {}
        });
        Arc::default()
    });
    Arc::clone(&WATCH)
}

/// Writes a line above the bar.
pub fn say(line: &str) {
    BAR.suspend(|| super::note(line));
}

/// Says how many calls the hunt will play, and whether to print each thing that it finds.
pub fn expect(calls: Option<u64>, wants_news: bool) {
    CALLS.store(calls.unwrap_or(0), Relaxed);
    watch().wants_news.store(wants_news, Relaxed);
}

/// A time for a person to plan by.
pub fn roughly(time: Duration) -> String {
    match time.as_secs() {
        seconds @ 0..90 => format!("{} s", seconds.max(1)),
        seconds @ 90..5400 => format!("{} min", (seconds + 30) / 60),
        seconds => format!("{} hours", thousands((seconds + 1800) / 3600)),
    }
}

/// Runs `work`, with a bar on a terminal and a line now and then in a log.
pub fn showing<T>(agent: &str, work: impl FnOnce() -> T) -> T {
    let watch = watch();
    [&watch.calls, &watch.shrinks].iter().for_each(|count| count.store(0, Relaxed));
    let news = || watch.news.lock().unwrap_or_else(PoisonError::into_inner);
    news().clear();
    expect(None, false);
    let (done, waiting) = mpsc::channel::<()>();
    let watch = &*watch;
    let show = move || {
        let is_terminal = io::stderr().is_terminal();
        let (mut logged, mut told, mut began) = (Instant::now(), 0, None);
        while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            for found in news().iter().skip(told) {
                say(&format!("found {}", visible(found)));
                told += 1;
            }
            let (line, share) = state(watch, &mut began);
            let line = format!("{}: {line}", excerpt(agent, 40));
            if is_terminal {
                if BAR.is_hidden() {
                    BAR.set_draw_target(indicatif::ProgressDrawTarget::stderr());
                }
                BAR.update(|bar| {
                    bar.set_len(1000);
                    bar.set_pos((share * 1000.0) as u64);
                });
                BAR.set_message(line);
            } else if logged.elapsed() > LOG_EVERY {
                say(&line);
                logged = Instant::now();
            }
        }
        BAR.finish_and_clear();
        BAR.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        BAR.reset();
    };
    thread::scope(|scope| {
        scope.spawn(show);
        let _done = done;
        work()
    })
}

/// How far the run has got, in words and as a share. `began` is when its total became known, and
/// what had been done by then.
fn state(watch: &Watch, began: &mut Option<(Instant, u64)>) -> (String, f64) {
    let [calls, shrinks] = [&watch.calls, &watch.shrinks].map(|count| count.load(Relaxed));
    let (done, total, unit) = match (watch.stop.limit(), CALLS.load(Relaxed)) {
        (Some(limit), _) => (watch.stop.sent(), limit, "turns"),
        // Only the preflight counts turns with no limit.
        _ if watch.stop.is_counting() => {
            return ("learning the agent from plain calls".to_owned(), 0.0);
        }
        (None, _) if shrinks > 0 => {
            return (format!("shrinking the findings, {} calls so far", thousands(shrinks)), 1.0);
        }
        (None, 0) => return (format!("{} calls", thousands(calls)), 0.0),
        (None, total) => (calls, total.max(calls), "calls"),
    };
    // The preflight's calls go one at a time, so they say little of the rest.
    let (since, before) = if calls > 0 {
        *began.get_or_insert((Instant::now(), done))
    } else {
        (Instant::now(), done)
    };
    let pace = since.elapsed().as_secs_f64() / done.saturating_sub(before) as f64;
    let left = Duration::try_from_secs_f64(pace * total.saturating_sub(done) as f64).ok();
    let left = left
        .filter(|_| (done - before.min(done)) * 20 > total)
        .map(|left| format!(", about {} left", roughly(left)))
        .unwrap_or_default();
    (
        format!("{} of {} {unit}{left}", thousands(done), thousands(total)),
        done as f64 / total as f64,
    )
}
