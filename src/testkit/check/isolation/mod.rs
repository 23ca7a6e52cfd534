//! Keeps a solver's panics, hangs and crashes from hiding its case, inside one process.

mod frames;
mod last_words;
mod ongoing;
mod panic;
mod stopwatch;
mod watch;

pub use frames::Frames;
#[cfg(unix)]
pub use last_words::raise_stack_limit;
pub use ongoing::{note_fault, note_panic};
pub use panic::{catching, listen_to_other_threads};
pub use stopwatch::{LONGEST_LAP, Lap, NAP, Stopwatch};
pub use watch::{Watch, seconds};

/// The statement's limit on memory, which a solver may all use as its stack.
pub const STACK_BYTES: usize = 256 << 20;
