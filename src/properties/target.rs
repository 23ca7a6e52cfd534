//! A fuzz target by name, for what replays its stored inputs.

use std::fmt;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};

use super::watched;
use crate::testkit::{Case, ParseError, stored_case};

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What `cargo fuzz run` takes, and the name of its folders of seeds and regressions.
    pub name: &'static str,
    /// How its stored inputs are read and checked.
    pub input: Input,
}

/// What a target's inputs are.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Case files, which the kit can play and shrink too.
    Case {
        /// What any other bytes stand for.
        decode: fn(&[u8]) -> arbitrary::Result<Case>,
        /// The oracle.
        check: fn(&Case),
    },
    /// Bytes that only the target understands.
    Bytes {
        /// What they stand for, in words.
        describe: fn(&[u8]) -> String,
        /// The oracle.
        check: fn(&[u8]),
    },
}

impl Target {
    /// The target with this name.
    // Were it not inline, each fuzz target would compile every other's oracle, and `flood`'s is slow.
    #[inline]
    pub fn named(name: &str) -> Option<Self> {
        let mut targets = super::TARGETS.into_iter();
        targets.find(|target| target.name == name)
    }

    /// The case that is stored as `bytes` at `path`, or `None` if this target plays no cases.
    pub fn case(self, path: &Path, bytes: &[u8]) -> Result<Option<Case>, ParseError> {
        match self.input {
            Input::Case { decode, .. } => stored_case(path, bytes, decode).map(Some),
            Input::Bytes { .. } => Ok(None),
        }
    }

    /// Runs the oracle on the input that is stored as `bytes` at `path`.
    ///
    /// # Panics
    /// If the oracle fails.
    pub fn check(self, path: &Path, bytes: &[u8]) -> Result<(), ParseError> {
        match self.input {
            Input::Case { decode, check } => watched(&stored_case(path, bytes, decode)?, check),
            Input::Bytes { check, .. } => watched(&File(bytes.into()), |file| check(&file.0)),
        }
        Ok(())
    }
}

/// The bytes of a file. They show as escaped text, which is what `cargo fuzz fmt` then prints.
#[derive(Clone)]
pub struct File(pub Vec<u8>);

impl fmt::Debug for File {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.escape_ascii())
    }
}

impl<'a> Arbitrary<'a> for File {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.bytes(input.len()).map(|bytes| Self(bytes.into()))
    }
}
