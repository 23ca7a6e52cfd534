//! A picture that is read survives being painted, saved and read again.

use super::is_same;
use crate::formats::grids::Grid;
use crate::formats::picture::{self, Format, Picture, colour};

/// A few honest kilobytes can hold millions of pixels, which would only slow a fuzzer down.
const MAX_PIXELS: usize = 1 << 16;

pub fn check_picture(bytes: &[u8]) -> Result<bool, String> {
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
