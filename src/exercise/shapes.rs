//! Grids of the shapes on which solutions go wrong.

use super::FairGrid;
use super::fair::neighbours;
use crate::testkit::generate::{Choices, Rng};

/// A kind of grid. Each is turned, mirrored and numbered at random.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Round islands, some of which touch.
    Blobs,
    /// Islands that touch, with no water.
    Mosaic,
    /// One island with branches in every direction.
    Ragged,
    /// Islands that meet only at corners.
    Corners,
    /// Islands in the holes of islands.
    Rings,
    /// A corridor that winds to the middle, which is the deepest recursion.
    Spiral,
    /// Teeth that join only at their far end.
    Comb,
    /// A corridor that goes to and fro.
    Snake,
    /// The largest island lies along an edge.
    AtEdge,
    /// Areas that differ by one at most.
    NearTies,
    /// Nearly every cell is an island.
    Many,
    /// One island fills the grid.
    Full,
}

impl Shape {
    pub const ALL: [Self; 12] = [
        Self::Ragged,
        Self::Mosaic,
        Self::Comb,
        Self::Many,
        Self::Full,
        Self::Corners,
        Self::Rings,
        Self::Blobs,
        Self::AtEdge,
        Self::Spiral,
        Self::NearTies,
        Self::Snake,
    ];

    /// A grid with at most `max_side` rows and columns.
    pub fn draw(self, max_side: usize, rng: &mut Rng) -> FairGrid {
        let mut canvas = Canvas::of_any_proportions(max_side, rng);
        self.paint(&mut canvas, rng);
        if canvas.colours.iter().all(|&colour| colour == 0) {
            canvas.colours[0] = 1;
        }
        let canvas = canvas.turned(rng);
        let grid = FairGrid::from_colours(canvas.columns, canvas.colours).expect("it has land");
        renumber(&grid, rng)
    }

    fn paint(self, canvas: &mut Canvas, rng: &mut Rng) {
        let rows = canvas.rows();
        let columns = canvas.columns;
        let cells = rows * columns;
        // What lies between the corridors of an island: water, or other islands.
        let between = rng.pick(&[0, 0, 2]);
        let land_if = |is_land: bool| if is_land { 1 } else { between };
        match self {
            Self::Blobs => canvas.grow(rng.within(1..=cells), rng),
            Self::Mosaic => canvas.grow(cells, rng),
            Self::Ragged => canvas.fill(|_, _| land_if(rng.fraction() < 0.65)),
            Self::Corners => {
                let side = rng.within(1..=3);
                canvas.fill(|row, column| (row / side + column / side).is_multiple_of(2).into());
            }
            Self::Rings => canvas.fill(|row, column| {
                let depth = row
                    .min(column)
                    .min(rows - 1 - row)
                    .min(columns - 1 - column);
                land_if(depth % 2 == 0)
            }),
            Self::Spiral => canvas.fill(|row, column| {
                let depth = row
                    .min(column)
                    .min(rows - 1 - row)
                    .min(columns - 1 - column);
                // Each ring has a gap below its first cell, and the ring of water a bridge there.
                let is_crossing = row == depth + 1 && column == depth && row + depth + 1 < rows;
                land_if((depth % 2 == 0) != is_crossing)
            }),
            Self::Comb => canvas.fill(|row, column| land_if(row == rows - 1 || column % 2 == 0)),
            Self::Snake => canvas.fill(|row, column| {
                let turn = if row % 4 == 1 { columns - 1 } else { 0 };
                land_if(row % 2 == 0 || column == turn)
            }),
            Self::AtEdge => canvas.fill(|row, column| match row {
                0 => 1,
                _ if (row + column) % 2 == 0 && rng.fraction() < 0.5 => 2,
                _ => 0,
            }),
            Self::NearTies => {
                let mut areas = vec![rng.within(1..=cells.div_ceil(2)); cells];
                let longer = rng.below(cells / areas[0]);
                areas[longer] += rng.within(0..=1);
                canvas.lay_in_a_snake(&areas);
            }
            Self::Many => canvas.fill(|_, _| rng.below(10) as u32),
            Self::Full => canvas.fill(|_, _| 1),
        }
    }
}

