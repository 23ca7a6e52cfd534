//! A bare grid: one row of integers on each line.

use std::io::{self, Write};

use super::{Grid, MAX_CELLS, cells};
use crate::text::{self, ParseError};

/// Reads rows of equal length, skipping blank lines.
pub fn read(bytes: &[u8]) -> Result<Grid, ParseError> {
    let text = text::decode(bytes)?;
    let mut cells = Vec::new();
    let mut first_row = None;
    for (number, line) in text::lines(&text) {
        let before = cells.len();
        for cell in cells::on_line(number, line) {
            if cells.len() == MAX_CELLS {
                let cause = format!("the grid has more than the limit of {MAX_CELLS} cells");
                return Err(ParseError::new(number, cause));
            }
            cells.push(cell?);
        }
        let length = cells.len() - before;
        if length == 0 {
            continue;
        }
        let (first_line, columns) = *first_row.get_or_insert((number, length));
        if length != columns {
            let cause = format!(
                "this row has length {length}, \
                 but the row on line {first_line} has length {columns}"
            );
            return Err(ParseError::new(number, cause));
        }
    }
    let (_, columns) = first_row.ok_or_else(|| ParseError::new(1, "the grid is empty"))?;
    Ok(Grid { columns, cells })
}

/// Writes each row on a line, with single spaces.
pub fn write(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    for row in grid.cells.chunks(grid.columns) {
        write!(out, "{}", row[0])?;
        for cell in &row[1..] {
            write!(out, " {cell}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
