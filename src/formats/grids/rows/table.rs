//! The reader of a grid that has a row on each line.

use super::form::Field;
use super::{Kind, Options, characters};
use crate::formats::grids::cells::{self, is_digits, is_separator};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::{MAX_CELLS, claimed_cells};
use crate::text::ParseError;

/// A comma may be a decimal one, and a space may pad any of the others, so they come last.
const SEPARATORS: [char; 5] = [';', '\t', '|', ',', ' '];
/// A quote that is not closed within so many characters is a cell.
const LONGEST_QUOTED: usize = 256;

/// How a line is cut into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Split {
    /// By `mark`, of which every row begins with `margin`. A space stands for any whitespace.
    Separated { mark: char, margin: usize },
    /// Characters side by side, as a spreadsheet's one column: in quotes, or before separators.
    Quoted,
    /// Characters side by side, between margins of whitespace.
    Trimmed,
    /// Every character is a cell, and even a line of spaces is a row if it has this width.
    Exact { width: usize },
}

impl Split {
    /// Those that could cut the first of `lines`.
    pub fn all(lines: Lines, kind: Kind, options: Options) -> Vec<Self> {
        let mut splits = Vec::new();
        let first = lines.first_with_cells();
        if options.separators != Some(false) || options.kind == Some(Kind::Numbers) {
            // Among integers, the first separator that stands between two cells is the only one.
            let inside = first.trim_matches(is_separator);
            let only = SEPARATORS
                .into_iter()
                .find(|&mark| kind == Kind::Numbers && inside.contains(mark));
            for mark in SEPARATORS {
                let is_possible = match only {
                    Some(only) => mark == only || (only, mark) == ('\t', ' '),
                    None => mark == ' ' || first.contains(mark),
                };
                if is_possible {
                    let margin = margin(lines, first, mark);
                    splits.push(Self::Separated { mark, margin });
                }
            }
        }
        if kind == Kind::Numbers {
            return splits;
        }
        if options.separators != Some(false) {
            let has_separator = first.trim_end().ends_with([',', ';']);
            let is_digit_field = has_separator && is_digits(first.trim_matches(is_separator));
            if is_digit_field || first.trim_start().starts_with('"') {
                splits.push(Self::Quoted);
            }
            splits.push(Self::Trimmed);
        }
        if options.separators != Some(true) {
            let mut rows = lines
                .visible()
                .chain(lines.all().filter(|(_, line)| !line.is_empty()));
            let width = rows.next().map_or(1, |(_, line)| line.chars().count());
            splits.push(Self::Exact { width });
        }
        splits
    }
}

/// A table may be indented by tabs, or have a bar on either side.
fn margin(lines: Lines, first: &str, mark: char) -> usize {
    let count = |line: &str| {
        let line = line.trim_start_matches(' ');
        line.len() - line.trim_start_matches(mark).len()
    };
    if !['\t', '|'].contains(&mark) || count(first) == 0 {
        return 0;
    }
    lines
        .with_cells()
        .map(|(_, line)| count(line))
        .min()
        .unwrap_or(0)
}

/// Lines that are all rows, or blank.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    pub body: Lines<'a>,
    pub kind: Kind,
    pub split: Split,
}

impl<'a> Table<'a> {
    pub fn separator(self) -> Option<char> {
        match self.split {
            Split::Separated { mark, .. } => Some(mark),
            _ => None,
        }
    }

