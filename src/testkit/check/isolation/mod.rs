//! Keeps a solver's panic, hang or crash from passing, and from hiding its case.

#[cfg(unix)]
mod last_words;
mod panic;
mod stopwatch;
mod watch;
pub mod worker;

#[cfg(unix)]
pub use last_words::raise_stack_limit;
pub use stopwatch::{NAP, Stopwatch};
pub use watch::{Place, RUNAWAY_BYTES, Usage, Watch, lock};

/// The statement's limit on memory, which a solver may all use as its stack.
pub const STACK_BYTES: usize = 256 << 20;
