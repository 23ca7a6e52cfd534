//! The sample grader's format: `T N S`, then `T` secrets, with any whitespace between them.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Secret, Size};
use crate::text::{self, ParseError, quote};

/// The legal values of `T`.
pub const SCENARIOS: RangeInclusive<usize> = 1..=100;

/// The size of the largest file that is read. A full test in UTF-16 is a twelfth of it.
pub const MAX_BYTES: usize = 1 << 20;

/// `T N S`, which starts both a test file and the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// `T`, within [`SCENARIOS`].
    pub scenarios: usize,
    /// `N` and `S`.
    pub size: Size,
}

impl Header {
    /// Takes three words. `line` is where they are missed if there are none.
    pub fn parse<'a>(
        words: &mut impl Iterator<Item = (usize, &'a str)>,
        line: &mut usize,
    ) -> Result<Self, ParseError> {
        let mut number = |name: &str, legal: RangeInclusive<usize>| {
            let missing = || ParseError::new(*line, format!("{name} is missing from \"T N S\""));
            let word;
            (*line, word) = words.next().ok_or_else(missing)?;
            let value = word.parse().ok().filter(|value| legal.contains(value));
            value.ok_or_else(|| {
                let (found, least, most) = (quote(word), legal.start(), legal.end());
                let cause = format!("{name} is {found}, but it must be from {least} to {most}");
                ParseError::new(*line, cause)
            })
        };
        let scenarios = number("T", SCENARIOS)?;
        let (buttons, attacks) = (number("N", Size::BUTTONS)?, number("S", Size::ATTACKS)?);
        let size = Size::new(buttons, attacks).map_err(|error| ParseError::new(*line, error))?;
        Ok(Self { scenarios, size })
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (buttons, attacks) = (self.size.buttons(), self.size.attacks());
        write!(out, "{} {buttons} {attacks}", self.scenarios)
    }
}

/// From 1 to 100 secrets of one size. It displays as its file, without the last newline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    secrets: Vec<Secret>,
}

impl Test {
    /// # Panics
    /// If there are too few or too many secrets, or they differ in size.
    pub fn new(secrets: Vec<Secret>) -> Self {
        assert!(SCENARIOS.contains(&secrets.len()));
        assert!(secrets.iter().all(|each| each.size() == secrets[0].size()));
        Self { secrets }
    }

    /// Reads a whole file.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::from_words(text::words(&text::decode(bytes)?))
    }

    pub(crate) fn from_words<'a>(
        mut words: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Self, ParseError> {
        let mut line = 1;
        let Header { scenarios, size } = Header::parse(&mut words, &mut line)?;
        let mut secrets = Vec::new();
        for number in 1..=scenarios {
            let too_few = || format!("T is {scenarios}, but the input ends before secret {number}");
            let word;
            (line, word) = (words.next()).ok_or_else(|| ParseError::new(line, too_few()))?;
            let secret = Secret::new(size, &word.to_ascii_uppercase())
                .map_err(|error| ParseError::new(line, format!("secret {number}: {error}")))?;
            secrets.push(secret);
        }
        match words.next() {
            None => Ok(Self { secrets }),
            Some((line, extra)) => Err(ParseError::new(
                line,
                format!(
                    "T is {scenarios}, but {} follows the last secret",
                    quote(extra)
                ),
            )),
        }
    }

    /// The size of every secret.
    pub fn size(&self) -> Size {
        self.secrets[0].size()
    }

    /// One secret for each scenario.
    pub fn secrets(&self) -> &[Secret] {
        &self.secrets
    }
}

impl fmt::Display for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scenarios, size) = (self.secrets.len(), self.size());
        write!(out, "{}", Header { scenarios, size })?;
        (self.secrets.iter()).try_for_each(|secret| write!(out, "\n{secret}"))
    }
}
