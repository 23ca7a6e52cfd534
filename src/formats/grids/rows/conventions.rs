//! The readings that nobody would mean. Without these rules, `0 1 / 1 0` would be refused for being
//! a maze too. An option that names a reading lifts the rules against it.

use super::form::{Form, Layout};
use super::heads::{self, Head};
use super::table::{Split, Table};
use super::{Header, Kind, Options, Reading};
use crate::exercise::file::{HEADER_WORDS, has_lines_of};
use crate::formats::grids::cells::{integer, is_digits, is_numeral, is_separator, words};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::title::is_name;

/// Fewer cells count up, or are all 0s and 1s, too often by chance.
const TELLING: usize = 3;

/// Whether anyone would mean the text in this `form`.
pub fn is_meant(form: &Form, options: Options) -> bool {
    match form.layout {
        Layout::Table(table) => {
            has_plausible_labels(form, table, options)
                && has_plausible_cells(table, form.has_index, options)
        }
        _ if options.has_index => false,
        Layout::Exercise => {
            options.header == Some(Header::Exercise) || is_plausible_exercise(form.body)
        }
        Layout::Lists(_) | Layout::Strings(_) => true,
    }
}

/// Whether a text that has this `reading` is never meant in that `form`.
pub fn overrules(reading: &Reading, form: &Form, options: Options) -> bool {
    let Reading { grid, form: known } = reading;
    let is_digit = |cell: &i64| (0..=9).contains(cell);
    let (Some(table), Some(other)) = (known.table(), form.table()) else {
        let is_exercise = matches!(form.layout, Layout::Exercise);
        let is_in_doubt =
            options.header.is_none() && is_exercise && is_laid_out_as_exercise(form.body);
        return !is_in_doubt && !matches!(known.layout, Layout::Strings(_));
    };
    match (known.head, form.head) {
        (Head::Labels(_), _) => return true,
        (Head::Title, Head::Size(_)) => return true,
        // The size of a map is no row of it, unless it could pass for one.
        (Head::Size(_), Head::None | Head::Title)
            if known.kind == Kind::Characters && grid.columns > 1 =>
        {
            let is_bitmap = form.kind == Kind::Numbers && is_packed_digits(known.body);
            return is_bitmap || other.separator().is_none() || !grid.cells.iter().any(is_digit);
        }
        _ => {}
    }
    let has_same_rows =
        known.body.skipped() == form.body.skipped() && known.has_index == form.has_index;
    match (known.kind, table.split, other.split) {
        // What can be read as a table of integers is one.
        (Kind::Numbers, ..) if form.kind == Kind::Characters => {
            grid.columns > 1 || known.has_index || has_same_rows && grid.cells.iter().all(is_digit)
        }
        // A file has one separator, and it is no cell unless it may be the floor of a maze.
        (_, Split::Separated { .. }, Split::Separated { .. }) => has_same_rows,
        (_, Split::Separated { mark: ' ', .. }, Split::Exact { .. }) => {
            !could_be_maze(reading, table)
        }
        (_, Split::Separated { .. }, _) => true,
        (_, Split::Quoted, _) => has_same_rows,
        // Spaces after every row are no cells in a grid that has no others.
        (_, Split::Trimmed, Split::Exact { .. }) if has_same_rows => {
            let has_spaces = grid.cells.contains(&i64::from(b' '));
            let is_in_doubt = |row: &str| row.starts_with(' ') || has_spaces && row.ends_with(' ');
            !other.rows().any(is_in_doubt)
        }
        _ => false,
    }
}

fn has_plausible_labels(form: &Form, table: Table, options: Options) -> bool {
    let Some(mark) = table.separator() else {
        let is_labelled = matches!(form.head, Head::Labels(_) | Head::Numbered(_));
        return !is_labelled && !form.has_index && !options.has_index;
    };
    let first_row = table.rows().next().unwrap_or_default();
    if form.has_index && table.index().take(1).any(|label| label.contains('"')) {
        return false;
    }
    // Labels that count stand out less among plain integers, and programs put none among spaced ones.
    let is_plain = || form.kind == Kind::Numbers && !first_row.contains('.');
    let least = || if is_plain() { TELLING } else { 2 };
    let is_spaced = || mark == ' ' && is_plain();
    let has_plausible_head = match form.head {
        Head::Labels(line) => return form.has_index && are_labels(line, table, options),
        Head::Numbered(line) => {
            let labels = || table.texts(table.content(line));
            counts_up(labels(), least())
                && !is_spaced()
                && labels().count() == table.texts(first_row).count()
        }
        _ => true,
    };
    let has_plausible_index = match (form.has_index, options.has_index) {
        (true, false) => {
            let is_titled = matches!(form.head, Head::Title);
            options.kind.is_none()
                && counts_up(table.index(), least())
                && (is_titled || !is_spaced())
        }
        (has_index, is_promised) => has_index == is_promised,
    };
    has_plausible_head && has_plausible_index
}

