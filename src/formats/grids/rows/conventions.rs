//! The readings that nobody would mean. Without these rules, `0 1 / 1 0` would be refused for being
//! a maze too. An option that names a reading lifts the rules against it.

use super::form::{Form, Layout};
use super::heads::{Head, SAMPLE, sides_on};
use super::table::{Split, Table};
use super::{Header, Kind, Options, Reading};
use crate::exercise::file::{HEADER_WORDS, has_lines_of};
use crate::formats::grids::cells::{
    integer, is_digits, is_numeral, is_separator, without_quotes, words,
};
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
        // A bare grid may have the right count of cells by chance.
        Layout::Exercise if options.header != Some(Header::Exercise) => {
            let lengths = form.body.with_cells().map(|(_, row)| words(row).count());
            !are_equal(lengths) || is_laid_out_as_exercise(form.body)
        }
        _ => true,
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
    let first_row = table.first_row();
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
    let has_names = labels().all(is_name);
    let is_index = || {
        let may_be_any = has_names && !is_spaced;
        rises(table.index())
            || table.kind == Kind::Numbers && (may_be_any || !table.index().any(is_numeral))
    };
    (has_names || counts_up(labels(), 1))
        && labels().count() + 1 == table.texts(table.first_row()).count()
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
        .map(|label| integer(label).ok())
        .all(|number| number > std::mem::replace(&mut last, number))
}

fn has_plausible_cells(table: Table, has_index: bool, options: Options) -> bool {
    let lines = table.body;
    let has_several_columns = || table.fields(table.first_row()).nth(1).is_some();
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
        // Above characters, a wrong size such as `3 4` would pass for three more of them.
        _ if options.header != Some(Header::None) && sides_on(table.first_row()).len() == 2 => {
            false
        }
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
    let first = lines.first_with_cells();
    let is_one_word = first.trim().len() > 1 && words(first).nth(1).is_none();
    is_one_word
        && are_packed_digits(|| {
            lines
                .with_cells()
                .map(|(_, row)| without_quotes(row.trim_matches(is_separator)))
        })
}

pub fn are_packed_digits<'a, Rows: Iterator<Item = &'a str>>(rows: impl Fn() -> Rows) -> bool {
    let is_padded = |row: &str| row.len() > 1 && row.starts_with('0');
    let is_bits = |row: &str| row.len() >= TELLING && row.bytes().all(|byte| b"01".contains(&byte));
    rows().nth(1).is_some() && rows().all(is_bits) || rows().any(is_padded) && rows().all(is_digits)
}

/// Lines of one length that have their spaces in different places are a maze.
fn is_drawn(table: Table) -> bool {
    let rows = || table.body.visible().map(|(_, row)| row);
    let spaces = |row| str::chars(row).map(|mark| mark == ' ');
    let first = rows().next().unwrap_or_default();
    !table.body.rest().contains('"')
        && are_equal(rows().map(|row| row.chars().count()))
        && !rows().all(|row| spaces(row).eq(spaces(first)))
}

/// Whether the spaces between the characters of a `reading` may as well be the floor between walls.
fn could_be_maze(reading: &Reading, table: Table) -> bool {
    let grid = &reading.grid;
    let first = table.first_row().trim();
    let gaps = || {
        first
            .split(|mark| mark != ' ')
            .filter(|gap| !gap.is_empty())
    };
    let is_two_walls = grid.columns == 2 && gaps().any(|gap| gap.len() > 1);
    let is_one_character = are_equal(grid.cells.iter());
    let is_doubtful =
        is_two_walls || is_one_character || !are_equal(gaps()) || has_row_of_spaces(table.body);
    is_doubtful && !table.body.rest().contains('"')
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

/// Whether packed characters are a map, and not a table or a column of numbers with a slip in it.
fn is_map(table: Table) -> bool {
    let has = |mark: char| table.rows().any(|row| row.contains(mark));
    if has(',') || has(';') || has('"') {
        return false;
    }
    let has_bars = has('|') && are_equal(table.rows().map(|row| row.matches('|').count()));
    if !has(' ') && !has_bars || table.rows().all(|row| words(row).nth(1).is_none()) {
        let rows = || table.rows().map(|row| row.trim_matches(is_separator));
        let is_no_row =
            |row: &str| !is_digits(row) && (row.contains(['-', '+', '−']) || integer(row).is_err());
        return !rows().any(is_no_row) || !rows().all(is_numeral);
    }
    let sample = || {
        table
            .rows()
            .flat_map(words)
            .filter(|word| !word.is_empty())
            .take(SAMPLE)
    };
    let is_even = are_equal(table.rows().map(|row| words(row).count()));
    let is_text = is_even && is_half(sample().flat_map(str::chars).map(char::is_alphanumeric));
    // As pandas prints a table, for a terminal or in Markdown.
    let last_row = table.rows().last().unwrap_or_default();
    let has_index = words(last_row).next().is_some_and(is_digits);
    let has_rule = table.rows().take(2).any(|row| row.contains("|:-"));
    !is_text && !has_index && !has_rule && !is_half(sample().map(is_numeral))
}

fn is_laid_out_as_exercise(lines: Lines) -> bool {
    let mut numbers = lines
        .words()
        .map(|(_, word)| usize::try_from(integer(word).ok()?).ok());
    let [n, rows, columns] = [(); HEADER_WORDS].map(|()| numbers.next().flatten().unwrap_or(0));
    let is_one_line = lines.with_cells().nth(1).is_none() && rows > 1 && columns > 1;
    (is_one_line || has_lines_of(columns, lines))
        && numbers.all(|cell| cell.is_some_and(|cell| cell <= n))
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
