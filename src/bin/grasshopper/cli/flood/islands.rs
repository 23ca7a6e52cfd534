//! `grasshopper islands`: the largest island of a grid, or all of them.

mod drawing;
mod land;
mod ranking;
mod report;

use std::path::{Path, PathBuf};

use grasshopper::flood::{self, Islands};
use grasshopper::unstable::grids::picture::Format;
use grasshopper::unstable::grids::rows::{self, Form, TextGrid};
use grasshopper::unstable::grids::{Grid, MAX_BYTES, exercise};

use super::grids::{Directions, Source, print_notes};
use super::output::Output;
use crate::cli::console::note;
use crate::cli::exit::{self, Error, Result, Status};
use crate::cli::files::{Input, collide, replaces_input};
use land::{Cell, Cells, Legend};

/// Find the largest island in a grid or a picture, and print NUMBER AREA
///
/// Without --grid, text is n, the row count, the column count, then the cells: 0 for water, or an
/// island's number from 1 to n. An island is a connected region of one number, character or colour.
/// A tie goes to the smaller number, and all water gives 0 0.
///
/// To count the objects in a photo or a scan: --threshold auto --min-area 100 --json
#[derive(clap::Args)]
pub struct Args {
    /// The text, PNG or JPEG [default: standard input]
    file: Option<PathBuf>,

    /// Read bare rows: of integers, in which -1 is a wall, or of characters
    #[arg(long)]
    grid: bool,

    /// Read bare rows in which each character is a cell, even where they could be numbers
    #[arg(long)]
    chars: bool,

    /// What is water: characters such as '.~', or integers or colours with commas between them
    /// [default: 0, and among characters also . and ~]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    water: Option<String>,

    /// Make land of what is above this level, and water of the rest; auto uses Otsu's method
    #[arg(
        long,
        value_name = "LEVEL|auto",
        conflicts_with = "water",
        allow_negative_numbers = true
    )]
    threshold: Option<String>,

    /// Make land of what is at or below the threshold, as for ink on paper
    #[arg(long, requires = "threshold")]
    invert: bool,

    /// Drop the islands of fewer cells than this
    #[arg(long, value_name = "N")]
    min_area: Option<usize>,

    /// Print every island, largest first: NUMBER AREA TOP LEFT BOTTOM RIGHT, inclusive
    #[arg(long)]
    all: bool,

    /// Print the count and every island, with its box and centroid, as JSON
    #[arg(long)]
    json: bool,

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

impl Args {
    fn picture(&self) -> Option<Output<'_>> {
        let option = "--picture";
        self.picture.as_deref().map(|path| Output { option, path })
    }
}

/// What was read, as far as it decides which advice may help.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Exercise,
    Rows,
    Picture,
}

pub fn run(args: Args) -> exit::Result {
    if let Some(output) = args.picture() {
        if collide([output.path, Path::new("-")]) {
            return Err(output.error("the islands go to standard output; name a file"));
        }
        if replaces_input(output.path, args.file.as_deref()) {
            return Err(output.error("this is the input"));
        }
        output.check_name(true)?;
    }
    let input = Input::read(args.file.as_deref(), MAX_BYTES)?;
    let (kind, source) = match Format::of(&input.bytes) {
        Some(_) => (Kind::Picture, Source::read(input, args.chars)?),
        None if args.grid || args.chars => (Kind::Rows, Source::read(input, args.chars)?),
        None => (Kind::Exercise, read_exercise(input)?),
    };
    let (cells, legend) = land::of(source, &args)?;
    match cells {
        Cells::U8(grid) => find(&args, kind, grid, &legend),
        Cells::U16(grid) => find(&args, kind, grid, &legend),
        Cells::I32(grid) => find(&args, kind, grid, &legend),
        Cells::I64(grid) => find(&args, kind, grid, &legend),
    }?;
    Ok(Status::Success)
}

fn read_exercise(input: Input) -> Result<Source> {
    let (grid, notes) = exercise::read(&input.bytes).map_err(|error| {
        let bare = rows::read(&input.bytes, false);
        let looks_bare = bare.is_ok_and(|text| text.grid.shape()[0] > 1);
        let hint = if looks_bare {
            " (for bare rows, use --grid)"
        } else {
            ""
        };
        input.error(format_args!("{error}{hint}"))
    })?;
    print_notes(&notes);
    let form = Form::NUMBERS;
    Ok(Source::Text(TextGrid { grid, form, notes }))
}

fn find<T: Cell>(args: &Args, kind: Kind, grid: Grid<T>, legend: &Legend) -> Result<()> {
    let not_land = legend.water.iter().chain(&legend.wall);
    let water: Vec<T> = not_land.filter_map(|&cell| cell.try_into().ok()).collect();
    let mut islands = flood::islands(&grid.cells, &grid.shape(), args.connectivity.into(), &water)
        .map_err(Error::bad_input)?;
    if let Some(least) = args.min_area {
        islands.drop_smaller_than(least);
    }
    if let Some(output) = args.picture() {
        let owners = args.by_label.then(|| ranking::owners(&islands));
        output.write_picture(&drawing::draw(&grid, legend.wall, islands.labels(), owners))?;
    }
    match kind {
        _ if args.by_label || args.threshold.is_some() => {}
        Kind::Exercise => note_pieces(&islands),
        Kind::Picture if islands.len() > 1000.max(grid.cells.len() / 16) => note(format_args!(
            "note: each patch of one colour is an island, which makes {}. \
             For a photo or a scan, use --threshold auto.",
            islands.len()
        )),
        _ => {}
    }
    let pieces = ranking::pieces(&islands, args.json);
    if args.by_label {
        report::print(args, legend, ranking::add_up(pieces))
    } else {
        report::print(args, legend, pieces)
    }
}

/// The exercise assumes one piece for each number, so its reader may expect the pieces' sum.
fn note_pieces<T: Cell>(islands: &Islands<T>) {
    let mut numbers: Vec<i64> = islands
        .iter()
        .map(|island| (*island.value()).into())
        .collect();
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
