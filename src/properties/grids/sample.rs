//! A small grid and a form to write it in, made from any bytes.

use crate::formats::grids::Grid;
use crate::formats::grids::rows::{Brackets, Form, Header, Kind, characters};
use crate::testkit::generate::tape::Tape;

/// Those that could be taken for a size, a row of digits or a wall.
const NUMBERS: [i64; 12] = [0, 1, 2, 3, 1, 0, -1, 10, 101, 110, 123, i64::MIN];
/// Those that could be taken for a number, a title, a margin or punctuation.
const CHARACTERS: &str = "01#. 2xO01#. 3Se-,|\"[]';\\é";
const SEPARATORS: [&str; 7] = [" ", ",", "\t", ", ", "|", "  ", ";"];

/// A grid, and how it is saved.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Sample {
    pub grid: Grid,
    pub form: Form,
}

impl Sample {
    /// Fewer or smaller bytes make a simpler one.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let input = &mut Tape(bytes);
        let kind = input.choose(&[Kind::Characters, Kind::Numbers, Kind::Characters]);
        let grid = grid(input, kind);
        let mut form = match input.below(4) {
            3 => in_brackets(input, kind),
            _ => in_lines(input, kind, &grid),
        };
        // Quotes around a row that holds one would need an escape, which rows do not have.
        let may_be_quoted = !form.separator.is_empty() || !grid.cells.contains(&i64::from(b'"'));
        if needs_quotes(&grid, &form) || may_be_quoted && input.below(6) == 5 {
            form.quote = Some('"');
        }
        Self { grid, form }
    }
}

/// Two or three values fill it, so that rows are often alike.
fn grid(input: &mut Tape, kind: Kind) -> Grid {
    let values: Vec<i64> = match kind {
        Kind::Numbers => NUMBERS.into(),
        Kind::Characters => CHARACTERS.chars().filter_map(characters::cell).collect(),
    };
    let rows = input.within(1..=4);
    let columns = input.within(1..=5);
    let count = input.within(2..=3);
    let alphabet: Vec<i64> = (0..count).map(|_| input.choose(&values)).collect();
    let cells = (0..rows * columns)
        .map(|_| input.choose(&alphabet))
        .collect();
    Grid { columns, cells }
}

fn in_lines(input: &mut Tape, kind: Kind, grid: &Grid) -> Form {
    let is_packed = kind == Kind::Characters && input.below(2) == 0;
    let separator = if is_packed {
        ""
    } else {
        input.choose(&SEPARATORS)
    };
    let [rows, columns] = grid.shape();
    let numbers: Option<Vec<usize>> = grid
        .cells
        .iter()
        .map(|&cell| cell.try_into().ok())
        .collect();
    let n = numbers.and_then(|numbers| numbers.into_iter().max());
    let (header, size) = match (input.below(10), kind, n) {
        (5, ..) => (Header::Size, vec![vec![rows, columns]]),
        (6, ..) => (Header::Size, vec![vec![rows], vec![columns]]),
        (7, ..) if rows == columns && rows > 1 => (Header::Size, vec![vec![rows]]),
        (8, Kind::Numbers, Some(n)) => (Header::Exercise, vec![vec![n, rows, columns]]),
        (9, Kind::Numbers, Some(n)) => (Header::Exercise, vec![vec![n], vec![rows, columns]]),
        _ => (Header::None, Vec::new()),
    };
    Form {
        kind,
        separator: separator.into(),
        header,
        size,
        ..Form::default()
    }
}

fn in_brackets(input: &mut Tape, kind: Kind) -> Form {
    let [before, separator, between_rows, after] = input.choose(&[
        ["[[", ",", "],[", "]]\n"],
        ["grid = [\n  [", ", ", "],\n  [", "]\n]\n"],
        ["array([[", ", ", "],\n       [", "]], dtype=uint8)\n"],
        ["[", ", ", "]\n[", "]\n"],
        ["[[", " ", "]\n [", "]]\n"],
    ]);
    Form {
        kind,
        separator: separator.into(),
        brackets: Some(Brackets {
            before: before.into(),
            between_rows: between_rows.into(),
            after: after.into(),
        }),
        // Python and JSON have no bare characters.
        quote: (kind == Kind::Characters).then(|| input.choose(&['"', '\''])),
        ..Form::default()
    }
}

/// Any program that writes a table puts its own punctuation in quotes.
fn needs_quotes(grid: &Grid, form: &Form) -> bool {
    let mut marks = grid.cells.iter().map(|&cell| characters::character(cell));
    form.kind == Kind::Characters
        && form.quote.is_none()
        && !form.separator.is_empty()
        && marks.any(|mark| " ,;|\"'[]".contains(mark))
}
