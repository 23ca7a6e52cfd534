//! Where there is no port, the built-in solver still works and no other solution can start.

use std::io;
use std::process::ExitCode;

use super::{Ending, Launch, Limits, Usage};

pub struct Cleanup;

impl Cleanup {
    pub fn begin() -> io::Result<Self> {
        Ok(Self)
    }
}

pub enum Process {}

impl Process {
    pub fn start(_: &Launch, _: Limits) -> io::Result<Self> {
        let cause = "other solutions can be judged on Linux only";
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }

    pub fn send(&mut self, _: &[u8]) {}

    pub fn close_input(&mut self) {}

    pub fn receive(&mut self) -> io::Result<Option<&[u8]>> {
        match *self {}
    }

    pub fn has_exited_cleanly(&self) -> bool {
        match *self {}
    }

    pub fn stop(self) -> io::Result<Ending> {
        match self {}
    }
}

pub fn act_as_supervisor() -> Option<ExitCode> {
    None
}

pub fn own_usage() -> Option<Usage> {
    None
}
