//! The ways in which a line is cut into cells.

use super::Kind;
use crate::formats::grids::cells::{self, is_separator};
use crate::formats::grids::lines::{Line, Lines};

pub const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Numbers with any separators, after this many labels.
    Words { labels: usize },
    /// Characters with this one between them, each perhaps padded or in quotes.
    Separated(char),
    /// Characters side by side.
    Packed(Margins),
}

/// What surrounds a row of packed characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margins {
    /// Nothing: even a line of spaces is a row, if it has this width.
    None {
        width: usize,
    },
    Whitespace,
    /// The quotes and the trailing separators of a spreadsheet's one column.
    Field,
}

impl Split {
    pub const NUMBERS: Self = Self::Words { labels: 0 };

    pub fn kind(self) -> Kind {
        match self {
            Self::Words { .. } => Kind::Numbers,
            Self::Separated(_) | Self::Packed(_) => Kind::Characters,
        }
    }

    /// The lines that are rows.
    pub fn rows(self, lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
        lines.all().filter(move |(_, line)| self.is_row(line))
    }

    pub fn is_row(self, line: &str) -> bool {
        match self {
            Self::Words { .. } | Self::Packed(Margins::Field) => !line.chars().all(is_separator),
            Self::Separated(separator) => fields(line, separator).any(|field| !field.is_empty()),
            Self::Packed(Margins::Whitespace) => !line.trim().is_empty(),
            Self::Packed(Margins::None { width }) => {
                !line.trim().is_empty() || is_row_of_spaces(line, width)
            }
        }
    }

    /// The number of cells in `row`.
    pub fn width(self, row: &str) -> usize {
        match self {
            Self::Words { labels } => cells::words(row).skip(labels).count(),
            Self::Separated(separator) => fields(row, separator).count(),
            Self::Packed(margins) => margins.strip(row).chars().count(),
        }
    }
}

impl Margins {
    pub fn strip(self, line: &str) -> &str {
        match self {
            Self::None { .. } => line,
            Self::Whitespace => line.trim(),
            Self::Field => {
                let field = line.trim_start().trim_end_matches(is_separator);
                in_double_quotes(field).unwrap_or(field)
            }
        }
    }
}

pub fn is_row_of_spaces(line: &str, width: usize) -> bool {
    line.len() == width && line.bytes().all(|byte| byte == b' ')
}

pub fn in_double_quotes(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

/// The text of each cell of a [`Split::Separated`] line, without its padding and its quotes.
pub fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut rest = without_margins(line, separator);
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let field;
        (field, rest) = first_field(rest, separator);
        Some(field)
    })
}

/// `line` from its first cell to its last, or to the separator that follows a last cell of space.
pub fn without_margins(line: &str, separator: char) -> &str {
    if separator == ' ' {
        return line.trim();
    }
    let mut line = line.trim_end_matches(|mark: char| mark.is_whitespace() && mark != separator);
    // A table may be drawn with a bar on either side.
    if separator == '|' && line.ends_with('|') {
        line = line.trim_start().strip_prefix('|').unwrap_or(line);
    }
    if separator == '\t' {
        line = line.trim_start_matches('\t');
    }
    line.trim_end_matches(separator)
}

/// The first field of `text`, and what follows its separator.
fn first_field(text: &str, separator: char) -> (&str, &str) {
    let is_padding = |mark: char| mark.is_whitespace() && (mark != separator || mark == ' ');
    let unpadded = text.trim_start_matches(is_padding);
    if let Some((cell, after)) = quoted_character(unpadded) {
        let next = after.trim_start_matches(is_padding);
        if next.is_empty() || separator == ' ' && next.len() < after.len() {
            return (cell, next);
        }
        if let Some(rest) = next.strip_prefix(separator) {
            return (cell, rest);
        }
    }
    let text = if separator == ' ' { unpadded } else { text };
    let (field, rest) = text.split_once(separator).unwrap_or((text, ""));
    match field.trim() {
        // All padding, and so a cell of space.
        "" => (field.get(..1).unwrap_or(field), rest),
        cell => (cell, rest),
    }
}

/// The character in quotes at the start of `text`, and what follows them.
pub fn quoted_character(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|mark| QUOTES.contains(mark))?;
    let inside = &text[1..];
    let (character, after) = inside.split_at(inside.chars().next()?.len_utf8());
    Some((character, after.strip_prefix(quote)?))
}

/// The character that is all of `text`.
pub fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}
