//! The notes for a text that has two readings. Each names the option for the other.

use super::size::{self, Verdict};
use super::{packed, separators, titles};
use crate::formats::grids::Note;
use crate::formats::grids::cells::{self, is_digits, is_separator};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::Options;
use crate::formats::grids::rows::split::{self, Margins, Split};
use crate::text::quote;

const AS_ROW: &str = "--header none";

/// What else a row of `lines` may hold, which the `options` leave open.
pub fn about_cells(lines: Lines, split: Split, options: Options) -> Vec<Note> {
    let mut notes = Vec::new();
    if options.kind.is_none() {
        notes.extend(match split {
            Split::Words { .. } => digits_as_numbers(lines),
            Split::Separated(separator) => slip(lines, separator),
            Split::Packed(_) => None,
        });
    }
    if options.separators.is_none() {
        notes.extend(match split {
            Split::Words { .. } => decimal_comma(lines),
            Split::Separated(separator) => cells_as_separators(lines, separator),
            Split::Packed(margins) => separators_as_cells(lines).or(spaces(lines, margins)),
        });
    }
    notes
}

/// As [`about_cells`], where a size has settled how many cells a row has.
pub fn below_size(lines: Lines, split: Split, options: Options) -> Option<Note> {
    match split {
        Split::Separated(separator) if options.kind.is_none() => slip(lines, separator),
        _ => None,
    }
}

/// A column of numbers that is also a block of digits, perhaps under its height or width.
fn digits_as_numbers(lines: Lines) -> Option<Note> {
    let (number, first_row) = lines.with_cells().next()?;
    if cells::words(first_row).nth(1).is_some() {
        return None;
    }
    let words = || lines.words().map(|(_, word)| word);
    let width = words().last()?.len();
    let sides = [width, words().count() - 1];
    let has_side = words()
        .next()?
        .parse()
        .is_ok_and(|side| sides.contains(&side));
    let rows = || words().skip(has_side.into());
    let is_row = |word: &str| word.len() == width && !word.starts_with(['-', '+', '−']);
    let is_block = width > 1 && rows().all(is_row);
    let is_ragged_bitmap = width > 1 && rows().all(packed::is_bits);
    let remark = "each line is read as one number; if each character is a cell, use --chars";
    (is_block || is_ragged_bitmap).then(|| Note::guess(number, remark, "--numbers"))
}

fn slip(lines: Lines, separator: char) -> Option<Note> {
    let has_digit = |line: &str| line.bytes().any(|byte| byte.is_ascii_digit());
    if !lines.all().any(|(_, line)| has_digit(line)) {
        return None;
    }
    let rows = Split::Separated(separator).rows(lines);
    let cells = rows
        .flat_map(|(number, row)| split::fields(row, separator).map(move |cell| (number, cell)));
    slip_among(cells)
}

/// Single characters, each with its line, of which most are digits.
pub fn slip_among(cells: impl Iterator<Item = (usize, impl AsRef<str>)>) -> Option<Note> {
    let mut digits = 0;
    let mut others = 0;
    let mut first_other = None;
    for (number, cell) in cells {
        if is_digits(cell.as_ref()) {
            digits += 1;
        } else {
            others += 1;
            first_other.get_or_insert((number, cell));
        }
    }
    let (number, cell) = first_other.filter(|_| digits > others)?;
    let remark = format!(
        "{} is no number, so each cell is read as a character; to have it refused, use --numbers",
        quote(cell.as_ref())
    );
    Some(Note::guess(number, remark, "--chars"))
}

/// A comma between digits, in a row that has another separator too.
fn decimal_comma(lines: Lines) -> Option<Note> {
    let (number, row) = lines.with_cells().next()?;
    let row = row.trim_start().trim_end_matches(is_separator);
    let is_digit = |mark: char| mark.is_ascii_digit();
    let has_inner_comma = row
        .split(',')
        .skip(1)
        .any(|rest| rest.starts_with(is_digit));
    let has_other_separator = row
        .split(',')
        .any(|part| part.trim().contains(is_separator));
    let remark = "a comma is read as a separator, though it may be a decimal comma; \
                  if so, save the cells as whole numbers";
    (has_inner_comma && has_other_separator)
        .then(|| Note::guess(number, remark, "--separators yes"))
}

