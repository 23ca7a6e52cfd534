//! The largest-island exercise: `n`, the row count, the column count, then the cells.

use super::lines::{self, Lines};
use super::{Grid, MAX_CELLS, Note, WATER, cells, claimed_cells, title};
use crate::text::ParseError;

/// Reads the grid. Line breaks may fall anywhere.
pub fn read(bytes: &[u8]) -> Result<(Grid, Vec<Note>), ParseError> {
    let text = lines::decode(bytes)?;
    let mut notes = Vec::new();
    let lines = title::skip(Lines::of(&text), &mut notes, |line, _| {
        title::is_prose(line)
    });
    let mut numbers = lines.all().flat_map(|(line, content)| {
        cells::on_line(line, content).map(move |value| Ok((line, value?)))
    });

    let mut line = 1;
    let mut header = |name: &str, least: i64| {
        let missing = || ParseError::new(line, format_args!("the input ends before {name}"));
        let value;
        (line, value) = numbers.next().ok_or_else(missing)??;
        if value < least {
            let cause = format!("{name} is {value}, but must be at least {least}");
            return Err(ParseError::new(line, cause));
        }
        Ok(value)
    };
    let n = header("the island count n", 0)?;
    let rows = header("the row count", 1)?.unsigned_abs();
    let columns = header("the column count", 1)?.unsigned_abs();
    let expected =
        claimed_cells(rows, columns, MAX_CELLS).map_err(|cause| ParseError::new(line, cause))?;
    let (columns, promise) = (columns as usize, format!("{rows} × {columns} = {expected}"));

    // Memory follows what the file holds, not what its header claims.
    let mut cells = Vec::new();
    for number in numbers {
        let cell;
        (line, cell) = number?;
        if cells.len() == expected {
            let cause = format!("too many cells: the header says {promise}");
            return Err(ParseError::new(line, cause));
        }
        if !(WATER..=n).contains(&cell) {
            let (row, column) = (cells.len() / columns, cells.len() % columns);
            let cause =
                format!("the island number {cell} at {row},{column} is outside 0 to n = {n}");
            return Err(ParseError::new(line, cause));
        }
        cells.push(cell);
    }
    if cells.len() < expected {
        let found = cells.len();
        let cause = format!("too few cells: the header says {promise}, but the input has {found}");
        return Err(ParseError::new(line, cause));
    }
    Ok((Grid { columns, cells }, notes))
}
