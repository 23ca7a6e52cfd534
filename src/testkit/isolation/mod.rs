//! Keeps a solver's panics, hangs and leftover state from hiding its case.

mod hang;
mod new_process;
mod panic;
mod suspects;

pub use hang::watch;
pub use new_process::{NewProcess, serve};
pub use suspects::remember;
