//! An island's area and box, in few bytes.
//!
//! A record is the area, then pairs of a least and a greatest value: of the cells' indices, which
//! give the slowest axis; of their columns; and of their coordinates on each axis in the middle.
//! The least is stored inverted, so that a record starts as zeros and only ever grows.

use crate::flood::layout::Layout;

pub const AREA: usize = 0;
pub const CELLS: usize = 1;
pub const COLUMNS: usize = 3;
const MIDDLE: usize = 5;

pub const fn record_len(middle_axes: usize) -> usize {
    MIDDLE + 2 * middle_axes
}

/// A row of the grid, moving from the last to the first.
pub struct RowCursor<'a> {
    layout: &'a Layout,
    first_cell: usize,
    /// Its coordinate on each axis in the middle.
    middle: &'a mut [u32],
}

impl<'a> RowCursor<'a> {
    #[inline(always)]
    pub fn last(layout: &'a Layout, middle: &'a mut [u32]) -> Self {
        for (coordinate, axis) in middle.iter_mut().zip(layout.across.iter().skip(1)) {
            *coordinate = (axis.len - 1) as u32;
        }
        Self {
            layout,
            first_cell: layout.cells - layout.along.len,
            middle,
        }
    }

    #[inline(always)]
    pub fn first_cell(&self) -> usize {
        self.first_cell
    }

    /// Moves to the row that holds `cell`.
    #[inline(always)]
    pub fn back_to(&mut self, cell: usize) {
        while self.first_cell > cell {
            self.first_cell -= self.layout.along.len;
            for (axis, coordinate) in self.middle.iter_mut().enumerate().rev() {
                if *coordinate > 0 {
                    *coordinate -= 1;
                    break;
                }
                *coordinate = (self.layout.across[axis + 1].len - 1) as u32;
            }
        }
    }

    /// Adds to the `nth` record `area` cells of this row, which lie from `first` to `last`.
    #[inline(always)]
    pub fn record(&self, records: &mut [u32], nth: usize, first: usize, last: usize, area: u32) {
        let len = record_len(self.middle.len());
        let start = nth * len;
        let record = &mut records[start..start + len];
        record[AREA] += area;
        let (first, last, row) = (first as u32, last as u32, self.first_cell as u32);
        let pairs = [!first, last, !(first - row), last - row];
        for (most, value) in record[CELLS..MIDDLE].iter_mut().zip(pairs) {
            *most = value.max(*most);
        }
        for (pair, &at) in record[MIDDLE..]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&*self.middle)
        {
            let [least, most] = *pair;
            *pair = [least.max(!at), most.max(at)];
        }
    }
}
