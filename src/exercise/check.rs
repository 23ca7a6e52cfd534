//! Our own `islands` as a solution to the exercise, held to a count by number.

use arbitrary::{Arbitrary, Unstructured};

use super::{Exercise, FairGrid};
use crate::flood::{self, Connectivity};
use crate::testkit::Failure;
use crate::testkit::generate::tape::Tape;

/// Long enough for a row to pass the 64 cells that `flood` takes at a time.
const DECODED_SIDE: usize = 80;

/// What our own solution prints.
pub fn built_in_output(grid: &FairGrid) -> String {
    let areas = measured_areas(grid, Connectivity::Face);
    let largest = areas.iter().max_by_key(|measured| measured.area);
    let largest = largest.expect("a fair grid has an island");
    format!("{} {}\n", largest.number, largest.area)
}

/// With 4 directions and with 8, `islands` finds each number once, with the area of a plain count.
pub fn check(grid: &FairGrid) -> Result<(), Failure> {
    let counted = (1..).zip(grid.areas());
    let expected: Vec<Measured> = counted
        .map(|(number, area)| Measured { number, area })
        .collect();
    for connectivity in [Connectivity::Face, Connectivity::Full] {
        let found = measured_areas(grid, connectivity);
        Failure::unless_equal("differs from a count by number", &found, &expected)?;
    }
    Ok(())
}

#[derive(Debug, PartialEq, Eq)]
struct Measured {
    number: u32,
    area: usize,
}

/// In the order of their numbers.
fn measured_areas(grid: &FairGrid, connectivity: Connectivity) -> Vec<Measured> {
    let shape = [grid.rows(), grid.columns()];
    let islands = flood::islands(grid.cells(), &shape, connectivity, &[0]);
    let mut areas = Vec::new();
    for island in islands.expect("the shape is the grid's own").iter() {
        areas.push(Measured {
            number: *island.value(),
            area: island.area(),
        });
    }
    areas.sort_by_key(|measured| measured.number);
    areas
}

impl FairGrid {
    /// Five bytes choose a shape, and each further four repaint a run of cells. Stored inputs depend
    /// on this and on the shapes, so neither may change.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut tape = Tape(bytes);
        let max_side = 1 + usize::from(tape.byte()) % DECODED_SIDE;
        let drawn = Exercise::new(max_side, tape.u32().into()).draw();
        let mut colours = drawn.cells().to_vec();
        while !tape.is_empty() {
            let start = usize::from(tape.u16()) % colours.len();
            let end = colours.len().min(start + 1 + usize::from(tape.byte()));
            colours[start..end].fill(tape.byte().into());
        }
        Self::from_colours(drawn.columns(), colours).unwrap_or(drawn)
    }
}

impl<'a> Arbitrary<'a> for FairGrid {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.bytes(input.len()).map(Self::from_bytes)
    }
}
