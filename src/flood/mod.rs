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
