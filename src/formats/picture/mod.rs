//! Pictures. PNG and JPEG are read, and a PNG is written, as near to the kind that was read as its
//! colours allow.

pub mod colour;
mod jpeg;
mod orientation;
mod pixels;
mod png;
mod profile;

use super::grids::Grid;
use colour::Colour;

pub use self::png::with_true_checksums;
pub use orientation::Orientation;
pub use pixels::{Layout, Pixel, PixelTask, Pixels};

/// The kinds of picture that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Still, of any colour type and depth.
    Png,
    /// Baseline or progressive.
    Jpeg,
}

impl Format {
    /// What `bytes` are meant to be, even if they are damaged.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xFF, 0xD8, ..] => Some(Self::Jpeg),
            _ => None,
        }
    }
}

/// Where a picture's file stopped making sense, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct PictureError {
    place: String,
    cause: String,
}

/// An image, with what is needed to save it as it was found.
#[derive(Clone, Debug)]
pub struct Picture {
    pixels: Pixels,
    storage: png::Storage,
    metadata: png::Metadata,
    /// The colours that `storage` may not hold.
    painted: Vec<Colour>,
    notes: Vec<String>,
}

impl Picture {
    /// Reads a picture that has at most `max_pixels`.
    pub fn read(file: &[u8], format: Format, max_pixels: usize) -> Result<Self, PictureError> {
        match format {
            Format::Png => png::read(file, max_pixels),
            Format::Jpeg => jpeg::read(file, max_pixels),
        }
    }

    /// A new image, which is saved in the layout of its pixels.
    pub fn new(pixels: Pixels) -> Self {
        Self {
            storage: png::Storage::of(pixels.layout),
            pixels,
            metadata: png::Metadata::default(),
            painted: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A new image, which is saved with a palette if its colours fit in one.
    pub fn with_palette(pixels: Pixels) -> Self {
        Self {
            storage: png::Storage::empty_palette(),
            ..Self::new(pixels)
        }
    }

    /// The pixels.
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// What was wrong with the file, though it could be read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How a viewer turns these pixels. Those of a JPEG have been turned already.
    pub fn orientation(&self) -> Option<Orientation> {
        self.metadata.orientation
    }

    /// Makes a viewer turn a new image as it turns the one that it was made from.
    pub fn set_orientation(&mut self, orientation: Option<Orientation>) {
        self.metadata.orientation = orientation;
    }

    /// Lets the pixels be compared with `colour`. What is saved does not change.
    pub fn make_room_for(&mut self, colour: Colour) {
        self.pixels.make_room_for(colour);
    }

    /// Gives `colour` to each pixel that `mask` marks.
    pub fn paint(&mut self, mask: &[bool], colour: Colour) {
        if mask.contains(&true) {
            self.pixels.paint(mask, colour);
            self.painted.push(colour);
        }
    }

    /// The bits of the levels in which users count: 16 for a 16-bit image, and 8 for any other.
    pub fn level_bits(&self) -> u8 {
        self.storage.depth.max(8)
    }

    /// The grid with `convert` of each pixel's colour.
    pub fn map<T>(&self, convert: impl Fn(Colour) -> T) -> Grid<T> {
        let [rows, columns] = self.pixels.shape();
        let mut cells = Vec::with_capacity(rows * columns);
        for block in self.pixels.blocks() {
            cells.extend(block.into_iter().map(&convert));
        }
        Grid { columns, cells }
    }
}
