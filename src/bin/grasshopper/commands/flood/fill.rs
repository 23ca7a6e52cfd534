//! `grasshopper fill`: the paint bucket, on a text grid or a picture.

mod region;

use std::path::{Path, PathBuf};

use grasshopper::formats::grids::rows::{self, Form, Reading};
use grasshopper::formats::grids::{Grid, MAX_BYTES, WALL, encode_like};
use grasshopper::formats::picture::colour::{self, Colour};
use grasshopper::formats::picture::{Format, Layout, Picture, Pixels};

use super::grids::{self, Directions, TextArgs};
use super::notation;
use super::output::{self, Output};
use crate::commands::console::note;
use crate::commands::exit::{self, Result, Status};
use crate::commands::files::{Input, collide, named, replaces_input};
use region::{Criteria, Position, Request};

/// Flood fill a text grid or a picture, like a paint bucket
///
/// A text grid is rows of integers, separated by spaces, tabs, commas or semicolons, in which -1 is
/// a wall that is never filled or crossed. Or it is rows of characters, such as #..#, and then each
/// value is one character. Either may be in brackets, as JSON, Python and numpy print them, or under
/// its size or the header of the islands exercise. It comes back with only the filled cells changed.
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
    at: Vec<Position>,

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

    /// Write here, whole or not at all; it may be the input [default: standard output]
    #[arg(short, long, value_name = "OUT", requires = "with")]
    output: Option<PathBuf>,

    /// Write the region here: white on black for a picture, 1 on 0 for a text grid
    #[arg(long, value_name = "MASK")]
    mask: Option<PathBuf>,

    #[command(flatten)]
    text: TextArgs,
}

fn position(text: &str) -> std::result::Result<Position, &'static str> {
    const EXPECTED: &str = "expected a row and a column, such as 3,0";
    let (row, column) = text.split_once(',').ok_or(EXPECTED)?;
    Ok(Position {
        row: row.trim().parse().map_err(|_| EXPECTED)?,
        column: column.trim().parse().map_err(|_| EXPECTED)?,
    })
}

/// The options that name a cell or a colour.
struct Values<T> {
    with: Option<T>,
    target: Option<T>,
    border: Option<T>,
}

impl Args {
    /// Where the filled grid goes. Without `--with` there is none.
    fn output(&self) -> Option<Output<'_>> {
        self.with.as_ref()?;
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        Some(Output::new("-o", path))
    }

    fn mask(&self) -> Option<Output<'_>> {
        let path = self.mask.as_deref()?;
        Some(Output::new("--mask", path))
    }

    /// `parse` is given the name of an option and its text.
    fn values<T>(&self, parse: impl Fn(&str, &str) -> Result<T>) -> Result<Values<T>> {
        let value = |option: &str, text: &Option<String>| match text {
            Some(text) => parse(option, text).map(Some),
            None => Ok(None),
        };
        Ok(Values {
            with: value("--with", &self.with)?,
            target: value("--target", &self.target)?,
            border: value("--border", &self.border)?,
        })
    }

    fn request<T>(&self, shape: [usize; 2], criteria: Criteria<T>) -> Request<'_, T> {
        Request {
            shape,
            starts: &self.at,
            from_edges: self.edges,
            connectivity: self.connectivity.into(),
            criteria,
        }
    }
}

pub fn run(args: Args) -> exit::Result {
    let input = Input::read(args.file.as_deref(), MAX_BYTES)?;
    check_outputs(&args, &input)?;
    let area = match Format::of(&input.bytes) {
        Some(format) => fill_picture(&args, input, format)?,
        None => fill_text(&args, &input)?,
    };
    note(format_args!("area {area}"));
    Ok(Status::Success)
}

fn check_outputs(args: &Args, input: &Input) -> Result<()> {
    let format = Format::of(&input.bytes);
    if let Some(format) = format
        && args.with.is_some()
        && args.output.is_none()
    {
        let kind = if format == Format::Png { "PNG" } else { "JPEG" };
        let cause = format!("a {kind} needs -o OUT, to say where the result goes");
        return Err(input.error(cause));
    }
    for output in [args.output(), args.mask()].into_iter().flatten() {
        match format {
            Some(_) => output.check_picture_name()?,
            None => output.check_text_name()?,
        }
    }
    let Some(mask) = args.mask() else {
        return Ok(());
    };
    if replaces_input(mask.path, args.file.as_deref()) {
        return Err(mask.error("this is the input"));
    }
    if let Some(output) = args.output()
        && collide([mask.path, output.path])
    {
        return Err(mask.error("the filled grid goes there; give it another place with -o"));
    }
    Ok(())
}

