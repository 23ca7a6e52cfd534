//! What may stand above the rows.

use std::collections::HashSet;

use super::{Header, Kind, Options};
use crate::formats::grids::cells::{is_numeral, words};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::title::{self, is_name};
use crate::text::ParseError;

/// So many cells show what a grid is made of.
pub const SAMPLE: usize = 10_000;

/// What stands directly above the rows. Titles may stand above that.
#[derive(Clone, Copy, Debug)]
pub enum Head<'a> {
    None,
    Title,
    /// A line that numbers the columns.
    Numbered(&'a str),
    /// A line that labels all columns but the first, which labels the rows.
    Labels(&'a str),
    Size([usize; 2]),
    Exercise,
}

impl Head<'_> {
    pub fn header(self) -> Header {
        match self {
            Self::None => Header::None,
            Self::Title | Self::Numbered(_) | Self::Labels(_) => Header::Title,
            Self::Size(_) => Header::Size,
            Self::Exercise => Header::Exercise,
        }
    }

    /// The lower is tried first.
    pub fn precedence(self, options: Options) -> u8 {
        match self {
            Self::Labels(_) => 0,
            Self::Title if options.header == Some(Header::Title) => 1,
            Self::Size(_) => 2,
            Self::None | Self::Title | Self::Numbered(_) => 3,
            Self::Exercise => 4,
        }
    }
}

/// Each head that `lines` may have above cells of this `kind`, with the lines below it.
pub fn all(mut lines: Lines<'_>, kind: Kind, options: Options) -> Vec<(Head<'_>, Lines<'_>)> {
    // A `sep=` line is there for spreadsheets, whatever the options say.
    title::take(&mut lines, |_, _| false);
    let mut heads = vec![(Head::None, lines)];
    let mut last_title = None;
    for count in 0..title::MAX_LINES {
        let Some(((_, line), below)) = lines.split_first() else {
            break;
        };
        let is_promised = options.header == Some(Header::Title);
        match role(line, below, kind) {
            _ if is_promised && count == 0 => {}
            Role::Title => {}
            Role::Either if is_promised => break,
            Role::Either => heads.extend(last_title.map(|_| (Head::Title, lines))),
            Role::Row => break,
        }
        last_title = Some(line);
        lines = below;
    }
    if let Some(title) = last_title {
        heads.extend([(Head::Title, lines), (Head::Labels(title), lines)]);
    }
    if let Some(((_, first), below)) = lines.split_first() {
        heads.push((Head::Labels(first), below));
        if options.header.is_none() {
            heads.push((Head::Numbered(first), below));
        }
    }
    for (sides, below) in sizes(lines) {
        let [least, most] = [sides[0].min(sides[1]), sides[0].max(sides[1])];
        let could_fit =
            below.with_cells().nth(most).is_none() && below.all().nth(least - 1).is_some();
        if could_fit || options.header == Some(Header::Size) {
            heads.push((Head::Size(sides), below));
        }
    }
    if kind == Kind::Numbers && (!options.is_bare || options.header == Some(Header::Exercise)) {
        heads.push((Head::Exercise, lines));
    }
    heads.retain(|(head, _)| match options.header {
        None => true,
        Some(Header::Title) => head.header() != Header::None,
        Some(header) => head.header() == header,
    });
    heads
}

/// `ROWS COLS`, the side of a square, or the two sides on a line each, with the lines below.
fn sizes(lines: Lines<'_>) -> Vec<([usize; 2], Lines<'_>)> {
    let mut sizes = Vec::new();
    let Some(((_, first), below)) = lines.split_first() else {
        return sizes;
    };
    match *sides_on(first) {
        [rows, columns] => sizes.push(([rows, columns], below)),
        [side] => {
            // A lone 1 is a cell.
            if side > 1 {
                sizes.push(([side, side], below));
            }
            if let Some(((_, second), below)) = below.split_first()
                && let [columns] = *sides_on(second)
            {
                sizes.push(([side, columns], below));
            }
        }
        _ => {}
    }
    sizes
}

