//! Finds the cells that a fill reaches, without changing any.
//!
//! Neither search has a word or a tile on its stack twice, which bounds the memory whatever the
//! region's shape. Both classify cells only when they come near them.

mod sparse;
mod tile;
mod tiles;
mod words;

use super::Connectivity;
use super::layout::Layout;
use super::simd::Simd;

/// Given a cell, fills consecutive words with the cells from there on that the fill may enter.
pub type Classify<'a> = &'a dyn Fn(usize, &mut [u64]);

/// What a search found.
pub enum Reached {
    Tiles(tiles::Tiles),
    Words(words::Words),
}

impl Reached {
    /// Finds every admitted cell that is connected to the cell `start`.
    pub fn search(
        simd: Simd,
        layout: &Layout,
        connectivity: Connectivity,
        start: usize,
        classify: Classify,
    ) -> Self {
        simd.run(
            #[inline(always)]
            |_| match tiles::Plane::of(layout) {
                Some(plane) => Self::Tiles(tiles::search(plane, connectivity, start, classify)),
                None => Self::Words(words::search(layout, connectivity, start, classify)),
            },
        )
    }

    /// Calls `visit` with a cell, and which of the 64 cells from there on were reached.
    #[inline(always)]
    pub fn for_each(&self, visit: impl FnMut(usize, u64)) {
        match self {
            Self::Tiles(tiles) => tiles.for_each(visit),
            Self::Words(words) => words.for_each(visit),
        }
    }
}
