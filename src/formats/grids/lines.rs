//! The lines of a text file, and what a reader has to say about them.

use std::borrow::Cow;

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

    /// The lines that have more than whitespace.
    pub fn visible(self) -> impl Iterator<Item = Line<'a>> {
        self.all().filter(|(_, line)| !line.trim().is_empty())
    }

    /// Each word with the number of its line.
    pub fn words(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.all()
            .flat_map(|(number, line)| cells::words(line).map(move |word| (number, word)))
    }

    /// The number of the first line that has cells.
    pub fn first_number(self) -> usize {
        self.with_cells().next().map_or(1, |(number, _)| number)
    }

    /// The lines that have more than separators.
    pub fn with_cells(self) -> impl Iterator<Item = Line<'a>> {
        self.all()
            .filter(|(_, line)| !line.chars().all(cells::is_separator))
    }

    /// The first line with cells, and the lines below it.
    pub fn first_and_below(self) -> Option<(Line<'a>, Self)> {
        let (number, line) = self.with_cells().next()?;
        let below = Self {
            text: self.text,
            skipped: number,
        };
        Some(((number, line), below))
    }

    /// The first line with cells and the lines below it, if one of those has cells too.
    pub fn split_first(self) -> Option<(Line<'a>, Self)> {
        self.first_and_below()
            .filter(|(_, below)| below.with_cells().next().is_some())
    }
}
