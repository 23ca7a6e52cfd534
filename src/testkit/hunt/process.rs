//! A child process, as its parent hears it.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{mem, thread};

use super::launch;
use super::playing::Log;
use super::wire::{END, MARK, Order, Report, to_json};
use crate::testkit::Failure;
use crate::testkit::check::excerpt::Excerpt;
use crate::testkit::check::failure::{Death, Kind};
use crate::testkit::check::watch::stopwatch::{NAP, Reading, Stopwatch};

/// A longer line of the solver's is taken in pieces.
const LONGEST_LINE: u64 = 1 << 24;

/// Outside a case, a child may sleep and compute for so long.
const MOST_SLEEP: Duration = Duration::from_secs(2);
const MOST_TIME: Duration = Duration::from_secs(60);

/// A program that has left the child's group may hold the pipe open after the child has ended.
const WAIT_FOR_LAST_LINES: Duration = Duration::from_secs(5);

/// A running child. Dropping it ends it, and whatever it has started.
pub struct Process {
    child: Child,
    status: Option<ExitStatus>,
    heard: Receiver<Heard>,
    stopwatch: Stopwatch,
    /// The latest.
    pub reading: Reading,
}

/// All that a child says before it next waits for an order.
#[derive(Default)]
pub struct Heard {
    pub log: Log,
    pub printed: Excerpt,
    /// The last, or `None` if it has ended instead.
    pub report: Option<Report>,
}

impl Process {
    /// With a `scratch` folder, the child makes its temporary files there.
    pub fn start(scratch: Option<&Path>) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let (sender, heard) = mpsc::channel();
        thread::Builder::new().spawn(move || listen(reader, &sender))?;
        let child = launch::command()?
            .envs(scratch.map(|folder| ("TMPDIR", folder)))
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        Ok(Self {
            stopwatch: Stopwatch::new(child.id()),
            child,
            status: None,
            heard,
            reading: Reading::default(),
        })
    }

    pub fn send(&mut self, order: &Order) {
        if let Some(input) = &mut self.child.stdin {
            // If it has died, that is heard next.
            let _ = input.write_all((to_json(order) + "\n").as_bytes());
        }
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
        let Reading { idle, time, .. } = self.reading;
        while self.reading.idle < idle + MOST_SLEEP && self.reading.time < time + MOST_TIME {
            match self.hear_within_a_nap().map(|heard| heard.report) {
                Some(Some(Report::Reached(name))) => return Ok(name),
                Some(_) => return Err(format!("the child ended before it, with {}", self.end())),
                None => {}
            }
        }
        self.end();
        Err("the child never reached it; the test may hold a lock".into())
    }

    fn hear_within_a_nap(&mut self) -> Option<Heard> {
        match self.heard.recv_timeout(NAP) {
            Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => {
                self.reading = self.stopwatch.read();
                None
            }
            Err(_) => {
                self.end();
                let last_lines = self.heard.recv_timeout(WAIT_FOR_LAST_LINES);
                Some(last_lines.unwrap_or_default())
            }
            Ok(heard) => Some(heard),
        }
    }

    /// The failure of a child that ended in the middle of a game.
    pub fn death(&mut self, printed: &str) -> Failure {
        let status = self.end();
        let detail = format!("the solver's process ended with {status}");
        let is_abort = cfg_select! {
            unix => std::os::unix::process::ExitStatusExt::signal(&status) == Some(libc::SIGABRT),
            _ => false,
        };
        let failure = if status.code().is_some_and(|code| code >= 0) {
            Failure::new("exit", detail)
        } else if printed.contains("has overflowed its stack") {
            Failure::new("stack overflow", detail)
        } else if printed.contains("memory allocation of") {
            Kind::Memory.because(detail)
        } else if is_abort {
            Failure::new("abort", detail)
        } else {
            Failure::new("crash", detail)
        };
        failure.fatal(Death::Ended)
    }

    /// Lets it exit as usual, and returns how much of its own time that took.
    pub fn dismiss(&mut self) -> Duration {
        let before = self.reading.time;
        if self.status.is_none() {
            self.send(&Order::Leave);
            // It comes to no more calls, so this waits for it to exit, within the same limits.
            drop(self.next_call());
            self.end();
        }
        self.reading.time - before
    }

    /// Kills it. A process that is already exiting keeps its own status.
    pub fn end(&mut self) -> ExitStatus {
        *self.status.get_or_insert_with(|| {
            launch::kill_group(self.child.id());
            let _ = self.child.kill();
            self.child.wait().unwrap_or_default()
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// Passes on what the child says, a case at a time, until its pipe closes.
fn listen(pipe: PipeReader, sender: &Sender<Heard>) {
    let mut pipe = BufReader::new(pipe).take(LONGEST_LINE);
    let mut heard = Heard::default();
    let mut bytes = Vec::new();
    let mut json = String::new();
    while let Ok(1..) = pipe.read_until(b'\n', &mut bytes) {
        let line = String::from_utf8_lossy(&bytes);
        match line.strip_prefix(MARK) {
            Some(piece) => json += piece.trim_end_matches('\n'),
            None if line.trim().is_empty() => {}
            None => heard.printed.push(&line),
        }
        if json.ends_with(END) {
            match serde_json::from_str(mem::take(&mut json).trim_end_matches(END)) {
                Ok(Report::Event(event)) => heard.log.add(event),
                report => {
                    heard.report = report.ok();
                    // The hunt may be over.
                    drop(sender.send(mem::take(&mut heard)));
                }
            }
        }
        bytes.clear();
        pipe.set_limit(LONGEST_LINE);
    }
    drop(sender.send(heard));
}
