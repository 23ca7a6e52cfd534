//! `grasshopper islands`: the largest island of a grid, or all of them.

mod drawing;
mod ranking;

use std::path::PathBuf;

use grasshopper::flood::files::{Grid, MAX_BYTES, WALL, WATER, exercise, picture, rows};
use grasshopper::flood::{self, Islands};

use super::grids::{Directions, encode_picture, read_picture};
use crate::cli::console::{note, print_line, write_stdout};
use crate::cli::exit::{self, Error, Result, Status};
use crate::cli::files::{Input, write_whole};
use ranking::Entry;

/// Find the largest island in a grid, and print NUMBER AREA
///
/// The input is n, the row count, the column count, then the cells: 0 for water, or an island's
/// number from 1 to n. An island is a connected region of one number. A tie goes to the smaller
/// number, and all water gives 0 0.
#[derive(clap::Args)]
pub struct Args {
    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Read bare rows of integers, in which -1 is a wall, or a grey PNG
    #[arg(long)]
    grid: bool,

    /// Print every island, largest first: NUMBER AREA TOP LEFT BOTTOM RIGHT, inclusive
    #[arg(long)]
    all: bool,

    /// Count all the pieces of one number as one island
    #[arg(long)]
    by_label: bool,

    /// The number of directions in which cells connect
    #[arg(long, value_name = "4|8", default_value = "4")]
    connectivity: Directions,

    /// Also draw each island in its own colour
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
}

pub fn run(args: Args) -> exit::Result {
    let grid = read(&Input::read(args.file.as_deref(), MAX_BYTES)?, args.grid)?;
    let islands = flood::islands(
        &grid.cells,
        &grid.shape(),
        args.connectivity.into(),
        &[WATER, WALL],
    )
    .map_err(Error::bad_input)?;
    let (mut entries, owners) = ranking::entries(&islands, args.by_label);

    if let Some(path) = &args.picture {
        let picture = drawing::draw(&grid, islands.labels(), &owners);
        write_whole(path, &encode_picture(&picture)?)?;
    }
    if !args.grid && !args.by_label {
        note_pieces(&islands);
    }
    if args.all {
        entries.sort_by_key(Entry::rank);
        write_stdout(|out| {
            entries
                .iter()
                .try_for_each(|entry| writeln!(out, "{entry}"))
        })?;
    } else {
        let largest = entries.iter().min_by_key(|entry| entry.rank());
        let (number, area) = largest.map_or((WATER, 0), |entry| (entry.number, entry.area));
        print_line(format_args!("{number} {area}"))?;
    }
    Ok(Status::Success)
}

fn read(input: &Input, is_bare: bool) -> Result<Grid> {
    let bytes = &input.bytes;
    match (is_bare, picture::is_png(bytes)) {
        (true, true) => read_picture(input)?
            .grey_levels()
            .map_err(|cause| input.error(cause)),
        (true, false) => rows::read(bytes).map_err(|error| input.error(error)),
        (false, true) => Err(input.error("this is a PNG, which needs --grid")),
        (false, false) => exercise::read(bytes).map_err(|error| {
            let looks_bare = rows::read(bytes).is_ok_and(|grid| grid.shape()[0] > 1);
            let hint = if looks_bare {
                " (for rows with no header, use --grid)"
            } else {
                ""
            };
            input.error(format_args!("{error}{hint}"))
        }),
    }
}

/// The exercise assumes one piece for each number, so its reader may expect the pieces' sum.
fn note_pieces(islands: &Islands<i64>) {
    let mut numbers: Vec<i64> = islands.iter().map(|island| *island.value()).collect();
    numbers.sort_unstable();
    let mut split = numbers.chunk_by(i64::eq).filter(|pieces| pieces.len() > 1);
    let Some(pieces) = split.next() else { return };
    let others = match split.count() {
        0 => String::new(),
        1 => ", and 1 other number is split too".into(),
        count => format!(", and {count} other numbers are split too"),
    };
    note(format_args!(
        "note: number {} lies in {} pieces{others}. Each piece counts as an island; \
         --by-label adds the pieces up.",
        pieces[0],
        pieces.len()
    ));
}
