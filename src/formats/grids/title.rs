//! The lines above a grid that are no part of it.

use super::cells::{is_numeral, words};
use super::lines::{Line, Lines};

/// More lines than this above the rows are not a title.
pub const MAX_LINES: usize = 16;

/// Takes from the top of `lines` a spreadsheet's `sep=` line, and each line with letters for which
/// `is_title` holds, given the lines below it.
pub fn take<'a>(lines: &mut Lines<'a>, is_title: impl Fn(&str, Lines) -> bool) -> Vec<Line<'a>> {
    let mut titles = Vec::new();
    while titles.len() < MAX_LINES
        && let Some(((number, line), below)) = lines.split_first()
        && line.contains(char::is_alphabetic)
        && (is_setting(line) || is_title(line, below))
    {
        titles.push((number, line));
        *lines = below;
    }
    titles
}

/// Whether `line` tells a spreadsheet the separator.
pub fn is_setting(line: &str) -> bool {
    let separator = line.trim().trim_matches('"').strip_prefix("sep=");
    separator.is_some_and(|separator| separator.len() <= 1)
}

/// Whether `line` is words rather than numbers with a slip among them.
pub fn is_prose(line: &str) -> bool {
    let numerals = words(line).filter(|word| is_numeral(word)).count();
    let names = words(line).count() - numerals;
    let begins_with_name = words(line).next().is_some_and(|word| !is_numeral(word));
    line.starts_with('#') || names > numerals || names == numerals && begins_with_name
}

/// Whether `word` could name a column or a row.
pub fn is_name(word: &str) -> bool {
    word.contains(char::is_alphabetic) && !is_numeral(word)
}
