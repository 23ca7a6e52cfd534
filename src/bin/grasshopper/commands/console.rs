//! Standard output and standard error, with no panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use super::exit::{Error, Result};

/// Lets `write` fill standard output, and flushes it.
///
/// A closed pipe is no error, so that the exit status under `| head` is still the true one.
pub fn write_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::tool(format_args!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Prints one line on standard output.
pub fn print_line(line: impl Display) -> Result<()> {
    write_stdout(|out| writeln!(out, "{line}"))
}

/// Prints `value` as JSON on standard output.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print_line(serde_json::to_string_pretty(value).map_err(Error::tool)?)
}

/// Prints one line on standard error.
pub fn note(line: impl Display) {
    // If standard error is broken, there is nowhere left to say so.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
