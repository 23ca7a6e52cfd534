//! The input of `fill` and `islands`, and how its cells connect.

use grasshopper::flood::Connectivity;
use grasshopper::unstable::grids::picture::{Format, Picture};
use grasshopper::unstable::grids::rows::{self, TextGrid};
use grasshopper::unstable::grids::{MAX_CELLS, Note};

use crate::cli::console::note;
use crate::cli::exit::Result;
use crate::cli::files::Input;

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

pub enum Source {
    Text(TextGrid),
    Picture(Picture),
}

impl Source {
    /// Takes the input, so that its bytes are freed before the work begins.
    pub fn read(input: Input, as_characters: bool) -> Result<Self> {
        match Format::of(&input.bytes) {
            Some(_) if as_characters => {
                Err(input.error("this is a picture, and --chars is for text"))
            }
            Some(format) => Picture::read(&input.bytes, format, MAX_CELLS)
                .map(Self::Picture)
                .map_err(|error| input.error(error)),
            None => rows::read(&input.bytes, as_characters)
                .inspect(|text| print_notes(&text.notes))
                .map(Self::Text)
                .map_err(|error| input.error(error)),
        }
    }
}

pub fn print_notes(notes: &[Note]) {
    for remark in notes {
        note(format_args!("note: {remark}"));
    }
}
