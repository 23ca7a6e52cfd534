//! How a subcommand ends, and the exit status of each way.

use std::fmt::Display;
use std::process::ExitCode;

use super::console::note;
use crate::judge;

/// The end of a subcommand that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// The solution under test is at fault.
    Failed = 1,
}

impl Status {
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Success }
    }
}

/// Why a subcommand stopped early.
#[derive(Debug)]
pub struct Error {
    status: u8,
    message: String,
}

pub type Result<T = Status> = std::result::Result<T, Error>;

impl From<judge::Error> for Error {
    fn from(error: judge::Error) -> Self {
        match error {
            judge::Error::Compile(_) => Self::new(Status::Failed as u8, error),
            judge::Error::BadSolution(_) => Self::bad_input(error),
            judge::Error::Tool(_) | judge::Error::Io(_) => Self::tool(error),
        }
    }
}

impl Error {
    /// The call or the input is at fault.
    pub fn bad_input(message: impl Display) -> Self {
        Self::new(2, message)
    }

    /// The tool could not do its job.
    pub fn tool(message: impl Display) -> Self {
        Self::new(3, message)
    }

    fn new(status: u8, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }
}

/// Prints the error, if any, and gives the exit status.
pub fn report(result: Result) -> ExitCode {
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            note(format_args!("error: {}", error.message));
            ExitCode::from(error.status)
        }
    }
}
