//! Skips a test on a machine that lacks a tool, so that `cargo test` needs only Rust.

use std::io::{self, Write};
use std::process::Command;
use std::{env, thread};

/// `.ci/run` installs every tool and sets this, which makes a skip a failure.
const NO_SKIPS: &str = "GRASSHOPPER_NO_SKIPS";

/// Ends the test early, and says so, unless each of these tools can be run.
macro_rules! needs {
    ($($tool:expr),+) => {
        if $($crate::needs::lacks($tool))||+ {
            return;
        }
    };
}
pub(crate) use needs;

/// Whether `tool` cannot be run. If so, it says that the current test is skipped.
pub fn lacks(tool: &str) -> bool {
    let version = Command::new(tool).arg("--version").output();
    if version.is_ok_and(|output| output.status.success()) {
        return false;
    }
    assert!(env::var_os(NO_SKIPS).is_none(), "{tool} is missing");
    let thread = thread::current();
    let test = thread.name().unwrap_or("a test");
    // The harness would hide what `eprintln!` says in a test that passes.
    let line = format!("skipped {test}: it needs {tool}\n");
    io::stderr().write_all(line.as_bytes()).unwrap();
    true
}
