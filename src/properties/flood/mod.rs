//! The target `flood`: compares every path of `flood` with a breadth-first oracle, on cases decoded from bytes.

mod case;
#[allow(missing_docs)]
mod extras;
mod oracle;
mod trial;

pub use case::{Case, Rule};
pub use extras::{Additions, Cell, Extras, Operation, Variant};
pub use oracle::Piece;

use arbitrary::{Arbitrary, Unstructured};

use super::target::{Input, Target};
use oracle::Oracle;
use trial::Expected;

/// Checks the operation of `case` on the kind of cell and the instruction set that it chose.
// Its many copies of `flood` are slow to compile. Inline, they stay out of the other fuzz targets.
// Any other build compiles them once, here, for all the tests.
#[cfg_attr(fuzzing, inline)]
pub fn check(case: &Case) -> Result<(), String> {
    Expected::of(case, case.extras.operation).check(case.extras.variant)
}

/// Checks both operations of `case` on every kind of cell, with each instruction set.
#[cfg_attr(fuzzing, inline)]
pub fn check_every_variant(case: &Case) -> Result<(), String> {
    Operation::ALL.into_iter().try_for_each(|operation| {
        let expected = Expected::of(case, operation);
        Variant::all().try_for_each(|variant| expected.check(variant))
    })
}

/// The oracle's answer for the fill of `case` with these `additions`.
pub fn expected_region(case: &Case, additions: &Additions) -> Piece {
    Oracle::new(case).fill(additions)
}

/// The oracle's answer for the islands of `case`.
pub fn expected_islands(case: &Case) -> Vec<Piece> {
    Oracle::new(case).islands()
}

/// How many cells a fill of `case` in place paints run by run, before it ends or turns to a search.
#[cfg_attr(fuzzing, inline)]
pub fn area_by_runs(case: &Case) -> usize {
    let fill = trial::build_fill(case, &Additions::default(), |value| value);
    let begun = fill.paint_spans(&mut case.cells.clone(), &case.colour);
    begun.map_or(0, |(region, ..)| region.area())
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.bytes(input.len()).map(Self::from_bytes)
    }
}

/// The fuzzer runs the one variant that its input chooses, and a replay runs all.
pub(super) const TARGET: Target = Target {
    name: "flood",
    input: Input::Bytes {
        describe: |bytes| format!("{:?}", Case::from_bytes(bytes)),
        check: |bytes| check_every_variant(&Case::from_bytes(bytes)).unwrap(),
    },
};
