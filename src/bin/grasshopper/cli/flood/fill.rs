//! `grasshopper fill`: the paint bucket, on a text grid or a picture.

mod region;

use std::path::{Path, PathBuf};

use grasshopper::unstable::grids::picture::{Format, Layout, Picture, Pixels, colour};
use grasshopper::unstable::grids::rows::TextGrid;
use grasshopper::unstable::grids::{Grid, MAX_BYTES, WALL};

use super::grids::{Directions, Source};
use super::notation;
use super::output::Output;
use crate::cli::console::note;
use crate::cli::exit::{self, Result, Status};
use crate::cli::files::{Input, collide, replaces_input};
use region::{Rule, Search};

/// Flood fill a text grid or a picture, like a paint bucket
///
/// A text grid is rows of integers, separated by spaces, tabs, commas or semicolons, in which -1 is
/// a wall that is never filled or crossed. Or it is rows of characters, such as #..#, and then each
/// value is one character.
///
/// A PNG or JPEG takes colours such as '#ff8800' (quote them: # starts a comment in the shell),
/// '#ff880080' with alpha, or a grey level such as 128. It needs -o, and is written as a PNG.
///
/// The area of the region goes to standard error.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The text grid, PNG or JPEG [default: standard input]
    file: Option<PathBuf>,

    /// A start cell, row first, counted from 0; repeat it for several
    #[arg(long, value_name = "ROW,COL", value_parser = position, allow_hyphen_values = true)]
    #[arg(required_unless_present = "edges")]
    at: Vec<[i128; 2]>,

    /// Start from every edge cell that is like the target, or else like the top left corner
    #[arg(long)]
    edges: bool,

    /// The new value or colour; '#0000' is transparent
    #[arg(long, value_name = "VALUE", required_unless_present = "mask")]
    with: Option<String>,

    /// The number of directions in which the fill moves
    #[arg(long, value_name = "4|8", default_value = "4")]
    connectivity: Directions,

    /// Fill cells of this value [default: that of each start cell]
    #[arg(long, value_name = "V")]
    target: Option<String>,

    /// Count cells within D of the target or the border as the same, in every channel
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(i64).range(0..))]
    tolerance: Option<i64>,

    /// Fill every cell up to a border of this value
    #[arg(long, value_name = "V", conflicts_with = "target")]
    border: Option<String>,

    /// Read each character as a cell, even where the rows could be numbers
    #[arg(long)]
    chars: bool,

    /// Write here, whole or not at all; it may be the input [default: standard output]
    #[arg(short, long, value_name = "OUT", requires = "with")]
    output: Option<PathBuf>,

    /// Write the region here: white on black for a picture, 1 on 0 for a text grid
    #[arg(long, value_name = "MASK")]
    mask: Option<PathBuf>,
}

fn position(text: &str) -> std::result::Result<[i128; 2], &'static str> {
    let parse =
        |(row, column): (&str, &str)| Some([row.trim().parse().ok()?, column.trim().parse().ok()?]);
    text.split_once(',')
        .and_then(parse)
        .ok_or("expected a row and a column, such as 3,0")
}

impl Args {
    fn output(&self) -> Option<Output<'_>> {
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        self.with.as_ref().map(|_| Output { option: "-o", path })
    }

    fn mask(&self) -> Option<Output<'_>> {
        let option = "--mask";
        self.mask.as_deref().map(|path| Output { option, path })
    }

    /// The values of `--with`, `--target` and `--border`.
    fn values<T>(&self, parse: impl Fn(&str, &str) -> Result<T>) -> Result<[Option<T>; 3]> {
        let value = |option, text: &Option<String>| {
            text.as_ref().map(|text| parse(option, text)).transpose()
        };
        Ok([
            value("--with", &self.with)?,
            value("--target", &self.target)?,
            value("--border", &self.border)?,
        ])
    }
}

pub fn run(args: Args) -> exit::Result {
    let input = Input::read(args.file.as_deref(), MAX_BYTES)?;
    check_outputs(&args, &input)?;
    let area = match Source::read(input, args.chars)? {
        Source::Text(text) => fill_text(&args, text)?,
        Source::Picture(picture) => fill_picture(&args, picture)?,
    };
    note(format_args!("area {area}"));
    Ok(Status::Success)
}

fn check_outputs(args: &Args, input: &Input) -> Result<()> {
    let format = Format::of(&input.bytes);
    if let (Some(format), Some(_), None) = (format, &args.with, &args.output) {
        let kind = if format == Format::Png { "PNG" } else { "JPEG" };
        return Err(input.error(format_args!(
            "a {kind} needs -o OUT, to say where the result goes"
        )));
    }
    for output in args.output().into_iter().chain(args.mask()) {
        output.check_name(format.is_some())?;
    }
    match args.mask() {
        Some(mask) if replaces_input(mask.path, args.file.as_deref()) => {
            Err(mask.error("this is the input"))
        }
        Some(mask)
            if args
                .output()
                .is_some_and(|output| collide([mask.path, output.path])) =>
        {
            Err(mask.error("the filled grid goes there; give it another place with -o"))
        }
        _ => Ok(()),
    }
}

fn fill_text(
    args: &Args,
    TextGrid {
        mut grid,
        form,
        notes,
    }: TextGrid,
) -> Result<usize> {
    if let (Some(output), Some(loss)) = (args.output(), notes.iter().find(|note| note.is_loss))
        && replaces_input(output.path, args.file.as_deref())
    {
        let cause = format!("this is the input, whose line {} would be lost", loss.line);
        return Err(output.error(&cause));
    }
    let [with, target, border] = args.values(|option, text| notation::cell(&form, option, text))?;
    let rule = Rule {
        target,
        border,
        tolerance: args.tolerance,
        wall: Some(WALL),
    };
    let shape = grid.shape();
    let (mask, area) = Search { args, shape, rule }.among(&grid.cells, |cell| cell)?;

    // The mask goes first: if it fails, an input that is filled in place is still as it was.
    if let Some(output) = args.mask() {
        let cells = mask.iter().copied().map(i64::from).collect();
        output.write_text(&form, &Grid { cells, ..grid })?;
    }
    if let Some((output, with)) = args.output().zip(with) {
        let region = grid
            .cells
            .iter_mut()
            .zip(mask)
            .filter(|&(_, inside)| inside);
        region.for_each(|(cell, _)| *cell = with);
        output.write_text(&form, &grid)?;
    }
    Ok(area)
}

fn fill_picture(args: &Args, mut picture: Picture) -> Result<usize> {
    let [with, target, border] =
        args.values(|option, text| notation::colour(&picture, option, text))?;
    let step = colour::step(picture.level_bits());
    let tolerance = args.tolerance.map(|levels| {
        [u16::try_from(levels)
            .unwrap_or(u16::MAX)
            .saturating_mul(step); 4]
    });
    for colour in target.into_iter().chain(border) {
        picture.make_room_for(colour);
    }
    let rule = Rule {
        target,
        border,
        tolerance,
        wall: None,
    };
    let shape = picture.pixels().shape();
    let (mask, area) = picture.pixels().run(Search { args, shape, rule })?;

    if let Some(with) = with {
        picture.paint(&mask, with);
    }
    let bytes = mask
        .into_iter()
        .map(|inside| u8::from(inside) * u8::MAX)
        .collect();
    let mask = Picture::new(Pixels {
        layout: Layout::GREY,
        columns: shape[1],
        bytes,
    });
    args.mask()
        .map_or(Ok(()), |output| output.write_picture(&mask))?;
    drop(mask);
    args.output()
        .map_or(Ok(()), |output| output.write_picture(&picture))?;
    Ok(area)
}
