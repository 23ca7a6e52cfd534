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
use super::word::WORD;

/// Given a cell, fills consecutive words with the cells from there on that the fill may enter.
pub type Classify<'a> = &'a dyn Fn(usize, &mut [u64]);

/// The indices of cells.
pub type Starts<'a> = &'a mut dyn Iterator<Item = usize>;

/// What a search found.
pub enum Reached {
    Tiles(tiles::Tiles),
    Words(words::Words),
    /// Several searches together, with a bit for every cell of the grid.
    Union(Vec<u64>),
}

impl Reached {
    /// Finds every admitted cell that is connected to one of `starts`.
    pub fn search(
        simd: Simd,
        layout: &Layout,
        connectivity: Connectivity,
        starts: Starts,
        classify: Classify,
    ) -> Self {
        simd.run(
            #[inline(always)]
            |_| match tiles::Plane::of(layout) {
                Some(plane) => Self::Tiles(tiles::search(plane, connectivity, starts, classify)),
                None => Self::Words(words::search(layout, connectivity, starts, classify)),
            },
        )
    }

    /// The cells that either search reached.
    pub fn union(self, other: &Self, layout: &Layout) -> Self {
        let Self::Union(mut words) = self else {
            let nothing = Self::Union(vec![0; layout.words() + 1]);
            return nothing.union(&self, layout).union(other, layout);
        };
        other.for_each(|first, bits| {
            let moved = u128::from(bits) << (first % WORD);
            words[first / WORD] |= moved as u64;
            words[first / WORD + 1] |= (moved >> WORD) as u64;
        });
        Self::Union(words)
    }

    /// Calls `visit` with a cell, and which of the 64 cells from there on were reached.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        match self {
            Self::Tiles(tiles) => tiles.for_each(visit),
            Self::Words(words) => words.for_each(visit),
            Self::Union(words) => {
                for (word, &bits) in words.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                    visit(word * WORD, bits);
                }
            }
        }
    }
}
