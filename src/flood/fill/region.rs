//! Painting what a search reached, and reporting it.

use std::ops::Range;

use super::bounds::Bounds;
use super::search::Reached;
use crate::flood::simd::Simd;
use crate::flood::word::WORD;

/// The size and extent of what a fill reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    area: usize,
    bounds: Option<Bounds>,
}

impl Region {
    #[inline]
    pub(super) fn new(area: usize, bounds: Bounds) -> Self {
        let bounds = Some(bounds);
        Self { area, bounds }
    }

    /// The `area` cells that were reached.
    #[inline]
    pub(super) fn measure(reached: &Reached, area: usize) -> Self {
        let bounds = (area > 0).then(|| reached.bounds());
        Self { area, bounds }
    }

    /// Adds `other` to this region, which is not empty and shares no cell with it.
    pub(super) fn join(mut self, other: Self) -> Self {
        self.area += other.area;
        let pairs = self
            .bounds
            .iter_mut()
            .flatten()
            .zip(other.bounds().into_iter().flatten());
        for (ours, theirs) in pairs {
            *ours = ours.start.min(theirs.start)..ours.end.max(theirs.end);
        }
        self
    }

    /// Writes `colour` to the cells of `canvas` that were reached, and measures them.
    #[inline]
    pub(super) fn paint<T: Clone>(
        simd: Simd,
        reached: &Reached,
        canvas: &mut [T],
        colour: T,
    ) -> Self {
        let area = simd.run(
            #[inline(always)]
            move |simd| {
                // A whole word is quickest, so near the end of the slice it starts earlier.
                let (mut area, last_word) = (0, canvas.len().saturating_sub(WORD));
                reached.for_each(
                    #[inline(always)]
                    |first, bits| {
                        let from = first.min(last_word);
                        simd.paint(&mut canvas[from..], bits << (first - from), &colour);
                        area += bits.count_ones() as usize;
                    },
                );
                area
            },
        );
        Self::measure(reached, area)
    }

    /// The number of cells, including any that already had the new colour.
    pub fn area(&self) -> usize {
        self.area
    }

    /// The bounding box, as a half-open range on each axis, or `None` if the area is 0.
    pub fn bounds(&self) -> Option<&[Range<usize>]> {
        self.bounds.as_deref()
    }
}
