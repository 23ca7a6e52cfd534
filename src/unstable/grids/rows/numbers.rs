//! Rows of integers.

use super::{Form, TextGrid, assemble, characters};
use crate::text::ParseError;
use crate::unstable::grids::cells::{self, DELIMITERS};
use crate::unstable::grids::lines::Lines;
use crate::unstable::grids::{Grid, Note};

/// Reads every cell but the first `labels` of each row.
pub fn read(lines: Lines, labels: usize) -> Result<TextGrid, ParseError> {
    if let Some((line, place)) = empty_row(lines).or_else(|| empty_cell_between_tabs(lines)) {
        return Err(ParseError::new(line, format_args!("cell {place} is empty")));
    }
    let row = |(number, line)| (number, cells::on_line(number, line).skip(labels));
    let grid = assemble(|| lines.with_cells().map(row)).map_err(|mut error| {
        if characters::could_be_meant(lines) {
            error.cause += " (if each character is a cell, use --chars)";
        }
        error
    })?;
    Ok(TextGrid {
        grid,
        form: Form::NUMBERS,
        notes: Vec::new(),
    })
}

/// The line and place of an empty cell in a row that has no other kind. Above and below the grid
/// such rows are a spreadsheet's margin, but to skip one inside it would join its neighbours.
fn empty_row(lines: Lines) -> Option<(usize, usize)> {
    let (first, first_row) = lines.with_cells().next()?;
    let tabs = |line: &str| line.matches('\t').count();
    // A blank line with fewer tabs than a row is only indented.
    let row_tabs = first_row
        .trim()
        .contains('\t')
        .then(|| tabs(first_row.trim_end()));
    let is_empty_row = |line: &str| {
        line.chars().all(cells::is_separator)
            && (line.contains(DELIMITERS) || row_tabs.is_some_and(|least| tabs(line) >= least))
    };
    let mut rest = lines.all().skip_while(|&(number, _)| number < first);
    let (number, _) = rest.find(|(_, line)| is_empty_row(line))?;
    let is_inside = lines.with_cells().any(|(later, _)| later > number);
    is_inside.then_some((number, 1))
}

/// The line and place of the first empty cell of tab-separated rows. Tabs that fall alike in every
/// row are only indentation or spacing.
fn empty_cell_between_tabs(lines: Lines) -> Option<(usize, usize)> {
    let fields = |line| str::trim_end(line).split('\t');
    let blanks = |line| fields(line).map(|field| field.trim().is_empty());
    let rows = || {
        let is_one_cell = |field: &str| !field.trim().contains(cells::is_separator);
        lines
            .with_cells()
            .filter(move |&(_, line)| fields(line).all(is_one_cell))
    };
    let (number, line, index) = rows()
        .find_map(|(number, line)| Some((number, line, blanks(line).position(|blank| blank)?)))?;
    let is_layout = rows().all(|(_, other)| blanks(other).eq(blanks(line)));
    (!is_layout).then_some((number, index + 1))
}

/// What else `lines`, which were read as `grid`, may have meant.
pub fn doubts(lines: Lines, grid: &Grid) -> Vec<Note> {
    let Some((number, line)) = lines.with_cells().next() else {
        return Vec::new();
    };
    let (line, [rows, columns]) = (line.trim(), grid.shape());
    let is_from_a_table = line.contains([',', ';', '\t', '"']) && rows > 1 && columns > 1;
    let counts_from = |first: i64, step: usize, length: usize| {
        let cells = grid.cells.iter().step_by(step).take(length);
        cells.copied().eq((first..).take(length))
    };
    let is_digit = |character: char| character.is_ascii_digit();
    let has_decimal_comma = line
        .trim_end_matches(cells::is_separator)
        .contains([';', '\t'])
        && line
            .split(',')
            .skip(1)
            .any(|rest| rest.starts_with(is_digit));

    [
        (
            columns == 1 && has_even_width(lines),
            "each line is read as one number; if each character is a cell, use --chars",
        ),
        (
            is_from_a_table && counts_from(0, 1, columns),
            "this is read as a row, but looks like a header of column numbers; if so, remove it",
        ),
        (
            is_from_a_table && rows > 2 && (0..=1).any(|first| counts_from(first, columns, rows)),
            "the first column is read as cells, but looks like row numbers; if so, remove it",
        ),
        (
            has_decimal_comma,
            "a comma is read as a separator, though it may be a decimal comma",
        ),
    ]
    .into_iter()
    .filter(|&(applies, _)| applies)
    .map(|(_, remark)| Note::new(number, remark))
    .collect()
}

/// Whether a column of numbers is also a block of digits, perhaps under its side.
fn has_even_width(lines: Lines) -> bool {
    let words = || lines.with_cells().flat_map(|(_, line)| cells::words(line));
    let (width, first) = (words().last().map_or(0, str::len), words().next());
    let has_side = first.is_some_and(|side| side.parse() == Ok(width));
    let is_row = |word: &str| word.len() == width && !word.starts_with(['-', '+', '−']);
    width > 1 && words().skip(usize::from(has_side)).all(is_row)
}
