//! The exercise's steps for shrinking. Each gives a fair grid: an island that it cuts in two becomes
//! two islands, and the numbers close up.

use std::ops::Range;

use super::FairGrid;
use super::fair::neighbours;
use super::shapes::Canvas;
use crate::testkit::hunt::engine::{Steps, stretches};

/// A large grid is changed in no more pieces than these, since each try of it is slow.
const MOST_PIECES: usize = 1024;

/// Islands are repacked into so many of the tightest shapes.
const PACKINGS: usize = 6;

/// Every grid of one island, up to this side, is tried in the end.
const TINY_SIDE: usize = 3;

/// The steps, for grids of at most `max_side` rows and columns.
#[derive(Clone, Copy)]
pub struct GridSteps {
    /// Repacking may make one side longer than it was.
    pub max_side: usize,
}

/// One change to a grid.
#[derive(Clone)]
pub enum Step {
    /// Takes these rows out.
    DropRows(Range<usize>),
    /// Takes these columns out.
    DropColumns(Range<usize>),
    /// Makes water of the islands with these numbers.
    SinkIslands(Range<usize>),
    /// Makes water of these cells, in reading order.
    SinkCells(Range<usize>),
    /// Gives an island the number of one that it touches.
    Merge {
        /// The number that goes.
        from: u32,
        /// The number that stays.
        into: u32,
    },
    /// Swaps the numbers of two islands.
    Swap([u32; 2]),
    /// Another grid altogether.
    Replace(FairGrid),
}

impl Steps for GridSteps {
    type Case = FairGrid;
    type Step = Step;

    const QUICK_PASSES: usize = 5;

    fn pass(&self, number: usize, grid: &FairGrid) -> Option<Vec<Step>> {
        let islands = 1..grid.islands() as usize + 1;
        Some(match number {
            0 => self.repack(grid),
            1 => pieces(0..grid.rows()).map(Step::DropRows).collect(),
            2 => pieces(0..grid.columns()).map(Step::DropColumns).collect(),
            3 => self.repack(grid),
            4 => pieces(islands).map(Step::SinkIslands).collect(),
            5 => pieces(0..grid.cells().len()).map(Step::SinkCells).collect(),
            6 => lower_numbers(grid),
            7 => tiny_grids(),
            _ => return None,
        })
    }

    fn apply(&self, step: &Step, grid: &FairGrid) -> Option<FairGrid> {
        let mut columns = grid.columns();
        let mut cells = grid.cells().to_vec();
        let mut recolour = |change: &dyn Fn(u32) -> u32| {
            cells.iter_mut().for_each(|cell| *cell = change(*cell));
        };
        match step {
            Step::Replace(other) => return Some(other.clone()),
            Step::DropRows(rows) if rows.end <= grid.rows() => {
                cells.drain(rows.start * columns..rows.end * columns);
            }
            Step::DropColumns(dropped) if dropped.end <= columns => {
                let kept = |row: &[u32]| [&row[..dropped.start], &row[dropped.end..]].concat();
                cells = grid.cells().chunks(columns).flat_map(kept).collect();
                columns -= dropped.len();
            }
            Step::DropRows(_) | Step::DropColumns(_) => return None,
            Step::SinkIslands(numbers) => {
                recolour(&|cell| {
                    if numbers.contains(&(cell as usize)) {
                        0
                    } else {
                        cell
                    }
                });
            }
            Step::SinkCells(sunk) => cells.get_mut(sunk.clone())?.fill(0),
            Step::Merge { from, into } => {
                recolour(&|cell| if cell == *from { *into } else { cell })
            }
            Step::Swap([one, other]) => recolour(&|cell| match cell {
                _ if cell == *one => *other,
                _ if cell == *other => *one,
                _ => cell,
            }),
        }
        FairGrid::from_colours(columns, cells)
    }

    fn is_simpler(&self, grid: &FairGrid, than: &FairGrid) -> bool {
        complexity(grid) < complexity(than)
    }
}

/// Fewer cells, then less land, fewer islands, fewer rows, and lower numbers early.
fn complexity(grid: &FairGrid) -> impl Ord {
    let cells = grid.cells();
    let land = cells.iter().filter(|&&cell| cell != 0).count();
    (cells.len(), land, grid.islands(), grid.rows(), cells)
}

impl GridSteps {
    /// The same islands with less land or none of their shapes, and as little water as can be. No
    /// deletion does that, since a fault that counts islands or cells needs them all.
    fn repack(&self, grid: &FairGrid) -> Vec<Step> {
        let areas = grid.areas();
        let largest = grid.largest();
        let mut one_larger = vec![1; areas.len()];
        one_larger[largest.numbers[0] as usize - 1] = 2;
        let mut choices = vec![vec![1; areas.len()], one_larger, vec![largest.area], areas];
        choices.dedup();
        choices
            .iter()
            .flat_map(|areas| self.packings(areas))
            .collect()
    }

    /// The tightest first. Those of one row and of one column are among them, if they fit.
    fn packings(&self, areas: &[usize]) -> Vec<Step> {
        let land: usize = areas.iter().sum();
        let mut widths: Vec<usize> = (1..=self.max_side.min(land)).rev().collect();
        widths.retain(|&columns| land.div_ceil(columns) <= self.max_side);
        widths.sort_by_key(|&columns| land.next_multiple_of(columns));
        let pack = |columns: usize| {
            let mut canvas = Canvas::new(land.div_ceil(columns), columns);
            canvas.lay_in_a_snake(areas);
            FairGrid::from_colours(columns, canvas.colours).map(Step::Replace)
        };
        widths.into_iter().take(PACKINGS).filter_map(pack).collect()
    }
}

fn pieces(whole: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let shortest = whole.len().div_ceil(MOST_PIECES);
    stretches(whole, shortest)
}

fn lower_numbers(grid: &FairGrid) -> Vec<Step> {
    let cells = grid.cells();
    let mut steps = Vec::new();
    // In reading order, which is as low as the numbers can be.
    let mut numbers = vec![0; grid.islands() as usize];
    let mut met = 0;
    for (place, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| cell != 0) {
        if numbers[cell as usize - 1] == 0 {
            met += 1;
            numbers[cell as usize - 1] = met;
            steps.push(Step::Swap([cell, met]));
        }
        for neighbour in neighbours(place, grid.columns(), cells.len()) {
            let into = cells[neighbour];
            if (1..cell).contains(&into) {
                steps.push(Step::Merge { from: cell, into });
            }
        }
    }
    steps.truncate(MOST_PIECES);
    steps.insert(0, Step::Replace(grid.renumbered(&numbers)));
    steps
}

/// A fill that misses a direction fails on one of these, though no deletion may lead there.
fn tiny_grids() -> Vec<Step> {
    let mut grids = Vec::new();
    for rows in 1..=TINY_SIDE {
        for columns in 1..=TINY_SIDE {
            grids.extend(FairGrid::all_of(rows, columns, 1));
        }
    }
    grids.sort_by(|one, other| complexity(one).cmp(&complexity(other)));
    grids.into_iter().map(Step::Replace).collect()
}
