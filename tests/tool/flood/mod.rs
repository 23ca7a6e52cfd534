//! Flood fill and islands: the two commands.

mod damaged_pictures;
mod fill_command;
mod islands_command;
mod photos;
mod pictures;
mod text;
mod writing;

use std::fs;

use crate::run::{Run, grasshopper};
use crate::support::in_repo;

/// Runs a command line that has no quoting, on a grid in which `/` ends a row.
fn run(line: &str, grid: &str) -> Run {
    run_on(line, lines(grid).as_bytes())
}

fn run_on(line: &str, input: &[u8]) -> Run {
    let args: Vec<_> = line.split_whitespace().collect();
    grasshopper(&args, input)
}

/// Runs `line` on `input`, with a path as its last argument, and returns what was written there.
fn run_to_file(line: &str, input: &[u8]) -> (Run, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    let args: Vec<_> = line.split_whitespace().chain(out.to_str()).collect();
    (grasshopper(&args, input), fs::read(out).ok())
}

/// 16 rows of 24 pixels: black, with a yellow square at the top left and a blue one opposite.
fn jpeg(name: &str) -> Vec<u8> {
    fs::read(in_repo(&format!("fuzz/corpus/grids/seed-{name}.jpg"))).unwrap()
}

fn lines(grid: &str) -> String {
    grid.replace(" / ", "\n") + "\n"
}
