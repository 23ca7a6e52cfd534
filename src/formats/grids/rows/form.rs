//! How a grid is laid out as text, and writing it so.

use std::fmt::Write;

use super::{Header, Kind, Options, characters};
use crate::formats::grids::Grid;

/// How a grid is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// What a cell is.
    pub kind: Kind,
    /// What stands between two cells. It is empty where characters are packed.
    pub separator: String,
    /// The mark around each cell or, if they are packed, around each row.
    pub quote: Option<char>,
    /// With none, each row is a line.
    pub brackets: Option<Brackets>,
    /// What the `titles` and the `size` are, or the lower of them.
    pub header: Header,
    /// The lines at the top that are written back as they were.
    pub titles: Vec<String>,
    /// The numbers on each line of the size, or of the exercise's header.
    pub size: Vec<Vec<usize>>,
    /// The label before each row, if they are written back.
    pub index: Vec<String>,
}

/// The punctuation of nested lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brackets {
    /// All that precedes the first cell, such as `grid = [[`.
    pub before: String,
    /// Such as `], [`.
    pub between_rows: String,
    /// All that follows the last cell.
    pub after: String,
}

impl Form {
    /// Integers with single spaces between them.
    pub fn numbers() -> Self {
        Self {
            separator: " ".into(),
            ..Self::default()
        }
    }

    /// This form as a table whose cells have `separator` between them.
    pub fn as_table(&self, separator: char) -> Self {
        let keeps_quotes = self.brackets.is_none() && !self.separator.is_empty();
        Self {
            separator: separator.into(),
            quote: self.quote.filter(|_| keeps_quotes),
            brackets: None,
            ..self.clone()
        }
    }

    /// The options that leave nothing to guess about a text in this form.
    pub fn options(&self) -> Options {
        let is_bare_characters =
            self.separator.is_empty() && self.quote.is_none() && self.brackets.is_none();
        let header = if self.titles.is_empty() {
            self.header
        } else {
            Header::Title
        };
        Options {
            kind: Some(self.kind),
            header: Some(header),
            separators: Some(!is_bare_characters),
            has_index: !self.index.is_empty(),
            is_bare: false,
        }
    }

    /// `grid` in this form. `save` also makes sure that it reads back.
    pub fn write(&self, grid: &Grid) -> String {
        let mut text = String::new();
        self.write_header(&mut text);
        let (before, between_rows, after) = match &self.brackets {
            Some(brackets) => (&*brackets.before, &*brackets.between_rows, &*brackets.after),
            None => ("", "\n", "\n"),
        };
        text.push_str(before);
        for (number, row) in grid.cells.chunks(grid.columns).enumerate() {
            if number > 0 {
                text.push_str(between_rows);
            }
            if let Some(label) = self.index.get(number) {
                text.push_str(label);
                text.push_str(&self.separator);
            }
            self.write_row(row, &mut text);
        }
        text.push_str(after);
        text
    }

    fn write_header(&self, text: &mut String) {
        for title in &self.titles {
            text.push_str(title);
            text.push('\n');
        }
        let separator = match self.separator.as_str() {
            "" => " ",
            separator => separator,
        };
        for line in &self.size {
            let numbers: Vec<String> = line.iter().map(usize::to_string).collect();
            text.push_str(&numbers.join(separator));
            text.push('\n');
        }
    }

    fn write_row(&self, row: &[i64], text: &mut String) {
        if self.separator.is_empty() {
            self.write_item(row, text);
            return;
        }
        for (column, &cell) in row.iter().enumerate() {
            if column > 0 {
                text.push_str(&self.separator);
            }
            self.write_item(&[cell], text);
        }
        // A space in the last cell would otherwise be read as a margin.
        if text.ends_with(char::is_whitespace) {
            text.push_str(self.separator.trim_end_matches(' '));
        }
    }

    /// Writes what one pair of quotes would hold: a cell, or a packed row.
    fn write_item(&self, cells: &[i64], text: &mut String) {
        text.extend(self.quote);
        for &cell in cells {
            if self.kind == Kind::Numbers && !(0..=9).contains(&cell) {
                write!(text, "{cell}").expect("writing to memory succeeds");
                continue;
            }
            let character = characters::character(cell);
            let is_in_a_string = self.brackets.is_some() && self.quote.is_some();
            if is_in_a_string && (character == '\\' || Some(character) == self.quote) {
                text.push('\\');
            }
            text.push(character);
        }
        text.extend(self.quote);
    }
}
