//! The search for planes, from tile to tile. Within a tile, even a corridor that runs across the
//! rows stays in the fastest cache.

use std::ops::Range;

use super::sparse::Sparse;
use super::tile::{LAST, Tile, facing};
use super::{Classify, Starts};
use crate::flood::Connectivity;
use crate::flood::layout::Layout;
use crate::flood::word::{WORD, first_cells};

/// A two-dimensional grid that is large enough for tiles.
#[derive(Clone, Copy)]
pub struct Plane {
    rows: usize,
    columns: usize,
    tiles_down: usize,
    tiles_across: usize,
}

impl Plane {
    /// In a thinner plane, tiles would be mostly empty and take too much memory.
    const LEAST_SIDE: usize = WORD / 2;

    pub fn of(layout: &Layout) -> Option<Self> {
        let columns = layout.along.period;
        let rows = layout.cells / columns;
        (layout.across.len() == 1 && rows.min(columns) >= Self::LEAST_SIDE).then(|| Self {
            rows,
            columns,
            tiles_down: rows.div_ceil(WORD),
            tiles_across: columns.div_ceil(WORD),
        })
    }

    fn index(&self, (y, x): Place) -> usize {
        y * self.tiles_across + x
    }

    /// The index in the slice of the first cell of a tile's `row`.
    fn cell(&self, (y, x): Place, row: usize) -> usize {
        (y * WORD + row) * self.columns + x * WORD
    }
}

/// A tile's row and column among the tiles.
type Place = (usize, usize);

/// The tiles that a search came near.
pub struct Tiles {
    plane: Plane,
    table: Sparse<Tile>,
    /// How many more tiles may be loaded before they are needed.
    credit: usize,
}

impl Tiles {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        let across = self.plane.tiles_across;
        let place = |(index, tile)| ((index / across, index % across), tile);
        let tiles: Vec<(Place, &Tile)> = self.table.iter().map(place).collect();
        // Row by row rather than tile by tile, to write to memory in order.
        for band in tiles.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            for row in 0..WORD {
                for &(place, tile) in band {
                    if tile.reached(row) != 0 {
                        visit(self.plane.cell(place, row), tile.reached(row));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn tile(&mut self, place: Place, classify: Classify) -> &mut Tile {
        let index = self.plane.index(place);
        if !self.table.contains(index) {
            self.load(place, classify);
        }
        self.table.get_mut(index)
    }

    /// Classifies the tile at `(y, x)`, and those that it is worth reading with it.
    #[cold]
    fn load(&mut self, (y, x): Place, classify: Classify) {
        let (plane, span) = (self.plane, self.read_ahead((y, x)));
        let mut rows = vec![0; WORD * span.len()];
        for (row, words) in rows
            .chunks_mut(span.len())
            .enumerate()
            .take(plane.rows - y * WORD)
        {
            classify(plane.cell((y, span.start), row), words);
        }
        for (i, x) in span.clone().enumerate() {
            let in_plane = first_cells(plane.columns - x * WORD);
            let admitted = std::array::from_fn(|row| rows[row * span.len() + i] & in_plane);
            self.table.insert(plane.index((y, x)), Tile::new(admitted));
        }
    }

    /// Long rows are far quicker to read than short ones, so load a whole batch of tiles side by
    /// side when the search has earned it. That keeps any waste in proportion to the region.
    fn read_ahead(&mut self, (y, x): Place) -> Range<usize> {
        const BATCH: usize = 64;
        if self.credit < BATCH {
            return x..x + 1;
        }
        let batch_start = x / BATCH * BATCH;
        let batch_end = self.plane.tiles_across.min(batch_start + BATCH);
        let is_missing = |&x: &usize| !self.table.contains(self.plane.index((y, x)));
        let before = (batch_start..x).rev().take_while(is_missing).count();
        let after = (x + 1..batch_end).take_while(is_missing).count();
        self.credit -= before + after;
        x - before..x + 1 + after
    }
}

#[inline(always)]
pub fn search(
    plane: Plane,
    connectivity: Connectivity,
    starts: Starts,
    classify: Classify,
) -> Tiles {
    let table = Sparse::new(plane.tiles_down * plane.tiles_across);
    let mut search = Search {
        tiles: Tiles {
            plane,
            table,
            credit: 0,
        },
        unsettled: Vec::new(),
        classify,
    };
    for start in starts {
        let (row, column) = (start / plane.columns, start % plane.columns);
        search.offer(
            (row / WORD, column / WORD),
            1 << (row % WORD),
            1 << (column % WORD),
        );
    }
    while let Some(place) = search.unsettled.pop() {
        // Naming each constant gives it a loop of its own.
        match connectivity {
            Connectivity::Face => search.expand(place, Connectivity::Face),
            Connectivity::Full => search.expand(place, Connectivity::Full),
        }
    }
    search.tiles
}

struct Search<'a> {
    tiles: Tiles,
    unsettled: Vec<Place>,
    classify: Classify<'a>,
}

impl Search<'_> {
    /// Settles a tile, and offers what it reached on its rim to the tiles around it.
    #[inline(always)]
    fn expand(&mut self, (y, x): Place, connectivity: Connectivity) {
        const FIRST_LINE: u64 = 1;
        const LAST_LINE: u64 = 1 << LAST;

        self.tiles.credit += 2;
        let tile = self.tiles.tile((y, x), self.classify);
        let exits = tile.settle(connectivity);
        let (top, bottom) = (tile.reached(0), tile.reached(LAST));
        let (left, right) = (x.wrapping_sub(1), x + 1);

        for (y, rim, row) in [
            (y.wrapping_sub(1), top, LAST_LINE),
            (y + 1, bottom, FIRST_LINE),
        ] {
            self.offer((y, x), row, facing(rim, connectivity));
            if connectivity == Connectivity::Full {
                self.offer((y, left), row, rim << LAST);
                self.offer((y, right), row, rim >> LAST);
            }
        }
        self.offer((y, left), facing(exits.left, connectivity), LAST_LINE);
        self.offer((y, right), facing(exits.right, connectivity), FIRST_LINE);
    }

    /// Enters a tile at the `columns` of each of the `rows`. `place` may lie outside the plane.
    #[inline(always)]
    fn offer(&mut self, place @ (y, x): Place, rows: u64, columns: u64) {
        let plane = &self.tiles.plane;
        if rows == 0 || columns == 0 || y >= plane.tiles_down || x >= plane.tiles_across {
            return;
        }
        if self.tiles.tile(place, self.classify).enter(rows, columns) {
            self.unsettled.push(place);
        }
    }
}
