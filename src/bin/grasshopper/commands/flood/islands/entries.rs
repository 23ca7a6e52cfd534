//! The entries of the report, and their order.

use std::cmp::Reverse;

use grasshopper::flood::{Island, Islands};
use serde::Serialize;

use super::cells::Cell;

/// One island, or all the islands of one number.
pub struct Entry {
    /// The label of the island, or of the first of them.
    pub id: u32,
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
    #[inline(always)]
    fn of<T: Cell>(island: Island<T>, with_centroid: bool) -> Self {
        let rows = island.extent(0).expect("a plane has rows");
        let columns = island.extent(1).expect("a plane has columns");
        let mut centroid = Point::default();
        if with_centroid {
            centroid.row = island.centroid()[0];
            centroid.column = island.centroid()[1];
        }
        Self {
            id: island.label(),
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
pub fn of_numbers<T: Cell>(
    islands: &Islands<T>,
    with_centroids: bool,
) -> impl Iterator<Item = Entry> {
    let entry = move |piece: Piece<T>| {
        let island = islands.get(piece.label).expect("the label of an island");
        Entry::of(island, with_centroids)
    };
    let mut pieces = sorted_pieces(islands).into_iter().peekable();
    std::iter::from_fn(move || {
        let first = pieces.next()?;
        let mut sum = entry(first);
        while let Some(piece) = pieces.next_if(|piece| piece.number == first.number) {
            sum.absorb(&entry(piece));
        }
        Some(sum)
    })
}

/// A colour for each island: how many other numbers came before its own, in reading order.
pub fn colour_by_number<T: Cell>(islands: &Islands<T>) -> Vec<usize> {
    let pieces = sorted_pieces(islands);
    let mut numbers: Vec<&[Piece<T>]> = pieces.chunk_by(|a, b| a.number == b.number).collect();
    numbers.sort_unstable_by_key(|pieces| pieces[0].label);
    let mut colours = vec![0; islands.len()];
    for (colour, pieces) in numbers.into_iter().enumerate() {
        for piece in pieces {
            colours[piece.label as usize - 1] = colour;
        }
    }
    colours
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Piece<T> {
    number: T,
    label: u32,
}

/// The islands by their number, and then in reading order. A photo has millions of numbers, and a
/// map with an entry for each would take many times the memory, and miss the cache at every step.
fn sorted_pieces<T: Cell>(islands: &Islands<T>) -> Vec<Piece<T>> {
    let piece = |island: Island<T>| Piece {
        number: *island.value(),
        label: island.label(),
    };
    let mut pieces: Vec<Piece<T>> = islands.iter().map(piece).collect();
    pieces.sort_unstable();
    pieces
}
