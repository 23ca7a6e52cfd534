//! The search for planes, from tile to tile. Within a tile, even a corridor that runs across the
//! rows stays in the fastest cache.

use std::ops::Range;

use super::sparse::Sparse;
use super::tile::{LAST, ReachedLines, Tile, facing};
use super::{Classify, Lines, Starts};
use crate::flood::Connectivity;
use crate::flood::layout::Layout;
use crate::flood::word::{WORD, first_cells, positions, words_of};

/// The most tiles that are read together.
const BATCH: usize = WORD;
/// The credit that reading a tile in a batch takes.
const TILE_PRICE: usize = 64;
/// A fill that enters a tile through this many cells is likely to need all its rows.
const WIDE_FRONT: u32 = 32;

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

    /// The rows of a tile, as far as they lie in the plane.
    fn lines(&self, (y, x): Place) -> Lines {
        Lines {
            first: self.cell((y, x), 0),
            stride: self.columns,
            chosen: first_cells(self.rows - y * WORD),
            columns: first_cells(self.columns - x * WORD),
        }
    }
}

/// A tile's row and column among the tiles.
type Place = (usize, usize);

/// The tiles that a search came near.
pub struct Tiles {
    plane: Plane,
    table: Sparse<Tile>,
    /// Cells reached on the rims of tiles, which pay for reading tiles before they are needed.
    credit: usize,
}

impl Tiles {
    /// The tiles in which some cell was reached, in order.
    fn reached(&self) -> Vec<(Place, ReachedLines, &[u64; WORD])> {
        let (across, mut tiles) = (self.plane.tiles_across, Vec::with_capacity(16));
        self.table.iter().for_each(|(index, tile)| {
            if tile.reached_lines().rows != 0 {
                tiles.push((
                    (index / across, index % across),
                    tile.reached_lines(),
                    tile.reached(),
                ));
            }
        });
        tiles
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        // Tiles that lie side by side and have the same rows go row by row, in the order of memory.
        let tiles = self.reached();
        for strip in
            tiles.chunk_by(|((y, x), a, _), (next, b, _)| (*y, x + 1) == *next && a.rows == b.rows)
        {
            let (place, reached_lines, _) = strip[0];
            for row in positions(reached_lines.rows) {
                let first = self.plane.cell(place, row);
                for (nth, (.., reached)) in strip.iter().enumerate() {
                    visit(first + nth * WORD, reached[row]);
                }
            }
        }
    }

    /// As `for_each`, but with only enough cells to give the same bounding box.
    pub fn for_each_outermost(&self, mut visit: impl FnMut(usize, u64)) {
        for (place, reached_lines, _) in self.reached() {
            for row in [
                reached_lines.rows.trailing_zeros(),
                reached_lines.rows.ilog2(),
            ] {
                visit(self.plane.cell(place, row as usize), reached_lines.columns);
            }
        }
    }

    /// Adds the tile at `place`, which the fill is about to enter through `front` cells.
    #[cold]
    fn load(&mut self, place: Place, front: u32, classify: Classify) {
        let lines = self.plane.lines(place);
        let tile = if self.credit >= BATCH * TILE_PRICE {
            return self.load_batch(place, classify);
        } else if front >= WIDE_FRONT {
            let mut admitted = [0; WORD];
            classify(&lines, &mut admitted);
            Tile::read(&admitted)
        } else {
            Tile::unread(lines)
        };
        self.table.insert(self.plane.index(place), tile);
    }

    /// Long rows are far quicker to read than short ones, so load many tiles side by side when
    /// the search has earned it. That keeps any waste in proportion to the region.
    fn load_batch(&mut self, (y, x): Place, classify: Classify) {
        let (plane, span) = (self.plane, self.missing_around((y, x)));
        self.credit -= span.len() * TILE_PRICE;
        let mut rows = vec![[0; BATCH]; WORD];
        for (row, words) in rows.iter_mut().enumerate().take(plane.rows - y * WORD) {
            let lines = Lines {
                first: plane.cell((y, span.start), row),
                stride: WORD,
                chosen: first_cells(span.len()),
                columns: u64::MAX,
            };
            classify(&lines, words);
        }
        for (nth, x) in span.enumerate() {
            let in_plane = plane.lines((y, x)).columns;
            let admitted = std::array::from_fn(|row| rows[row][nth] & in_plane);
            self.table
                .insert(plane.index((y, x)), Tile::read(&admitted));
        }
    }

    fn missing_around(&self, (y, x): Place) -> Range<usize> {
        let batch_start = x / BATCH * BATCH;
        let batch_end = self.plane.tiles_across.min(batch_start + BATCH);
        let is_missing = |&x: &usize| !self.table.contains(self.plane.index((y, x)));
        let before = (batch_start..x).rev().take_while(is_missing).count();
        let after = (x + 1..batch_end).take_while(is_missing).count();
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
    let mut search = TileSearch {
        tiles: Tiles {
            plane,
            table,
            credit: 0,
        },
        unsettled: Vec::new(),
        classify,
    };
    for cells in starts {
        let (row, column) = (cells.start / plane.columns, cells.start % plane.columns);
        for (x, columns) in words_of(column..column + cells.len()) {
            search.offer((row / WORD, x), 1 << (row % WORD), columns);
        }
    }
    while let Some(place) = search.unsettled.pop() {
        search.expand(place, connectivity);
    }
    search.tiles
}

struct TileSearch<'a> {
    tiles: Tiles,
    unsettled: Vec<Place>,
    classify: Classify<'a>,
}

impl TileSearch<'_> {
    /// Settles a tile, and offers what it reached on its rim to the tiles around it.
    #[inline(always)]
    fn expand(&mut self, (y, x): Place, connectivity: Connectivity) {
        const FIRST_LINE: u64 = 1;
        const LAST_LINE: u64 = 1 << LAST;

        let tile = self.tiles.table.get_mut(self.tiles.plane.index((y, x)));
        let [leftward, rightward] = tile.settle(connectivity, self.classify);
        let (top, bottom) = (tile.reached()[0], tile.reached()[LAST]);
        let rim = [top, bottom, leftward, rightward].map(u64::count_ones);
        self.tiles.credit += rim.iter().sum::<u32>() as usize;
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
        self.offer((y, left), facing(leftward, connectivity), LAST_LINE);
        self.offer((y, right), facing(rightward, connectivity), FIRST_LINE);
    }

    /// Enters a tile at the `columns` of each of the `rows`. `place` may lie outside the plane.
    #[inline(always)]
    fn offer(&mut self, place @ (y, x): Place, rows: u64, columns: u64) {
        let plane = &self.tiles.plane;
        if rows == 0 || columns == 0 || y >= plane.tiles_down || x >= plane.tiles_across {
            return;
        }
        let index = plane.index(place);
        if !self.tiles.table.contains(index) {
            let front = rows.count_ones() * columns.count_ones();
            self.tiles.load(place, front, self.classify);
        }
        if self
            .tiles
            .table
            .get_mut(index)
            .enter(rows, columns, self.classify)
        {
            self.unsettled.push(place);
        }
    }
}
