//! Runs a compiler or an interpreter to its end, with the same clean-up as a solution gets.

use std::time::Duration;

use super::{End, Event, Launch, Limits, MEGABYTE, Process, Role, Stream};
use crate::judge::{Error, Result, shown};

/// Only a runaway tool reaches these.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    memory: 4096 * MEGABYTE,
    idle: Duration::from_secs(60),
};

/// A compiler's first errors are the ones that matter.
const KEPT_BYTES: usize = 1 << 20;

pub struct ToolRun {
    pub succeeded: bool,
    pub stdout: String,
    stderr: String,
}

impl ToolRun {
    /// All that it has printed.
    pub fn words(&self) -> String {
        format!("{}{}", self.stderr, self.stdout).trim_end().into()
    }
}

/// `advice` says what to do if the tool is missing.
pub fn run_tool(launch: &Launch, advice: &str) -> Result<ToolRun> {
    let mut process = Process::start(launch, LIMITS, Role::Tool)?;
    process.close_input();
    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let end = loop {
        let (kept, bytes) = match process.receive()? {
            Event::Wrote(Stream::Errors, bytes) => (&mut stderr, bytes),
            Event::Wrote(_, bytes) => (&mut stdout, bytes),
            Event::Ended(ending) => break ending.end,
        };
        if kept.len() < KEPT_BYTES {
            kept.extend_from_slice(bytes);
        }
    };
    let tool = shown(launch.command[0].as_ref());
    match end {
        End::Exit(status) => Ok(ToolRun {
            succeeded: status == 0,
            stdout: String::from_utf8_lossy(&stdout).into(),
            stderr: String::from_utf8_lossy(&stderr).into(),
        }),
        End::NotStarted(cause) => Err(Error::Tool(format!("cannot run {tool}: {cause}; {advice}"))),
        End::Signal(name) => Err(Error::Tool(format!("{tool} died of {name}"))),
        _ => Err(Error::Tool(format!("{tool} ran out of time or memory"))),
    }
}
