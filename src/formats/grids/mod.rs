//! Two-dimensional grids as files.

pub(crate) mod cells;
pub(crate) mod lines;
pub mod rows;
pub(crate) mod title;

use std::fmt::Display;

pub use lines::{decode, encode_like};

/// The most cells that a file may hold: 16384 × 16384.
pub const MAX_CELLS: usize = 1 << 28;
/// The largest file that is read.
pub const MAX_BYTES: usize = 1 << 30;

/// The cell of a text grid that is never filled, and belongs to no island.
pub const WALL: i64 = -1;
/// The cell that is not land.
pub const WATER: i64 = 0;

/// At least one row and one column of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = i64> {
    /// The length of each row.
    pub columns: usize,
    /// Row after row.
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    /// The number of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.cells.len() / self.columns, self.columns]
    }

    /// The grid of the same shape with `convert` of each cell.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            columns: self.columns,
            cells: self.cells.iter().map(convert).collect(),
        }
    }
}

/// The number of cells that a header claims, unless it is over `limit`.
pub(crate) fn claimed_cells(rows: u64, columns: u64, limit: usize) -> Result<usize, impl Display> {
    let cells = usize::try_from(rows.saturating_mul(columns)).ok();
    cells.filter(|&cells| cells <= limit).ok_or_else(|| {
        format!("{rows} rows of {columns} columns are more than the limit of {limit} cells")
    })
}
