//! Whether a line with letters is a title or a row.

use std::collections::HashSet;

use super::{labels, separators};
use crate::formats::grids::cells::{is_numeral, words};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::split::{self, Split};
use crate::formats::grids::rows::{Kind, Options};
use crate::formats::grids::title::{is_name, is_prose};

/// Whether `line` cannot be a row like those `below` it, not even one with a slip.
pub fn is_title(line: &str, below: Lines, options: Options) -> bool {
    let Some((_, last)) = below.with_cells().last() else {
        return false;
    };
    if labels::are_present(line, below) {
        return false;
    }
    let columns = words(last).count();
    if options.kind != Some(Kind::Characters) && columns > 1 && words(last).all(is_numeral) {
        if words(line).count() != columns {
            return is_prose(line);
        }
        let is_comment = line.starts_with("# ") && words(line).any(|word| word.len() > 1);
        return is_comment || names_columns(line, below);
    }
    // A title such as `My map` may be as wide as the rows by chance.
    let is_plainly_words = options.kind != Some(Kind::Characters) && is_phrase(line);
    let could_be_packed = is_as_wide(line, last) && !is_plainly_words;
    !could_be_packed && !is_cut_alike(line, below) && has_other_alphabet(line, below)
}

/// `a,b` above digits is names, but `x,x` is a row of characters, and so is `a,b` above `c,d`.
fn names_columns(line: &str, below: Lines) -> bool {
    if !words(line).all(is_name) {
        return false;
    }
    let is_one_character = |word: &str| split::only_character(word).is_some();
    let could_be_characters =
        words(line).all(is_one_character) && below.words().all(|(_, word)| is_one_character(word));
    !could_be_characters
        || are_distinct(words(line)) && below.words().all(|(_, word)| is_numeral(word))
}

fn are_distinct<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    words.all(|word| seen.insert(word))
}

fn is_as_wide(line: &str, row: &str) -> bool {
    let width = |text: &str| text.chars().count();
    width(line) == width(row) || width(line.trim()) == width(row.trim())
}

/// Whether the separator of the rows `below` cuts `line` into as many single characters.
fn is_cut_alike(line: &str, below: Lines) -> bool {
    let Some(separator) = separators::find(below) else {
        return false;
    };
    let split = Split::Separated(separator);
    let columns = split.rows(below).next().map(|(_, row)| split.width(row));
    columns == Some(split.width(line))
        && split::fields(line, separator).all(|cell| split::only_character(cell).is_some())
}

/// Whether most characters of `line` are in none of the rows `below`.
pub fn has_other_alphabet(line: &str, below: Lines) -> bool {
    let rows = || below.with_cells().map(|(_, row)| row.trim());
    let width = |row: &str| row.chars().count();
    let usual_width = rows().last().map_or(0, width);
    let usual_rows = || rows().filter(|row| width(row) == usual_width);
    // A last row that is like no other may be the one that is cut short.
    if usual_rows().nth(1).is_none() && !rows().all(is_numeral) {
        return false;
    }
    let alphabet: HashSet<char> = usual_rows().flat_map(str::chars).collect();
    let marks = || line.chars().filter(|mark| !mark.is_whitespace());
    let known = marks().filter(|mark| alphabet.contains(mark)).count();
    2 * known < marks().count()
}

/// Whether a `row` of characters reads like `Map 1`, or like the names `a,b,c`.
pub fn reads_like_a_title(row: &str, split: Split) -> bool {
    match split {
        Split::Words { .. } => false,
        Split::Separated(separator) => {
            let cells = || split::fields(row, separator);
            cells().count() > 2 && cells().all(is_name) && are_distinct(cells())
        }
        Split::Packed(_) => {
            let row = row.trim();
            let is_capitalized = row.starts_with(char::is_uppercase) && row.len() > 3;
            is_phrase(row) || is_capitalized && is_word(row)
        }
    }
}

/// Whether `line` is several words, of which one could be of a language.
fn is_phrase(line: &str) -> bool {
    line.trim().contains(' ') && line.split_whitespace().any(is_word)
}

fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphabetic) && text.chars().skip(1).any(char::is_lowercase)
}
