//! Each island's area, box and centroid.

use std::ops::Range;
use std::sync::OnceLock;

use super::axis::{Axis, Divisor};
use super::centroids;
use super::directory::Directory;
use super::records::{AREA, CELLS, COLUMNS, record_len};
use crate::flood::huge_pages;
use crate::flood::layout::Layout;

/// The records of all islands, and what is worked out from them when it is first asked for.
#[derive(Clone, Debug)]
pub struct Measures {
    shape: Vec<usize>,
    axes: Vec<Axis>,
    /// Without one, every island has a record.
    directory: Option<Directory>,
    record_len: usize,
    records: Vec<u32>,
    first_cells: OnceLock<Vec<u32>>,
    bounds: OnceLock<Vec<Range<usize>>>,
    centroids: OnceLock<Vec<f64>>,
}

impl Measures {
    pub fn new(
        shape: &[usize],
        layout: &Layout,
        directory: Option<Directory>,
        records: Vec<u32>,
    ) -> Self {
        Self {
            shape: shape.to_vec(),
            axes: Axis::all(shape, layout),
            directory,
            record_len: record_len(layout.across.len().saturating_sub(1)),
            records,
            first_cells: OnceLock::new(),
            bounds: OnceLock::new(),
            centroids: OnceLock::new(),
        }
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn len(&self) -> usize {
        match &self.directory {
            Some(directory) => directory.first_cells.len(),
            None => self.records.len() / self.record_len,
        }
    }

    /// Collects what `convert` makes of each island's first cell.
    #[inline]
    pub fn map_first_cells<T>(&self, convert: impl Fn(usize) -> T + Copy) -> Vec<T> {
        if let Some(directory) = &self.directory {
            return directory.first_cells.map(move |_, cell| convert(cell));
        }
        let records = self.records.chunks_exact(self.record_len);
        records
            .map(|record| convert(!record[CELLS] as usize))
            .collect()
    }

    /// The island's record, or `None` for a lone cell.
    #[inline]
    fn record(&self, island: usize) -> Option<&[u32]> {
        let nth = match &self.directory {
            Some(directory) => directory.record_of(island)?,
            None => island,
        };
        Some(&self.records[nth * self.record_len..])
    }

    #[inline]
    pub fn area(&self, island: usize) -> usize {
        self.record(island)
            .map_or(1, |record| record[AREA] as usize)
    }

    #[inline]
    pub fn extent(&self, island: usize, axis: usize) -> Option<Range<usize>> {
        Some(self.extent_on(self.axes.get(axis)?, island))
    }

    #[inline]
    fn extent_on(&self, axis: &Axis, island: usize) -> Range<usize> {
        if let Some(record) = self.record(island) {
            return axis.of_record(record);
        }
        let list = || self.map_first_cells(|cell| cell as u32);
        axis.of_cell(self.first_cells.get_or_init(list)[island])
    }

    #[inline]
    pub fn bounds(&self, island: usize) -> &[Range<usize>] {
        let all = self.bounds.get_or_init(|| self.all_bounds());
        &all[island * self.shape.len()..][..self.shape.len()]
    }

    fn all_bounds(&self) -> Vec<Range<usize>> {
        if let [rows, columns] = self.axes[..]
            && (rows.pair, columns.pair) == (CELLS, COLUMNS)
        {
            return self.plane_bounds(rows.stride, columns.len).into_flattened();
        }
        let mut all = huge_pages::with_capacity(self.len() * self.axes.len());
        for island in 0..self.len() {
            all.extend(self.axes.iter().map(|axis| self.extent_on(axis, island)));
        }
        all
    }

    /// A plane is the usual grid, and the one most likely to have an island in every cell.
    fn plane_bounds(&self, by_width: Divisor, width: usize) -> Vec<[Range<usize>; 2]> {
        let (records, _) = self.records.as_chunks::<{ record_len(0) }>();
        let unpack = move |&[_, first, last, left, right]: &[u32; 5]| {
            let rows = by_width.divide(!first)..by_width.divide(last) + 1;
            [rows, !left as usize..right as usize + 1]
        };
        let Some(directory) = &self.directory else {
            let mut all = huge_pages::with_capacity(records.len());
            all.extend(records.iter().map(unpack));
            return all;
        };
        directory.first_cells.map(move |island, cell| {
            if let Some(nth) = directory.record_of(island) {
                return unpack(&records[nth]);
            }
            let row = by_width.divide(cell as u32);
            let column = cell - row * width;
            [row..row + 1, column..column + 1]
        })
    }

    pub fn centroid(&self, island: usize, labels: &[u32]) -> &[f64] {
        let all = self.centroids.get_or_init(|| {
            centroids::find(labels, &self.shape, self.len(), |island| self.area(island))
        });
        &all[island * self.shape.len()..][..self.shape.len()]
    }

    /// Forgets the islands of fewer than `least_area` cells, which must be at least 2.
    pub fn drop_smaller_than(&mut self, least_area: usize) {
        let (len, mut end) = (self.record_len, 0);
        for start in (0..self.records.len()).step_by(len) {
            if self.records[start + AREA] as usize >= least_area {
                self.records.copy_within(start..start + len, end);
                end += len;
            }
        }
        self.records.truncate(end);
        self.records.shrink_to_fit();
        // No lone cell is left, so every island has a record.
        self.directory = None;
        (self.first_cells, self.bounds, self.centroids) = Default::default();
    }
}
