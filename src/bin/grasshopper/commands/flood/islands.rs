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
use grasshopper::formats::grids::rows::{self, Header, Kind, Options, Reading, Refusal};
use grasshopper::formats::grids::{Grid, MAX_BYTES};
use grasshopper::formats::picture::{Format, Orientation};

use super::grids::{self, Directions, TextArgs};
use super::output::{self, Output};
use crate::commands::console::note;
use crate::commands::exit::{self, Error, Result, Status};
use crate::commands::files::{Input, collide, replaces_input};
use cells::{Cell, Cells};
use land::{Source, TextGrid};
use legend::Legend;
use report::Style;

/// Find the largest island in a grid or a picture, and print NUMBER AREA
///
/// A CSV file, or any other bare rows, needs --grid.
/// Without it, text is n, the row count, the column count, then the cells: 0 for water, or an
/// island's number from 1 to n. An island is a connected region of one number, character or colour.
/// A grid in brackets needs no --grid, nor does one with an option for reading text.
/// A tie goes to the smaller number, and all water gives 0 0.
///
/// A picture's numbers are its grey levels or, if a visible pixel is coloured, colours such as
/// #ff8800. A cell of space is printed as `space`, except in JSON.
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
    ///
    /// A colour's level is 0.299 R + 0.587 G + 0.114 B. With auto, the level goes to standard error,
    /// and walls and fully transparent pixels do not count.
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

    /// Drop the islands of fewer cells than this, before --by-label adds up the rest
    #[arg(long, value_name = "N")]
    min_area: Option<usize>,

    /// Print only the number of islands
    #[arg(long, conflicts_with_all = ["all", "json"])]
    count: bool,

    /// Print every island, largest first: NUMBER AREA TOP LEFT BOTTOM RIGHT, inclusive
    #[arg(long)]
    all: bool,

    /// Print the count and every island, with its box, centroid and id, as JSON
    ///
    /// The fields are count and islands: number, area, box (top, left, bottom, right), centroid (row,
    /// column) and id. Ids count from 1 in reading order; with --by-label, a number has that of its
    /// first piece. Later releases may add fields.
    #[arg(long)]
    json: bool,

    /// Count all the pieces of one number as one island
    #[arg(long)]
    by_label: bool,

    /// The number of directions in which cells connect
    #[arg(long, value_name = "4|8", default_value = "4")]
    connectivity: Directions,

    /// Also draw each island in its own colour
    ///
    /// Water is white and walls are black. The picture is enlarged to at least 512 pixels on its longer
    /// side and 4 pixels a cell, as far as that fits in 4096 × 4096.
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
    Exercise,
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

/// Takes the input, so that its bytes are freed before the work begins.
fn read(args: &Args, input: Input) -> Result<(Source, Origin)> {
    let options = args.text.options();
    if let Some(format) = Format::of(&input.bytes) {
        let picture = grids::read_picture(input, format, options)?;
        let orientation = picture.orientation();
        return Ok((Source::Picture(picture), Origin::Picture { orientation }));
    }
    let text = grids::text_of(&input)?;
    let is_exercise = match options.header {
        Some(header) => header == Header::Exercise,
        None => !args.grid && options == Options::default() && !rows::has_brackets(&text),
    };
    if is_exercise {
        let grid = read_exercise(&input, &text, options)?;
        let kind = Kind::Numbers;
        return Ok((Source::Text(TextGrid { grid, kind }), Origin::Exercise));
    }
    let Reading { grid, form } =
        rows::read(&text, bare(options)).map_err(|error| input.error(error))?;
    let kind = form.kind;
    Ok((Source::Text(TextGrid { grid, kind }), Origin::Rows))
}

fn bare(options: Options) -> Options {
    Options {
        is_bare: true,
        ..options
    }
}

fn read_exercise(input: &Input, text: &str, options: Options) -> Result<Grid> {
    let parsed = exercise::read(&input.bytes).map_err(|error| {
        let hint = match rows::read(text, bare(Options::default())) {
            Ok(reading) if reading.grid.shape()[0] == 1 => "",
            Err(Refusal::Misfit(_)) => "",
            _ => " (for bare rows, use --grid)",
        };
        input.error(format_args!("{error}{hint}"))
    })?;
    match parsed.swapped_sides {
        Some(error) if options.header.is_none() => {
            Err(input.error(format_args!("{error}; if not, use --header exercise")))
        }
        _ => Ok(parsed.grid),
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
            Origin::Rows => {}
            Origin::Exercise => note_pieces(&islands),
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
