//! Our own `islands` as a solution to the exercise.

use super::FairGrid;
use crate::flood::{self, Connectivity};

/// What our own solution prints.
pub fn built_in_output(grid: &FairGrid) -> String {
    let shape = [grid.rows(), grid.columns()];
    let islands = flood::islands(grid.cells(), &shape, Connectivity::Face, &[0]);
    let islands = islands.expect("the shape is the grid's own");
    let largest = islands
        .iter()
        .max_by_key(|island| (island.area(), *island.value()));
    let largest = largest.expect("a fair grid has an island");
    format!("{} {}\n", largest.value(), largest.area())
}
