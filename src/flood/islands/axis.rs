//! An island's extent on one axis, from its record or its only cell.

use std::ops::Range;

use super::records::{CELLS, COLUMNS, record_len};
use crate::flood::layout::Layout;

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Where a record has the pair that gives this axis.
    pub pair: usize,
    pub len: usize,
    pub stride: Divisor,
    period: Divisor,
}

impl Axis {
    pub fn all(shape: &[usize], layout: &Layout) -> Vec<Self> {
        let mut stride = layout.cells;
        let mut axes = Vec::from_iter(shape.iter().map(|&len| {
            stride /= len;
            Self {
                pair: CELLS,
                len,
                stride: Divisor::new(stride),
                period: Divisor::new(stride * len),
            }
        }));
        axes[layout.along.index].pair = COLUMNS;
        for (earlier, axis) in layout.across.iter().skip(1).enumerate() {
            axes[axis.index].pair = record_len(earlier);
        }
        axes
    }

    #[inline]
    pub fn of_cell(&self, cell: u32) -> Range<usize> {
        let coordinate = self.coordinate(cell);
        coordinate..coordinate + 1
    }

    #[inline]
    pub fn of_record(&self, record: &[u32]) -> Range<usize> {
        let (least, most) = (!record[self.pair], record[self.pair + 1]);
        match self.pair {
            CELLS => self.coordinate(least)..self.coordinate(most) + 1,
            _ => least as usize..most as usize + 1,
        }
    }

    #[inline]
    fn coordinate(&self, cell: u32) -> usize {
        self.stride.divide(cell) - self.period.divide(cell) * self.len
    }
}

/// Divides by multiplying, which is quicker, and exact for a divisor up to 2³².
#[derive(Clone, Copy, Debug)]
pub struct Divisor {
    /// The reciprocal in units of 2⁻⁶⁴, rounded to below its true value.
    factor: u64,
}

impl Divisor {
    fn new(divisor: usize) -> Self {
        let factor = u64::MAX / divisor as u64;
        Self { factor }
    }

    #[inline]
    pub fn divide(self, value: u32) -> usize {
        ((u128::from(u64::from(value) + 1) * u128::from(self.factor)) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::Divisor;

    /// No grid that a test can afford has indices this large.
    #[test]
    fn a_divisor_is_exact_in_the_largest_grids() {
        for divisor in [1, 2, 3, 7, 65_535, 65_537, 1_431_655_765, 1 << 31, u32::MAX] {
            let last_multiple = u32::MAX / divisor * divisor;
            for value in [0, divisor - 1, last_multiple - 1, last_multiple, u32::MAX] {
                let quotient = Divisor::new(divisor as usize).divide(value);
                assert_eq!(quotient, (value / divisor) as usize, "{value} / {divisor}");
            }
        }
    }
}
