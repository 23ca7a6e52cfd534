//! Where there is no port, the built-in solver still works and no other solution can start.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::{Event, Launch, Limits, Role, Usage};

pub struct Cleanup;

impl Cleanup {
    pub fn begin() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn check(&self) -> io::Result<()> {
        Ok(())
    }
}

pub enum Process {}

impl Process {
    pub fn start(_: &Launch, _: Limits, _: Role) -> io::Result<Self> {
        let cause = "other solutions can be judged on Linux only";
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }

    pub fn start_reading(launch: &Launch, limits: Limits, _: File) -> io::Result<Self> {
        Self::start(launch, limits, Role::Solution)
    }

    pub fn send(&mut self, _: &[u8]) {}

    pub fn close_input(&mut self) {}

    pub fn receive(&mut self) -> io::Result<Event<'_>> {
        match *self {}
    }

    pub fn stop(&mut self) -> io::Result<()> {
        match *self {}
    }
}

pub fn forbids_programs(_: &Path) -> bool {
    false
}

pub fn may_execute(_: &Path) -> bool {
    true
}

pub fn stack_allowed() -> u64 {
    u64::MAX
}

pub fn address_space_allowed() -> Option<u64> {
    None
}

pub fn act_as_supervisor() -> Option<ExitCode> {
    None
}

pub fn own_usage() -> Option<Usage> {
    None
}