fn cells_as_separators(lines: Lines, separator: char) -> Option<Note> {
    let remark = "the spaces are read as separators; if they are cells, use --separators no";
    separators::is_open_to_doubt(lines, separator)
        .then(|| Note::guess(lines.first_number(), remark, "--separators yes"))
}

fn separators_as_cells(lines: Lines) -> Option<Note> {
    let separator = separators::find(lines)?;
    let remark = format!(
        "each {} is read as a cell; if it only separates them, use --separators yes",
        quote(&separator.to_string())
    );
    Some(Note::guess(lines.first_number(), remark, "--separators no"))
}

/// A column or a row of nothing but spaces, in a grid that has no other.
fn spaces(lines: Lines, margins: Margins) -> Option<Note> {
    let width = packed::common_width(lines)?;
    let (number, first) = lines.visible().next()?;
    match margins {
        Margins::Whitespace if first.trim_matches(' ') != first => {
            let remark = "the spaces beside the rows are left out; \
                          if they are cells, use --separators no";
            Some(Note::guess(number, remark, "--separators yes"))
        }
        Margins::None { .. } if !lines.visible().any(|(_, row)| row.contains(' ')) => {
            let is_spaces = |line: &str| split::is_row_of_spaces(line, width);
            let (number, _) = lines.all().find(|(_, line)| is_spaces(line))?;
            let remark = "this is read as a row of spaces; \
                          if it is a blank line, use --separators yes";
            Some(Note::guess(number, remark, "--separators no"))
        }
        _ => None,
    }
}

/// A first row that may be a title, or the labels of the columns.
pub fn about_first_row(lines: Lines, split: Split) -> Vec<Note> {
    let Some(((number, first), below)) = lines.split_first() else {
        return Vec::new();
    };
    let mut remarks = Vec::new();
    if is_from_a_table(first, split) && counts_from(0, cells::words(first)) {
        remarks.push(
            "this is read as a row, but looks like a header of column numbers; \
             if so, use --header title",
        );
    }
    if titles::reads_like_a_title(first, split) && titles::has_other_alphabet(first, below) {
        remarks.push("this is read as a row, but looks like a title; if so, use --header title");
    }
    let guess = |remark| Note::guess(number, remark, AS_ROW);
    remarks.into_iter().map(guess).collect()
}

/// A first column that counts the rows.
pub fn about_first_column(lines: Lines, split: Split) -> Option<Note> {
    let (number, first) = lines.with_cells().next()?;
    let index = || {
        lines
            .with_cells()
            .filter_map(|(_, row)| cells::words(row).next())
    };
    let is_index = split == Split::NUMBERS
        && is_from_a_table(first, split)
        && index().nth(2).is_some()
        && (counts_from(0, index()) || counts_from(1, index()));
    let remark =
        "the first column is read as cells, but looks like row numbers; if so, use --index";
    is_index.then(|| Note::guess(number, remark, "--numbers"))
}

/// Only spreadsheets and data frames add labels, and they do not separate by spaces.
fn is_from_a_table(row: &str, split: Split) -> bool {
    !matches!(split, Split::Packed(_))
        && split.width(row) > 1
        && row.trim().contains([',', ';', '\t', '"'])
}

fn counts_from<'a>(first: i64, words: impl Iterator<Item = &'a str>) -> bool {
    let mut counted = words.zip(first..);
    counted.all(|(word, count)| cells::integer(word) == Ok(count))
}

pub fn about_size(line: usize, verdict: Verdict) -> Option<Note> {
    let (remark, confirmation) = match verdict {
        Verdict::Size => return None,
        Verdict::LikelySize => (
            "this is read as the grid's size; if it is a row, use --header none",
            "--header size",
        ),
        Verdict::LikelyRows => (
            "this is read as a row, but looks like the grid's size; if so, use --header size",
            AS_ROW,
        ),
    };
    Some(Note::guess(line, remark, confirmation))
}

pub fn exercise_as_grid(line: usize) -> Note {
    let remark = "this is read as a bare grid, but fits the exercise's format too; \
                  for that, use --header exercise";
    Note::guess(line, remark, AS_ROW)
}

/// Ragged rows may fit the exercise's format by chance.
pub fn about_free_layout(lines: Lines) -> Option<Note> {
    let remark = "the lines differ in length, and are read in the exercise's format; \
                  to have them refused, use --header none";
    let is_plain = size::has_a_row_on_each_line(lines);
    (!is_plain).then(|| Note::guess(lines.first_number(), remark, "--header exercise"))
}
