//! One line of progress that rewrites itself, when standard error is a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Dropping it clears the line.
#[derive(Default)]
pub struct Progress {
    last_shown: Option<Instant>,
}

impl Progress {
    pub fn show(&mut self, line: impl Display) {
        let is_due = self.last_shown.is_none_or(|last| last.elapsed() > PERIOD);
        if is_due && io::stderr().is_terminal() {
            self.last_shown = Some(Instant::now());
            // Progress that cannot be shown is no reason to stop.
            let _ = write!(io::stderr(), "{CLEAR_LINE}{line}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.last_shown.is_some() {
            let _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    }
}
