//! The exercise's file: `n`, the row count, the column count, then the cells.

use crate::formats::grids::lines::{self, Line, Lines};
use crate::formats::grids::{Grid, MAX_CELLS, WATER, cells, claimed_cells, title};
use crate::text::{ParseError, quote};

/// The number of words before the cells.
pub(crate) const HEADER_WORDS: usize = 3;

/// A file in the exercise's format.
pub struct Parsed {
    /// The island count `n`.
    pub islands: i64,
    /// The cells.
    pub grid: Grid,
    /// What was left out or is in doubt.
    pub notes: Vec<String>,
    /// Why the header's two sides may be in the wrong order. They are followed as they are.
    pub swapped_sides: Option<ParseError>,
}

/// What the numbers before the cells say.
pub(crate) struct Header {
    islands: i64,
    pub columns: usize,
}

/// Reads the file. Line breaks may fall anywhere.
pub fn read(bytes: &[u8]) -> Result<Parsed, ParseError> {
    let text = lines::decode(bytes)?;
    let mut lines = Lines::of(&text);
    let titles = title::take(&mut lines, |line, _| title::is_prose(line));
    let left_out = |&(number, title): &Line| format!("line {number}: {} is a title", quote(title));
    let mut notes: Vec<String> = titles.iter().map(left_out).collect();

    let mut cells = Vec::new();
    let Header { islands, columns } =
        read_cells(lines, Numbering::UpToN, |_, cell| cells.push(cell))?;
    let grid = Grid { columns, cells };
    let swapped_sides = check_sides(lines, grid.shape()).err();
    notes.extend(swapped_sides.iter().map(ParseError::to_string));
    Ok(Parsed {
        islands,
        grid,
        notes,
        swapped_sides,
    })
}

/// What a cell may hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbering {
    UpToN,
    /// As after a fill, which may paint with any number.
    Any,
}

/// Gives `each` each word and its cell, in reading order.
pub(crate) fn read_cells<'a>(
    lines: Lines<'a>,
    numbering: Numbering,
    mut each: impl FnMut(&'a str, i64),
) -> Result<Header, ParseError> {
    let mut numbers = lines.all().flat_map(|(line, content)| {
        cells::on_line(line, content).map(move |value| Ok((line, value?)))
    });

    let mut line = 1;
    let mut header = |name: &str, least: i64| {
        let missing = || ParseError::new(line, format_args!("the input ends before {name}"));
        let value;
        (line, (_, value)) = numbers.next().ok_or_else(missing)??;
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
    let promise = format!("{rows} × {columns} = {expected}");
    let columns = columns as usize;

    let mut found = 0;
    for number in numbers {
        let (word, cell);
        (line, (word, cell)) = number?;
        if found == expected {
            let cause = format!("too many cells: the header says {promise}");
            return Err(ParseError::new(line, cause));
        }
        if numbering == Numbering::UpToN && !(WATER..=n).contains(&cell) {
            let row = found / columns;
            let column = found % columns;
            let cause =
                format!("the island number {cell} at {row},{column} is outside 0 to n = {n}");
            return Err(ParseError::new(line, cause));
        }
        each(word, cell);
        found += 1;
    }
    if found < expected {
        let cause = format!("too few cells: the header says {promise}, but the input has {found}");
        return Err(ParseError::new(line, cause));
    }
    Ok(Header {
        islands: n,
        columns,
    })
}

/// Whether the cells begin on a line of their own, and every line of them has `length`.
pub(crate) fn has_lines_of(length: usize, lines: Lines) -> bool {
    let mut words_above = 0;
    for (_, line) in lines.with_cells() {
        let words = cells::words(line).count();
        let fits = if words_above < HEADER_WORDS {
            words_above + words <= HEADER_WORDS
        } else {
            words == length
        };
        if !fits {
            return false;
        }
        words_above += words;
    }
    true
}

/// Fails if the lines have the header's two sides swapped. With a side of 1, the islands are the same.
pub(crate) fn check_sides(lines: Lines, [rows, columns]: [usize; 2]) -> Result<(), ParseError> {
    if rows == columns || rows == 1 || columns == 1 || !has_lines_of(rows, lines) {
        return Ok(());
    }
    let cause = format!(
        "the header has {rows} × {columns}, and the lines {columns} × {rows}. \
         If the lines are the rows, swap its last two numbers"
    );
    Err(ParseError::new(lines.first_number(), cause))
}
