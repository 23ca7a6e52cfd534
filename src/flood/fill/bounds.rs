//! Bounding boxes, grown a word at a time.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::flood::layout::Layout;
use crate::flood::word::first_cells;

/// A half-open range on each axis.
pub type Bounds = SmallVec<[Range<usize>; 2]>;

/// Turns cells into coordinates. It remembers the last row, so as to divide only once for each.
pub struct BoundsBuilder<'a> {
    layout: &'a Layout,
    row: Range<usize>,
    /// The row's coordinate on each of the layout's `across` axes.
    coordinates: SmallVec<[usize; 2]>,
    pub bounds: Bounds,
}

impl<'a> BoundsBuilder<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let mut bounds: Bounds = smallvec![0..1; layout.dimensions];
        for axis in layout.across.iter().chain([&layout.along]) {
            bounds[axis.index].start = usize::MAX;
        }
        Self {
            layout,
            row: 0..layout.along.period,
            coordinates: smallvec![0; layout.across.len()],
            bounds,
        }
    }

    /// Grows the box to hold the cells that `bits` marks, counting from the cell `base`.
    #[inline(always)]
    pub fn include(&mut self, base: usize, mut bits: u64) {
        while bits != 0 {
            let first = base + bits.trailing_zeros() as usize;
            if !self.row.contains(&first) {
                self.move_to(first);
            }
            let in_row = bits & first_cells(self.row.end - base);
            let last = base + in_row.ilog2() as usize;
            let bounds = &mut self.bounds[..];
            let columns = &mut bounds[self.layout.along.index];
            grow(columns, first - self.row.start, last - self.row.start);
            for (axis, &coordinate) in self.layout.across.iter().zip(&self.coordinates) {
                grow(&mut bounds[axis.index], coordinate, coordinate);
            }
            bits ^= in_row;
        }
    }

    fn move_to(&mut self, cell: usize) {
        let mut rest = cell;
        for (axis, coordinate) in self.layout.across.iter().zip(&mut self.coordinates) {
            (*coordinate, rest) = (rest / axis.stride, rest % axis.stride);
        }
        self.row = cell - rest..cell - rest + self.layout.along.period;
    }
}

#[inline(always)]
fn grow(range: &mut Range<usize>, first: usize, last: usize) {
    *range = range.start.min(first)..range.end.max(last + 1);
}
