//! `grasshopper islands`: the largest island of a grid, or all of them.

mod cells;
mod drawing;
mod entries;
mod land;
mod legend;
mod report;

use std::path::{Path, PathBuf};

use grasshopper::exercise::file as exercise;
use grasshopper::flood::{self, Islands};
use grasshopper::formats::grids::rows::{self, Form, Header, Options, TextGrid};
use grasshopper::formats::grids::{Grid, MAX_BYTES, Risk};
use grasshopper::formats::picture::{Format, Orientation};

use super::grids::{Directions, Source, TextArgs, print_notes};
use super::output::{self, Output};
use crate::commands::console::note;
use crate::commands::exit::{self, Error, Result, Status};
use crate::commands::files::{Input, collide, replaces_input};
use cells::{Cell, Cells};
use legend::Legend;
use report::Style;

/// Find the largest island in a grid or a picture, and print NUMBER AREA
///
/// Without --grid, text is n, the row count, the column count, then the cells: 0 for water, or an
/// island's number from 1 to n. An island is a connected region of one number, character or colour.
/// A grid in brackets needs no --grid, nor does one with an option for reading text.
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

    /// Make all land number 1, so that an island is anything but water
    #[arg(long)]
    one_kind: bool,

    /// Drop the islands of fewer cells than this
    #[arg(long, value_name = "N")]
    min_area: Option<usize>,

    /// Print only the number of islands
    #[arg(long, conflicts_with_all = ["all", "json"])]
    count: bool,

    /// Print every island, largest first: NUMBER AREA TOP LEFT BOTTOM RIGHT, inclusive
    #[arg(long)]
    all: bool,

    /// Print the count and every island, with its box, centroid and id, as JSON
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

    #[command(flatten)]
    text: TextArgs,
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
        if self.count {
            Style::Count
        } else if self.json {
            Style::Json
        } else if self.all {
            Style::All
        } else {
            Style::Largest
        }
    }
}

/// What was read, as far as it matters once the cells are known.
#[derive(Clone, Copy)]
enum Origin {
    Exercise { is_in_doubt: bool },
    Rows,
    Picture { orientation: Option<Orientation> },
}

pub fn run(args: Args) -> exit::Result {
    check_output(&args)?;
    let input = Input::read(args.file.as_deref(), MAX_BYTES)?;
    let (source, origin) = read(&args, input)?;
    let mut map = land::of(source, args.land_rule())?;
    if args.one_kind {
        map = map.into_one_kind();
    }
    match map.cells {
        Cells::U8(grid) => find(&args, origin, grid, &map.legend)?,
        Cells::U16(grid) => find(&args, origin, grid, &map.legend)?,
        Cells::I32(grid) => find(&args, origin, grid, &map.legend)?,
        Cells::I64(grid) => find(&args, origin, grid, &map.legend)?,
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

fn read(args: &Args, input: Input) -> Result<(Source, Origin)> {
    let options = Options {
        is_bare: true,
        ..args.text.options()
    };
    let is_exercise = match options.header {
        Some(header) => header == Header::Exercise,
        None => !args.grid && options.flags().is_empty(),
    };
    if is_exercise && Format::of(&input.bytes).is_none() {
        match exercise::read(&input.bytes) {
            Ok(exercise::Parsed { grid, notes, .. }) => {
                print_notes(&notes);
                let is_in_doubt = notes
                    .iter()
                    .any(|note| matches!(note.risk, Risk::Guess { .. }));
                let form = Form::numbers();
                let source = Source::Text(TextGrid { grid, form, notes });
                return Ok((source, Origin::Exercise { is_in_doubt }));
            }
            Err(_) if rows::has_brackets(&input.bytes) => {}
            Err(error) => return Err(input.error(format_args!("{error}{}", grid_hint(&input)))),
        }
    }
    let source = Source::read(input, options)?;
    let origin = match &source {
        Source::Text(_) => Origin::Rows,
        Source::Picture(picture) => Origin::Picture {
            orientation: picture.orientation(),
        },
    };
    Ok((source, origin))
}

/// What to add to the error for an `input` that is not in the exercise's format.
fn grid_hint(input: &Input) -> &'static str {
    let options = Options {
        is_bare: true,
        ..Options::default()
    };
    match rows::read(&input.bytes, options) {
        Ok(text) if text.grid.shape()[0] > 1 => " (for bare rows, use --grid)",
        _ => "",
    }
}

fn find<T: Cell>(args: &Args, origin: Origin, grid: Grid<T>, legend: &Legend) -> Result<()> {
    let connectivity = args.connectivity.into();
    let mut islands = flood::islands(&grid.cells, &grid.shape(), connectivity, &legend.not_land())
        .map_err(Error::bad_input)?;
    if let Some(least) = args.min_area {
        islands.drop_smaller_than(least);
    }
    if let Some(output) = args.picture() {
        let colours = args.by_label.then(|| entries::colour_by_number(&islands));
        let mut picture = drawing::draw(&grid, legend.wall, islands.labels(), colours);
        if let Origin::Picture { orientation } = origin {
            picture.set_orientation(orientation);
        }
        output.write(&output::png_of(&picture)?)?;
    }
    if !args.by_label && !args.one_kind && args.threshold.is_none() {
        match origin {
            // Sides that are swapped cut islands into pieces, which adding up would only hide.
            Origin::Exercise { is_in_doubt: true } | Origin::Rows => {}
            Origin::Exercise { is_in_doubt: false } => note_pieces(&islands),
            Origin::Picture { .. } => note_specks(&islands),
        }
    }
    if args.by_label {
        report::print(
            args.style(),
            legend.meaning,
            entries::of_numbers(&islands, args.json),
        )
    } else {
        report::print(
            args.style(),
            legend.meaning,
            entries::of_islands(&islands, args.json),
        )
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
