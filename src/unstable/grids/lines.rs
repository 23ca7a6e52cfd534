//! The lines of a text file, and what a reader has to say about them.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::cells;
use crate::text::{self, ParseError};

/// Decodes `bytes` as text, or says what kind of file they are.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let decoded = text::decode(bytes);
    // Signatures are short, and a row of letters may well start with `BM` or `GIF`.
    let is_text = decoded.as_ref().is_ok_and(|text| !text.contains('\0'));
    match infer::get(bytes).filter(|_| !is_text) {
        None => decoded,
        Some(kind) => {
            let kind = kind.extension().to_uppercase();
            let cause = format!("{kind} files are not read; save it as text, PNG or JPEG");
            Err(ParseError::new(1, cause))
        }
    }
}

/// Something that a reader left out, or had to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The line, counted from 1.
    pub line: usize,
    /// What the user should know.
    pub remark: String,
    /// Whether words of the user's are missing from the grid.
    pub is_loss: bool,
}

impl Note {
    pub(super) fn new(line: usize, remark: impl Display) -> Self {
        let (remark, is_loss) = (remark.to_string(), false);
        Self {
            line,
            remark,
            is_loss,
        }
    }

    pub(super) fn loss(line: usize, remark: impl Display) -> Self {
        Self {
            is_loss: true,
            ..Self::new(line, remark)
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.remark)
    }
}

/// A line's number and its text.
pub type Line<'a> = (usize, &'a str);

/// The lines from some point on. They are cut anew for each pass, as a list could outweigh the grid.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    text: &'a str,
    skipped: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, skipped: 0 }
    }

    pub fn all(self) -> impl Iterator<Item = Line<'a>> {
        text::lines(self.text).skip(self.skipped)
    }

    /// The lines that have more than separators.
    pub fn with_cells(self) -> impl Iterator<Item = Line<'a>> {
        self.all()
            .filter(|(_, line)| !line.chars().all(cells::is_separator))
    }

    /// The first line with cells and the lines below it, if one of those has cells too.
    pub fn split_first(self) -> Option<(Line<'a>, Self)> {
        let (skipped, line) = self.with_cells().next()?;
        let below = Self { skipped, ..self };
        below.with_cells().next().map(|_| ((skipped, line), below))
    }
}
