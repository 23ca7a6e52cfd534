//! `grasshopper fill`: the paint bucket, on a text grid or a PNG.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grasshopper::flood::files::picture::{self, colour};
use grasshopper::flood::files::{Grid, MAX_BYTES, WALL, rows};
use grasshopper::flood::{Fill, Tolerance};
use grasshopper::text::quote;

use super::grids::{Directions, encode_picture, read_picture};
use crate::cli::console::{note, write_stdout};
use crate::cli::exit::{self, Error, Result, Status};
use crate::cli::files::{Input, write_whole};

/// Flood fill a text grid or a PNG, like a paint bucket
///
/// A text grid is rows of integers, separated by spaces, tabs, commas or semicolons. Its values are
/// integers, and -1 is a wall that is never filled or crossed.
///
/// A PNG takes colours such as '#ff8800' (quote them: # starts a comment in the shell), '#ff880080'
/// with alpha, or a grey level such as 128. It needs -o.
///
/// The area of the region goes to standard error.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The text grid or PNG [default: standard input]
    file: Option<PathBuf>,

    /// The start cell, row first, counted from 0
    #[arg(long, value_name = "ROW,COL", value_parser = position, allow_hyphen_values = true)]
    at: [i128; 2],

    /// The new value or colour
    #[arg(long, value_name = "VALUE")]
    with: String,

    /// The number of directions in which the fill moves
    #[arg(long, value_name = "4|8", default_value = "4")]
    connectivity: Directions,

    /// Fill cells of this value [default: that of the start cell]
    #[arg(long, value_name = "V")]
    target: Option<String>,

    /// Also fill cells within D of the target, in every channel
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(i64).range(0..))]
    tolerance: Option<i64>,

    /// Fill every cell up to a border of this value
    #[arg(long, value_name = "V", conflicts_with_all = ["target", "tolerance"])]
    border: Option<String>,

    /// Write here, whole or not at all; it may be the input [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

fn position(text: &str) -> std::result::Result<[i128; 2], &'static str> {
    let parse =
        |(row, column): (&str, &str)| Some([row.trim().parse().ok()?, column.trim().parse().ok()?]);
    text.split_once(',')
        .and_then(parse)
        .ok_or("expected a row and a column, such as 3,0")
}

pub fn run(args: Args) -> exit::Result {
    let input = Input::read(args.file.as_deref(), MAX_BYTES)?;
    let area = if picture::is_png(&input.bytes) {
        fill_picture(&args, &input)?
    } else {
        fill_text(&args, &input)?
    };
    note(format_args!("area {area}"));
    Ok(Status::Success)
}

fn fill_text(args: &Args, input: &Input) -> Result<usize> {
    let mut grid = rows::read(&input.bytes).map_err(|error| input.error(error))?;
    let notation = Notation {
        parse: &|text| text.parse().ok(),
        hint: &"a text grid takes an integer",
    };
    let area = fill(args, &mut grid, &notation, args.tolerance, Some(WALL))?;
    emit(args.output.as_deref(), |out| rows::write(&grid, out))?;
    Ok(area)
}

fn fill_picture(args: &Args, input: &Input) -> Result<usize> {
    if args.output.is_none() {
        return Err(input.error("a PNG needs -o OUT, to say where the result goes"));
    }
    let mut picture = read_picture(input)?;
    let (level_size, max_level) = (picture.level_size(), picture.max_level());
    let grey = |text: &str| {
        Some(colour::grey(
            text.parse::<u16>().ok()?.checked_mul(level_size)?,
        ))
    };
    let notation = Notation {
        parse: &|text| colour::from_hex(text).or_else(|| grey(text)),
        hint: &format!(
            "this PNG takes a colour such as '#ff8800', or a grey from 0 to {max_level}"
        ),
    };
    let tolerance = args
        .tolerance
        .map(|levels| [levels.min(max_level.into()) as u16 * level_size; 4]);
    let area = fill(args, &mut picture.grid, &notation, tolerance, None)?;
    let file = encode_picture(&picture)?;
    emit(args.output.as_deref(), |out| out.write_all(&file))?;
    Ok(area)
}

/// How the values of one kind of grid are written on the command line.
struct Notation<'a, T> {
    parse: &'a dyn Fn(&str) -> Option<T>,
    hint: &'a dyn Display,
}

impl<T> Notation<'_, T> {
    fn value(&self, option: &str, text: &str) -> Result<T> {
        (self.parse)(text.trim()).ok_or_else(|| {
            Error::bad_input(format_args!("{option} {}: {}", quote(text), self.hint))
        })
    }
}

/// Fills `grid` as `args` say, and returns the area.
fn fill<T: Clone + PartialEq + Tolerance>(
    args: &Args,
    grid: &mut Grid<T>,
    notation: &Notation<T>,
    tolerance: Option<T>,
    wall: Option<T>,
) -> Result<usize> {
    let shape = grid.shape();
    let mut fill =
        Fill::new(&shape, &start(args.at, shape)?).connectivity(args.connectivity.into());
    if let Some(target) = &args.target {
        fill = fill.target(notation.value("--target", target)?);
    }
    if let Some(border) = &args.border {
        fill = fill.border(notation.value("--border", border)?);
    }
    if let Some(tolerance) = tolerance {
        fill = fill.tolerance(tolerance);
    }
    if let Some(wall) = wall {
        fill = fill.wall(wall);
    }
    let region = fill.paint(&mut grid.cells, notation.value("--with", &args.with)?);
    Ok(region.map_err(Error::bad_input)?.area())
}

fn start([row, column]: [i128; 2], [rows, columns]: [usize; 2]) -> Result<[usize; 2]> {
    match (row.try_into(), column.try_into()) {
        (Ok(row), Ok(column)) if row < rows && column < columns => Ok([row, column]),
        _ => Err(Error::bad_input(format_args!(
            "--at {row},{column} is outside the {rows} × {columns} grid, \
             whose rows are 0 to {} and columns 0 to {}",
            rows - 1,
            columns - 1
        ))),
    }
}

/// Sends what `write` produces to `path`, or to standard output if there is none or it is `-`.
fn emit(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return write_stdout(write);
    };
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Error::tool)?;
    write_whole(path, &bytes)
}
