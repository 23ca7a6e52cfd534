//! Flood fill and islands: the two commands.

mod fill_command;
mod islands_command;
mod pictures;

use crate::run::{Run, grasshopper};

/// Runs a command line that has no quoting, on a grid in which `/` ends a row.
fn run(line: &str, grid: &str) -> Run {
    let args: Vec<_> = line.split_whitespace().collect();
    grasshopper(&args, lines(grid))
}

fn lines(grid: &str) -> String {
    grid.replace(" / ", "\n") + "\n"
}
