//! The command, run as a process. These tests are quick, and need only Rust.

mod docs;
mod flood;
mod guard;
#[cfg(target_os = "linux")]
mod judge;
mod marking;
mod play;
mod puzzle;
mod readme;
mod regression;
#[path = "../support/run.rs"]
mod run;
#[path = "../support/mod.rs"]
mod support;
