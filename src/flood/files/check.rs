//! Runs the grid readers on raw bytes: none may panic, and what one accepts must survive saving.

use crate::flood::files::picture::{self, Picture};
use crate::flood::files::{Grid, exercise, rows};

/// A few honest kilobytes can hold millions of pixels, which would only slow a fuzzer down.
const MAX_PIXELS: usize = 1 << 16;

/// Gives `bytes` to each reader, and writes and reads again whatever it accepts.
pub fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    if let Ok(grid) = rows::read(bytes) {
        survives("bare rows", &grid, rows::read(&as_text("", &grid)))?;
    }
    if let Ok(grid) = exercise::read(bytes) {
        let ([rows, columns], n) = (grid.shape(), grid.cells.iter().max().unwrap_or(&0));
        let text = as_text(&format!("{n} {rows} {columns}\n"), &grid);
        survives("the exercise", &grid, exercise::read(&text))?;
    }
    if let Ok(mut picture) = Picture::read(bytes, MAX_PIXELS) {
        check_picture(&picture)?;
        // Each of these may force a wider kind of PNG.
        for hex in ["#777", "#f80", "#0000", "#123456789abc"] {
            picture.grid.cells[0] = picture::colour::from_hex(hex).ok_or(hex)?;
            check_picture(&picture)?;
        }
    }
    Ok(())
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
