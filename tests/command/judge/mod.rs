//! Other people's solutions.

mod cleanup;
mod cpp;
mod examples;
mod hunt;
mod misbehaviour;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::puzzle::words;
use crate::run::{Run, command};

/// With one attack, every answer is `AAAA`.
const ONE: &str = "1 4 1 AAAA";
const THREE: &str = "3 4 1 AAAA AAAA AAAA";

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

    fn command(&self, call: &str) -> Command {
        let mut command = command(&words(call));
        command.current_dir(self.0.path()).env_remove("CXXFLAGS");
        command
    }

    fn run(&self, call: &str, stdin: &str) -> Run {
        Run::of(&mut self.command(call), stdin)
    }
}