    /// Each row, without its margins.
    pub fn rows(self) -> impl Iterator<Item = &'a str> {
        let contents = self.body.all().map(move |(_, line)| self.content(line));
        contents.filter(|content| !content.is_empty())
    }

    /// The first row, or an empty one.
    pub fn first_row(self) -> &'a str {
        self.rows().next().unwrap_or_default()
    }

    /// `line` from its first cell to its last. It is empty if the line is no row.
    pub fn content(self, line: &'a str) -> &'a str {
        match self.split {
            Split::Separated { mark, margin } => {
                let line = match self.kind {
                    Kind::Numbers => line.trim_end_matches(is_separator),
                    // A line of bars is a wall, though one of commas is a spreadsheet's margin.
                    Kind::Characters if mark == '|' => {
                        line.trim_end().strip_suffix(mark).unwrap_or(line)
                    }
                    Kind::Characters => line.trim_end().trim_end_matches(mark),
                };
                line.splitn(margin + 1, mark).last().unwrap_or(line)
            }
            Split::Quoted => {
                let field = line.trim_start().trim_end_matches(is_separator);
                cells::without_quotes(field)
            }
            Split::Trimmed => line.trim(),
            Split::Exact { width } if line.trim().is_empty() && line.len() != width => "",
            Split::Exact { .. } => line,
        }
    }

    /// The cells and labels of a row's `content`.
    pub fn fields(self, content: &'a str) -> impl Iterator<Item = Field<'a>> {
        let mut rest = Some(content).filter(|content| !content.is_empty());
        std::iter::from_fn(move || {
            let field;
            (field, rest) = match self.split {
                Split::Separated { mark, .. } => first_field(rest?, mark),
                split => first_character(rest?, split == Split::Quoted)?,
            };
            Some(field)
        })
    }

    pub fn texts(self, content: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields(content).map(|field| field.text)
    }

    /// The first column.
    pub fn index(self) -> impl Iterator<Item = &'a str> {
        self.rows().filter_map(move |row| self.texts(row).next())
    }

    /// Gives `each` the cells in reading order, and returns the number of columns.
    pub fn walk(
        self,
        has_index: bool,
        mut each: impl FnMut(Field<'a>, i64),
    ) -> Result<usize, ParseError> {
        self.check_limit()?;
        let mut first_line = None;
        let mut columns = 0;
        let mut empty_row = None;
        for (number, line) in self.body.all() {
            let content = self.content(line);
            if content.is_empty() {
                // Above and below the grid it is a margin, but inside it parts its neighbours.
                if first_line.is_some() && self.is_empty_row(line, columns) {
                    empty_row.get_or_insert(number);
                }
                continue;
            }
            if let Some(number) = empty_row {
                return Err(ParseError::new(number, "cell 1 is empty"));
            }
            let length = self
                .walk_row(content, has_index, &mut each)
                .map_err(|cause| ParseError::new(number, cause))?;
            let first_line = *first_line.get_or_insert(number);
            if number == first_line {
                columns = length;
            } else if length != columns {
                let cause = format!(
                    "this row has length {length}, but the row on line {first_line} has length {columns}"
                );
                return Err(ParseError::new(number, cause));
            }
        }
        if columns == 0 {
            return Err(ParseError::new(1, "the grid is empty"));
        }
        Ok(columns)
    }

    /// Returns the number of cells.
    fn walk_row(
        self,
        row: &'a str,
        has_index: bool,
        each: &mut impl FnMut(Field<'a>, i64),
    ) -> Result<usize, String> {
        // Large maps are mostly plain ASCII, which needs no decoding.
        let is_packed = matches!(self.split, Split::Trimmed | Split::Exact { .. });
        if is_packed && row.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            for (place, byte) in row.bytes().enumerate() {
                let text = &row[place..place + 1];
                each(Field { text, quote: None }, characters::value(byte.into()));
            }
            return Ok(row.len());
        }
        let labels = usize::from(has_index);
        let mut length = 0;
        for field in self.fields(row).skip(labels) {
            length += 1;
            let cell = self
                .cell(field)
                .map_err(|cause| format!("cell {} {cause}", labels + length))?;
            each(field, cell);
        }
        Ok(length)
    }

    #[inline]
    fn cell(self, field: Field) -> Result<i64, String> {
        let is_quoted = field.quote.is_some();
        self.kind.cell(field.text).or_else(|cause| match self.kind {
            Kind::Numbers if is_quoted || matches!(self.separator(), Some(';' | '\t')) => {
                cells::integer(&field.text.replacen(',', ".", 1)).map_err(|_| cause)
            }
            Kind::Characters if is_quoted && field.text == "\"\"" => self.kind.cell("\""),
            _ => Err(cause),
        })
    }

    /// Whether `line`, which has no cells, has the separators of a row. With fewer tabs it is blank.
    fn is_empty_row(self, line: &str, columns: usize) -> bool {
        match self.split {
            Split::Separated { mark: '\t', margin } => {
                line.matches('\t').count() + 1 >= margin + columns.max(2)
            }
            _ => !line.trim().is_empty(),
        }
    }

    /// Refuses too many cells before any is stored. Each takes at least a byte.
    fn check_limit(self) -> Result<(), ParseError> {
        if self.body.text().len() <= MAX_CELLS {
            return Ok(());
        }
        let columns = self.fields(self.first_row()).count();
        let (rows, last) = (1..).zip(self.rows()).last().unwrap_or_default();
        let claimed = claimed_cells(rows, columns as u64, MAX_CELLS).map(drop);
        claimed.map_err(|cause| ParseError::new(self.body.number_of(last), cause))
    }
}

/// The first of some packed characters, and the others. Within quotes, a quote is doubled.
#[inline]
fn first_character(text: &str, is_quoted: bool) -> Option<(Field<'_>, Option<&str>)> {
    let is_doubled = is_quoted && text.starts_with("\"\"");
    let (text, rest) = text.split_at(text.chars().next()?.len_utf8() + usize::from(is_doubled));
    let quote = is_quoted.then_some('"');
    Some((Field { text, quote }, Some(rest)))
}

/// The first field of `text`, and what follows the `mark` that ends it.
#[inline]
fn first_field(text: &str, mark: char) -> (Field<'_>, Option<&str>) {
    // Most cells of a large grid are one character.
    if let [cell, next, ..] = *text.as_bytes()
        && char::from(next) == mark
        && cell != next
        && (b'#'..=b'~').contains(&cell)
        && cell != b'\''
    {
        return (
            Field {
                text: &text[..1],
                quote: None,
            },
            Some(&text[2..]),
        );
    }
    let unpadded =
        text.trim_start_matches(|next: char| next.is_whitespace() && (next != mark || mark == ' '));
    let quoted = quoted_length(unpadded, mark);
    let end = unpadded[quoted..]
        .char_indices()
        .find(|&(_, next)| separates(next, mark));
    let (field, rest) = match end {
        Some((end, mark)) => (
            &unpadded[..quoted + end],
            Some(&unpadded[quoted + end + mark.len_utf8()..]),
        ),
        None => (unpadded, None),
    };
    let quote = unpadded[..quoted].chars().next();
    let text = match field.trim_end() {
        field if quote.is_some() => &field[1..quoted - 1],
        "" if text.starts_with(' ') => &text[..1],
        field => field,
    };
    (Field { text, quote }, rest)
}

fn separates(character: char, mark: char) -> bool {
    character == mark || mark == ' ' && character.is_whitespace()
}

/// The bytes of the field in quotes at the start of `text`, or 0 if there is none.
#[inline]
fn quoted_length(text: &str, mark: char) -> usize {
    let (quote, longest) = match text.as_bytes().first() {
        Some(b'"') => ('"', LONGEST_QUOTED),
        Some(b'\'') => ('\'', 1),
        _ => return 0,
    };
    let ends_field = |&end: &usize| {
        let next = text[end..]
            .chars()
            .find(|&next| separates(next, mark) || !next.is_whitespace());
        next.is_none_or(|next| separates(next, mark))
    };
    let inside = text.char_indices().skip(1).take(longest + 1);
    let mut ends = inside
        .filter(|&(_, next)| next == quote)
        .map(|(place, _)| place + 1);
    ends.find(ends_field).unwrap_or(0)
}
