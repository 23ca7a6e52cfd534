//! Numbers above the rows that give their size.

use super::{cutting, packed, separators};
use crate::exercise::file::{HEADER_WORDS, has_lines_of};
use crate::formats::grids::cells::{self, is_digits};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::split::{Margins, Split};
use crate::formats::grids::rows::{Kind, Options};
use crate::text::ParseError;

/// One or two lines that fit the grid below them.
pub struct Size<'a> {
    /// Those of each line.
    pub numbers: Vec<Vec<usize>>,
    pub below: Lines<'a>,
    pub split: Split,
    pub verdict: Verdict,
}

/// What lines that fit the grid below them are taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Size,
    /// They would pass for rows too, but contests put a size above characters.
    LikelySize,
    LikelyRows,
}

/// Looks for `ROWS COLS`, the side of a square, or the two sides on a line each.
pub fn find(lines: Lines<'_>, options: Options) -> Option<Size<'_>> {
    let ((_, first), below) = lines.first_and_below()?;
    let sides = sides_on(first)?;
    // A lone 1 is far more often a cell.
    if sides != [1]
        && let Some(size) = fitting(&[first], below, options)
    {
        return Some(size);
    }
    let ((_, second), below) = below.first_and_below()?;
    if sides.len() != 1 || sides_on(second)?.len() != 1 {
        return None;
    }
    fitting(&[first, second], below, options)
}

/// The one or two positive numbers that are all of `line`.
fn sides_on(line: &str) -> Option<Vec<usize>> {
    let sides = cells::words(line).take(3).map(|word| word.parse().ok());
    let sides: Vec<usize> = sides.collect::<Option<_>>()?;
    (matches!(sides.len(), 1 | 2) && !sides.contains(&0)).then_some(sides)
}

fn fitting<'a>(header: &[&str], below: Lines<'a>, options: Options) -> Option<Size<'a>> {
    let numbers: Vec<Vec<usize>> = header.iter().filter_map(|line| sides_on(line)).collect();
    let sides = numbers.concat();
    let [first, last] = [sides[0], sides[sides.len() - 1]];
    // Some contests give the width first.
    let fits = |split| {
        let shape = shape(below, split);
        shape == Some([first, last]) || shape == Some([last, first])
    };

    let own_split = cutting::choose(below, options);
    let mut split = own_split;
    // The size can tell that `111` is three cells.
    if !fits(split) && options.kind.is_none() && split == Split::NUMBERS && could_be_packed(below) {
        split = Split::Packed(packed::margins(below, options));
    }
    if !fits(split) {
        return None;
    }
    let could_be_rows = header
        .iter()
        .all(|line| could_be_row(line, below, own_split) || could_be_row(line, below, split));
    // Nobody writes the side as `02` above rows like `11`.
    if could_be_rows && header[0].trim().starts_with('0') {
        return None;
    }
    let verdict = match own_split {
        _ if !could_be_rows => Verdict::Size,
        Split::Separated(_) => Verdict::LikelySize,
        _ => Verdict::LikelyRows,
    };
    Some(Size {
        numbers,
        below,
        split,
        verdict,
    })
}

/// Whether `lines` are anything but a table of numbers.
fn could_be_packed(lines: Lines) -> bool {
    let Some((_, first)) = lines.with_cells().next() else {
        return false;
    };
    cells::words(first).nth(1).is_none() || !are_numerals(lines)
}

fn are_numerals(lines: Lines) -> bool {
    let mut words = lines.words();
    words.all(|(_, word)| is_digits(word) || cells::is_numeral(word))
}

/// The rows, and the columns if the first row and the last agree on them.
fn shape(lines: Lines, split: Split) -> Option<[usize; 2]> {
    let (_, first) = split.rows(lines).next()?;
    let (index, (_, last)) = split.rows(lines).enumerate().last()?;
    let columns = split.width(first);
    (split.width(last) == columns).then_some([index + 1, columns])
}

/// Whether a `line` of numbers would pass for one of the rows `below`.
fn could_be_row(line: &str, below: Lines, split: Split) -> bool {
    let columns = split.rows(below).next().map(|(_, row)| split.width(row));
    if columns != Some(split.width(line)) {
        return false;
    }
    match split {
        Split::Words { .. } => are_numerals(below),
        Split::Separated(separator) => separators::all_fields(below, separator).any(is_digits),
        Split::Packed(_) => is_digits(Margins::Field.strip(line)),
    }
}

