//! What the user may say about a text, to choose among its readings.

use std::fmt::{self, Display};

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An integer.
    Numbers,
    /// One character.
    Characters,
}

/// What stands above the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Nothing: the first line is a row.
    None,
    /// A title, or the names of the columns.
    Title,
    /// The two sides, on one line or two, or the side of a square.
    Size,
    /// The exercise's `n`, row count and column count.
    Exercise,
}

/// Whatever is `None` is left open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// `--chars` or `--numbers`.
    pub kind: Option<Kind>,
    /// `--header`.
    pub header: Option<Header>,
    /// `--separators`: whether spaces, commas, quotes and brackets only stand between cells.
    pub separators: Option<bool>,
    /// `--index`: the first column labels the rows.
    pub has_index: bool,
    /// `--grid`: the text is not in the exercise's format, unless `header` says so.
    pub is_bare: bool,
}

impl Options {
    /// These options, with `others` for what they leave open.
    pub fn or(self, others: Self) -> Self {
        Self {
            kind: self.kind.or(others.kind),
            header: self.header.or(others.header),
            separators: self.separators.or(others.separators),
            has_index: self.has_index || others.has_index,
            is_bare: self.is_bare || others.is_bare,
        }
    }
}

impl From<Kind> for Options {
    fn from(kind: Kind) -> Self {
        Self {
            kind: Some(kind),
            ..Self::default()
        }
    }
}

/// As the user gives them, but for `--grid`.
impl Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = self.kind.map(|kind| match kind {
            Kind::Numbers => "--numbers",
            Kind::Characters => "--chars",
        });
        let header = self.header.map(|header| match header {
            Header::None => "--header none",
            Header::Title => "--header title",
            Header::Size => "--header size",
            Header::Exercise => "--header exercise",
        });
        let separators = self.separators.map(|separators| match separators {
            true => "--separators yes",
            false => "--separators no",
        });
        let index = self.has_index.then_some("--index");
        let flags: Vec<&str> = [kind, header, separators, index]
            .into_iter()
            .flatten()
            .collect();
        f.write_str(&flags.join(" "))
    }
}
