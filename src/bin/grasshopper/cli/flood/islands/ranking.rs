//! The entries of the report, and their order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use grasshopper::flood::{Island, Islands};

use super::land::Cell;

/// One island, or all the islands of one number. Each pair is a row and a column.
pub struct Entry {
    pub number: i64,
    pub area: usize,
    pub top_left: [u32; 2],
    pub bottom_right: [u32; 2],
    pub centroid: [f64; 2],
}

impl Entry {
    fn absorb(&mut self, piece: &Self) {
        self.area += piece.area;
        let share = piece.area as f64 / self.area as f64;
        for axis in [0, 1] {
            self.top_left[axis] = self.top_left[axis].min(piece.top_left[axis]);
            self.bottom_right[axis] = self.bottom_right[axis].max(piece.bottom_right[axis]);
            self.centroid[axis] += share * (piece.centroid[axis] - self.centroid[axis]);
        }
    }

    /// Sorts the largest first, then the smaller number.
    pub fn rank(&self) -> (Reverse<usize>, i64) {
        (Reverse(self.area), self.number)
    }
}

/// An entry for each island, in reading order. Centroids take another pass, so they may be left 0.
pub fn pieces<T: Cell>(islands: &Islands<T>, with_centroids: bool) -> impl Iterator<Item = Entry> {
    islands.iter().map(move |island| {
        let extents = [0, 1].map(|axis| island.extent(axis).expect("a plane has two axes"));
        Entry {
            number: number(&island),
            area: island.area(),
            top_left: extents.each_ref().map(|extent| extent.start as u32),
            bottom_right: extents.map(|extent| extent.end as u32 - 1),
            centroid: [0, 1].map(|axis| {
                if with_centroids {
                    island.centroid()[axis]
                } else {
                    0.0
                }
            }),
        }
    })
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

/// For each island, how many other numbers came before its own in reading order.
pub fn owners<T: Cell>(islands: &Islands<T>) -> Vec<usize> {
    let mut owners = BTreeMap::new();
    let owner = |island| {
        let next = owners.len();
        *owners.entry(number(&island)).or_insert(next)
    };
    islands.iter().map(owner).collect()
}

fn number<T: Cell>(island: &Island<T>) -> i64 {
    (*island.value()).into()
}
