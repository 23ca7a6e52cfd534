//! Checks of the grid readers: none may panic, what one accepts must survive saving, and no grid may
//! become another in silence.

mod sample;
mod text;

use super::Grid;
use super::picture::{self, Format, Picture, colour};
use super::rows::Kind;
use text::{check_exercise, check_rows};

pub use sample::Sample;
pub use text::{Reading, check_sample};

/// A few honest kilobytes can hold millions of pixels, which would only slow a fuzzer down.
const MAX_PIXELS: usize = 1 << 16;

/// Gives `bytes` to each reader, and writes and reads again whatever it accepts. The same bytes
/// also make a [`Sample`], for [`check_sample`].
pub fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    check_sample(&Sample::from_bytes(bytes))?;
    readers_that_accept(bytes).map(drop)
}

/// Checks each reader on `bytes`, and names those that accept them.
pub fn readers_that_accept(bytes: &[u8]) -> Result<Vec<&'static str>, String> {
    type Check = fn(&[u8]) -> Result<bool, String>;
    let checks: [(_, Check); 4] = [
        ("rows", |bytes| check_rows(bytes, None)),
        ("characters", |bytes| {
            check_rows(bytes, Some(Kind::Characters))
        }),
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
