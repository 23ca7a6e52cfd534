//! The lines above a grid that are no part of it.

use std::collections::HashSet;

use super::cells::{is_numeral, words};
use super::lines::{Lines, Note};
use crate::text::quote;

/// More lines than this above the rows are not a title.
const MAX_LINES: usize = 16;

/// Leaves out a spreadsheet's `sep=` line, and each first line for which `is_title` holds, given
/// the lines below it.
pub fn skip<'a>(
    mut lines: Lines<'a>,
    notes: &mut Vec<Note>,
    is_title: impl Fn(&str, Lines) -> bool,
) -> Lines<'a> {
    for _ in 0..MAX_LINES {
        let Some(((number, line), below)) = lines.split_first() else {
            break;
        };
        let shown = quote(line.trim());
        let setting = line.trim().trim_matches('"').strip_prefix("sep=");
        notes.push(if setting.is_some_and(|separator| separator.len() <= 1) {
            Note::new(
                number,
                format_args!("{shown} is for spreadsheets, and is left out"),
            )
        } else if line.contains(char::is_alphabetic) && is_title(line, below) {
            Note::loss(
                number,
                format_args!("{shown} looks like a title, and is left out"),
            )
        } else {
            break;
        });
        lines = below;
    }
    lines
}

/// Whether `line` is words rather than numbers with a slip among them.
pub fn is_prose(line: &str) -> bool {
    let numerals = words(line).filter(|word| is_numeral(word)).count();
    line.starts_with('#') || 2 * numerals <= words(line).count()
}

/// Whether `line` cannot be a row like those `below` it, not even one with a slip.
pub fn is_unlike_rows(line: &str, below: Lines, as_characters: bool) -> bool {
    let rows = || below.with_cells().map(|(_, row)| row.trim());
    let Some(last) = rows().last() else {
        return false;
    };
    let columns = words(last).count();
    if !as_characters && columns > 1 && words(last).all(is_numeral) {
        let is_comment = line.starts_with("# ") && words(line).any(|word| word.len() > 1);
        return if words(line).count() == columns {
            is_comment || words(line).all(is_name)
        } else {
            is_prose(line)
        };
    }
    let width = |row: &str| row.trim().chars().count();
    let usual_width = width(last);
    if width(line) == usual_width && words(line).count() == columns {
        return false;
    }
    // A last row that is like no other may be the one that is cut short.
    let usual_rows = || rows().filter(|row| width(row) == usual_width);
    let alphabet: HashSet<char> = usual_rows().flat_map(str::chars).collect();
    let marks = || line.chars().filter(|mark| !mark.is_whitespace());
    let known = marks().filter(|mark| alphabet.contains(mark)).count();
    (usual_rows().nth(1).is_some() || rows().all(is_numeral)) && 2 * known < marks().count()
}

/// Whether `word` could name a column or a row.
pub fn is_name(word: &str) -> bool {
    word.contains(char::is_alphabetic) && !is_numeral(word)
}
