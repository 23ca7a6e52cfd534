//! The islands exercise at the command line: reading a fair grid, grading it, and drawing it.

pub mod hunt;
mod player;
pub mod score;

use std::path::Path;

use grasshopper::exercise::{FairGrid, file};

use crate::commands::console::note;
use crate::commands::exit::Result;
use crate::commands::files::Input;
use crate::judge::{Failure, Judge, Report, Scenario};
use player::IslandsPlayer;

/// The largest grid, with a million islands, takes less than half of this.
pub const MAX_GRID_BYTES: usize = 16 << 20;

/// A larger grid would not fit a screen.
const MOST_DRAWN: usize = 30;

const WORDS_NOTE: &str =
    "note: the solution prints words beside its answer, and a real judge may refuse that";

pub fn is_grid(bytes: &[u8]) -> bool {
    file::read(bytes).is_ok()
}

/// Refuses a grid on which a right solution could fail.
pub fn read_fair_grid(path: Option<&Path>, max_side: usize) -> Result<FairGrid> {
    let input = Input::read(path, MAX_GRID_BYTES)?;
    let parsed = file::read(&input.bytes).map_err(|error| input.error(error))?;
    for remark in &parsed.notes {
        note(format_args!("note: {remark}"));
    }
    let unfair = |cause: &dyn std::fmt::Display| {
        input.error(format_args!("the grid is not fair to a solution: {cause}"))
    };
    let [rows, columns] = parsed.grid.shape();
    if rows.max(columns) > max_side {
        return Err(unfair(&format_args!(
            "it is {rows} × {columns}, and a side may be {max_side} unless --max-side allows more"
        )));
    }
    // A number that does not fit is far above the count of cells, so some island is missing anyway.
    let narrow = |number: &i64| u32::try_from(*number).unwrap_or(u32::MAX);
    let cells = parsed.grid.cells.iter().map(narrow).collect();
    FairGrid::new(narrow(&parsed.islands), columns, cells).map_err(|cause| unfair(&cause))
}

/// A report of one scenario, and whether the solution printed words beside its answer.
pub struct Graded {
    pub report: Report,
    pub has_printed_words: bool,
}

pub fn grade(judge: Judge, grid: &FairGrid) -> Result<Graded> {
    let mut player = IslandsPlayer::new(judge)?;
    let scenario = Scenario {
        failure: player.grade(grid)?,
        ..Scenario::default()
    };
    Ok(Graded {
        report: Report {
            scenarios: vec![scenario],
            usage: player.usage,
            ..Report::default()
        },
        has_printed_words: player.has_printed_words,
    })
}

pub fn warn_of_words(has_printed_words: bool) {
    if has_printed_words {
        note(WORDS_NOTE);
    }
}

fn summary(grid: &FairGrid) -> String {
    format!(
        "{} × {}, n = {}",
        grid.rows(),
        grid.columns(),
        grid.islands()
    )
}

/// The grid with a right island marked, and under it the failure.
pub fn explain(grid: &FairGrid, failure: &Failure) -> String {
    let largest = grid.largest();
    let number = largest.numbers[0];
    let area = largest.area;
    if grid.rows().max(grid.columns()) > MOST_DRAWN {
        return format!("The grid is too large to draw.\n{failure}");
    }
    let width = grid.islands().to_string().len();
    let mut drawing = String::new();
    for row in grid.cells().chunks(grid.columns()) {
        let mut line = String::from("  ");
        for &cell in row {
            line += &match cell {
                0 => format!(" {:>width$} ", "."),
                _ if cell == number => format!("[{cell:>width$}]"),
                _ => format!(" {cell:>width$} "),
            };
        }
        drawing += line.trim_end();
        drawing.push('\n');
    }
    format!("{drawing}The brackets mark island {number}, whose area is {area}.\n{failure}")
}
