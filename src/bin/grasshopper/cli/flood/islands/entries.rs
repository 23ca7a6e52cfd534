//! The entries of the report, and their order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use grasshopper::flood::{Island, Islands};
use serde::Serialize;

use super::cells::Cell;

/// One island, or all the islands of one number.
pub struct Entry {
    pub number: i64,
    pub area: u32,
    pub bounds: Bounds,
    pub centroid: Point,
}

/// The outermost rows and columns that hold a cell.
#[derive(Clone, Copy, Serialize)]
pub struct Bounds {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Point {
    row: f64,
    column: f64,
}

impl Entry {
    /// Centroids take another pass over the grid, so one that nobody wants is left at 0,0.
    fn of<T: Cell>(island: Island<T>, with_centroid: bool) -> Self {
        let rows = island.extent(0).expect("a plane has rows");
        let columns = island.extent(1).expect("a plane has columns");
        let mut centroid = Point::default();
        if with_centroid {
            centroid.row = island.centroid()[0];
            centroid.column = island.centroid()[1];
        }
        Self {
            area: island.area() as u32,
            number: number(island),
            bounds: Bounds {
                top: rows.start as u32,
                left: columns.start as u32,
                bottom: rows.end as u32 - 1,
                right: columns.end as u32 - 1,
            },
            centroid,
        }
    }

    fn absorb(&mut self, piece: &Self) {
        self.area += piece.area;
        self.bounds = Bounds {
            top: self.bounds.top.min(piece.bounds.top),
            left: self.bounds.left.min(piece.bounds.left),
            bottom: self.bounds.bottom.max(piece.bounds.bottom),
            right: self.bounds.right.max(piece.bounds.right),
        };
        let share = f64::from(piece.area) / f64::from(self.area);
        self.centroid.row += share * (piece.centroid.row - self.centroid.row);
        self.centroid.column += share * (piece.centroid.column - self.centroid.column);
    }

    /// Sorts the largest first, then the smaller number.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.area), self.number)
    }
}

pub fn number<T: Cell>(island: Island<T>) -> i64 {
    let value = *island.value();
    value.into()
}

/// An entry for each island, in reading order.
pub fn of_islands<T: Cell>(
    islands: &Islands<T>,
    with_centroids: bool,
) -> impl Iterator<Item = Entry> {
    let entry = move |island| Entry::of(island, with_centroids);
    islands.iter().map(entry)
}

/// An entry for each number.
pub fn add_up(pieces: impl Iterator<Item = Entry>) -> impl Iterator<Item = Entry> {
    let mut sums = BTreeMap::<i64, Entry>::new();
    for piece in pieces {
        let sum = sums.entry(piece.number);
        sum.and_modify(|sum| sum.absorb(&piece)).or_insert(piece);
    }
    sums.into_values()
}

/// A colour for each island: how many other numbers came before its own, in reading order.
pub fn colour_by_number<T: Cell>(islands: &Islands<T>) -> Vec<usize> {
    let mut colours = BTreeMap::new();
    let colour = |island| {
        let unused = colours.len();
        *colours.entry(number(island)).or_insert(unused)
    };
    islands.iter().map(colour).collect()
}
