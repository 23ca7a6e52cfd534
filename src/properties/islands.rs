//! The target `islands`: on any fair grid of the exercise, our `islands` agrees with a plain count.

use arbitrary::{Arbitrary, Unstructured};

use super::target::{Input, Target};
use crate::exercise::{Exercise, FairGrid};
use crate::flood::{self, Connectivity};
use crate::testkit::generate::tape::Tape;

/// Long enough for a row to pass the 64 cells that `flood` takes at a time.
const DECODED_SIDE: usize = 80;

/// The oracle: with 4 directions and with 8, each number is found once, with its count as its area.
pub fn check(grid: &FairGrid) {
    let shape = [grid.rows(), grid.columns()];
    let counted: Vec<(u32, usize)> = (1..).zip(grid.areas()).collect();
    for connectivity in [Connectivity::Face, Connectivity::Full] {
        let islands = flood::islands(grid.cells(), &shape, connectivity, &[0]);
        let mut found = Vec::new();
        for island in islands.expect("the shape is the grid's own").iter() {
            found.push((*island.value(), island.area()));
        }
        found.sort_unstable();
        assert_eq!(
            found, counted,
            "each number and its area, by {connectivity:?}"
        );
    }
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

pub(super) const TARGET: Target = Target {
    name: "islands",
    input: Input::Bytes {
        describe: |bytes| format!("{:?}", FairGrid::from_bytes(bytes)),
        check: |bytes| check(&FairGrid::from_bytes(bytes)),
    },
};
