//! This crate's own fuzz targets by name, for the fuzzer, the tests, `cargo replay` and
//! `cargo shrink`.

pub mod flood;
pub mod grids;
mod inputs;
mod list;
pub mod naive;
pub mod parsers;
pub mod simulator;
pub mod solver;

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use crate::testkit::check::isolation::Watch;
use crate::testkit::{self, Case, Failure, Outcome, ParseError, fuzzer};
pub use inputs::File;

/// For an oracle on bytes, which may check megabytes in many ways.
const DEADLINE: Duration = Duration::from_secs(20);

/// A decoder of inputs, and its oracle.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What `cargo fuzz run` takes, and the name of its folders of seeds and regressions.
    pub name: &'static str,
    oracle: Oracle,
}

#[derive(Clone, Copy, Debug)]
enum Oracle {
    /// Plays the solver on a [`Case`], which has a text form and can be shrunk.
    Solver(fn(&[u8]) -> Case),
    /// Decodes the bytes itself.
    Bytes {
        check: fn(&[u8]) -> Result<(), Failure>,
        describe: fn(&[u8]) -> String,
    },
}

impl Target {
    /// Whether a stored file is a case file.
    pub fn is_text(path: &Path) -> bool {
        testkit::is_text(path)
    }

    /// The case in a case file or in the fuzzer's bytes. `None` if this target plays no cases.
    pub fn case(self, stored: &[u8], is_text: bool) -> Result<Option<Case>, ParseError> {
        match self.oracle {
            Oracle::Solver(_) if is_text => Case::parse(stored).map(Some),
            Oracle::Solver(decode) => Ok(Some(decode(stored))),
            Oracle::Bytes { .. } => Ok(None),
        }
    }

    /// What the fuzzer's `bytes` stand for.
    pub fn describe(self, bytes: &[u8]) -> String {
        match self.oracle {
            Oracle::Solver(decode) => decode(bytes).to_string(),
            Oracle::Bytes { describe, .. } => describe(bytes),
        }
    }

    /// Checks the solver. The error gives the failure, its case, and the command that replays it.
    pub fn run_case(self, case: impl Into<Case>) -> Result<Vec<Outcome>, String> {
        solver::check(case).map_err(|failure| self.report(&failure))
    }

    /// Like [`run_case`](Self::run_case), on what the fuzzer's `bytes` stand for.
    pub fn run_bytes(self, bytes: &[u8]) -> Result<(), String> {
        match self.oracle {
            Oracle::Solver(decode) => self.run_case(decode(bytes)).map(drop),
            Oracle::Bytes { check, describe } => {
                let input = bytes.to_vec();
                let watch = Watch::new(Some(DEADLINE), None);
                let result = watch.run(move || check(&input)).flatten();
                result.map_err(|failure| {
                    let case = describe(bytes);
                    format!(
                        "{failure}\n\nThe case:\n{case}\n{}",
                        self.replay_line(bytes)
                    )
                })
            }
        }
    }

    /// The whole of a fuzz target that plays the solver.
    ///
    /// # Panics
    /// If the oracle fails.
    pub fn fuzz(self, case: impl Into<Case>) {
        let Err(failure) = solver::check(case) else {
            return;
        };
        // A check shrinks under one guard and one limit on combos, but ours shrink with the case.
        let failure = fuzzer::shrink_failure(failure, false, |case| solver::check(case).err());
        panic!("{}", self.report(&failure));
    }

    /// The failure, its case, and the command that replays it.
    pub fn report(self, failure: &Failure) -> String {
        let replay = failure
            .case()
            .map(|case| self.replay_line(format!("{case}\n").as_bytes()));
        format!("{failure}{}", replay.unwrap_or_default())
    }

    fn replay_line(self, stored: &[u8]) -> String {
        let (format, name) = (printf_format(stored), self.name);
        format!("\nReplay it:\nprintf -- '{format}' | cargo replay {name}\n")
    }
}

/// A format, for single quotes in a shell, from which `printf` writes `bytes`.
fn printf_format(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut format, &byte| {
        match byte {
            b'\n' => format.push_str("\\n"),
            b' '..=b'~' if !b"'\\%".contains(&byte) => format.push(byte.into()),
            _ => write!(format, "\\{byte:03o}").expect("a string takes any text"),
        }
        format
    })
}
