//! Finds the cells that a fill reaches, without changing any.
//!
//! No search has a word or a tile on its stack twice, which bounds the memory whatever the
//! region's shape. Each classifies cells only when it comes near them.

mod sparse;
mod tile;
mod tiles;
mod words;

use std::ops::Range;

use super::bounds::{Bounds, BoundsBuilder};
use crate::flood::Connectivity;
use crate::flood::layout::Layout;
use crate::flood::simd::Simd;
use crate::flood::word::WORD;

/// Up to 64 lines of up to 64 cells each, evenly spaced in the slice.
#[derive(Clone, Copy, Default)]
pub struct Lines {
    /// The first cell of line 0.
    pub first: usize,
    pub stride: usize,
    /// A bit for each line that is meant.
    pub chosen: u64,
    /// A bit for each cell of a line that is meant.
    pub columns: u64,
}

/// Sets the word of each chosen line to its cells that the fill may enter. Past the end of the
/// slice, it may set any bits.
pub type Classify<'a> = &'a dyn Fn(&Lines, &mut [u64; WORD]);

/// Stretches of cells, each within one row.
pub type Starts<'a> = &'a mut dyn Iterator<Item = Range<usize>>;

/// The cells that a search reached.
pub struct Reached<'a> {
    layout: &'a Layout,
    store: Store,
}

enum Store {
    Tiles(tiles::Tiles),
    Words(words::Words),
    /// Several searches together, with a bit for every cell of the grid.
    Union(Vec<u64>),
}

impl<'a> Reached<'a> {
    /// Finds every admitted cell that is connected to one of `starts`.
    pub fn search(
        simd: Simd,
        layout: &'a Layout,
        connectivity: Connectivity,
        starts: Starts,
        classify: Classify,
    ) -> Self {
        let store = simd.run(
            #[inline(always)]
            |_| match tiles::Plane::of(layout) {
                Some(plane) => Store::Tiles(tiles::search(plane, connectivity, starts, classify)),
                None => Store::Words(words::search(layout, connectivity, starts, classify)),
            },
        );
        Self { layout, store }
    }

    /// Adds the cells that `other` reached.
    pub fn absorb(&mut self, other: &Self) {
        let Store::Union(words) = &mut self.store else {
            let (layout, nothing) = (self.layout, vec![0; self.layout.words() + 1]);
            let store = std::mem::replace(&mut self.store, Store::Union(nothing));
            self.absorb(&Self { layout, store });
            return self.absorb(other);
        };
        other.for_each(|first, bits| {
            let moved = u128::from(bits) << (first % WORD);
            words[first / WORD] |= moved as u64;
            words[first / WORD + 1] |= (moved >> WORD) as u64;
        });
    }

    /// Calls `visit` with a cell, and which of the 64 cells from there on were reached.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        match &self.store {
            Store::Tiles(tiles) => tiles.for_each(visit),
            Store::Words(words) => words.for_each(visit),
            Store::Union(words) => {
                for (word, &bits) in words.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                    visit(word * WORD, bits);
                }
            }
        }
    }

    /// The bounding box, provided that some cell was reached.
    pub fn bounds(&self) -> Bounds {
        let mut builder = BoundsBuilder::new(self.layout);
        match &self.store {
            Store::Tiles(tiles) => {
                tiles.for_each_outermost(|first, bits| builder.include(first, bits))
            }
            _ => self.for_each(|first, bits| builder.include(first, bits)),
        }
        builder.bounds
    }
}
