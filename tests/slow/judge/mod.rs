//! Other people's solutions.

mod builds;
mod class;
mod cleanup;
mod cpp;
mod examples;
mod export;
mod folder;
mod hunt;
mod java;
mod languages;
mod misbehaviour;
mod python;
mod score;
mod setting;
mod stack;
mod trace;

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::run::words;
use crate::run::{Run, command};

/// With one attack, every answer is `AAAA`.
const ONE: &str = "1 4 1 AAAA";
const THREE: &str = "3 4 1 AAAA AAAA AAAA";

/// The whole suite takes seconds, but minutes on a machine that is busy with other work.
const SUITE_DEADLINE: Duration = Duration::from_secs(600);

/// An old standard has far smaller headers, so these flags build C++ in half the time.
const QUICK_FLAGS: &str = "-O0 -std=c++11";

const WRONG: &str = "Yanlis cevap (Wrong answer)";

/// Grades a shell script, which starts with `T` in `$t`.
fn grade_script(script: &str, options: &[&str], test: &str) -> Run {
    let script = format!("read t n s; {script}");
    let mut grade = command(&["grade"]);
    Run::of(grade.args(options).args(["--", "sh", "-c", &script]), test)
}

#[track_caller]
fn assert_lines(run: &Run, expected: &[&str]) {
    let status = i32::from(expected.iter().any(|line| line.parse::<usize>().is_err()));
    assert_eq!(
        run.exits(status).lines().collect::<Vec<_>>(),
        expected,
        "{}",
        run.stderr
    );
}

/// A user's working folder.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::with_prefix("a folder ").unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, started here, with none of the developer's own flags.
    fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).timeout(SUITE_DEADLINE);
        for flags in ["CXXFLAGS", "CFLAGS", "RUSTFLAGS", "JAVACFLAGS"] {
            command.env_remove(flags);
        }
        command
    }

    fn command(&self, call: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_grasshopper"));
        command.args(words(call));
        command
    }

    fn shell(&self, script: &str) -> Run {
        Run::of(self.program("sh").args(["-c", script]), "")
    }

    fn run(&self, call: &str, stdin: &str) -> Run {
        Run::of(&mut self.command(call), stdin)
    }

    /// For a C++ solution whose speed and standard do not matter.
    fn run_quick_build(&self, call: &str, stdin: &str) -> Run {
        Run::of(self.command(call).env("CXXFLAGS", QUICK_FLAGS), stdin)
    }
}
