//! The fuzz targets by name. The fuzzer, the replay test and `cargo replay` all come in here.

use std::fmt::Write;
use std::path::Path;

use super::case::Case;
use super::failure::{Failure, catching};
use super::simulator::Script;
use super::{flood, honest, lying, parsers};
use crate::formats::text::ParseError;

/// A generator and its oracle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Target {
    /// The solver, on any valid secret
    Honest,
    /// The solver, on a controller that lies
    Lying,
    /// The simulator, on any combos
    Simulator,
    /// Every reader, on raw bytes
    Parsers,
    /// Flood fill and islands, on any grid
    Flood,
}

/// What a target is run on.
#[derive(Clone, Debug)]
pub enum Input {
    /// For `honest` and `lying`.
    Case(Case),
    /// For the others, which decode it themselves.
    Bytes(Vec<u8>),
}

impl Target {
    /// Every target.
    pub const ALL: [Self; 5] = [
        Self::Honest,
        Self::Lying,
        Self::Simulator,
        Self::Parsers,
        Self::Flood,
    ];

    /// The name that `cargo fuzz run` takes, and of its folders of seeds and regressions.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The input that the fuzzer's `bytes` stand for.
    pub fn decode(self, bytes: &[u8]) -> Input {
        match self {
            Self::Honest | Self::Lying => Input::Case(Case::decode(bytes, self == Self::Lying)),
            _ => Input::Bytes(bytes.to_vec()),
        }
    }

    /// Whether a file is text. The name decides, so that a typo in a case is not taken for bytes.
    pub fn is_text(path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| extension == "txt" || extension == "in")
    }

    /// The input in a stored file. For `honest` and `lying`, a text file is a case file.
    pub fn load(self, bytes: &[u8], is_text: bool) -> Result<Input, ParseError> {
        match self {
            Self::Honest | Self::Lying if is_text => Case::parse(bytes).map(Input::Case),
            _ => Ok(self.decode(bytes)),
        }
    }

    /// Runs the oracle.
    pub fn check(self, input: &Input) -> Result<(), Failure> {
        catching(|| match input {
            Input::Case(case) => case.test.secrets().iter().try_for_each(|secret| {
                if self == Self::Honest && case.lies.is_empty() {
                    honest::check(secret).map(drop)
                } else {
                    lying::check(secret, &case.lies).map(drop)
                }
            }),
            Input::Bytes(bytes) => match self {
                Self::Simulator => Script::decode(bytes).check().map(drop),
                Self::Flood => flood::check(&flood::Case::from_bytes(bytes))
                    .map_err(|fault| Failure::new("differs from the oracle", fault)),
                _ => parsers::check(bytes).map(drop),
            },
        })
    }

    /// Runs the oracle. The error gives the failure, its case, and the command that replays it.
    pub fn run(self, input: &Input) -> Result<(), String> {
        self.check(input).map_err(|failure| {
            let (readable, stored) = match input {
                Input::Case(case) => (case.to_string(), format!("{case}\n").into_bytes()),
                Input::Bytes(bytes) => (self.describe(bytes), bytes.clone()),
            };
            let (format, name) = (printf_format(&stored), self.name());
            let replay = format!("printf -- '{format}' | cargo replay {name}");
            format!("{failure}\n\nThe case:\n{readable}\n\nReplay it:\n{replay}\n")
        })
    }

    /// The whole of a fuzz target.
    ///
    /// # Panics
    /// If the oracle fails.
    pub fn fuzz(self, bytes: &[u8]) {
        if let Err(report) = self.run(&self.decode(bytes)) {
            panic!("{report}");
        }
    }

    fn describe(self, bytes: &[u8]) -> String {
        match self {
            Self::Simulator => Script::decode(bytes).to_string(),
            Self::Flood => flood::Case::from_bytes(bytes).to_string(),
            _ => bytes.escape_ascii().to_string(),
        }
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
