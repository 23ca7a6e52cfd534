//! Each island's area, box and centroid, in few bytes.
//!
//! A record is the area, then pairs of a least and a greatest value: of the cells' indices, which
//! give the slowest axis; of their columns; and of their coordinates on each axis in the middle.
//! The least is stored inverted, so that a record starts as zeros and only ever grows.

use std::ops::Range;
use std::sync::OnceLock;

use crate::flood::huge_pages;
use crate::flood::layout::Layout;

const AREA: usize = 0;
const CELLS: usize = 1;
const COLUMNS: usize = 3;
const MIDDLE: usize = 5;

pub const fn record_len(middle_axes: usize) -> usize {
    MIDDLE + 2 * middle_axes
}

/// A row of the grid, moving from the last to the first.
pub struct Row<'a> {
    layout: &'a Layout,
    first_cell: usize,
    /// Its coordinate on each axis in the middle.
    middle: &'a mut [u32],
}

impl<'a> Row<'a> {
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

    /// Adds to an island's record `area` cells of this row, which lie from `first` to `last`.
    #[inline(always)]
    pub fn record(&self, records: &mut [u32], label: u32, first: usize, last: usize, area: u32) {
        let len = record_len(self.middle.len());
        let start = (label - 1) as usize * len;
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

/// How to read the extent on one axis from a record.
#[derive(Clone, Copy, Debug)]
struct Extent {
    /// Where its pair lies.
    at: usize,
    /// What turns that pair into coordinates, in units of 2⁻⁶³.
    factor: u64,
}

impl Extent {
    /// An axis of one cell, whose coordinate is always 0.
    const FLAT: Self = Self {
        at: CELLS,
        factor: 0,
    };

    /// The pair `at`, over `divisor`. Multiplying is quicker, and exact for a divisor up to 2³¹.
    #[inline]
    fn new(at: usize, divisor: usize) -> Self {
        let factor = (1_u64 << 63).div_ceil(divisor as u64);
        Self { at, factor }
    }

    #[inline]
    fn read(self, record: &[u32]) -> Range<usize> {
        let scale = |value: u32| {
            ((u128::from(u64::from(value) * 2) * u128::from(self.factor)) >> 64) as usize
        };
        let most = record[self.at + 1];
        scale(!record[self.at])..scale(most) + 1
    }
}

/// The records of all islands, and what is worked out from them when it is first asked for.
#[derive(Clone, Debug)]
pub struct Measures {
    shape: Vec<usize>,
    extents: Vec<Extent>,
    record_len: usize,
    records: Vec<u32>,
    bounds: OnceLock<Vec<Range<usize>>>,
    centroids: OnceLock<Vec<f64>>,
}

impl Measures {
    pub fn new(shape: &[usize], layout: &Layout, records: Vec<u32>) -> Self {
        let mut extents = vec![Extent::FLAT; shape.len()];
        extents[layout.along.index] = Extent::new(COLUMNS, 1);
        for (nth, axis) in layout.across.iter().enumerate() {
            extents[axis.index] = match nth.checked_sub(1) {
                None => Extent::new(CELLS, axis.stride),
                Some(earlier) => Extent::new(record_len(earlier), 1),
            };
        }
        Self {
            shape: shape.to_vec(),
            extents,
            record_len: record_len(layout.across.len().saturating_sub(1)),
            records,
            bounds: OnceLock::new(),
            centroids: OnceLock::new(),
        }
    }

    pub fn axes(&self) -> usize {
        self.shape.len()
    }

    #[inline]
    fn records(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.records.chunks_exact(self.record_len)
    }

    #[inline]
    pub fn first_cells(&self) -> impl Iterator<Item = usize> {
        self.records().map(|record| !record[CELLS] as usize)
    }

    #[inline]
    pub fn area(&self, island: usize) -> usize {
        self.records[island * self.record_len + AREA] as usize
    }

    #[inline]
    pub fn extent(&self, island: usize, axis: usize) -> Option<Range<usize>> {
        let record = &self.records[island * self.record_len..];
        Some(self.extents.get(axis)?.read(record))
    }

    #[inline]
    pub fn bounds(&self, island: usize) -> &[Range<usize>] {
        let all = self.bounds.get_or_init(|| self.all_bounds());
        &all[island * self.shape.len()..][..self.shape.len()]
    }

    fn all_bounds(&self) -> Vec<Range<usize>> {
        if let [rows @ Extent { at: CELLS, .. }, Extent { at: COLUMNS, .. }] = self.extents[..] {
            // A plane is the usual grid, and the one most likely to have an island in every cell.
            let (rows, columns) = (Extent { at: CELLS, ..rows }, Extent::new(COLUMNS, 1));
            let (records, _) = self.records.as_chunks::<{ record_len(0) }>();
            let boxes = records
                .iter()
                .map(move |record| [rows.read(record), columns.read(record)]);
            let mut all = huge_pages::with_capacity(records.len());
            all.extend(boxes);
            return all.into_flattened();
        }
        let mut all = huge_pages::with_capacity(self.records().len() * self.shape.len());
        for record in self.records() {
            for extent in &self.extents {
                all.push(extent.read(record));
            }
        }
        all
    }

    pub fn centroid(&self, island: usize, labels: &[u32]) -> &[f64] {
        let all = self.centroids.get_or_init(|| self.all_centroids(labels));
        &all[island * self.shape.len()..][..self.shape.len()]
    }

    fn all_centroids(&self, labels: &[u32]) -> Vec<f64> {
        let axes = self.shape.len();
        // Fewer than 2³² coordinates, each below 2³², cannot overflow.
        let mut sums = vec![0_u64; self.records().len() * axes];
        let mut at = vec![0; axes];
        for row in labels.chunks(self.shape[axes - 1]) {
            at[axes - 1] = 0;
            for run in row.chunk_by(u32::eq) {
                let len = run.len() as u64;
                if let Some(island) = (run[0] as usize).checked_sub(1) {
                    let sums = &mut sums[island * axes..][..axes];
                    sums.iter_mut()
                        .zip(&at)
                        .for_each(|(sum, at)| *sum += at * len);
                    sums[axes - 1] += len * (len - 1) / 2;
                }
                at[axes - 1] += len;
            }
            for (at, &len) in at.iter_mut().zip(&self.shape).rev().skip(1) {
                *at = (*at + 1) % len as u64;
                if *at > 0 {
                    break;
                }
            }
        }
        let mean = |(i, sum)| sum as f64 / self.area(i / axes) as f64;
        sums.into_iter().enumerate().map(mean).collect()
    }

    /// Keeps the islands whose index passes `keep`.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let (len, mut end) = (self.record_len, 0);
        for island in (0..self.records.len() / len).filter(|&island| keep(island)) {
            self.records
                .copy_within(island * len..(island + 1) * len, end);
            end += len;
        }
        self.records.truncate(end);
        self.records.shrink_to_fit();
        (self.bounds, self.centroids) = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use super::{CELLS, Extent};

    /// No grid that a test can afford has indices this large.
    #[test]
    fn an_extent_divides_exactly_in_the_largest_grids() {
        for stride in [2, 3, 7, 65_535, 65_537, 1_431_655_765, i32::MAX as u32] {
            let last_row = u32::MAX / stride;
            let record = [0, !(last_row * stride - 1), last_row * stride];
            let rows = Extent::new(CELLS, stride as usize).read(&record);
            assert_eq!(rows, last_row as usize - 1..last_row as usize + 1);
        }
    }
}