/// Whether `line` has an empty corner and then labels the columns, and each row starts with a label,
/// as pandas and R write them. A row that only lacks its first cell must not pass.
fn are_labels(line: &str, table: Table, options: Options) -> bool {
    let is_spaced = table.separator() == Some(' ');
    let is_indented = is_spaced && line.starts_with(' ');
    if !is_indented && table.texts(line).next() != Some("") {
        return false;
    }
    let labels = || {
        table
            .texts(line.trim_end_matches(is_separator))
            .skip(usize::from(!is_indented))
    };
    let columns = table
        .rows()
        .next()
        .map_or(0, |row| table.texts(row).skip(1).count());
    let has_names = labels().all(is_name);
    let is_index = || {
        let may_be_any = has_names && !is_spaced;
        rises(table.index())
            || table.kind == Kind::Numbers && (may_be_any || !table.index().any(is_numeral))
    };
    (has_names || counts_up(labels(), 1))
        && labels().count() == columns
        && !table.index().any(str::is_empty)
        && (options.has_index || is_index())
}

/// Whether there are at least `least` labels, and they count from 0 or 1.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str>, least: usize) -> bool {
    let mut numbers = labels.map(|label| label.parse::<usize>().ok());
    let Some(Some(first @ (0 | 1))) = numbers.next() else {
        return false;
    };
    let last = numbers.try_fold(first, |last, number| {
        number.filter(|&number| number == last + 1)
    });
    last.is_some_and(|last| last - first + 1 >= least)
}

/// Some of a table's rows keep their own numbers.
fn rises<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let mut last = None;
    labels
        .map(|label| label.parse::<u64>().ok())
        .all(|number| number > std::mem::replace(&mut last, number))
}

fn has_plausible_cells(table: Table, has_index: bool, options: Options) -> bool {
    let lines = table.body;
    let has_several_columns = || {
        table
            .rows()
            .next()
            .is_some_and(|row| table.fields(row).nth(1).is_some())
    };
    match (table.split, table.kind) {
        (Split::Separated { mark: ' ', .. }, _) if is_table_of_tabs(lines) => false,
        (Split::Separated { mark: ' ', .. }, Kind::Numbers) => {
            options.kind.is_some() || !is_packed_digits(lines)
        }
        (Split::Separated { mark: ' ', .. }, Kind::Characters)
            if !has_index && options.separators.is_none() =>
        {
            has_several_columns() && !is_drawn(table)
        }
        (Split::Separated { mark: '\t', .. }, _) => {
            has_several_columns() || is_table_of_tabs(lines)
        }
        (Split::Separated { .. }, _) => has_several_columns(),
        _ if options.separators == Some(false) => true,
        _ if options.header != Some(Header::None) && begins_with_two_sides(table) => false,
        (Split::Trimmed, _) if options.separators.is_none() && has_cells_in_its_margins(table) => {
            false
        }
        _ => options.kind.is_some() || is_map(table),
    }
}

/// Rows that all have as many tabs are a table, and two tabs have an empty cell between them.
/// Otherwise tabs are spacing.
fn is_table_of_tabs(lines: Lines) -> bool {
    let rows = || lines.with_cells().map(|(_, row)| row);
    let tabs = |text: &str| text.matches('\t').count();
    let indentation = |row: &str| tabs(row) - tabs(row.trim_start());
    rows().next().is_some_and(|first| first.contains('\t'))
        && (are_equal(rows().map(tabs)) || are_equal(rows().map(|row| tabs(row.trim_end()))))
        && (rows().any(|row| row.trim().contains('\t')) || !are_equal(rows().map(indentation)))
}

/// Lines of digits are no column of numbers if one has a leading 0, or if they are several lines of bits.
pub fn is_packed_digits(lines: Lines) -> bool {
    let is_one_word = lines
        .with_cells()
        .next()
        .is_some_and(|(_, row)| words(row).nth(1).is_none());
    is_one_word && are_packed_digits(|| lines.words().map(|(_, word)| word))
}

pub fn are_packed_digits<'a, Rows: Iterator<Item = &'a str>>(rows: impl Fn() -> Rows) -> bool {
    let is_padded = |row: &str| row.len() > 1 && row.starts_with('0');
    let is_bits = |row: &str| row.len() >= TELLING && row.bytes().all(|byte| b"01".contains(&byte));
    rows().nth(1).is_some() && rows().all(is_bits) || rows().any(is_padded) && rows().all(is_digits)
}

/// Lines of one length that have their spaces in different places are a maze.
fn is_drawn(table: Table) -> bool {
    let rows = || table.body.visible().map(|(_, row)| row);
    let Some(first) = rows()
        .next()
        .filter(|first| !first.trim_start().starts_with(['"', '\'']))
    else {
        return false;
    };
    let is_aligned = |row: &str| {
        row.chars()
            .map(|mark| mark == ' ')
            .eq(first.chars().map(|mark| mark == ' '))
    };
    let has_quotes = || rows().any(|row| row.contains('"'));
    !rows().all(is_aligned) && are_equal(rows().map(|row| row.chars().count())) && !has_quotes()
}

