//! The lines of a text file.

use std::borrow::Cow;

use super::cells;
use crate::text::{self, ParseError};

/// The text that `bytes` are.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let text = text::decode(bytes)?;
    let Some(place) = text.find('\0') else {
        return Ok(text);
    };
    let line = text::lines(&text[..place]).count();
    Err(ParseError::new(line, "this has a NUL, which is no text"))
}

/// `text` with the byte-order mark and the encoding of `model`.
pub fn encode_like(model: &[u8], text: String) -> Vec<u8> {
    let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
    match model {
        [0xFF, 0xFE, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => units().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => format!("\u{feff}{text}").into_bytes(),
        _ => text.into_bytes(),
    }
}

/// A line's number and its text.
pub type Line<'a> = (usize, &'a str);

/// The lines from some point on. They are cut anew for each pass, as a list could outweigh the grid.
#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    text: &'a str,
    skipped: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, skipped: 0 }
    }

    /// The whole text, with the lines above these.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The number of lines above these.
    pub fn skipped(self) -> usize {
        self.skipped
    }

    /// The text of these lines.
    pub fn rest(self) -> &'a str {
        let first = self.all().next();
        first.map_or("", |(_, line)| &self.text[self.offset_of(line)..])
    }

    /// Where `part`, which must be a slice of the text, begins in it.
    pub fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The number of the line on which `part`, which must be a slice of the text, begins.
    pub fn number_of(self, part: &str) -> usize {
        text::lines(&self.text[..self.offset_of(part)]).count()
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

    /// The first line that has cells, or an empty one.
    pub fn first_with_cells(self) -> &'a str {
        self.with_cells().next().map_or("", |(_, line)| line)
    }

    /// The lines that have more than separators.
    pub fn with_cells(self) -> impl Iterator<Item = Line<'a>> {
        self.all()
            .filter(|(_, line)| !line.chars().all(cells::is_separator))
    }

    /// The first line with cells and the lines below it, unless those are all empty.
    pub fn split_first(self) -> Option<(Line<'a>, Self)> {
        let (number, line) = self.with_cells().next()?;
        let below = Self {
            text: self.text,
            skipped: number,
        };
        let has_more = below.all().any(|(_, line)| !line.is_empty());
        has_more.then_some(((number, line), below))
    }
}
