//! What must hold of reading and saving text.

use super::{Sample, is_same};
use crate::exercise::file as exercise;
use crate::formats::grids::rows::{self, Form, Header, Kind, Options, TextGrid};
use crate::formats::grids::{Grid, Risk};
use crate::text;

/// How a [`Sample`] fared with a reader that was told nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    /// The grid came back.
    Same,
    /// Another did, with a note that says what was guessed or left out.
    Noted,
    /// There was an error.
    Refused,
    /// Another did, since the manual gives that very text another meaning.
    ByConvention,
}

/// Writes `sample` and reads it. With options that name its form, the grid must come back. With
/// none, it must not become another in silence.
pub fn check_sample(sample: &Sample) -> Result<Reading, String> {
    let Sample { grid, form } = sample;
    let text = form.write(grid);
    let told = rows::read(text.as_bytes(), form.options());
    is_same(grid, told.map(|read| read.grid)).map_err(|fault| format!("{text:?}: {fault}"))?;
    check_saving(grid, form, Options::default())?;

    let Ok(read) = rows::read(text.as_bytes(), Options::default()) else {
        return Ok(Reading::Refused);
    };
    if read.grid == *grid {
        Ok(Reading::Same)
    } else if read.notes.iter().any(|note| note.risk != Risk::None) {
        Ok(Reading::Noted)
    } else if has_another_meaning(sample, &text) {
        Ok(Reading::ByConvention)
    } else {
        Err(format!(
            "{text:?} is {grid:?}, but was read in silence as {read:?}"
        ))
    }
}

/// The few forms whose text is, letter for letter, the usual way to write another grid.
fn has_another_meaning(Sample { grid, form }: &Sample, text: &str) -> bool {
    if form.kind == Kind::Numbers {
        let numbers: Vec<String> = grid.cells.iter().map(i64::to_string).collect();
        let numbers: Vec<&str> = numbers.iter().map(String::as_str).collect();
        let is_one_list = grid.shape()[0] == 1 && form.brackets.is_some() && form.quote.is_some();
        return (grid.columns == 1 || is_one_list) && ends_in_a_bitmap(&numbers);
    }
    if !form.separator.is_empty() {
        // Two digits above rows that have none are a size, if they fit.
        let (first_row, others) = grid.cells.split_at(grid.columns);
        let height = grid.shape()[0] as i64 - 1;
        let is_size = first_row == [height, 2] || first_row == [2, height];
        return is_size && others.iter().all(|&cell| cell > 9);
    }
    // Packed characters may spell numbers, a table, a size, quotes or lists.
    let rows: Vec<&str> = text.lines().skip(form.size.len()).collect();
    let is_separator = |mark: char| " ,;|\"".contains(mark);
    let words = |row: &'_ str| -> Vec<String> {
        let words = row.split(is_separator).filter(|word| !word.is_empty());
        words.map(String::from).collect()
    };
    let cells: Vec<String> = rows.iter().flat_map(|row| words(row)).collect();
    let is_number = |word: &String| word.parse::<f64>().is_ok();
    let is_one_character = |word: &String| word.trim_matches('\'').chars().count() <= 1;
    let has_separator = rows
        .iter()
        .any(|row| row.trim_matches('"').contains(is_separator));
    let has_sign = cells.iter().any(|word| word.starts_with('-'));

    let spells_numbers = (has_separator || has_sign) && cells.iter().all(is_number);
    let spells_a_table = has_separator && cells.iter().all(is_one_character);
    let first_words = words(rows[0]);
    let spells_a_size =
        has_separator && first_words.len() == 2 && first_words.iter().all(is_number);
    let spells_quotes = rows.iter().all(|row| row.trim().starts_with('"')) && form.quote.is_none();
    let spells_lists = text.trim().starts_with('[') && text.contains(']');
    spells_numbers || spells_a_table || spells_a_size || spells_quotes || spells_lists
}

/// A bitmap may have one or two lines of size above it.
fn ends_in_a_bitmap(lines: &[&str]) -> bool {
    (0..lines.len().min(3)).any(|size| is_bitmap(&lines[size..]))
}

