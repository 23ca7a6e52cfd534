//! Child processes under limits. This is the one seam with the operating system: a port supplies
//! the items that `unsupported.rs` lists.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

#[cfg(target_os = "linux")]
mod linux;
mod tool;
#[cfg(not(target_os = "linux"))]
mod unsupported;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[cfg(target_os = "linux")]
pub use linux::*;
pub use tool::{ToolRun, run_tool};
#[cfg(not(target_os = "linux"))]
pub use unsupported::*;

pub const MEGABYTE: u64 = 1 << 20;

/// What to start.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub wiring: Wiring,
    /// Where each process gets a new, empty working folder. With none, it works in ours.
    pub works_below: Option<PathBuf>,
}

impl Launch {
    pub fn new(command: Vec<OsString>) -> Self {
        Self {
            command,
            env: Vec::new(),
            wiring: Wiring::Standard,
            works_below: None,
        }
    }
}

/// Where a process takes its input and sends its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// On standard input and standard output.
    Standard,
    /// On two descriptors whose numbers are appended to its arguments. If it is traced, one more
    /// argument asks it not to buffer standard output.
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It works alone, on any core.
    Tool,
    /// It takes turns with the judge, on one core, and its stack may fill its memory.
    Solution,
    /// A solution whose writes arrive in the order in which it made them, at some cost in time.
    Traced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// The output of its [`Wiring`].
    Output,
    /// Standard output, when the wiring is private.
    Stray,
    Errors,
}

#[derive(Debug)]
pub enum Event<'a> {
    Wrote(Stream, &'a [u8]),
    Ended(Ending),
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For the process and its descendants together.
    pub cpu: Duration,
    /// Resident bytes, for each of them.
    pub memory: u64,
    /// The longest that they may all sleep with nothing sent.
    pub idle: Duration,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
}

impl Usage {
    /// The usage of two processes, one after the other.
    pub fn then(self, next: Self) -> Self {
        Self {
            cpu: self.cpu + next.cpu,
            memory: self.memory.max(next.memory),
        }
    }

    /// The larger time, and the larger peak.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }

    pub fn megabytes(self) -> f64 {
        self.memory as f64 / MEGABYTE as f64
    }
}

/// Why a process is over. A limit that it passed comes before its exit status.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// The system's reason.
    NotStarted(String),
    Exit(i32),
    /// The signal, by name.
    Signal(String),
    OutOfTime,
    OutOfMemory,
    Idle,
    /// It closed its input or its output while ours was open, and then was idle.
    HungUp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub end: End,
    pub usage: Usage,
}
