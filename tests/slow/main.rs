//! Exhaustive sweeps, and tests that start many processes or need another compiler.
//!
//! `cargo slow` runs them. It needs `g++`, `clang++`, a JDK and `python3`, and a test
//! fails without its tool.

mod every_lie;
mod every_secret;
mod flood;
#[cfg(target_os = "linux")]
mod islands;
#[cfg(target_os = "linux")]
mod judge;
mod kit;
#[path = "../support/run.rs"]
mod run;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod worst;
