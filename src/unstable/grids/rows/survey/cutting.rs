//! Whether rows are numbers or characters, and what stands between the characters.

use crate::unstable::grids::cells::{self, is_digits, is_numeral, is_separator};
use crate::unstable::grids::lines::Lines;
use crate::unstable::grids::rows::split::{self, Margins, Split};
use crate::unstable::grids::rows::{Form, Kind, Options};

/// A space comes last, since it may pad any of the others.
const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];
/// Shorter lines of 0s and 1s, such as 10 and 11, may well be numbers.
pub const LEAST_BITS: usize = 3;

/// How to cut `lines`, all of which are rows.
pub fn choose(lines: Lines, options: Options) -> Split {
    if options.kind == Some(Kind::Numbers) {
        return Split::NUMBERS;
    }
    if options.separators == Some(false) {
        let first = lines.all().find(|(_, line)| !line.is_empty());
        let width = first.map_or(0, |(_, line)| line.chars().count());
        return Split::Packed(Margins::None { width });
    }
    let must_be_characters = options.kind == Some(Kind::Characters);
    if !must_be_characters && is_table_of_digits(lines) {
        return Split::NUMBERS;
    }
    if let Some(separator) = separator(lines) {
        if !must_be_characters && all_fields(lines, separator).all(is_digits) {
            return Split::NUMBERS;
        }
        if options.separators.is_none() && is_rather_drawn(lines, separator) {
            return Split::Packed(margins(lines, options));
        }
        return Split::Separated(separator);
    }
    let margins = margins(lines, options);
    if must_be_characters || cannot_be_numbers(lines, margins) {
        Split::Packed(margins)
    } else {
        Split::NUMBERS
    }
}

/// The commonest text of all, which one quick pass can tell.
fn is_table_of_digits(lines: Lines) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || b" \t,;".contains(&byte);
    let mut rows = lines.with_cells().peekable();
    let first_row = rows.peek().map_or("", |(_, row)| row);
    cells::words(first_row).nth(1).is_some() && rows.all(|(_, row)| row.bytes().all(is_plain))
}

pub fn all_fields(lines: Lines<'_>, separator: char) -> impl Iterator<Item = &str> {
    let rows = Split::Separated(separator).rows(lines);
    rows.flat_map(move |(_, row)| split::fields(row, separator))
}

/// The separator that cuts every row into single characters, as in `# . #` or `"#", "."`.
pub fn separator(lines: Lines) -> Option<char> {
    if are_fields(lines) {
        return None;
    }
    SEPARATORS
        .into_iter()
        .find(|&separator| cuts_into_characters(lines, separator))
}

fn cuts_into_characters(lines: Lines, separator: char) -> bool {
    let Some((_, first)) = Split::Separated(separator).rows(lines).next() else {
        return false;
    };
    let mut fields = split::fields(first, separator);
    let first_field = fields.next();
    let breaks_quotes = split::quoted_character(first.trim_start())
        .is_some_and(|(cell, _)| first_field != Some(cell));
    // One cell and a comma is a spreadsheet's column, but one cell and a bar is a drawing.
    let is_column = separator != '|' && first.trim().chars().skip(1).eq([separator]);
    (fields.next().is_some() || is_column)
        && !breaks_quotes
        && all_fields(lines, separator).all(|cell| split::only_character(cell).is_some())
        && (separator != ' ' || has_even_gaps(lines, &gap(first, separator)))
}

fn has_even_gaps(lines: Lines, gap: &str) -> bool {
    lines.visible().all(|(_, row)| {
        let row = row.trim();
        let cells = split::fields(row, ' ').count();
        // Quotes leave no doubt that the row is cut.
        split::quoted_character(row).is_some()
            || row.chars().count() == cells + (cells - 1) * gap.len()
    })
}

/// The separator with the padding that it has in `row`.
fn gap(row: &str, separator: char) -> String {
    let row = split::without_margins(row, separator).trim_start_matches(' ');
    let after_cell = match split::quoted_character(row) {
        Some((_, after)) => after,
        None => row.trim_start_matches(|mark| mark != ' ' && mark != separator),
    };
    let spaces = |text: &str| text.len() - text.trim_start_matches(' ').len();
    let before = " ".repeat(spaces(after_cell));
    if separator == ' ' {
        return if before.is_empty() {
            " ".into()
        } else {
            before
        };
    }
    // A space that no character follows is a cell.
    let is_padded = split::fields(row, separator).nth(1) != Some(" ")
        && after_cell[before.len()..].starts_with(&format!("{separator} "));
    let after = if is_padded { " " } else { "" };
    format!("{before}{separator}{after}")
}