/// A first line of two numbers that is neither a row nor the size.
pub struct Misfit {
    pub line: usize,
    sides: Vec<usize>,
    /// That of the rows below.
    pub shape: [usize; 2],
    kind: Kind,
}

pub fn misfit(lines: Lines, options: Options) -> Option<Misfit> {
    let ((line, first), below) = lines.split_first()?;
    let sides = sides_on(first).filter(|sides| sides.len() == 2)?;
    let split = cutting::choose(below, options);
    let shape = shape(below, split)?;
    let is_row = shape[1] == 2 && !matches!(split, Split::Packed(_));
    let kind = split.kind();
    (!is_row).then_some(Misfit {
        line,
        sides,
        shape,
        kind,
    })
}

/// Above characters, `3 4` would otherwise pass for three more of them.
pub fn refuse_misfit(lines: Lines, options: Options) -> Result<(), ParseError> {
    match misfit(lines, options) {
        Some(misfit) if misfit.kind == Kind::Characters => Err(misfit.error()),
        _ => Ok(()),
    }
}

/// The error for a size that the user promised.
pub fn missing(lines: Lines, options: Options) -> ParseError {
    match misfit(lines, options) {
        Some(misfit) => misfit.error(),
        None => ParseError::new(
            lines.first_number(),
            "this is not the size of a grid below it",
        ),
    }
}

impl Misfit {
    fn error(&self) -> ParseError {
        let [rows, columns] = self.shape;
        let cause = format!(
            "{} {} is not the size of the {rows} × {columns} grid below it",
            self.sides[0], self.sides[1]
        );
        ParseError::new(self.line, cause)
    }
}

/// `n`, the row count and the column count, if `lines` begin with three such numbers.
fn exercise_numbers(lines: Lines) -> Option<[usize; HEADER_WORDS]> {
    let words = lines.words().take(HEADER_WORDS);
    let numbers = words.map(|(_, word)| usize::try_from(cells::integer(word).ok()?).ok());
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    numbers.try_into().ok()
}

/// Whether `lines` are the exercise's header, and as many numerals as that promises.
pub fn fits_exercise(lines: Lines) -> bool {
    let Some([_, rows, columns]) = exercise_numbers(lines) else {
        return false;
    };
    let promised = rows.saturating_mul(columns);
    let words = || lines.words().skip(HEADER_WORDS).map(|(_, word)| word);
    promised > 0
        && words().take(promised.saturating_add(1)).count() == promised
        && words().all(cells::is_numeral)
}

/// Whether a bare grid that [`fits_exercise`] is laid out and numbered as an exercise would be.
pub fn looks_like_exercise(lines: Lines) -> bool {
    let is_one_line = lines.split_first().is_none();
    (is_one_line || has_a_row_on_each_line(lines)) && is_numbered_up_to_n(lines)
}

fn is_numbered_up_to_n(lines: Lines) -> bool {
    let Some([n, ..]) = exercise_numbers(lines) else {
        return false;
    };
    let is_in_range = |cell: i64| usize::try_from(cell).is_ok_and(|cell| cell <= n);
    let mut words = lines.words().skip(HEADER_WORDS);
    words.all(|(_, word)| cells::integer(word).is_ok_and(is_in_range))
}

/// Whether an exercise has a row on each line below its header.
pub fn has_a_row_on_each_line(lines: Lines) -> bool {
    exercise_numbers(lines).is_some_and(|[.., columns]| has_lines_of(columns, lines))
}

/// The numbers of the exercise's header, line by line.
pub fn exercise_header(lines: Lines) -> Vec<Vec<usize>> {
    let numbers = exercise_numbers(lines).unwrap_or_default();
    let places = lines.words().map(|(line, _)| line);
    let placed: Vec<(usize, usize)> = places.zip(numbers).collect();
    let by_line = placed.chunk_by(|(line, _), (next_line, _)| line == next_line);
    by_line
        .map(|line| line.iter().map(|&(_, number)| number).collect())
        .collect()
}

pub fn are_equally_long(lines: Lines) -> bool {
    let mut lengths = lines.with_cells().map(|(_, row)| cells::words(row).count());
    let first = lengths.next();
    lengths.all(|length| Some(length) == first)
}
