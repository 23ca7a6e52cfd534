//! Why a text is not read, and what the user can do about it.

use std::fmt::{self, Display};

use super::heads::{self, Head};
use super::{Header, Kind, Options, Reading, characters, fingerprint, readings, reads_as};
use crate::exercise::file::check_sides;
use crate::formats::grids::lines::Lines;
use crate::text::{ParseError, quote};

/// Why a text gives no grid.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    /// No form fits it.
    #[error(transparent)]
    Misfit(ParseError),
    /// Several do, and give different grids.
    #[error("this can be read as{}", .0.iter().map(Choice::to_string).collect::<String>())]
    Ambiguous(Vec<Choice>),
}

/// One of several readings.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What to add to the options, to get it. With none, the text must be changed.
    pub options: Option<Options>,
    description: String,
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.options {
            Some(options) => write!(f, "\n  {}: use {options}", self.description),
            None => write!(f, "\n  {}: delete what is no cell", self.description),
        }
    }
}

impl Refusal {
    /// Names each of the `readings` that `text` has under `options`.
    pub(super) fn between(readings: &[Reading], text: &str, options: Options) -> Self {
        let choice = |reading: &Reading| {
            let remedies = [differences(reading, readings), reading.form.options()];
            let helps =
                |more: &Options| reads_as(fingerprint(&reading.grid), text, more.or(options));
            Choice {
                options: remedies.into_iter().find(helps),
                description: describe(reading),
            }
        };
        Self::Ambiguous(readings.iter().map(choice).collect())
    }

    /// The `error` of a text that no form fits, with what a near miss can add to it.
    pub(super) fn after(mut error: ParseError, text: &str, options: Options) -> Self {
        if let Some(((line, first), below)) = Lines::of(text).split_first()
            && let [first, second] = *heads::sides_on(first)
            && let Ok([rows, ..]) = readings(below.rest(), options).as_deref()
            && rows.grid.shape()[0] > 1
            && let Err(wrong_size) = heads::check_size(line, [first, second], rows.grid.shape())
        {
            return Self::Misfit(wrong_size);
        }
        let as_characters = Options::from(Kind::Characters).or(options);
        if options.kind.is_none()
            && let Ok([reading, ..]) = readings(text, as_characters).as_deref()
            && (reading.form.separator().is_some() || !text.contains([',', ';']))
        {
            error.cause += " (if each character is a cell, use --chars)";
        }
        Self::Misfit(error)
    }
}

/// The options in which `reading` differs from some of `all`.
fn differences(reading: &Reading, all: &[Reading]) -> Options {
    let own = reading.form.options();
    let any = |differs: fn(Options, Options) -> bool| {
        all.iter().any(|other| differs(own, other.form.options()))
    };
    // To name the kind of cell also says that the first column is cells.
    let needs_kind = any(|own, other| own.kind != other.kind || other.has_index && !own.has_index);
    let needs_header = any(|own, other| own.header != other.header);
    let needs_separators = any(|own, other| own.separators != other.separators);
    Options {
        kind: own.kind.filter(|_| needs_kind),
        header: own.header.filter(|_| needs_header),
        separators: own.separators.filter(|_| needs_separators),
        ..own
    }
}

fn describe(Reading { grid, form }: &Reading) -> String {
    let [rows, columns] = grid.shape();
    let cells = match form.kind {
        Kind::Numbers => "integers",
        Kind::Characters if grid.cells.contains(&i64::from(b' ')) => "characters, spaces included",
        Kind::Characters => "characters",
    };
    let head = match form.head {
        Head::None => "",
        Head::Title => ", below a title",
        Head::Numbered(_) | Head::Labels(_) => ", below column labels",
        Head::Size(_) => ", below their size",
        Head::Exercise => ", below the exercise's header",
    };
    let index = if form.has_index {
        ", with row labels"
    } else {
        ""
    };
    format!("{rows} × {columns} {cells}{head}{index}")
}

/// Refuses a text that fits its forms, but more likely has a mistake or another notation.
pub fn check_for_slips(found: &[Reading], text: &str, options: Options) -> Result<(), ParseError> {
    if let [Reading { grid, form }] = found
        && matches!(form.head, Head::Exercise)
        && options.header != Some(Header::Exercise)
        && let Err(mut error) = check_sides(form.body, grid.shape())
    {
        error.cause += "; if not, use --header exercise";
        return Err(error);
    }
    if options.kind.is_some() {
        return Ok(());
    }
    if found.iter().all(is_table_of_mostly_digits) {
        readings(text, Options::from(Kind::Numbers).or(options))?;
    }
    found.iter().try_for_each(check_thousands)
}

fn is_table_of_mostly_digits(Reading { grid, form }: &Reading) -> bool {
    let digits = grid
        .cells
        .iter()
        .filter(|&&cell| characters::character(cell).is_numeric());
    form.kind == Kind::Characters
        && form.separator().is_some()
        && 2 * digits.count() > grid.cells.len()
}

/// In a spreadsheet `1.000` may be a thousand, unless a cell such as `0.000` shows that it is not.
fn check_thousands(Reading { grid, form }: &Reading) -> Result<(), ParseError> {
    let (Some(table), Some(separator), Kind::Numbers) = (form.table(), form.separator(), form.kind)
    else {
        return Ok(());
    };
    let has_marks = |text: &&str| match separator {
        ' ' if grid.columns > 1 => false,
        // Where commas separate, a point is decimal, and a comma in a cell needs quotes.
        ',' => text.contains('"') && !text.contains('.'),
        _ => text.contains('.') || text.contains(','),
    };
    if !has_marks(&form.body.rest()) {
        return Ok(());
    }
    let rows = table.rows().filter(has_marks);
    let texts = rows.flat_map(|row| table.texts(row).skip(form.has_index.into()));
    let mut marked = texts.filter(|text| text.contains(['.', ','])).peekable();
    let could_be_thousands =
        |text: &str| matches!(text.split_once(['.', ',']), Some((whole, "000")) if whole != "0");
    match marked.peek().copied() {
        Some(first) if marked.all(could_be_thousands) => {
            let cause = format!(
                "{} may have a separator of thousands. If so, save the grid without them; if not, use --numbers",
                quote(first)
            );
            Err(ParseError::new(form.body.number_of(first), cause))
        }
        _ => Ok(()),
    }
}
