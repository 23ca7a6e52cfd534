//! The kit on solvers with known faults, used as an outsider would.
//!
//! A child is its test started again, so each test makes its folder anew and never asserts on that
//! folder before its last hunt.

mod checking;
mod costly;
mod hunting;
mod identity;
#[cfg(unix)]
mod last_words;
#[cfg(target_os = "linux")]
mod leftovers;
mod solvers;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use grasshopper::testkit::{Case, Hunt};

/// Short, so that a hang is soon found. It is still many times what any game needs.
const DEADLINE: Duration = Duration::from_millis(200);

/// The smallest case on which most of the faulty solvers fail.
const RARE: &str = "1 4 3 ACCB";

const IS_ALONE: &str = "PLAYS_ALONE";

fn case(text: &str) -> Case {
    text.parse().unwrap()
}

fn is_child() -> bool {
    env::var_os("GRASSHOPPER_CHILD_OF").is_some()
}

fn is_alone() -> bool {
    env::var_os(IS_ALONE).is_some()
}

/// An empty folder of this test's own. The processes that the test starts leave it as it is.
fn folder() -> PathBuf {
    let test = thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    if !is_child() && !is_alone() {
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
    }
    folder
}

fn hunt() -> Hunt {
    Hunt::new().folder(folder())
}

/// Starts this test again in a process of its own, where it runs `body` and ends.
fn alone(body: impl FnOnce()) -> Command {
    alone_in(&env::current_exe().unwrap(), body)
}

fn alone_in(program: &Path, body: impl FnOnce()) -> Command {
    if is_alone() {
        body();
        std::process::exit(0);
    }
    let mut command = Command::new(program);
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command.env(IS_ALONE, "1");
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

/// Returns what it wrote to standard error.
#[track_caller]
fn assert_passes(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");
    stderr.into()
}

#[track_caller]
fn assert_says(report: impl Display, words: &str) {
    assert!(
        report.to_string().contains(words),
        "no {words:?} in {report}"
    );
}