/// Up to three numbers from the start of `line`, if they are plain and positive.
pub fn sides_on(line: &str) -> Vec<usize> {
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let sides: Option<_> = words(line).take(3).map(side).collect();
    sides
        .filter(|_| !line.starts_with('\t') && !line.trim_end().contains("\t\t"))
        .unwrap_or_default()
}

/// Fails unless the `sides` on this `line` are those of `shape`. Some contests give the width first.
pub fn check_size(line: usize, sides: [usize; 2], shape: [usize; 2]) -> Result<(), ParseError> {
    let [first, second] = sides;
    let [rows, columns] = shape;
    if sides == shape || sides == [columns, rows] {
        return Ok(());
    }
    let cause = format!("{first} {second} is not the size of the {rows} × {columns} grid below it");
    Err(ParseError::new(line, cause))
}

/// What a line at the top of a text is.
enum Role {
    Title,
    Either,
    Row,
}

fn role(line: &str, below: Lines, kind: Kind) -> Role {
    if !line.contains(char::is_alphabetic) {
        return Role::Row;
    }
    let (_, last_row) = below.with_cells().last().unwrap_or_default();
    match kind {
        Kind::Numbers if is_title_of_numbers(line, last_row) => Role::Title,
        Kind::Numbers => Role::Row,
        Kind::Characters => role_above_characters(line, last_row, below),
    }
}

/// A line that has as many words as a `row` may be a row with a slip, unless it names the columns.
fn is_title_of_numbers(line: &str, row: &str) -> bool {
    let is_comment = line.starts_with("# ") && words(line).any(|word| word.len() > 1);
    let numerals = words(row).filter(|word| is_numeral(word)).count();
    if 2 * numerals < words(row).count() {
        false
    } else if is_comment || words(line).count() != words(row).count() {
        title::is_prose(line)
    } else {
        are_distinct_names(line)
    }
}

/// A title is made of other characters than the rows `below`, and is no row that was cut short.
fn role_above_characters(line: &str, row: &str, below: Lines) -> Role {
    let width = |line: &str| line.trim().chars().count();
    let row_width = width(row);
    let rows = || below.visible().filter(|(_, line)| width(line) == row_width);
    let alphabet: HashSet<char> = rows()
        .flat_map(|(_, row)| row.chars())
        .take(SAMPLE)
        .collect();
    let marks = || words(line).flat_map(str::chars).take(SAMPLE);
    let is_familiar = 2 * marks().filter(|mark| alphabet.contains(mark)).count() >= marks().count();
    let is_cell = |word: &str| word.parse().is_ok_and(|mark| alphabet.contains(&mark));
    let is_row_with_slip = words(line).any(is_cell) && words(line).count() == words(row).count();
    if is_familiar || is_row_with_slip {
        return Role::Row;
    }
    let is_separated = words(line).all(|word| word.chars().count() <= 1 || word.contains('"'));
    let could_be_row = is_separated || width(line) == row_width;
    match (reads_as_words(line), could_be_row) {
        (true, true) => Role::Either,
        (true, false) => Role::Title,
        // A last row that is like no other may be the one that is cut short.
        (false, false) if rows().nth(1).is_some() => Role::Title,
        (false, _) => Role::Row,
    }
}

/// Whether `line` is like `Level`, `my map` or `a,b,c`.
fn reads_as_words(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().all(char::is_alphabetic) && word.chars().skip(1).any(char::is_lowercase)
    };
    if words(line).nth(1).is_none() {
        return line.starts_with(char::is_uppercase) && line.len() > 2 && is_word(line.trim());
    }
    words(line).any(is_word) || words(line).nth(2).is_some() && are_distinct_names(line)
}

fn are_distinct_names(line: &str) -> bool {
    let mut seen = HashSet::new();
    let mut names = words(line).skip_while(|word| word.is_empty());
    names.all(|word| is_name(word) && seen.insert(word))
}
