//! The command, run as a process.

mod docs;
mod flood;
mod guard;
#[cfg(target_os = "linux")]
mod islands;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod needs;
mod play;
mod puzzle;
mod readme;
mod regression;
mod run;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod worst;