/// Whether `lines`, which `separator` could cut, have too little to show that it is no cell.
pub fn is_open_to_doubt(lines: Lines, separator: char) -> bool {
    let Some((_, first)) = Split::Separated(separator).rows(lines).next() else {
        return false;
    };
    if common_width(lines).is_none() || split::quoted_character(first.trim()).is_some() {
        return false;
    }
    let columns = split::fields(first, separator).count();
    let mut cells = all_fields(lines, separator);
    let first_cell = cells.next();
    let is_one_character = cells.all(|cell| Some(cell) == first_cell);
    let is_two_walls = separator == ' ' && columns == 2 && gap(first, separator).len() > 1;
    is_two_walls || is_one_character && [' ', '|'].contains(&separator)
}

/// Whether `separator` is better taken for a cell, as the spaces in a maze are.
fn is_rather_drawn(lines: Lines, separator: char) -> bool {
    let Some(width) = common_width(lines) else {
        return false;
    };
    let Some((_, first)) = Split::Separated(separator).rows(lines).next() else {
        return false;
    };
    let is_spaced_unevenly = separator == ' '
        && lines.all().any(|(_, line)| {
            line.chars().count() == width && indentation(line) != indentation(first)
        });
    let is_wide_gap = gap(first, separator) != " ";
    is_spaced_unevenly
        || would_lose_a_row(lines, Split::Separated(separator))
        || is_wide_gap && is_open_to_doubt(lines, separator)
}

