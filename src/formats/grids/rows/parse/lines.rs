//! A row on each line.

use super::{character_cell, single_cell};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::split::{self, Split};
use crate::formats::grids::{MAX_CELLS, cells, claimed_cells};
use crate::text::ParseError;

pub fn read(lines: Lines, split: Split, mut each: impl FnMut(i64)) -> Result<usize, ParseError> {
    let empty = || ParseError::new(1, "the grid is empty");
    let (first_line, first_row) = split.rows(lines).next().ok_or_else(empty)?;
    let columns = split.width(first_row);
    if columns == 0 {
        return Err(empty());
    }
    let rows = split.rows(lines).count();
    claimed_cells(rows as u64, columns as u64, MAX_CELLS)
        .map_err(|cause| ParseError::new(first_line, cause))?;
    refuse_empty_cells(lines, split)?;

    for (number, row) in split.rows(lines) {
        let mut length = 0;
        let mut take = |cell: Result<i64, String>| {
            length += 1;
            let cell = cell?;
            if length <= columns {
                each(cell);
            }
            Ok::<(), String>(())
        };
        let mut labels_before = 0;
        let taken = match split {
            Split::Words { labels } => {
                labels_before = labels;
                let mut words = cells::words(row).skip(labels);
                words.try_for_each(|word| take(cells::integer(word)))
            }
            Split::Separated(separator) => {
                split::fields(row, separator).try_for_each(|field| take(single_cell(field)))
            }
            Split::Packed(margins) => {
                let mut marks = margins.strip(row).chars();
                marks.try_for_each(|mark| take(character_cell(mark)))
            }
        };
        if let Err(cause) = taken {
            let place = labels_before + length;
            return Err(ParseError::new(number, format!("cell {place} {cause}")));
        }
        if length != columns {
            let cause = format!(
                "this row has length {length}, \
                 but the row on line {first_line} has length {columns}"
            );
            return Err(ParseError::new(number, cause));
        }
    }
    Ok(columns)
}

/// Finds the empty cells that cutting a line into words would pass over.
fn refuse_empty_cells(lines: Lines, split: Split) -> Result<(), ParseError> {
    match split {
        Split::Words { .. } => {
            refuse_empty_row(lines, split)?;
            refuse_empty_cell_between_tabs(lines)
        }
        Split::Separated(_) | Split::Packed(split::Margins::Field) => {
            refuse_empty_row(lines, split)
        }
        Split::Packed(_) => Ok(()),
    }
}

/// Above and below the grid, a row of nothing but separators is a spreadsheet's margin. To skip one
/// inside it would join its neighbours.
fn refuse_empty_row(lines: Lines, split: Split) -> Result<(), ParseError> {
    let Some((first, first_row)) = split.rows(lines).next() else {
        return Ok(());
    };
    let tabs = |line: &str| line.matches('\t').count();
    // A blank line with fewer tabs than a row is only indented.
    let has_tabs = first_row.trim().contains('\t');
    let row_tabs = tabs(first_row.trim_end());
    let mut empty_row = None;
    for (number, line) in lines.all().skip_while(|&(number, _)| number < first) {
        if split.is_row(line) {
            if let Some(number) = empty_row {
                return Err(ParseError::new(number, "cell 1 is empty"));
            }
        } else if !line.trim().is_empty() || has_tabs && tabs(line) >= row_tabs {
            empty_row.get_or_insert(number);
        }
    }
    Ok(())
}

/// Tabs are only spacing if they fall alike in every row, or if the rows would differ in length
/// were each tab a separator.
fn refuse_empty_cell_between_tabs(lines: Lines) -> Result<(), ParseError> {
    fn blanks(line: &str) -> impl Iterator<Item = bool> {
        let fields = line.trim_end().split('\t');
        fields.map(|field| field.trim().is_empty())
    }
    let is_one_cell = |field: &str| !field.trim().contains(cells::is_separator);
    let rows = || {
        let rows = lines.with_cells();
        rows.filter(|(_, line)| line.contains('\t') && line.split('\t').all(is_one_cell))
    };
    for (number, line) in rows() {
        let Some(index) = blanks(line).position(|is_blank| is_blank) else {
            continue;
        };
        let tabs = line.matches('\t').count();
        let fall_alike = rows().all(|(_, other)| blanks(other).eq(blanks(line)));
        let mut all_rows = lines.with_cells();
        if fall_alike || all_rows.any(|(_, other)| other.matches('\t').count() != tabs) {
            return Ok(());
        }
        let cause = format!("cell {} is empty", index + 1);
        return Err(ParseError::new(number, cause));
    }
    Ok(())
}
