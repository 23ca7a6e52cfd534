//! What the user may say about a text, so that it need not be guessed.

/// What a cell is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// An integer.
    #[default]
    Numbers,
    /// One character.
    Characters,
}

/// What stands above the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Header {
    /// Nothing: the first line is a row.
    #[default]
    None,
    /// A title, or the names of the columns.
    Title,
    /// The two sides, on one line or two, or the side of a square.
    Size,
    /// The exercise's `n`, row count and column count.
    Exercise,
}

/// Whatever is `None` is decided from the text.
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
    /// How the user gives these options, but for `--grid`.
    pub fn flags(self) -> Vec<&'static str> {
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
        [kind, header, separators, index]
            .into_iter()
            .flatten()
            .collect()
    }
}
