//! How a subcommand ends, and the exit status of each way.

use std::fmt::Display;
use std::process::ExitCode;

use super::console::note;

/// The end of a subcommand that did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// The solution under test is at fault.
    Failed = 1,
}

/// Why a subcommand stopped early.
#[derive(Debug)]
pub struct Error {
    status: u8,
    message: String,
}

pub type Result<T = Status> = std::result::Result<T, Error>;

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