/// Numbers that owe nothing to the places, or that put the largest island first or last.
fn renumber(grid: &FairGrid, rng: &mut Rng) -> FairGrid {
    let mut numbers: Vec<u32> = (1..=grid.islands()).collect();
    let largest = grid.largest().numbers[0] as usize - 1;
    let last = numbers.len() - 1;
    match rng.below(5) {
        0 => {}
        1 => numbers.reverse(),
        2 => numbers.swap(largest, 0),
        3 => numbers.swap(largest, last),
        _ => rng.shuffle(&mut numbers),
    }
    grid.renumbered(&numbers)
}

/// A grid of colours, whose pieces will be the islands.
pub struct Canvas {
    pub columns: usize,
    /// Row after row, with 0 for water.
    pub colours: Vec<u32>,
}

impl Canvas {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            columns,
            colours: vec![0; rows * columns],
        }
    }

    /// One row, the largest square, or unequal sides. Turning it may make the row a column.
    fn of_any_proportions(max_side: usize, rng: &mut Rng) -> Self {
        let long = rng.within(max_side.div_ceil(2)..=max_side);
        match rng.below(8) {
            0 => Self::new(1, long),
            1 | 2 => Self::new(max_side, max_side),
            3..6 => Self::new(rng.within(long.div_ceil(2)..=long), long),
            _ => Self::new(long, rng.within(1..=long)),
        }
    }

    fn rows(&self) -> usize {
        self.colours.len() / self.columns
    }

    fn fill(&mut self, mut colour_at: impl FnMut(usize, usize) -> u32) {
        for (cell, colour) in self.colours.iter_mut().enumerate() {
            *colour = colour_at(cell / self.columns, cell % self.columns);
        }
    }

    /// Grows a few islands from random cells, until they have so many `cells` together.
    fn grow(&mut self, mut cells: usize, rng: &mut Rng) {
        struct Claim {
            cell: usize,
            colour: u32,
        }
        let all = self.colours.len();
        let seeds = 1..=rng.within(1..=2 * all.isqrt()) as u32;
        let plant = |colour| Claim {
            cell: rng.below(all),
            colour,
        };
        let mut claims: Vec<Claim> = seeds.map(plant).collect();
        while cells > 0 && !claims.is_empty() {
            let Claim { cell, colour } = claims.swap_remove(rng.below(claims.len()));
            if self.colours[cell] == 0 {
                self.colours[cell] = colour;
                cells -= 1;
                claims
                    .extend(neighbours(cell, self.columns, all).map(|cell| Claim { cell, colour }));
            }
        }
    }

    /// Lays islands of these `areas` end to end, along a path that goes to and fro, while they fit.
    pub fn lay_in_a_snake(&mut self, areas: &[usize]) {
        let islands = (1..).zip(areas);
        let path = islands.flat_map(|(colour, &area)| std::iter::repeat_n(colour, area));
        for (cell, colour) in self.colours.iter_mut().zip(path) {
            *cell = colour;
        }
        for row in self.colours.chunks_mut(self.columns).skip(1).step_by(2) {
            row.reverse();
        }
    }

    /// One of its eight turns and mirror images.
    fn turned(mut self, rng: &mut Rng) -> Self {
        if rng.below(2) == 1 {
            self.colours.reverse();
        }
        if rng.below(2) == 1 {
            self.colours
                .chunks_mut(self.columns)
                .for_each(<[u32]>::reverse);
        }
        if rng.below(2) == 1 {
            return self;
        }
        let mut transposed = Self::new(self.columns, self.rows());
        transposed.fill(|row, column| self.colours[column * self.columns + row]);
        transposed
    }
}