/// Two or more lines of only 0 and 1, all of one length of at least 3.
fn is_bitmap(rows: &[&str]) -> bool {
    let is_bits =
        |row: &&str| row.len() == rows[0].len() && row.chars().all(|bit| "01".contains(bit));
    rows.len() >= 2 && rows[0].len() >= 3 && rows.iter().all(is_bits)
}

/// What is saved must read back under the same options. A refusal must name options that help.
fn check_saving(grid: &Grid, form: &Form, options: Options) -> Result<(), String> {
    let mut options = options;
    let saved = rows::save(grid, form, options).or_else(|_| {
        options = form.options();
        rows::save(grid, form, options)
    });
    let saved = saved.map_err(|_| format!("no options let {grid:?} be saved in {form:?}"))?;
    if saved.needs_chars {
        options.kind = Some(Kind::Characters);
    }
    let again = rows::read(saved.text.as_bytes(), options);
    is_same(grid, again.map(|again| again.grid))
        .map_err(|fault| format!("saved as {:?}: {fault}", saved.text))
}

/// Returns whether `bytes` are a grid.
pub fn check_rows(bytes: &[u8], kind: Option<Kind>) -> Result<bool, String> {
    let options = Options {
        kind,
        ..Options::default()
    };
    let read = rows::read(bytes, options);
    if kind.is_none()
        && let Some(plain) = plain_integers(bytes)
    {
        is_same(&plain, read.clone().map(|read| read.grid))?;
    }
    let Ok(read) = read else { return Ok(false) };
    check_no_row_is_lost(bytes, &read)?;
    check_saving(&read.grid, &read.form, options)?;
    Ok(true)
}

/// Each line is a row, is written back, or has a note of its own. One of nothing but separators may
/// be a margin, unless it is part of a block of characters.
fn check_no_row_is_lost(bytes: &[u8], read: &TextGrid) -> Result<(), String> {
    if read.form.brackets.is_some() || read.form.header == Header::Exercise {
        return Ok(());
    }
    let text = text::decode(bytes).map_err(|error| error.to_string())?;
    let is_separator = |mark: char| mark.is_whitespace() || ",;|".contains(mark);
    let visible: Vec<&str> = text::lines(&text)
        .map(|(_, line)| line)
        .filter(|line| !line.trim().is_empty())
        .collect();
    let width = |line: &str| line.chars().count();
    let is_block = visible.iter().all(|line| width(line) == width(visible[0]));
    let lines = if is_block && read.form.kind == Kind::Characters && read.form.size.is_empty() {
        visible.len()
    } else {
        visible
            .iter()
            .filter(|line| !line.chars().all(is_separator))
            .count()
    };
    let left_out = read
        .notes
        .iter()
        .filter(|note| !matches!(note.risk, Risk::Guess { .. }));
    let [rows, _] = read.grid.shape();
    if lines > rows + read.form.size.len() + left_out.count() {
        return Err(format!("{lines} lines were read as {read:?}"));
    }
    Ok(())
}

/// The grid of a text that is nothing but equal rows of integers, as a program prints them.
fn plain_integers(bytes: &[u8]) -> Option<Grid> {
    let integer = |word: &str| {
        let cell: i64 = word.parse().ok()?;
        (cell.to_string() == word).then_some(cell)
    };
    let row = |line: &&str| line.split(' ').map(integer).collect::<Option<Vec<_>>>();
    let lines: Vec<&str> = str::from_utf8(bytes).ok()?.lines().collect();
    let rows: Vec<Vec<i64>> = lines.iter().map(row).collect::<Option<_>>()?;
    let columns = rows.first()?.len();
    if ends_in_a_bitmap(&lines) || rows.iter().any(|row| row.len() != columns) {
        return None;
    }
    let cells = rows.concat();
    Some(Grid { columns, cells })
}

/// Returns whether `bytes` are in the exercise's format.
pub fn check_exercise(bytes: &[u8]) -> Result<bool, String> {
    let Ok(exercise::Parsed { grid, .. }) = exercise::read(bytes) else {
        return Ok(false);
    };
    let [rows, columns] = grid.shape();
    let n = grid.cells.iter().max().unwrap_or(&0);
    let text = format!("{n} {rows} {columns}\n{}", Form::numbers().write(&grid));
    let again = exercise::read(text.as_bytes());
    is_same(&grid, again.map(|again| again.grid))?;
    Ok(true)
}
