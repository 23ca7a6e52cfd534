//! The fuzz targets by name. The fuzzer, proptest, the replay test and `cargo replay` all come in
//! here.

pub mod honest;
pub mod lying;
pub mod parsers;
pub mod simulator;

use std::fmt::Write;
use std::path::Path;

use crate::flood::checks as flood;
use crate::testkit::Case;
use crate::testkit::failure::{Failure, catching};
use crate::text::ParseError;
use simulator::Script;

/// A generator and its oracle.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What `cargo fuzz run` takes, and the name of its folders of seeds and regressions.
    pub name: &'static str,
    oracle: Oracle,
}

#[derive(Clone, Copy, Debug)]
enum Oracle {
    /// Plays the solver on a [`Case`], which has a text form and can be shrunk.
    Solver { may_lie: bool },
    /// Decodes the bytes itself.
    Bytes {
        check: fn(&[u8]) -> Result<(), Failure>,
        describe: fn(&[u8]) -> String,
    },
}

impl Target {
    /// The solver, on any valid secret.
    pub const HONEST: Self = Self {
        name: "honest",
        oracle: Oracle::Solver { may_lie: false },
    };

    /// The solver, on a controller that lies.
    pub const LYING: Self = Self {
        name: "lying",
        oracle: Oracle::Solver { may_lie: true },
    };

    /// The simulator, on any combos.
    pub const SIMULATOR: Self = Self {
        name: "simulator",
        oracle: Oracle::Bytes {
            check: |bytes| Script::decode(bytes).check().map(drop),
            describe: |bytes| Script::decode(bytes).to_string(),
        },
    };

    /// Every reader, on raw bytes.
    pub const PARSERS: Self = Self {
        name: "parsers",
        oracle: Oracle::Bytes {
            check: |bytes| parsers::check(bytes).map(drop),
            describe: |bytes| bytes.escape_ascii().to_string(),
        },
    };

    /// Flood fill and islands, on any grid.
    pub const FLOOD: Self = Self {
        name: "flood",
        oracle: Oracle::Bytes {
            check: |bytes| {
                let result = flood::check(&flood::Case::from_bytes(bytes));
                result.map_err(|fault| Failure::new("differs from the oracle", fault))
            },
            describe: |bytes| flood::Case::from_bytes(bytes).to_string(),
        },
    };

    /// The grid readers, on raw bytes.
    pub const GRIDS: Self = Self {
        name: "grids",
        oracle: Oracle::Bytes {
            check: |bytes| {
                let result = crate::flood::files::check::check_bytes(bytes);
                result.map_err(|fault| Failure::new("a grid reader", fault))
            },
            describe: |bytes| bytes.escape_ascii().to_string(),
        },
    };

    /// Every target.
    pub const ALL: [Self; 6] = [
        Self::HONEST,
        Self::LYING,
        Self::SIMULATOR,
        Self::PARSERS,
        Self::FLOOD,
        Self::GRIDS,
    ];

    /// Whether a file is text. The name decides, so that a typo in a case is not taken for bytes.
    pub fn is_text(path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| extension == "txt" || extension == "in")
    }

    /// The case in a case file or in the fuzzer's bytes. `None` if this target plays no cases.
    pub fn case(self, stored: &[u8], is_text: bool) -> Result<Option<Case>, ParseError> {
        match self.oracle {
            Oracle::Solver { .. } if is_text => Case::parse(stored).map(Some),
            Oracle::Solver { may_lie } => Ok(Some(Case::decode(stored, may_lie))),
            Oracle::Bytes { .. } => Ok(None),
        }
    }

    /// Runs the oracle on each scenario of `case`.
    pub fn check(self, case: &Case) -> Result<(), Failure> {
        let is_honest = matches!(self.oracle, Oracle::Solver { may_lie: false });
        let check_one = |secret| match case.lies[..] {
            [] if is_honest => honest::check(secret).map(drop),
            _ => lying::check(secret, &case.lies).map(drop),
        };
        catching(|| case.test.secrets().iter().try_for_each(check_one))
    }

    /// Runs the oracle. The error gives the failure, its case, and the command that replays it.
    pub fn run_case(self, case: &Case) -> Result<(), String> {
        self.check(case).map_err(|failure| {
            self.report(&failure, &case.to_string(), format!("{case}\n").as_bytes())
        })
    }

    /// Like [`run_case`](Self::run_case), on what the fuzzer's `bytes` stand for.
    pub fn run_bytes(self, bytes: &[u8]) -> Result<(), String> {
        match self.oracle {
            Oracle::Solver { may_lie } => self.run_case(&Case::decode(bytes, may_lie)),
            Oracle::Bytes { check, describe } => catching(|| check(bytes))
                .map_err(|failure| self.report(&failure, &describe(bytes), bytes)),
        }
    }

    /// Like [`run_case`](Self::run_case), on a stored file. The outer error is a malformed case.
    pub fn run_stored(
        self,
        stored: &[u8],
        is_text: bool,
    ) -> Result<Result<(), String>, ParseError> {
        Ok(match self.case(stored, is_text)? {
            Some(case) => self.run_case(&case),
            None => self.run_bytes(stored),
        })
    }

    /// The whole of a fuzz target.
    ///
    /// # Panics
    /// If the oracle fails.
    pub fn fuzz(self, bytes: &[u8]) {
        if let Err(report) = self.run_bytes(bytes) {
            panic!("{report}");
        }
    }

    fn report(self, failure: &Failure, readable: &str, stored: &[u8]) -> String {
        let (format, name) = (printf_format(stored), self.name);
        let replay = format!("printf -- '{format}' | cargo replay {name}");
        format!("{failure}\n\nThe case:\n{readable}\n\nReplay it:\n{replay}\n")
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
