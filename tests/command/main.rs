//! The command, run as a process.

mod docs;
mod flood;
mod guard;
#[cfg(target_os = "linux")]
mod judge;
mod puzzle;
mod regression;
mod run;
#[path = "../support/mod.rs"]
mod support;
