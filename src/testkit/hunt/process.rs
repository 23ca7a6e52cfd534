//! A child process, as its parent hears it.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::launch;
use super::playing::Tally;
use super::wire::{MARK, Order, Report, to_line};
use crate::testkit::Failure;
use crate::testkit::check::excerpt::Excerpt;
use crate::testkit::check::failure::Kind;
use crate::testkit::check::isolation::{NAP, Stopwatch};

/// A longer line of the solver's is taken in pieces.
const LONGEST_LINE: u64 = 1 << 24;

/// What is kept at each end of the solver's printing. Rust's last words and backtrace fit in it.
const KEPT_LINES: usize = 60;

/// Outside a case, a child may sleep and compute for so long.
const MOST_SLEEP: Duration = Duration::from_secs(2);
const MOST_TIME: Duration = Duration::from_secs(60);

/// A program that has left the child's group may hold the pipe open after the child has ended.
const WAIT_FOR_LAST_LINES: Duration = Duration::from_secs(5);

/// A running child. Dropping it ends it, and whatever it has started.
pub struct Process {
    child: Child,
    input: ChildStdin,
    heard: Receiver<Heard>,
    /// Its own time and its memory, while it was not playing.
    pub time: Duration,
    pub memory: u64,
    is_ready: bool,
    ended_at: Option<Instant>,
}

/// All that a child says before it next waits for an order.
pub struct Heard {
    pub tally: Tally,
    pub printed: Excerpt,
    /// The last, or `None` if it has ended instead.
    pub report: Option<Report>,
}

impl Heard {
    fn nothing() -> Self {
        Self {
            tally: Tally::default(),
            printed: Excerpt::new(KEPT_LINES),
            report: None,
        }
    }
}

impl Process {
    /// With a `scratch` folder, the child makes its temporary files there.
    pub fn start(scratch: Option<&Path>) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let (sender, heard) = mpsc::channel();
        thread::Builder::new().spawn(move || listen(reader, &sender))?;
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        let mut child = launch::command()?
            .envs(scratch.map(|folder| (variable, folder)))
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        Ok(Self {
            input: child.stdin.take().expect("it is piped"),
            child,
            heard,
            time: Duration::ZERO,
            memory: 0,
            is_ready: false,
            ended_at: None,
        })
    }

    pub fn send(&mut self, order: &Order) {
        self.is_ready = false;
        // If it has died, that is heard next.
        let _ = self.input.write_all(to_line(order).as_bytes());
    }

    /// For a child that is playing, which has a watchdog of its own.
    pub fn hear(&mut self) -> Heard {
        loop {
            if let Some(heard) = self.hear_within_a_nap() {
                return heard;
            }
        }
    }

    /// The name of the next call that the test comes to, or why it comes to none.
    pub fn next_call(&mut self) -> Result<String, String> {
        let mut stopwatch = Stopwatch::new(self.child.id(), self.child.id());
        let mut asleep = Duration::ZERO;
        while asleep < MOST_SLEEP && self.time < MOST_TIME {
            match self.hear_within_a_nap().map(|heard| heard.report) {
                Some(Some(Report::Reached(name))) => return Ok(name),
                Some(_) => return Err(format!("the child ended before it, with {}", self.end())),
                None => {
                    let lap = stopwatch.lap();
                    self.time += lap.time;
                    self.memory = lap.memory;
                    asleep += lap.time * lap.is_idle.into();
                }
            }
        }
        Err("the child never reached it; the test may hold a lock".into())
    }

    fn hear_within_a_nap(&mut self) -> Option<Heard> {
        let is_silent_for_good = match self.heard.recv_timeout(NAP) {
            Ok(heard) => {
                self.is_ready = match &heard.report {
                    Some(Report::Over(Some(parts), _)) => !parts.is_fatal,
                    report => report.is_some(),
                };
                return Some(heard);
            }
            Err(RecvTimeoutError::Disconnected) => true,
            Err(RecvTimeoutError::Timeout) => {
                if self.ended_at.is_none() && matches!(self.child.try_wait(), Ok(Some(_))) {
                    self.end();
                }
                let since_end = self.ended_at.map(|end| end.elapsed());
                since_end > Some(WAIT_FOR_LAST_LINES)
            }
        };
        is_silent_for_good.then(Heard::nothing)
    }

    /// The failure of a child that ended in the middle of a game.
    pub fn death(&mut self, printed: &str) -> Failure {
        let status = self.end();
        let detail = format!("the solver's process ended with {status}");
        let failure = if status.code().is_some_and(|code| code >= 0) {
            Failure::new("exit", detail)
        } else if printed.contains("has overflowed its stack") {
            Failure::new("stack overflow", detail)
        } else if printed.contains("memory allocation of") {
            Kind::Memory.because(detail)
        } else if is_abort(status) {
            Failure::new("abort", detail)
        } else {
            Failure::new("crash", detail)
        };
        failure.fatal()
    }

    /// A process that is already exiting keeps its own status when it is killed.
    fn end(&mut self) -> ExitStatus {
        if self.ended_at.is_none() {
            launch::kill_group(self.child.id());
            let _ = self.child.kill();
            self.ended_at = Some(Instant::now());
        }
        self.child.wait().unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_ready {
            self.send(&Order::Leave);
            // It comes to none, so this waits for it to exit.
            drop(self.next_call());
        }
        self.end();
    }
}

fn is_abort(_status: ExitStatus) -> bool {
    cfg_select! {
        unix => std::os::unix::process::ExitStatusExt::signal(&_status) == Some(libc::SIGABRT),
        _ => false,
    }
}

/// Passes on what the child says, a case at a time, until its pipe closes.
fn listen(pipe: PipeReader, sender: &Sender<Heard>) {
    let mut pipe = BufReader::new(pipe).take(LONGEST_LINE);
    let mut heard = Heard::nothing();
    let mut bytes = Vec::new();
    while let Ok(1..) = pipe.read_until(b'\n', &mut bytes) {
        let line = String::from_utf8_lossy(&bytes);
        // The solver may have left a line unfinished.
        let (text, json) = line.split_once(MARK).unwrap_or((&line, ""));
        if !text.trim().is_empty() {
            heard.printed.push(text);
        }
        match serde_json::from_str(json) {
            Ok(Report::Event(event)) => heard.tally.add(event),
            Ok(report) => {
                heard.report = Some(report);
                // The hunt may be over.
                drop(sender.send(mem::replace(&mut heard, Heard::nothing())));
            }
            Err(_) => {}
        }
        bytes.clear();
        pipe.set_limit(LONGEST_LINE);
    }
    drop(sender.send(heard));
}
