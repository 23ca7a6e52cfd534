//! Characters that stand side by side.

use crate::formats::grids::cells::{self, is_digits, is_numeral, is_separator};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::Options;
use crate::formats::grids::rows::split::{self, Margins, Split};

/// Shorter lines of 0s and 1s, such as 10 and 11, may well be numbers.
const LEAST_BITS: usize = 3;

/// Whether a line that is as wide as all the others would be taken for a spreadsheet's margin.
pub fn would_lose_a_row(lines: Lines, split: Split) -> bool {
    let Some(width) = common_width(lines) else {
        return false;
    };
    let mut full_lines = lines
        .all()
        .filter(|(_, line)| line.chars().count() == width);
    full_lines.any(|(_, line)| !split.is_row(line))
}

pub fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The number of characters on each line, if they all have as many.
pub fn common_width(lines: Lines) -> Option<usize> {
    let mut widths = lines.visible().map(|(_, line)| line.chars().count());
    let first = widths.next()?;
    widths.all(|width| width == first).then_some(first)
}

/// What surrounds `lines` if their characters are packed.
pub fn margins(lines: Lines, options: Options) -> Margins {
    if are_fields(lines) {
        return Margins::Field;
    }
    let Some(width) = common_width(lines) else {
        return Margins::Whitespace;
    };
    let sides = |line: &str| [indentation(line), line.len() - line.trim_end().len()];
    let usual = lines.visible().next().map(|(_, line)| sides(line));
    let has_cells_of_space = lines
        .visible()
        .any(|(_, line)| line.trim().contains(' ') || Some(sides(line)) != usual);
    let has_row_of_spaces = options.separators != Some(true)
        && lines
            .all()
            .any(|(_, line)| split::is_row_of_spaces(line, width));
    if has_cells_of_space || has_row_of_spaces {
        Margins::None { width }
    } else {
        Margins::Whitespace
    }
}

/// Whether the rows are a spreadsheet's one column: all in quotes, or digits with some decoration.
pub fn are_fields(lines: Lines) -> bool {
    let rows = || lines.with_cells().map(|(_, line)| line.trim());
    let is_quoted = |row: &str| {
        let inside = split::in_double_quotes(row.trim_end_matches(is_separator));
        inside.is_some_and(|inside| inside == "\"" || !inside.is_empty() && !inside.contains('"'))
    };
    let is_number = |row: &str| is_digits(Margins::Field.strip(row)) && !row.contains('|');
    (rows().all(is_quoted) || rows().all(is_number))
        && !rows().all(is_digits)
        && !would_lose_a_row(lines, Split::Packed(Margins::Field))
}

/// Whether `lines` are plainly packed characters, and not numbers with a slip among them.
pub fn cannot_be_numbers(lines: Lines, margins: Margins) -> bool {
    let rows = || {
        let rows = Split::Packed(margins).rows(lines);
        rows.map(move |(_, row)| margins.strip(row))
    };
    if rows().any(|row| row.contains([',', ';', '\t'])) {
        false
    } else if rows().any(|row| row.trim().contains(is_separator)) {
        is_drawing(rows, margins)
    } else if margins != Margins::Field && rows().any(|row| row.contains('"')) {
        false
    } else if margins == Margins::Field && rows().any(|row| row.contains(' ')) {
        true
    } else {
        cannot_be_a_column(|| rows().map(str::trim).filter(|row| !row.is_empty()))
    }
}

/// Whether rows that have spaces or bars in them are a maze, and not words or numbers.
fn is_drawing<'a, Rows>(rows: impl Fn() -> Rows, margins: Margins) -> bool
where
    Rows: Iterator<Item = &'a str>,
{
    let words = || rows().flat_map(cells::words);
    if words().all(is_numeral) && words().next().is_some() {
        return false;
    }
    let marks = || words().flat_map(str::chars);
    let letters = marks().filter(|mark| mark.is_alphabetic()).count();
    let has_digits = marks().any(|mark| mark.is_ascii_digit());
    if margins == Margins::Field || !has_digits && 2 * letters < marks().count() {
        return true;
    }
    // Lines of one width are no table if they differ in their number of words.
    let mut counts = rows().map(|row| cells::words(row).count());
    let first_count = counts.next();
    let numerals = words().filter(|word| is_numeral(word)).count();
    matches!(margins, Margins::None { .. })
        && counts.any(|count| Some(count) != first_count)
        && 2 * numerals < words().count()
}

/// Whether rows of one word each are no column of numbers.
pub fn cannot_be_a_column<'a, Rows>(rows: impl Fn() -> Rows) -> bool
where
    Rows: Iterator<Item = &'a str>,
{
    let Some(first) = rows().next() else {
        return false;
    };
    let is_padded = |row: &str| matches!(row.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let has_one_width = rows().all(|row| row.chars().count() == first.chars().count());
    if !rows().all(is_numeral) {
        // Numbers of several widths with a slip among them are told of the slip.
        let numerals = rows().filter(|row| is_numeral(row)).count();
        let are_few = 2 * numerals < rows().count();
        return !is_numeral(first) || is_padded(first) || has_one_width || are_few;
    }
    if rows().any(|row| row.starts_with(['-', '+', '−'])) {
        return false;
    }
    let is_too_long = |row: &str| is_digits(row) && row.parse::<i64>().is_err();
    let is_bitmap = has_one_width && rows().all(is_bits);
    let has_several = rows().nth(1).is_some();
    rows().any(is_padded) || has_several && (is_bitmap || rows().any(is_too_long))
}

pub fn is_bits(word: &str) -> bool {
    word.len() >= LEAST_BITS && word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether to suggest characters for `lines` that are no grid of numbers.
pub fn could_be_characters(lines: Lines) -> bool {
    let has_table_marks = lines.all().any(|(_, line)| line.contains([',', ';', '\t']));
    common_width(lines).is_some() && !has_table_marks && {
        let mut counts = lines.visible().map(|(_, row)| cells::words(row).count());
        let first = counts.next();
        first == Some(1) || counts.any(|count| Some(count) != first)
    }
}
