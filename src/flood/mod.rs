//! Flood fill and island labelling, on a borrowed slice in any number of dimensions.
//!
//! A grid is a slice of cells and a shape. The last axis varies fastest, so a picture's shape is
//! `[rows, columns]`. That is how `image`, and `ndarray` by default, lay out their buffers.
//!
//! ```
//! use grasshopper::flood::{self, Connectivity, Fill};
//!
//! let shape = [2, 3];
//! let mut cells = [
//!     1, 1, 0,
//!     1, 0, 1,
//! ];
//! let region = Fill::new(&shape, &[0, 0]).paint(&mut cells, 7)?;
//! assert_eq!(cells, [7, 7, 0, 7, 0, 1]);
//! assert_eq!(region.area(), 3);
//!
//! let islands = flood::islands(&cells, &shape, Connectivity::Face, &[0])?;
//! assert_eq!(islands.labels(), [1, 1, 0, 1, 0, 2]);
//! # Ok::<(), flood::Error>(())
//! ```
//!
//! # How it works
//!
//! Cells are compared 64 at a time and kept as bits, with AVX2 if the processor has it. `[u8; 3]` has
//! vector code of its own, which a type that wraps it does not get.
//!
//! - An exact fill in place, from one cell of a plane, paints run by run and allocates nothing. If the
//!   region turns out to be ragged, one of the next two methods takes over.
//! - Any other fill in a plane with both sides at least 32 works in tiles of 64 × 64 bits, which are
//!   read when the fill first comes near them.
//! - Any other fill goes from word to word along the slice, which is slower.
//! - Islands cuts the rows into runs, and joins those that touch with a union-find that lives in the
//!   label buffer. The pass that writes the labels also measures the islands.
//!
//! # Memory
//!
//! - A fill in place takes under a byte a cell. A mask adds a byte, and starts of several colours add a
//!   bit. `runs` adds 16 bytes for each run, and for every 64 cells of a long one.
//! - Islands takes 4 bytes a cell for the labels, and up to 10 bits more while it works. An island of a
//!   plane takes its value and 20 bytes, and 8 more for each further axis. Where there is more than one
//!   island to four cells, an island of one cell takes only its value.
//! - For every island, the first call of `bounds` adds 16 bytes an axis, that of `centroid` 8, and that
//!   of `extent` at most 4 in all.

// Both algorithms see the slice as *words*: groups of 64 consecutive cells, one bit for each.
// Except in the tiles of a plane, words ignore where rows end, so that a narrow grid takes no more
// memory than a square one.

mod error;
mod fill;
mod huge_pages;
mod islands;
mod layout;
mod otsu;
mod simd;
mod tolerance;
mod word;

pub use error::Error;
pub use fill::{Fill, PredicateFill, Region};
pub use islands::{Island, IslandIter, Islands, islands};
pub use otsu::otsu_threshold;
pub use tolerance::Tolerance;
#[cfg(feature = "internals")]
pub(crate) use {islands::islands_using, simd::Simd};

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connectivity {
    /// Cells that share a face: 4 in a plane, 6 in a volume.
    #[default]
    Face,
    /// Cells that share a face, an edge or a corner: 8 in a plane, 26 in a volume.
    Full,
}
