//! A bare grid: one row on each line, of integers or of characters.

pub mod characters;
mod form;
mod labels;
mod numbers;

use super::lines::{self, Lines};
use super::{Grid, MAX_CELLS, Note, cells, claimed_cells, title};
use crate::text::ParseError;

pub use form::Form;

/// A grid that was read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextGrid {
    /// The cells. [`characters::cell`] says what stands for a character.
    pub grid: Grid,
    /// How they were written.
    pub form: Form,
    /// What was left out, and what could be read in another way.
    pub notes: Vec<Note>,
}

/// Reads rows of equal length. They are numbers, unless they cannot be or `as_characters` is set.
pub fn read(bytes: &[u8], as_characters: bool) -> Result<TextGrid, ParseError> {
    let text = lines::decode(bytes)?;
    let mut notes = Vec::new();
    let lines = title::skip(Lines::of(&text), &mut notes, |line, below| {
        !labels::are_present(line, below) && title::is_unlike_rows(line, below, as_characters)
    });
    let mut read = match lines.split_first() {
        Some(((number, line), below)) if !as_characters && labels::are_present(line, below) => {
            let remark = "this header and the first column are labels, and are left out";
            notes.push(Note::loss(number, remark));
            numbers::read(below, 1)?
        }
        Some(((number, line), below)) if let Some(size) = size_on(line) => {
            read_with_size(lines, (number, size), below, as_characters)?
        }
        _ => read_cells(lines, as_characters)?,
    };
    read.notes.splice(..0, notes);
    Ok(read)
}

fn read_cells(lines: Lines, as_characters: bool) -> Result<TextGrid, ParseError> {
    if as_characters || characters::cannot_be_numbers(lines) {
        return characters::read(lines);
    }
    let mut read = numbers::read(lines, 0)?;
    read.notes = numbers::doubts(lines, &read.grid);
    Ok(read)
}

/// The numbers of a line that could be `ROWS COLS`, or the side of a square.
fn size_on(line: &str) -> Option<Vec<usize>> {
    let sides = cells::words(line).take(3).map(|word| word.parse().ok());
    let size: Vec<usize> = sides.collect::<Option<_>>()?;
    (matches!(size.len(), 1 | 2) && !size.contains(&0) && size != [1]).then_some(size)
}

/// Reads `lines`, whose first is either the `size` of the grid `below` it or a row.
fn read_with_size(
    lines: Lines,
    (number, size): (usize, Vec<usize>),
    below: Lines,
    as_characters: bool,
) -> Result<TextGrid, ParseError> {
    // Some contests give the width first.
    let sides = [size[0], size[size.len() - 1]];
    let fits = |[rows, columns]: [usize; 2]| [[rows, columns], [columns, rows]].contains(&sides);
    let mut whole = read_cells(lines, as_characters);
    if let Ok(read) = &mut whole
        && !read.form.is_characters
    {
        let [rows, columns] = read.grid.shape();
        if columns == 2 && fits([rows - 1, columns]) {
            let remark = "this is read as a row, but looks like the grid's size; if so, remove it";
            read.notes.push(Note::new(number, remark));
        }
        return whole;
    }

    let mut rest = read_cells(below, as_characters);
    if !rest.as_ref().is_ok_and(|read| fits(read.grid.shape())) {
        // The size can tell that `111` is three cells.
        let packed = characters::read(below).ok();
        let packed = packed.filter(|read| read.form.separator.is_none() && fits(read.grid.shape()));
        rest = packed.map_or(rest, Ok);
    }
    let is_two_columns = |read: &TextGrid| read.grid.columns == 2 && read.form.separator.is_some();
    match rest {
        // Above two columns of numbers the line is a row, even if that makes the grid faulty.
        Ok(read) if is_two_columns(&read) && !read.form.is_characters => whole,
        Ok(mut read) if fits(read.grid.shape()) => {
            read.form.size = size;
            Ok(read)
        }
        _ if size.len() == 1 => whole,
        Ok(read) if is_two_columns(&read) => whole,
        Ok(read) => {
            let [rows, columns] = read.grid.shape();
            let misfit = format!("the size of the {rows} × {columns} grid below it");
            Err(match whole {
                Err(error) if !read.form.is_characters => ParseError::new(
                    error.line,
                    format_args!("{}; nor is line {number} {misfit}", error.cause),
                ),
                _ => ParseError::new(
                    number,
                    format_args!("{} {} is not {misfit}", sides[0], sides[1]),
                ),
            })
        }
        error => error,
    }
}

/// Gathers `rows`, each with its line's number, into a grid. `rows` is called twice.
fn assemble<Rows, Row>(rows: impl Fn() -> Rows) -> Result<Grid, ParseError>
where
    Rows: Iterator<Item = (usize, Row)>,
    Row: Iterator<Item = Result<i64, ParseError>>,
{
    let empty = || ParseError::new(1, "the grid is empty");
    let mut survey = rows();
    let (first_line, first_row) = survey.next().ok_or_else(empty)?;
    let (columns, row_count) = (first_row.count(), 1 + survey.count());
    if columns == 0 {
        return Err(empty());
    }
    claimed_cells(row_count as u64, columns as u64, MAX_CELLS)
        .map_err(|cause| ParseError::new(first_line, cause))?;

    let mut cells = Vec::new();
    for (number, row) in rows() {
        let mut length = 0;
        for cell in row {
            let cell = cell?;
            length += 1;
            if length <= columns {
                cells.push(cell);
            }
        }
        if length != columns {
            let cause = format!(
                "this row has length {length}, \
                 but the row on line {first_line} has length {columns}"
            );
            return Err(ParseError::new(number, cause));
        }
    }
    Ok(Grid { columns, cells })
}
