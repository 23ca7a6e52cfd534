//! PNG images. Every kind is read into one pixel type, and written back as near to the same kind
//! as its colours allow.

mod chunks;
pub mod colour;
mod read;
mod storage;
mod write;

use super::{Grid, WATER};
use colour::Colour;
use storage::Storage;

pub use chunks::with_true_checksums;
pub use read::PngError;

/// Whether `bytes` are meant to be a PNG, even a damaged one.
pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// An image, with what is needed to save it as it was found.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The pixels.
    pub grid: Grid<Colour>,
    storage: Storage,
    notes: Vec<chunks::Chunk<Vec<u8>>>,
}

impl Picture {
    /// A new image, which is saved with a palette if its colours fit in one.
    pub fn new(grid: Grid<Colour>) -> Self {
        Self {
            grid,
            storage: Storage::empty_palette(),
            notes: Vec::new(),
        }
    }

    /// The brightest level in which users count: 65535 for a 16-bit image, and 255 for any other.
    pub fn max_level(&self) -> u16 {
        u16::MAX / self.level_size()
    }

    /// One such level, in the units of a [`Colour`].
    pub fn level_size(&self) -> u16 {
        colour::step(self.storage.depth.max(8))
    }

    /// The grey level of each pixel. A fully transparent pixel is water.
    pub fn grey_levels(&self) -> Result<Grid, String> {
        let columns = self.grid.columns;
        let level = |(index, &pixel): (usize, &Colour)| match pixel {
            [.., 0] => Ok(WATER),
            [level, ..] if colour::is_grey(pixel) => Ok(i64::from(level / self.level_size())),
            _ => Err(format!(
                "the pixel at {},{} is not grey; islands need a grey PNG",
                index / columns,
                index % columns
            )),
        };
        let cells = self
            .grid
            .cells
            .iter()
            .enumerate()
            .map(level)
            .collect::<Result<_, _>>()?;
        Ok(Grid { columns, cells })
    }
}
