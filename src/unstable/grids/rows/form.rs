//! How a grid is laid out as text, and writing it so.

use std::fmt::Write;

use super::characters;
use crate::unstable::grids::Grid;

/// How a grid is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Whether each cell is one character, and not a number.
    pub is_characters: bool,
    /// What stands between two cells.
    pub separator: Option<char>,
    /// The numbers of the line that gives the grid's size, if there is one.
    pub size: Vec<usize>,
}

impl Form {
    /// Integers with single spaces between them.
    pub const NUMBERS: Self = Self {
        is_characters: false,
        separator: Some(' '),
        size: Vec::new(),
    };

    /// `grid`, with each row on a line.
    pub fn write(&self, grid: &Grid) -> String {
        let sides: Vec<_> = self.size.iter().map(usize::to_string).collect();
        let mut text = sides.join(&self.separator.unwrap_or(' ').to_string());
        text.extend(sides.first().map(|_| '\n'));
        for row in grid.cells.chunks(grid.columns) {
            for (column, &cell) in row.iter().enumerate() {
                text.extend(self.separator.filter(|_| column > 0));
                if self.is_characters || (0..=9).contains(&cell) {
                    text.push(characters::character(cell));
                } else {
                    write!(text, "{cell}").expect("writing to memory succeeds");
                }
            }
            // A space in the last cell would otherwise be read as a margin.
            let ends_in_a_space = text.ends_with(char::is_whitespace);
            text.extend(self.separator.filter(|_| ends_in_a_space));
            text.push('\n');
        }
        text
    }
}
