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
        let scenarios = take_number("T", SCENARIOS, words, line)?;
        let buttons = take_number("N", Size::BUTTONS, words, line)?;
        let attacks = take_number("S", Size::ATTACKS, words, line)?;
        let size = Size::new(buttons, attacks).map_err(|error| ParseError::new(*line, error))?;
        Ok(Self { scenarios, size })
    }
}

/// Takes the next word as the number called `name`, and moves `line` on to that word's.
fn take_number<'a>(
    name: &str,
    legal: RangeInclusive<usize>,
    words: &mut impl Iterator<Item = (usize, &'a str)>,
    line: &mut usize,
) -> Result<usize, ParseError> {
    let Some((its_line, word)) = words.next() else {
        let cause = format!("{name} is missing from \"T N S\"");
        return Err(ParseError::new(*line, cause));
    };
    *line = its_line;
    match word.parse() {
        Ok(number) if legal.contains(&number) => Ok(number),
        _ => {
            let cause = format!(
                "{name} is {}, but it must be from {} to {}",
                quote(word),
                legal.start(),
                legal.end()
            );
            Err(ParseError::new(*line, cause))
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenarios, size } = self;
        write!(out, "{scenarios} {} {}", size.buttons(), size.attacks())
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
            let Some((its_line, word)) = words.next() else {
                let cause = format!("T is {scenarios}, but the input ends before secret {number}");
                return Err(ParseError::new(line, cause));
            };
            line = its_line;
            let secret = Secret::new(size, &word.to_ascii_uppercase())
                .map_err(|error| ParseError::new(line, format!("secret {number}: {error}")))?;
            secrets.push(secret);
        }
        if let Some((line, extra)) = words.next() {
            let extra = quote(extra);
            let cause = format!("T is {scenarios}, but {extra} follows the last secret");
            return Err(ParseError::new(line, cause));
        }
        Ok(Self { secrets })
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
        let header = Header {
            scenarios: self.secrets.len(),
            size: self.size(),
        };
        write!(out, "{header}")?;
        for secret in &self.secrets {
            write!(out, "\n{secret}")?;
        }
        Ok(())
    }
}
