//! The input of `fill` and `islands`, and how its cells connect.

use std::borrow::Cow;

use grasshopper::flood::Connectivity;
use grasshopper::formats::grids::rows::{Header, Kind, Options};
use grasshopper::formats::grids::{self, MAX_CELLS};
use grasshopper::formats::picture::{Format, Picture};

use crate::commands::console::note;
use crate::commands::exit::Result;
use crate::commands::files::Input;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Directions {
    /// Up, down, left and right
    #[value(name = "4")]
    Four,
    /// The diagonals too
    #[value(name = "8")]
    Eight,
}

impl From<Directions> for Connectivity {
    fn from(directions: Directions) -> Self {
        match directions {
            Directions::Four => Self::Face,
            Directions::Eight => Self::Full,
        }
    }
}

/// What the user may say about a text grid, to choose among its readings.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading text")]
pub struct TextArgs {
    /// Read each character as a cell; without --index, the first column is cells too
    #[arg(long)]
    chars: bool,

    /// Read each word as an integer; without --index, the first column is cells too
    #[arg(long, conflicts_with = "chars")]
    numbers: bool,

    /// What stands above the rows
    #[arg(long, value_name = "KIND")]
    header: Option<HeaderArg>,

    /// Whether spaces, commas, quotes and brackets among characters only separate the cells
    #[arg(long, value_name = "yes|no")]
    separators: Option<Answer>,

    /// Take the first column for the labels of the rows
    #[arg(long)]
    index: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HeaderArg {
    /// Nothing: the first line is a row
    None,
    /// A title, or the names or numbers of the columns
    Title,
    /// ROWS COLS on one line or two, or the side of a square
    Size,
    /// The islands exercise's n, row count and column count
    Exercise,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Answer {
    Yes,
    No,
}

impl TextArgs {
    pub fn options(&self) -> Options {
        let kind = if self.chars {
            Some(Kind::Characters)
        } else if self.numbers {
            Some(Kind::Numbers)
        } else {
            None
        };
        let header = self.header.map(|header| match header {
            HeaderArg::None => Header::None,
            HeaderArg::Title => Header::Title,
            HeaderArg::Size => Header::Size,
            HeaderArg::Exercise => Header::Exercise,
        });
        Options {
            kind,
            header,
            separators: self.separators.map(|answer| answer == Answer::Yes),
            has_index: self.index,
            is_bare: false,
        }
    }
}

/// The text that `input` is. If it is some other kind of file, the error names that.
pub fn text_of(input: &Input) -> Result<Cow<'_, str>> {
    // Signatures are short, and a row of letters may well start with `BM`, so text comes first.
    grids::decode(&input.bytes).map_err(|error| match infer::get(&input.bytes) {
        None => input.error(error),
        Some(kind) => {
            let kind = kind.extension().to_uppercase();
            input.error(format_args!(
                "{error}. {kind} files are not read; save it as text, PNG or JPEG"
            ))
        }
    })
}

/// Takes the input, so that its bytes are freed before the work begins.
pub fn read_picture(input: Input, format: Format, options: Options) -> Result<Picture> {
    if options != Options::default() {
        return Err(input.error(format_args!("this is a picture, and {options} is for text")));
    }
    let picture =
        Picture::read(&input.bytes, format, MAX_CELLS).map_err(|error| input.error(error))?;
    for remark in picture.notes() {
        note(format_args!("note: {remark}"));
    }
    if picture.orientation().is_some() {
        note(
            "note: a viewer turns this PNG, as its Exif data asks. Positions are those of the \
             stored pixels, and a viewer turns both the output and the mask in the same way",
        );
    }
    Ok(picture)
}
