//! Characters that have a separator between them.

use super::packed::{are_fields, common_width, indentation, would_lose_a_row};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::split::{self, Split};

/// A space comes last, since it may pad any of the others.
const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];

pub fn all_fields(lines: Lines<'_>, separator: char) -> impl Iterator<Item = &str> {
    let rows = Split::Separated(separator).rows(lines);
    rows.flat_map(move |(_, row)| split::fields(row, separator))
}

/// The separator that cuts every row into single characters, as in `# . #` or `"#", "."`.
pub fn find(lines: Lines) -> Option<char> {
    if are_fields(lines) {
        return None;
    }
    SEPARATORS
        .into_iter()
        .find(|&separator| cuts_into_characters(lines, separator))
}

fn cuts_into_characters(lines: Lines, separator: char) -> bool {
    let Some((_, first)) = Split::Separated(separator).rows(lines).next() else {
        return false;
    };
    let mut fields = split::fields(first, separator);
    let first_field = fields.next();
    let breaks_quotes = split::quoted_character(first.trim_start())
        .is_some_and(|(cell, _)| first_field != Some(cell));
    // One cell and a comma is a spreadsheet's column, but one cell and a bar is a drawing.
    let is_column = separator != '|' && first.trim().chars().skip(1).eq([separator]);
    (fields.next().is_some() || is_column)
        && !breaks_quotes
        && all_fields(lines, separator).all(|cell| split::only_character(cell).is_some())
        && (separator != ' ' || has_even_gaps(lines, &gap(first, separator)))
}

fn has_even_gaps(lines: Lines, gap: &str) -> bool {
    lines.visible().all(|(_, row)| {
        let row = row.trim();
        let cells = row.chars().filter(|mark| !mark.is_whitespace()).count();
        // Quotes leave no doubt that the row is cut.
        split::quoted_character(row).is_some()
            || row.chars().count() == cells + (cells - 1) * gap.len()
    })
}

/// The separator with the padding that it has in `row`.
pub fn gap(row: &str, separator: char) -> String {
    let row = split::without_margins(row, separator).trim_start_matches(' ');
    let after_cell = match split::quoted_character(row) {
        Some((_, after)) => after,
        None => row.trim_start_matches(|mark| mark != ' ' && mark != separator),
    };
    let spaces = |text: &str| text.len() - text.trim_start_matches(' ').len();
    let before = " ".repeat(spaces(after_cell));
    if separator == ' ' {
        return if before.is_empty() {
            " ".into()
        } else {
            before
        };
    }
    // A space that no character follows is a cell.
    let is_padded = split::fields(row, separator).nth(1) != Some(" ")
        && after_cell[before.len()..].starts_with(&format!("{separator} "));
    let after = if is_padded { " " } else { "" };
    format!("{before}{separator}{after}")
}

/// Whether `lines`, which `separator` could cut, have too little to show that it is no cell.
pub fn is_open_to_doubt(lines: Lines, separator: char) -> bool {
    let Some((_, first)) = Split::Separated(separator).rows(lines).next() else {
        return false;
    };
    if common_width(lines).is_none() || split::quoted_character(first.trim()).is_some() {
        return false;
    }
    let columns = split::fields(first, separator).count();
    let mut cells = all_fields(lines, separator);
    let first_cell = cells.next();
    let is_one_character = cells.all(|cell| Some(cell) == first_cell);
    let is_two_walls = separator == ' ' && columns == 2 && gap(first, separator).len() > 1;
    is_two_walls || is_one_character && [' ', '|'].contains(&separator)
}

/// Whether `separator` is better taken for a cell, as the spaces in a maze are.
pub fn is_rather_drawn(lines: Lines, separator: char) -> bool {
    let Some(width) = common_width(lines) else {
        return false;
    };
    let Some((_, first)) = Split::Separated(separator).rows(lines).next() else {
        return false;
    };
    let is_spaced_unevenly = separator == ' '
        && lines.all().any(|(_, line)| {
            line.chars().count() == width && indentation(line) != indentation(first)
        });
    let is_wide_gap = gap(first, separator) != " ";
    is_spaced_unevenly
        || would_lose_a_row(lines, Split::Separated(separator))
        || is_wide_gap && is_open_to_doubt(lines, separator)
}
