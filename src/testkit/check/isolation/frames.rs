//! The solver's part of a backtrace.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::fmt;
use std::sync::Arc;

/// It displays as the frames between a panic and the kit. Naming them is slow, so it waits until
/// then, when the game's clock has stopped.
#[derive(Clone)]
pub struct Frames(Arc<Backtrace>);

impl Frames {
    /// `None` unless `RUST_BACKTRACE` asks for them.
    pub fn capture() -> Option<Self> {
        let backtrace = Backtrace::capture();
        let is_captured = backtrace.status() == BacktraceStatus::Captured;
        is_captured.then(|| Self(Arc::new(backtrace)))
    }
}

impl fmt::Display for Frames {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.0.to_string();
        let lines: Vec<&str> = all.lines().collect();
        let is_panic = |line: &&str| line.contains("__rust_end_short_backtrace");
        let from_panic = &lines[lines.iter().position(is_panic).unwrap_or(0)..];
        let is_kit = |line: &&str| line.contains(": grasshopper::testkit::");
        let length = from_panic.iter().position(is_kit);
        out.write_str(&from_panic[..length.unwrap_or(from_panic.len())].join("\n"))
    }
}

/// Two failures are the same, by whatever calls they came about.
impl PartialEq for Frames {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Frames {}
