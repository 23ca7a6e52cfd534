//! Runs a compiler or an interpreter to its end, with the same clean-up as a solution gets.

use std::time::Duration;

use super::{End, Launch, Limits, MEGABYTE, Process};
use crate::judge::{Error, Result};

/// Only a runaway tool reaches these.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    memory: 4096 * MEGABYTE,
    idle: Duration::from_secs(60),
};

pub struct ToolRun {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// `advice` says what to do if the tool is missing.
pub fn run_tool(launch: &Launch, advice: &str) -> Result<ToolRun> {
    let mut process = Process::start(launch, LIMITS)?;
    process.close_input();
    let mut stdout = Vec::new();
    while let Some(bytes) = process.receive()? {
        stdout.extend_from_slice(bytes);
    }
    let ending = process.stop()?;
    let tool = launch.command[0].display();
    match ending.end {
        End::Exit(status) => Ok(ToolRun {
            succeeded: status == 0,
            stdout: String::from_utf8_lossy(&stdout).into(),
            stderr: String::from_utf8_lossy(&ending.stderr).into(),
        }),
        End::NotStarted(error) => Err(Error::Tool(format!("cannot run {tool}: {error}; {advice}"))),
        End::Signal(name) => Err(Error::Tool(format!("{tool} died of {name}"))),
        _ => Err(Error::Tool(format!("{tool} ran out of time or memory"))),
    }
}
