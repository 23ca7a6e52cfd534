//! Runs the grid readers on raw bytes: none may panic, and what one accepts must survive saving.

use crate::flood::files::picture::{self, Picture};
use crate::flood::files::{Grid, exercise, rows};

/// A few honest kilobytes can hold millions of pixels, which would only slow a fuzzer down.
const MAX_PIXELS: usize = 1 << 16;

/// Gives `bytes` to each reader, and writes and reads again whatever it accepts.
pub fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    readers_that_accept(bytes).map(drop)
}

/// Does [`check_bytes`], and names the readers whose results it could check.
pub fn readers_that_accept(bytes: &[u8]) -> Result<Vec<&'static str>, String> {
    let mut readers = Vec::new();
    if let Ok(grid) = rows::read(bytes) {
        survives("bare rows", &grid, rows::read(&as_text("", &grid)))?;
        readers.push("rows");
    }
    if let Ok(grid) = exercise::read(bytes) {
        let ([rows, columns], n) = (grid.shape(), grid.cells.iter().max().unwrap_or(&0));
        let text = as_text(&format!("{n} {rows} {columns}\n"), &grid);
        survives("the exercise", &grid, exercise::read(&text))?;
        readers.push("exercise");
    }
    // The png crate skips checksums in a fuzzer's build only. Were they left wrong, a finding would
    // not replay, and no damage in a test would get past them.
    if let Ok(mut picture) = Picture::read(&picture::with_true_checksums(bytes), MAX_PIXELS) {
        readers.push("picture");
        check_picture(&picture)?;
        // Each of these may force a wider kind of PNG.
        for hex in ["#777", "#f80", "#0000", "#123456789abc"] {
            picture.grid.cells[0] = picture::colour::from_hex(hex).ok_or(hex)?;
            check_picture(&picture)?;
        }
    }
    Ok(readers)
}

fn check_picture(picture: &Picture) -> Result<(), String> {
    let file = picture
        .write()
        .map_err(|error| format!("cannot write the PNG: {error}"))?;
    survives(
        "a PNG",
        &picture.grid,
        Picture::read(&file, MAX_PIXELS).map(|again| again.grid),
    )
}

fn as_text(header: &str, grid: &Grid) -> Vec<u8> {
    let mut text = header.as_bytes().to_vec();
    rows::write(grid, &mut text).expect("writing to memory succeeds");
    text
}

fn survives<T, E>(format: &str, grid: &Grid<T>, again: Result<Grid<T>, E>) -> Result<(), String>
where
    T: std::fmt::Debug + PartialEq,
    E: std::fmt::Debug,
{
    match again {
        Ok(again) if again == *grid => Ok(()),
        _ => Err(format!(
            "saved as {format}, {grid:?} came back as {again:?}"
        )),
    }
}
