//! A child process, as its parent hears it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::launch;
use super::wire::{MARK, Order, Report, to_line};
use crate::testkit::check::isolation::{Lap, NAP, Stopwatch};

/// A longer line of the solver's is taken in pieces.
const LONGEST_LINE: u64 = 1 << 24;

/// What is kept of the solver's printing.
const KEPT_LINES: usize = 8;
const KEPT_CHARACTERS: usize = 200;

/// A process that the solver started may hold the pipe open after the child has ended.
const WAIT_FOR_LAST_LINES: Duration = Duration::from_secs(5);

/// A running child. Dropping it ends it.
pub struct Process {
    child: Child,
    input: ChildStdin,
    heard: Receiver<Heard>,
    stopwatch: Stopwatch,
    next_lap: Instant,
    ended_at: Option<Instant>,
}

/// What happens next.
pub enum Event {
    Report(Report),
    /// A nap has passed.
    Lap(Lap),
    /// It has ended, and these were the last lines that it printed after its last game.
    Ended {
        status: ExitStatus,
        printed: Vec<String>,
    },
}

enum Heard {
    Report(Report),
    /// The pipe has closed.
    LastLines(Vec<String>),
}

impl Process {
    pub fn start() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let (sender, heard) = mpsc::channel();
        thread::Builder::new().spawn(move || listen(reader, &sender))?;
        let mut child = launch::command()?
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        Ok(Self {
            input: child.stdin.take().expect("it is piped"),
            stopwatch: Stopwatch::of_process(child.id()),
            child,
            heard,
            next_lap: Instant::now() + NAP,
            ended_at: None,
        })
    }

    /// Call it only while the child waits for an order.
    pub fn send(&mut self, order: &Order) {
        // If it has died, the next event says so.
        let _ = self.input.write_all(to_line(order).as_bytes());
        self.stopwatch.resume();
        self.next_lap = Instant::now() + NAP;
    }

    pub fn next_event(&mut self) -> Event {
        let wait = self.next_lap.saturating_duration_since(Instant::now());
        if wait.is_zero() {
            return self.lap_or_end();
        }
        match self.heard.recv_timeout(wait) {
            Ok(Heard::Report(report)) => Event::Report(report),
            Ok(Heard::LastLines(printed)) => self.end(printed),
            Err(RecvTimeoutError::Disconnected) => self.end(Vec::new()),
            Err(RecvTimeoutError::Timeout) => self.lap_or_end(),
        }
    }

    /// The time since the last lap, without a nap.
    pub fn cpu_time_since_lap(&mut self) -> Duration {
        if cfg!(target_os = "linux") {
            self.stopwatch.lap().busy
        } else {
            Duration::ZERO
        }
    }

    fn lap_or_end(&mut self) -> Event {
        self.next_lap = Instant::now() + NAP;
        if !matches!(self.child.try_wait(), Ok(Some(_))) {
            return Event::Lap(self.stopwatch.lap());
        }
        // Its last lines may still be on their way.
        if self.ended_at.get_or_insert_with(Instant::now).elapsed() > WAIT_FOR_LAST_LINES {
            return self.end(Vec::new());
        }
        Event::Lap(Lap::default())
    }

    /// A process that is already exiting keeps its own status when it is killed.
    fn end(&mut self, printed: Vec<String>) -> Event {
        let _ = self.child.kill();
        let status = self.child.wait().unwrap_or_default();
        Event::Ended { status, printed }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A line of Rust's own backtrace, which would push the message above it out of the kept lines.
fn is_frame(line: &str) -> bool {
    let text = line.trim_start();
    let is_numbered = text
        .split_once(": ")
        .is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    line.starts_with(' ') && (is_numbered || text.starts_with("at "))
}

/// Passes on the child's reports, until its pipe closes.
fn listen(pipe: PipeReader, sender: &Sender<Heard>) {
    let mut pipe = BufReader::new(pipe);
    let mut printed = VecDeque::new();
    let mut bytes = Vec::new();
    while let Ok(1..) = pipe
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)
    {
        let line = String::from_utf8_lossy(&bytes);
        // The solver may have left a line unfinished.
        let json = line.split_once(MARK).map(|(_, json)| json);
        if let Some(Ok(report)) = json.map(serde_json::from_str) {
            if matches!(
                report,
                Report::Reached(_) | Report::Played | Report::Passed(_)
            ) {
                printed.clear();
            }
            if sender.send(Heard::Report(report)).is_err() {
                return;
            }
        } else if !line.trim().is_empty() && !is_frame(&line) {
            if printed.len() == KEPT_LINES {
                printed.pop_front();
            }
            let printable = line.chars().filter(|each| !each.is_control());
            printed.push_back(printable.take(KEPT_CHARACTERS).collect());
        }
        bytes.clear();
    }
    // The hunt may be over.
    let _ = sender.send(Heard::LastLines(printed.into()));
}
