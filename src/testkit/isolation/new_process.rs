//! Plays a case in a new process, where no earlier game has left anything behind.
//!
//! The new process is this program again. When it reaches the check that is named in its
//! environment, it plays the case on its standard input instead, prints the verdict and exits.

use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::sync::OnceLock;
use std::{env, thread};

use super::suspects::suspects;
use crate::testkit::{Case, Failure};

/// Holds the name of a check, and its settings on a second line.
const REQUEST: &str = "GRASSHOPPER_PLAY_ALONE";
const PASSES: &str = "\ngrasshopper: it passes\n";
const FAILS: &str = "\ngrasshopper: it fails\n";

/// How to start this program so that it reaches a check.
pub struct NewProcess {
    args: Vec<String>,
    request: String,
}

impl NewProcess {
    /// With `args`, this program must call [`serve`] with `name`.
    pub fn new(args: &[&str], name: &str, settings: &str) -> Self {
        let args = args.iter().map(|&arg| arg.into()).collect();
        Self {
            args,
            request: format!("{name}\n{settings}"),
        }
    }

    /// `None` unless this is a fuzz target or one of cargo's tests. No other program is known to be
    /// safe to start again.
    pub(crate) fn of_this_test(name: String, settings: String) -> Option<Self> {
        if request().is_some() {
            return None;
        } else if cfg!(fuzzing) {
            // libFuzzer takes the exit for a crash, and would save its input beside the true one.
            let args = ["-runs=1000", "-exact_artifact_path=/dev/null"];
            return Some(Self::new(&args, &name, &settings));
        }
        // Cargo ends a test program's name with a hash, and the harness names a thread for its test.
        let (program, thread) = (env::current_exe().ok()?, thread::current());
        let (_, hash) = program.file_stem()?.to_str()?.rsplit_once('-')?;
        let test = thread.name().filter(|&test| test != "main")?;
        let is_cargos = hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok();
        is_cargos.then(|| Self::new(&["--exact", test, "--include-ignored"], &name, &settings))
    }

    /// The verdict on `case`. The outer error says why there is none.
    pub fn play(&self, case: &Case) -> io::Result<Result<(), Failure>> {
        let mut command = Command::new(env::current_exe()?);
        command.args(&self.args).env(REQUEST, &self.request);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let output = thread::scope(|scope| {
            // A process that does not read its case gives no verdict, which is reported below.
            scope.spawn(move || drop(write!(stdin, "{case}")));
            child.wait_with_output()
        })?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let failure = printed
            .rsplit_once(FAILS)
            .and_then(|(_, failure)| failure.split_once('\n'));
        match failure {
            Some((kind, detail)) => Ok(Err(Failure::new(kind, detail).on(case.clone()))),
            None if printed.contains(PASSES) => Ok(Ok(())),
            None => Err(io::Error::other(output.status.to_string())),
        }
    }

    /// The failure of `case`, which passes alone, after some earlier game.
    pub fn failure_after_an_earlier_game(&self, case: &Case) -> Option<Failure> {
        let after = |earlier| self.play(&case.clone().after(earlier)).ok()?.err();
        let failure = suspects(case).into_iter().find_map(after)?;
        Some(failure.noting(
            "It needs an earlier game: it passes alone, and fails after the first one below.",
        ))
    }

    /// `failure`, with the earlier game that it needs if it passes alone.
    pub(crate) fn explain(&self, failure: Failure, case: &Case) -> Failure {
        if !matches!(self.play(case), Ok(Ok(()))) {
            super::suspects::remember_failed(case);
            return failure;
        }
        self.failure_after_an_earlier_game(case).unwrap_or_else(|| {
            failure.noting("It passes alone in a new process, so it needs earlier games or chance.")
        })
    }
}

/// If this process was started to play a case on the check of this `name`, does so and exits.
/// `play` gets the settings and the case.
pub fn serve(name: impl FnOnce() -> String, play: impl FnOnce(&str, &Case) -> Result<(), Failure>) {
    let Some((_, settings)) = request().filter(|(wanted, _)| *wanted == name()) else {
        return;
    };
    let text = io::read_to_string(io::stdin()).expect("the parent writes the case");
    // Not `parse`: its decoders would be linked into every fuzzer, which scans them after each run.
    let case = Case::from_text(&text).expect("a case reads back as it was written");
    answer_if_asked(play(settings, &case).as_ref().copied());
}

/// If this process was started to play a case, gives the verdict and exits.
pub(super) fn answer_if_asked(verdict: Result<(), &Failure>) {
    if request().is_some() {
        let text = verdict.map_or_else(
            |failure| format!("{FAILS}{}\n{}", failure.kind(), failure.detail()),
            |()| PASSES.into(),
        );
        let mut stdout = io::stdout();
        // If the parent is gone, nobody is left to tell.
        let _ = stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush());
        process::exit(0);
    }
}

fn request() -> Option<(&'static str, &'static str)> {
    static VALUE: OnceLock<Option<String>> = OnceLock::new();
    VALUE
        .get_or_init(|| env::var(REQUEST).ok())
        .as_ref()?
        .split_once('\n')
}
