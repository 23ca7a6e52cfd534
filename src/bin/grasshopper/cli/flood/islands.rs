//! `grasshopper islands`: the largest island of a grid, or all of them.

mod cells;
mod drawing;
mod entries;
mod land;
mod legend;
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
use cells::{Cell, Cells};
use legend::Legend;
use report::Style;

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
        let path = self.picture.as_deref()?;
        Some(Output::new("--picture", path))
    }

    fn land_rule(&self) -> land::Rule<'_> {
        match &self.threshold {
            Some(level) => land::Rule::Threshold {
                level,
                invert: self.invert,
            },
            None => land::Rule::NotWater {
                water: self.water.as_deref(),
            },
        }
    }

    fn style(&self) -> Style {
        if self.json {
            Style::Json
        } else if self.all {
            Style::All
        } else {
            Style::Largest
        }
    }
}

/// What was read, as far as it decides which advice may help.
#[derive(Clone, Copy, PartialEq)]
enum InputKind {
    Exercise,
    Rows,
    Picture,
}

pub fn run(args: Args) -> exit::Result {
    check_output(&args)?;
    let input = Input::read(args.file.as_deref(), MAX_BYTES)?;
    let kind = match Format::of(&input.bytes) {
        Some(_) => InputKind::Picture,
        None if args.grid || args.chars => InputKind::Rows,
        None => InputKind::Exercise,
    };
    let source = match kind {
        InputKind::Exercise => read_exercise(input)?,
        InputKind::Rows | InputKind::Picture => Source::read(input, args.chars)?,
    };
    let land = land::of(source, args.land_rule())?;
    match land.cells {
        Cells::U8(grid) => find(&args, kind, grid, &land.legend)?,
        Cells::U16(grid) => find(&args, kind, grid, &land.legend)?,
        Cells::I32(grid) => find(&args, kind, grid, &land.legend)?,
        Cells::I64(grid) => find(&args, kind, grid, &land.legend)?,
    }
    Ok(Status::Success)
}

fn check_output(args: &Args) -> Result<()> {
    let Some(output) = args.picture() else {
        return Ok(());
    };
    if collide([output.path, Path::new("-")]) {
        return Err(output.error("the islands go to standard output; name a file"));
    }
    if replaces_input(output.path, args.file.as_deref()) {
        return Err(output.error("this is the input"));
    }
    output.check_picture_name()
}

fn read_exercise(input: Input) -> Result<Source> {
    let error = match exercise::read(&input.bytes) {
        Ok((grid, notes)) => {
            print_notes(&notes);
            let form = Form::NUMBERS;
            return Ok(Source::Text(TextGrid { grid, form, notes }));
        }
        Err(error) => error,
    };
    match rows::read(&input.bytes, false) {
        Ok(text) if text.grid.shape()[0] > 1 => {
            Err(input.error(format_args!("{error} (for bare rows, use --grid)")))
        }
        _ => Err(input.error(error)),
    }
}

fn find<T: Cell>(args: &Args, kind: InputKind, grid: Grid<T>, legend: &Legend) -> Result<()> {
    let connectivity = args.connectivity.into();
    let mut islands = flood::islands(&grid.cells, &grid.shape(), connectivity, &legend.not_land())
        .map_err(Error::bad_input)?;
    if let Some(least) = args.min_area {
        islands.drop_smaller_than(least);
    }
    if let Some(output) = args.picture() {
        let colours = args.by_label.then(|| entries::colour_by_number(&islands));
        let picture = drawing::draw(&grid, legend.wall, islands.labels(), colours);
        output.write_picture(&picture)?;
    }
    if !args.by_label && args.threshold.is_none() {
        match kind {
            InputKind::Exercise => note_pieces(&islands),
            InputKind::Picture => note_specks(&islands),
            InputKind::Rows => {}
        }
    }
    let pieces = entries::of_islands(&islands, args.json);
    if args.by_label {
        report::print(args.style(), legend.meaning, entries::add_up(pieces))
    } else {
        report::print(args.style(), legend.meaning, pieces)
    }
}

/// A photo that is read colour by colour falls into specks, which is rarely what was meant.
fn note_specks<T>(islands: &Islands<T>) {
    let count = islands.len();
    let pixels = islands.labels().len();
    if count > 1000 && count > pixels / 16 {
        note(format_args!(
            "note: each patch of one colour is an island, which makes {count}. \
             For a photo or a scan, use --threshold auto."
        ));
    }
}

/// The exercise assumes one piece for each number, so its reader may expect the pieces' sum.
fn note_pieces<T: Cell>(islands: &Islands<T>) {
    let mut numbers: Vec<i64> = islands.iter().map(entries::number).collect();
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
