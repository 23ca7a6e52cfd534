//! Rows of characters, as contests write them.

use super::{Form, TextGrid, assemble};
use crate::text::{ParseError, quote};
use crate::unstable::grids::cells::{self, is_numeral};
use crate::unstable::grids::lines::{Line, Lines};

/// The characters that are water, unless the user names others.
pub const WATER: &str = "0.~";

/// The cell for `character`, if it can be seen: a digit's value, or else its code point.
pub fn cell(character: char) -> Option<i64> {
    let value = character.to_digit(10).unwrap_or(character.into());
    (!character.is_control() && character != '\u{feff}').then_some(value.into())
}

/// The inverse of [`cell`].
pub fn character(cell: i64) -> char {
    let code = u32::try_from(cell).ok();
    code.and_then(|code| char::from_digit(code, 10).or(char::from_u32(code)))
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub(super) fn read(lines: Lines) -> Result<TextGrid, ParseError> {
    let separator = separator(lines);
    let full_width = width_with_spaces(lines).filter(|_| separator.is_none());
    let rows = || {
        let rows = lines.all().filter_map(move |(number, line)| {
            let is_whole = full_width.is_some_and(|width| line.chars().count() == width);
            let row = if is_whole { line } else { content(line) };
            (!row.is_empty()).then_some((number, row))
        });
        rows.map(move |row| (row.0, cells_of(row, separator)))
    };
    Ok(TextGrid {
        grid: assemble(rows)?,
        form: Form {
            is_characters: true,
            separator,
            size: Vec::new(),
        },
        notes: Vec::new(),
    })
}

fn cells_of(
    (number, row): Line,
    separator: Option<char>,
) -> impl Iterator<Item = Result<i64, ParseError>> {
    let characters = row.chars().step_by(1 + usize::from(separator.is_some()));
    characters.zip(1_usize..).map(move |(character, place)| {
        cell(character).ok_or_else(|| {
            let shown = quote(&character.to_string());
            ParseError::new(
                number,
                format_args!("cell {place} is the control character {shown}"),
            )
        })
    })
}

/// A row without its margins, or the quotes and comma that a spreadsheet puts around digits.
fn content(line: &str) -> &str {
    let mut words = cells::words(line);
    match (words.next(), words.next()) {
        (Some(word), None) if is_digits(word) && !line.contains('|') => word,
        _ => line.trim(),
    }
}

fn rows(lines: Lines<'_>) -> impl Iterator<Item = &str> {
    lines
        .all()
        .map(|(_, line)| content(line))
        .filter(|row| !row.is_empty())
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The separator that is every second character of every row, as in `# . #`.
fn separator(lines: Lines) -> Option<char> {
    let second = rows(lines).next()?.chars().nth(1);
    let separator = second.filter(|second| [' ', '\t', ',', ';'].contains(second))?;
    let alternates = |row: &str| {
        let mut places = row.chars().enumerate();
        places.all(|(place, character)| (character == separator) == (place % 2 == 1))
    };
    rows(lines).all(alternates).then_some(separator)
}

/// The width of all lines, if spaces are among their cells, as in a maze, and not a mere margin.
fn width_with_spaces(lines: Lines) -> Option<usize> {
    let visible = || {
        lines
            .all()
            .map(|(_, line)| line)
            .filter(|line| !line.trim().is_empty())
    };
    let margins =
        |line: &str| [line.trim_start(), line.trim_end()].map(|rest| line.len() - rest.len());
    let first = visible().next()?;
    let (width, usual) = (first.chars().count(), margins(first));
    let has_spaces = visible().any(|line| line.trim().contains(' ') || margins(line) != usual);
    (has_spaces && visible().all(|line| line.chars().count() == width)).then_some(width)
}

/// Whether `lines` are plainly characters, and not numbers with a slip among them.
pub(super) fn cannot_be_numbers(lines: Lines) -> bool {
    let marks = || {
        rows(lines)
            .flat_map(str::chars)
            .filter(|&mark| !cells::is_separator(mark))
    };
    let has = |marks: &[char]| rows(lines).any(|row| row.contains(marks));
    let is_digit = |mark: &char| mark.is_ascii_digit();
    if separator(lines).is_some() {
        let others = marks().filter(|mark| !is_digit(mark)).count();
        others > 0 && 2 * others >= marks().count()
    } else if rows(lines).any(|row| row.contains(cells::is_separator)) {
        // A drawing, unless it has digits or is mostly words.
        !marks().any(|mark| is_digit(&mark))
            && !has(&[',', ';', '\t'])
            && 2 * marks().filter(|mark| mark.is_alphabetic()).count() < marks().count()
    } else {
        !has(&['"']) && cannot_be_a_column(lines)
    }
}

fn cannot_be_a_column(lines: Lines) -> bool {
    let Some(first) = rows(lines).next() else {
        return false;
    };
    let is_padded = |row: &str| matches!(row.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if rows(lines).all(is_numeral) {
        let has_signs = rows(lines).any(|row| row.starts_with(['-', '+', '−']));
        let is_too_long = |row: &str| is_digits(row) && row.parse::<i64>().is_err();
        let has_rows = rows(lines).nth(1).is_some();
        !has_signs && rows(lines).any(|row| is_padded(row) || has_rows && is_too_long(row))
    } else {
        // Numbers of several widths with a slip among them are told of the slip.
        let width = first.chars().count();
        !is_numeral(first)
            || is_padded(first)
            || rows(lines).all(|row| row.chars().count() == width)
    }
}

/// Whether to suggest characters for `lines` that are no grid of numbers.
pub(super) fn could_be_meant(lines: Lines) -> bool {
    let is_packed = || !rows(lines).any(|row| row.contains(cells::is_separator));
    (separator(lines).is_some() || is_packed()) && read(lines).is_ok()
}
