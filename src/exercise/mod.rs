//! The largest-island exercise, the judge's second problem. `docs/islands.md` has its rules.

mod built_in;
mod fair;
pub mod file;
mod layout;
// Only the command reads a solution's output.
#[cfg(feature = "cli")]
mod reply;
mod shapes;
mod shrink;
pub mod suite;

use crate::testkit::engine::{Player, Problem, Purpose, Search, Stop};
use crate::testkit::generate::{Choices, Rng, rng};
pub use built_in::built_in_output;
pub use fair::{FairGrid, Largest, Unfair};
pub use layout::Layout;
#[cfg(feature = "cli")]
pub use reply::Reply;
use shapes::Shape;
pub use shrink::GridSteps;

/// The most rows or columns, unless the user asks for more. Recursion with one frame for each square
/// passes so many in every language.
pub const USUAL_SIDE: usize = 30;

/// The most that a user may ask for.
pub const LARGEST_SIDE: usize = 1000;

/// Up to so many cells, every grid is played.
const EXHAUSTIVE_CELLS: usize = 4;

/// A round has each shape at each scale so many times.
const REPEATS: usize = 4;

/// The source of a hunt's grids.
pub struct Exercise {
    max_side: usize,
    rng: Rng,
    /// Every fair grid has been played up to so many cells.
    pub exhausted_cells: Option<usize>,
}

impl Exercise {
    /// Has the grids that `seed` chooses, with at most `max_side` rows and columns.
    pub fn new(max_side: usize, seed: u64) -> Self {
        Self {
            max_side,
            rng: rng(seed),
            exhausted_cells: None,
        }
    }

    /// One grid, of any shape.
    pub fn draw(&mut self) -> FairGrid {
        let shape = self.rng.pick(&Shape::ALL);
        shape.draw(self.max_side, &mut self.rng)
    }
}

impl Problem for Exercise {
    type Case = FairGrid;
    type Steps = GridSteps;

    fn play_smallest<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = FairGrid>,
    {
        for cells in 1..=EXHAUSTIVE_CELLS {
            for grid in FairGrid::all_with(cells, self.max_side) {
                search.play(&grid, Purpose::Search)?;
                if !search.has_time_for_smallest() {
                    return Ok(());
                }
            }
            self.exhausted_cells = Some(cells);
        }
        Ok(())
    }

    fn play_round<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = FairGrid>,
    {
        // Shape and scale both change with each grid, so that a slow solution soon meets a few of
        // each. Their numbers have no common factor, so every pair comes.
        let scales = [4, 7, 12, (self.max_side / 5).max(20), self.max_side];
        for turn in 0..Shape::ALL.len() * scales.len() * REPEATS {
            let shape = Shape::ALL[turn % Shape::ALL.len()];
            let side = scales[turn % scales.len()].min(self.max_side);
            search.play(&shape.draw(side, &mut self.rng), Purpose::Search)?;
        }
        Ok(())
    }

    fn steps(&self) -> GridSteps {
        GridSteps {
            max_side: self.max_side,
        }
    }
}