/// Whether the spaces between the characters of a `reading` may as well be the floor between walls.
fn could_be_maze(reading: &Reading, table: Table) -> bool {
    let grid = &reading.grid;
    let first = table.body.visible().next().map_or("", |(_, row)| row);
    let gaps = || {
        first
            .trim()
            .split(|mark| mark != ' ')
            .map(str::len)
            .filter(|&gap| gap > 0)
    };
    let is_two_walls = grid.columns == 2 && gaps().any(|gap| gap > 1);
    let is_one_character = are_equal(grid.cells.iter());
    let is_doubtful =
        is_two_walls || is_one_character || !are_equal(gaps()) || has_row_of_spaces(table.body);
    is_doubtful && !table.body.all().any(|(_, line)| line.contains('"'))
}

fn has_row_of_spaces(lines: Lines) -> bool {
    let width = lines.visible().next().map(|(_, row)| row.chars().count());
    lines
        .all()
        .any(|(_, line)| Some(line.len()) == width && line.trim_matches(' ').is_empty())
}

/// A margin is alike in every row, and a maze may have a row of nothing but floor.
fn has_cells_in_its_margins(table: Table) -> bool {
    let indentation = |(_, line): (usize, &str)| line.len() - line.trim_start().len();
    !are_equal(table.body.visible().map(indentation))
        || table.rows().any(|row| row.contains(' ')) && has_row_of_spaces(table.body)
}

/// Above characters, a wrong size such as `3 4` would pass for three more of them.
fn begins_with_two_sides(table: Table) -> bool {
    table
        .rows()
        .next()
        .is_some_and(|row| heads::sides_on(row).len() == 2)
}

/// Whether packed characters are a map, and not a table or a column of numbers with a slip in it.
fn is_map(table: Table) -> bool {
    let has = |marks: &[u8]| {
        table
            .rows()
            .any(|row| marks.iter().any(|mark| row.as_bytes().contains(mark)))
    };
    if has(b",;\"") {
        return false;
    }
    let all_words = || table.rows().flat_map(words).filter(|word| !word.is_empty());
    if !has(b" |") || table.rows().all(|row| words(row).nth(1).is_none()) {
        let is_no_row = |word: &str| {
            word.contains(['-', '+', '−']) || !is_digits(word) && integer(word).is_err()
        };
        return !all_words().all(is_numeral) || !all_words().any(is_no_row);
    }
    let is_even = are_equal(table.rows().map(|row| words(row).count()));
    let is_text = is_even && is_half(all_words().flat_map(str::chars).map(char::is_alphanumeric));
    // As pandas prints a table, for a terminal or in Markdown.
    let has_index = table
        .rows()
        .last()
        .and_then(|row| words(row).next())
        .is_some_and(is_digits);
    let has_rule = table.rows().take(2).any(|row| row.contains("|:-"));
    !is_text && !has_index && !has_rule && !is_half(all_words().map(is_numeral))
}

/// `n`, the row count and the column count, or zeros for what `lines` lack.
fn exercise_header(lines: Lines) -> [usize; HEADER_WORDS] {
    let mut numbers = lines
        .words()
        .map(|(_, word)| integer(word).ok()?.try_into().ok());
    [(); HEADER_WORDS].map(|()| numbers.next().flatten().unwrap_or(0))
}

/// A bare grid may have the right count of cells by chance.
fn is_plausible_exercise(lines: Lines) -> bool {
    let [_, rows, columns] = exercise_header(lines);
    let is_bare = || are_equal(lines.with_cells().map(|(_, row)| words(row).count()));
    let count = rows.saturating_mul(columns);
    count > 0
        && lines.words().skip(HEADER_WORDS).count() == count
        && (!is_bare() || is_laid_out_as_exercise(lines))
}

fn is_laid_out_as_exercise(lines: Lines) -> bool {
    let [n, rows, columns] = exercise_header(lines);
    let is_one_line = lines.with_cells().nth(1).is_none() && rows > 1 && columns > 1;
    let mut cells = lines
        .words()
        .skip(HEADER_WORDS)
        .map(|(_, word)| integer(word));
    (is_one_line || has_lines_of(columns, lines))
        && cells.all(|cell| cell.is_ok_and(|cell| (0..=n as i64).contains(&cell)))
}

fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    let first = items.next();
    items.all(|item| Some(&item) == first.as_ref())
}

/// Whether there are `answers`, and at least half of them are yes.
fn is_half(answers: impl Iterator<Item = bool>) -> bool {
    let lead = answers
        .map(|answer| if answer { 1 } else { -1 })
        .reduce(|lead: i64, next| lead + next);
    lead.is_some_and(|lead| lead >= 0)
}
