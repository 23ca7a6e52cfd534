//! Runs the grid readers on raw bytes: none may panic, what one accepts must survive saving, and
//! plain integers must be read as themselves.

use super::picture::{self, Format, Picture, colour};
use super::rows::{self, Form};
use super::{Grid, exercise};

/// A few honest kilobytes can hold millions of pixels, which would only slow a fuzzer down.
const MAX_PIXELS: usize = 1 << 16;

/// Gives `bytes` to each reader, and writes and reads again whatever it accepts.
pub fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    readers_that_accept(bytes).map(drop)
}

/// Does [`check_bytes`], and names the readers whose results it could check.
pub fn readers_that_accept(bytes: &[u8]) -> Result<Vec<&'static str>, String> {
    type Check = fn(&[u8]) -> Result<bool, String>;
    let checks: [(_, Check); 4] = [
        ("rows", |bytes| check_rows(bytes, false)),
        ("characters", |bytes| check_rows(bytes, true)),
        ("exercise", check_exercise),
        ("picture", check_picture),
    ];
    let mut readers = Vec::new();
    for (reader, check) in checks {
        if check(bytes).map_err(|fault| format!("{reader}: {fault}"))? {
            readers.push(reader);
        }
    }
    Ok(readers)
}

fn check_rows(bytes: &[u8], as_characters: bool) -> Result<bool, String> {
    let read = rows::read(bytes, as_characters);
    if let Some(plain) = plain_integers(bytes).filter(|_| !as_characters) {
        is_same(&plain, read.clone().map(|read| read.grid))?;
    }
    let Ok(read) = read else { return Ok(false) };
    let again = rows::read(
        read.form.write(&read.grid).as_bytes(),
        read.form.is_characters,
    );
    // Any character can be a cell, so a row can look like a title once it is the first.
    let lost_a_row = |again: &rows::TextGrid| again.form.is_characters && !again.notes.is_empty();
    if !again.as_ref().is_ok_and(lost_a_row) {
        is_same(&read.grid, again.map(|again| again.grid))?;
    }
    Ok(true)
}

/// The grid of a text that is nothing but equal rows of integers, as a program prints them.
fn plain_integers(bytes: &[u8]) -> Option<Grid> {
    let integer = |word: &str| {
        word.parse()
            .ok()
            .filter(|cell: &i64| cell.to_string() == word)
    };
    let row = |line: &str| line.split(' ').map(integer).collect::<Option<Vec<_>>>();
    let lines = str::from_utf8(bytes).ok()?.lines();
    let rows: Vec<_> = lines.map(row).collect::<Option<_>>()?;
    let (columns, cells) = (rows.first()?.len(), rows.concat());
    rows.iter()
        .all(|row| row.len() == columns)
        .then_some(Grid { columns, cells })
}

fn check_exercise(bytes: &[u8]) -> Result<bool, String> {
    let Ok((grid, _)) = exercise::read(bytes) else {
        return Ok(false);
    };
    let ([rows, columns], n) = (grid.shape(), grid.cells.iter().max().unwrap_or(&0));
    let text = format!("{n} {rows} {columns}\n{}", Form::NUMBERS.write(&grid));
    is_same(
        &grid,
        exercise::read(text.as_bytes()).map(|(again, _)| again),
    )?;
    Ok(true)
}

fn check_picture(bytes: &[u8]) -> Result<bool, String> {
    let read = match Format::of(bytes) {
        // The png crate skips checksums in a fuzzer's build only. Were they left wrong, a finding
        // would not replay, and no damage in a test would get past them.
        Some(Format::Png) => Picture::read(
            &picture::with_true_checksums(bytes),
            Format::Png,
            MAX_PIXELS,
        ),
        Some(format) => Picture::read(bytes, format, MAX_PIXELS),
        None => return Ok(false),
    };
    let Ok(mut picture) = read else {
        return Ok(false);
    };
    let mut expected = picture.map(|colour| colour);
    is_saved_as(&expected, &picture)?;
    // Each of these may force a wider kind of PNG.
    for hex in ["#777", "#f80", "#0000", "#123456789abc"] {
        expected.cells[0] = colour::from_hex(hex).ok_or(hex)?;
        picture.paint(&[true], expected.cells[0]);
        is_saved_as(&expected, &picture)?;
    }
    Ok(true)
}

fn is_saved_as(expected: &Grid<colour::Colour>, picture: &Picture) -> Result<(), String> {
    let file = picture
        .write()
        .map_err(|error| format!("cannot write the PNG: {error}"))?;
    let again = Picture::read(&file, Format::Png, MAX_PIXELS);
    is_same(expected, again.map(|again| again.map(|colour| colour)))
}

fn is_same<T, E>(expected: &Grid<T>, read: Result<Grid<T>, E>) -> Result<(), String>
where
    T: std::fmt::Debug + PartialEq,
    E: std::fmt::Debug,
{
    match read {
        Ok(read) if read == *expected => Ok(()),
        _ => Err(format!("{expected:?} was read as {read:?}")),
    }
}
