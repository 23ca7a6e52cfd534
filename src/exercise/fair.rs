//! Grids on which every right solution gives the same area.
//!
//! Nothing here uses `flood`, since these grids are what it is tested with.

use std::fmt;

use super::Layout;

/// A grid with an island for each number from 1 to `n`, which is at least 1. The cells of each
/// number are joined in 4 directions, so a plain count and any flood fill agree.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FairGrid {
    columns: usize,
    /// Row after row, with 0 for water.
    cells: Vec<u32>,
    islands: u32,
}

/// Why right solutions could differ on a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfair {
    /// There is no island.
    #[error("it is all water, and the statement does not say what to print then")]
    AllWater,
    /// No cell has this number.
    #[error("island {0} has no cell, but the statement numbers the islands from 1 to n")]
    Missing(u32),
    /// The cells of one number are not joined.
    #[error(
        "island {number} is in several pieces: its cell at {row},{column} is not joined to its \
         first in 4 directions. The statement does not say whether such pieces add up"
    )]
    Split {
        /// The island.
        number: u32,
        /// The row of its second piece's first cell, from 0.
        row: usize,
        /// The column.
        column: usize,
    },
}

/// The right answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Largest {
    /// Each island that has the largest area, in order.
    pub numbers: Vec<u32>,
    /// That area.
    pub area: usize,
}

/// Cells of one colour that are joined in 4 directions.
struct Piece {
    colour: u32,
    /// The first is the first in reading order.
    cells: Vec<usize>,
}

impl FairGrid {
    /// Checks a grid whose `cells` are all from 0 to `islands`.
    pub fn new(islands: u32, columns: usize, cells: Vec<u32>) -> Result<Self, Unfair> {
        let mut pieces = pieces(columns, &cells);
        if pieces.is_empty() {
            return Err(Unfair::AllWater);
        }
        pieces.sort_by_key(|piece| piece.colour);
        for (expected, piece) in (1..).zip(&pieces) {
            if piece.colour > expected {
                return Err(Unfair::Missing(expected));
            } else if piece.colour < expected {
                return Err(Unfair::Split {
                    number: piece.colour,
                    row: piece.cells[0] / columns,
                    column: piece.cells[0] % columns,
                });
            }
        }
        if islands > pieces.len() as u32 {
            return Err(Unfair::Missing(pieces.len() as u32 + 1));
        }
        Ok(Self {
            columns,
            cells,
            islands,
        })
    }

    /// Makes each piece of a colour an island. They are numbered by colour, and then in reading
    /// order. `None` if all is water.
    pub fn from_colours(columns: usize, mut cells: Vec<u32>) -> Option<Self> {
        let mut pieces = pieces(columns, &cells);
        pieces.sort_by_key(|piece| piece.colour);
        for (number, piece) in (1..).zip(&pieces) {
            for &cell in &piece.cells {
                cells[cell] = number;
            }
        }
        (!pieces.is_empty()).then_some(Self {
            columns,
            cells,
            islands: pieces.len() as u32,
        })
    }

    /// The statement's example.
    pub fn example() -> Self {
        let rows = [[0, 0, 0, 1], [0, 0, 1, 1], [0, 0, 0, 2], [2, 2, 2, 2]];
        Self::new(2, 4, rows.concat()).expect("the statement is fair")
    }

    /// The same grid, turned by half a turn.
    pub fn upside_down(mut self) -> Self {
        self.cells.reverse();
        self
    }

    /// Every fair grid of so many `cells`, with at most `max_side` rows and columns.
    pub fn all_with(cells: usize, max_side: usize) -> Vec<Self> {
        let mut grids = Vec::new();
        for columns in (1..=cells).filter(|&columns| cells.is_multiple_of(columns)) {
            if columns.max(cells / columns) <= max_side {
                grids.extend(Self::all_of(cells / columns, columns, cells as u32));
            }
        }
        grids.sort_by_key(Self::islands);
        grids
    }

    /// Every fair grid of this shape, with at most so many islands.
    pub fn all_of(rows: usize, columns: usize, most_islands: u32) -> Vec<Self> {
        let values = most_islands + 1;
        let places = (rows * columns) as u32;
        let mut grids = Vec::new();
        for code in 0..values.pow(places) {
            let digits = (0..places).map(|place| code / values.pow(place) % values);
            let cells: Vec<u32> = digits.collect();
            let islands = cells.iter().copied().max().unwrap_or(0);
            grids.extend(Self::new(islands, columns, cells));
        }
        grids
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of islands, `n`.
    pub fn islands(&self) -> u32 {
        self.islands
    }

    /// Row after row, with 0 for water.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The area of each island, from island 1. It is a plain count by number.
    pub fn areas(&self) -> Vec<usize> {
        let mut areas = vec![0; self.islands as usize];
        for &cell in self.cells.iter().filter(|&&cell| cell != 0) {
            areas[cell as usize - 1] += 1;
        }
        areas
    }

    /// The right answers.
    pub fn largest(&self) -> Largest {
        let areas = self.areas();
        let area = areas.iter().copied().max().unwrap_or(0);
        let numbers = (1..=self.islands).filter(|&number| areas[number as usize - 1] == area);
        Largest {
            numbers: numbers.collect(),
            area,
        }
    }

    /// The same islands, where island `k` gets the number `numbers[k - 1]`. Those must be 1 to `n`.
    pub(super) fn renumbered(&self, numbers: &[u32]) -> Self {
        let renumber = |&cell: &u32| match cell {
            0 => 0,
            number => numbers[number as usize - 1],
        };
        Self {
            cells: self.cells.iter().map(renumber).collect(),
            ..*self
        }
    }
}

/// Its file, since this is what proptest and `cargo fuzz fmt` print.
impl fmt::Debug for FairGrid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_text(Layout::HeaderAboveRows))
    }
}

/// The cells that share a side with `cell`.
pub(super) fn neighbours(cell: usize, columns: usize, cells: usize) -> impl Iterator<Item = usize> {
    let column = cell % columns;
    let left = (column > 0).then(|| cell - 1);
    let right = (column + 1 < columns).then_some(cell + 1);
    let above = cell.checked_sub(columns);
    let below = Some(cell + columns).filter(|&below| below < cells);
    [left, right, above, below].into_iter().flatten()
}

/// In the reading order of their first cells.
fn pieces(columns: usize, colours: &[u32]) -> Vec<Piece> {
    let mut is_taken = vec![false; colours.len()];
    let mut pieces = Vec::new();
    for (start, &colour) in colours.iter().enumerate() {
        if colour == 0 || is_taken[start] {
            continue;
        }
        is_taken[start] = true;
        let mut cells = vec![start];
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            next += 1;
            for neighbour in neighbours(cell, columns, colours.len()) {
                if colours[neighbour] == colour && !is_taken[neighbour] {
                    is_taken[neighbour] = true;
                    cells.push(neighbour);
                }
            }
        }
        pieces.push(Piece { colour, cells });
    }
    pieces
}
