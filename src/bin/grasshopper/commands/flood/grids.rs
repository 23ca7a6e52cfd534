//! The input of `fill` and `islands`, and how its cells connect.

use std::fmt::Display;

use grasshopper::flood::Connectivity;
use grasshopper::formats::grids::MAX_CELLS;
use grasshopper::formats::grids::rows::{self, Header, Kind, Options, TextGrid};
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

/// What the user may say about a text grid, where it has two readings.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading text")]
pub struct TextArgs {
    /// Read each character as a cell, even where the rows could be numbers
    #[arg(long)]
    chars: bool,

    /// Read each word as an integer, even where the rows could be characters
    #[arg(long, conflicts_with = "chars")]
    numbers: bool,

    /// What stands above the rows [default: decided from the text]
    #[arg(long, value_name = "KIND")]
    header: Option<HeaderArg>,

    /// Whether spaces, commas, quotes and brackets among characters only separate the cells
    #[arg(long, value_name = "yes|no")]
    separators: Option<Answer>,

    /// Take the first column for the labels of rows of integers
    #[arg(long, conflicts_with = "chars")]
    index: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HeaderArg {
    /// Nothing: the first line is a row
    None,
    /// A title, or the names of the columns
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

pub enum Source {
    Text(TextGrid),
    Picture(Picture),
}

impl Source {
    /// Takes the input, so that its bytes are freed before the work begins.
    pub fn read(input: Input, options: Options) -> Result<Self> {
        let Some(format) = Format::of(&input.bytes) else {
            let text = rows::read(&input.bytes, options).map_err(|error| input.error(error))?;
            print_notes(&text.notes);
            return Ok(Self::Text(text));
        };
        if let Some(flag) = options.flags().first() {
            return Err(input.error(format_args!("this is a picture, and {flag} is for text")));
        }
        let picture =
            Picture::read(&input.bytes, format, MAX_CELLS).map_err(|error| input.error(error))?;
        print_notes(picture.notes());
        if picture.orientation().is_some() {
            note(
                "note: a viewer turns this PNG, as its Exif data asks. Positions are those of the \
                 stored pixels, and a viewer turns both the output and the mask in the same way",
            );
        }
        Ok(Self::Picture(picture))
    }
}

pub fn print_notes(notes: &[impl Display]) {
    for remark in notes {
        note(format_args!("note: {remark}"));
    }
}