/// Returns the area.
fn fill_text(args: &Args, input: &Input) -> Result<usize> {
    let text = grids::text_of(input)?;
    let reading = rows::read(&text, args.text.options());
    let Reading { mut grid, form } = reading.map_err(|error| input.error(error))?;
    let values = args.values(|option, text| notation::cell(form.kind, option, text))?;
    let criteria = Criteria {
        target: values.target,
        border: values.border,
        tolerance: args.tolerance,
        wall: Some(WALL),
    };
    let request = args.request(grid.shape(), criteria);
    let region = request.find_in(&grid.cells, |cell| cell)?;

    let mut outputs = Vec::new();
    if let Some(output) = args.mask() {
        let mask = Grid {
            columns: grid.columns,
            cells: region.inside.iter().copied().map(i64::from).collect(),
        };
        outputs.push((output, text_for(output, mask, &form, args, input)?));
    }
    if let (Some(output), Some(with)) = (args.output(), values.with) {
        for (cell, is_inside) in grid.cells.iter_mut().zip(region.inside) {
            if is_inside {
                *cell = with;
            }
        }
        outputs.push((output, text_for(output, grid, &form, args, input)?));
    }
    output::write_all(&outputs)?;
    Ok(region.area)
}

/// The bytes of `grid` in the `form` that `input` has, or with the separator that `output` promises.
fn text_for(
    output: Output,
    grid: Grid,
    form: &Form,
    args: &Args,
    input: &Input,
) -> Result<Vec<u8>> {
    let file = args.file.as_deref();
    let mut separator = output::separator_for(output.path);
    // Where the decimal mark is a comma, a CSV has semicolons.
    let is_such_csv =
        form.separator() == Some(';') && file.and_then(output::separator_for) == separator;
    if is_such_csv || replaces_input(output.path, file) {
        separator = None;
    }
    let saved = form.save(grid, separator, args.text.options());
    let saved = saved.map_err(|error| output.error(&error.to_string()))?;
    if let Some(options) = saved.needs {
        note(format_args!(
            "note: {output}: to read it back, use {options}"
        ));
    }
    // What reads a pipe expects plain UTF-8.
    Ok(match named(Some(output.path)) {
        Some(_) => encode_like(&input.bytes, saved.text),
        None => saved.text.into_bytes(),
    })
}

/// Returns the area.
fn fill_picture(args: &Args, input: Input, format: Format) -> Result<usize> {
    let mut picture = grids::read_picture(input, format, args.text.options())?;
    let values = args.values(|option, text| notation::colour(&picture, option, text))?;
    for colour in [values.target, values.border].into_iter().flatten() {
        picture.make_room_for(colour);
    }
    let criteria = Criteria {
        target: values.target,
        border: values.border,
        tolerance: args.tolerance.map(|levels| distance(&picture, levels)),
        wall: None,
    };
    let request = args.request(picture.pixels().shape(), criteria);
    let region = picture.pixels().run(request)?;
    if format == Format::Jpeg && args.tolerance.is_none() {
        note(
            "note: a JPEG's colours vary from pixel to pixel, so a fill mostly needs --tolerance, such as 24",
        );
    }

    if let Some(with) = values.with {
        picture.paint(&region.inside, with);
    }
    let mut mask = white_on_black(region.inside, picture.pixels().columns);
    mask.set_orientation(picture.orientation());
    let mut outputs = Vec::new();
    if let Some(output) = args.mask() {
        outputs.push((output, output::png_of(&mask)?));
    }
    // Encoding the picture takes the most memory.
    drop(mask);
    if let Some(output) = args.output() {
        outputs.push((output, output::png_of(&picture)?));
    }
    output::write_all(&outputs)?;
    Ok(region.area)
}

/// So many `levels` of `picture`, in every channel.
fn distance(picture: &Picture, levels: i64) -> Colour {
    let levels = u16::try_from(levels).unwrap_or(u16::MAX);
    let step = colour::step(picture.level_bits());
    [levels.saturating_mul(step); 4]
}

fn white_on_black(inside: Vec<bool>, columns: usize) -> Picture {
    let level = |is_inside| if is_inside { u8::MAX } else { 0 };
    Picture::new(Pixels {
        layout: Layout::GREY,
        columns,
        bytes: inside.into_iter().map(level).collect(),
    })
}
