//! Runs the command.

use std::time::Duration;

use assert_cmd::Command;

/// Far longer than any call needs: it only catches a hang.
pub const DEADLINE: Duration = Duration::from_secs(120);

/// What a finished process left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs `command` to its end, with `stdin` as its input.
    pub fn of(command: &mut Command, stdin: impl AsRef<[u8]>) -> Self {
        let output = command.write_stdin(stdin.as_ref()).output().unwrap();
        Self {
            status: output.status.code().expect("it hung, or died of a signal"),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    /// Standard output, after checking the exit status.
    #[track_caller]
    pub fn exits(&self, status: i32) -> &str {
        assert_eq!(self.status, status, "{self:#?}");
        &self.stdout
    }

    /// Checks that standard error contains `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }
}

/// The `grasshopper` command with `args`.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grasshopper"));
    command.args(args).timeout(DEADLINE);
    command
}

/// Runs `grasshopper` with `args` and `stdin`.
pub fn grasshopper(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(args), stdin)
}

/// The arguments in a line that has no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
