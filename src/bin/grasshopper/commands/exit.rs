//! How a subcommand ends, and the exit status of each way.

use std::fmt::Display;

const TOOL_FAILED: u8 = 3;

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
    pub status: u8,
    pub message: String,
}

pub type Result<T = Status> = std::result::Result<T, Error>;

impl Error {
    /// The solution under test is at fault.
    pub fn failed(message: impl Display) -> Self {
        Self::new(Status::Failed as u8, message)
    }

    /// The call or the input is at fault.
    pub fn bad_input(message: impl Display) -> Self {
        Self::new(2, message)
    }

    /// The tool could not do its job.
    pub fn tool(message: impl Display) -> Self {
        Self::new(TOOL_FAILED, message)
    }

    fn new(status: u8, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }
}

/// When memory runs out, Rust says so and aborts. This makes that the status of [`Error::tool`].
pub fn on_abort() {
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGABRT, flag};
        let always = std::sync::Arc::new(true.into());
        let _ = flag::register_conditional_shutdown(SIGABRT, TOOL_FAILED.into(), always);
    }
}

/// Makes a write past `ulimit -f` fail as any other does. Unlike ignoring the signal, a handler is
/// not passed on to the programs that we start.
pub fn survive_the_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