/// Whether a line that is as wide as all the others would be taken for a spreadsheet's margin.
fn would_lose_a_row(lines: Lines, split: Split) -> bool {
    let Some(width) = common_width(lines) else {
        return false;
    };
    let mut full_lines = lines
        .all()
        .filter(|(_, line)| line.chars().count() == width);
    full_lines.any(|(_, line)| !split.is_row(line))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The number of characters on each line, if they all have as many.
pub fn common_width(lines: Lines) -> Option<usize> {
    let mut widths = lines.visible().map(|(_, line)| line.chars().count());
    let first = widths.next()?;
    widths.all(|width| width == first).then_some(first)
}

/// What surrounds `lines` if their characters are packed.
pub fn margins(lines: Lines, options: Options) -> Margins {
    if are_fields(lines) {
        return Margins::Field;
    }
    let Some(width) = common_width(lines) else {
        return Margins::Whitespace;
    };
    let sides = |line: &str| [indentation(line), line.len() - line.trim_end().len()];
    let usual = lines.visible().next().map(|(_, line)| sides(line));
    let has_cells_of_space = lines
        .visible()
        .any(|(_, line)| line.trim().contains(' ') || Some(sides(line)) != usual);
    let has_row_of_spaces = options.separators != Some(true)
        && lines
            .all()
            .any(|(_, line)| split::is_row_of_spaces(line, width));
    if has_cells_of_space || has_row_of_spaces {
        Margins::None { width }
    } else {
        Margins::Whitespace
    }
}

/// Whether the rows are a spreadsheet's one column: all in quotes, or digits with some decoration.
fn are_fields(lines: Lines) -> bool {
    let rows = || lines.with_cells().map(|(_, line)| line.trim());
    let is_quoted = |row: &str| {
        let inside = split::in_double_quotes(row.trim_end_matches(is_separator));
        inside.is_some_and(|inside| inside == "\"" || !inside.is_empty() && !inside.contains('"'))
    };
    let is_number = |row: &str| is_digits(Margins::Field.strip(row)) && !row.contains('|');
    (rows().all(is_quoted) || rows().all(is_number))
        && !rows().all(is_digits)
        && !would_lose_a_row(lines, Split::Packed(Margins::Field))
}

/// Whether `lines` are plainly packed characters, and not numbers with a slip among them.
fn cannot_be_numbers(lines: Lines, margins: Margins) -> bool {
    let rows = || {
        let rows = Split::Packed(margins).rows(lines);
        rows.map(move |(_, row)| margins.strip(row))
    };
    if rows().any(|row| row.contains([',', ';', '\t'])) {
        false
    } else if rows().any(|row| row.trim().contains(is_separator)) {
        is_drawing(rows, margins)
    } else if margins != Margins::Field && rows().any(|row| row.contains('"')) {
        false
    } else if margins == Margins::Field && rows().any(|row| row.contains(' ')) {
        true
    } else {
        cannot_be_a_column(|| rows().map(str::trim).filter(|row| !row.is_empty()))
    }
}

/// Whether rows that have spaces or bars in them are a maze, and not words or numbers.
fn is_drawing<'a, Rows>(rows: impl Fn() -> Rows, margins: Margins) -> bool
where
    Rows: Iterator<Item = &'a str>,
{
    let words = || rows().flat_map(cells::words);
    if words().all(is_numeral) && words().next().is_some() {
        return false;
    }
    let marks = || words().flat_map(str::chars);
    let letters = marks().filter(|mark| mark.is_alphabetic()).count();
    let has_digits = marks().any(|mark| mark.is_ascii_digit());
    if margins == Margins::Field || !has_digits && 2 * letters < marks().count() {
        return true;
    }
    // Lines of one width are no table if they differ in their number of words.
    let mut counts = rows().map(|row| cells::words(row).count());
    let first_count = counts.next();
    let numerals = words().filter(|word| is_numeral(word)).count();
    matches!(margins, Margins::None { .. })
        && counts.any(|count| Some(count) != first_count)
        && 2 * numerals < words().count()
}

/// Whether rows of one word each are no column of numbers.
pub fn cannot_be_a_column<'a, Rows>(rows: impl Fn() -> Rows) -> bool
where
    Rows: Iterator<Item = &'a str>,
{
    let Some(first) = rows().next() else {
        return false;
    };
    let is_padded = |row: &str| matches!(row.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let has_one_width = rows().all(|row| row.chars().count() == first.chars().count());
    if !rows().all(is_numeral) {
        // Numbers of several widths with a slip among them are told of the slip.
        let numerals = rows().filter(|row| is_numeral(row)).count();
        let are_few = 2 * numerals < rows().count();
        return !is_numeral(first) || is_padded(first) || has_one_width || are_few;
    }
    if rows().any(|row| row.starts_with(['-', '+', '−'])) {
        return false;
    }
    let is_too_long = |row: &str| is_digits(row) && row.parse::<i64>().is_err();
    let is_bitmap = has_one_width && rows().all(is_bits);
    let has_several = rows().nth(1).is_some();
    rows().any(is_padded) || has_several && (is_bitmap || rows().any(is_too_long))
}

pub fn is_bits(word: &str) -> bool {
    word.len() >= LEAST_BITS && word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether to suggest characters for `lines` that are no grid of numbers.
pub fn could_be_characters(lines: Lines) -> bool {
    let has_table_marks = lines.all().any(|(_, line)| line.contains([',', ';', '\t']));
    common_width(lines).is_some() && !has_table_marks && {
        let mut counts = lines.visible().map(|(_, row)| cells::words(row).count());
        let first = counts.next();
        first == Some(1) || counts.any(|count| Some(count) != first)
    }
}

/// The form in which to write back `lines`, which are cut by `split`.
pub fn form(lines: Lines, split: Split) -> Form {
    let first = split.rows(lines).next().map_or("", |(_, row)| row);
    let mut form = Form {
        kind: split.kind(),
        ..Form::default()
    };
    match split {
        Split::Words { .. } => return Form::numbers(),
        Split::Separated(separator) => {
            form.separator = gap(first, separator);
            let row = split::without_margins(first, separator).trim_start();
            let first_cell = split::fields(first, separator).next();
            if split::quoted_character(row).is_some_and(|(cell, _)| Some(cell) == first_cell) {
                form.quote = row.chars().next();
            }
        }
        // Digits need no quotes.
        Split::Packed(Margins::Field) => {
            let mut rows = split.rows(lines);
            if !rows.all(|(_, row)| is_digits(Margins::Field.strip(row))) {
                form.quote = Some('"');
            }
        }
        Split::Packed(_) => {}
    }
    form
}
