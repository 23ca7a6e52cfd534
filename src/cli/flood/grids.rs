//! What `fill` and `islands` have in common.

use grasshopper::flood::Connectivity;
use grasshopper::flood::files::MAX_CELLS;
use grasshopper::flood::files::picture::Picture;

use crate::cli::exit::{Error, Result};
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

pub fn read_picture(input: &Input) -> Result<Picture> {
    Picture::read(&input.bytes, MAX_CELLS).map_err(|error| input.error(error))
}

pub fn encode_picture(picture: &Picture) -> Result<Vec<u8>> {
    let encoded = picture.write();
    encoded.map_err(|error| Error::tool(format_args!("cannot encode the PNG: {error}")))
}
