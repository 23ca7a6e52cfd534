//! Every path against the oracle. `tests/slow/flood` has more cases, and checks what they reach.

use grasshopper::flood::Fill;
use grasshopper::properties::flood::{self as checks, Additions, Case, Extras, Operation, Rule};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::scaled;

fn case_bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..120)
}

/// Noise of many values, in which islands of one cell lie among larger ones as in a raw photo.
fn noisy_case() -> impl Strategy<Value = Case> {
    let shape = (vec(1..=4_usize, 0..=3), 1..=70_usize)
        .prop_map(|(across, along)| [across, vec![along]].concat());
    let grid = (shape, 2..=24_u8).prop_flat_map(|(shape, values)| {
        (vec(0..values, shape.iter().product::<usize>()), Just(shape))
    });
    (grid, case_bytes(), 0..4_usize).prop_map(|((cells, shape), bytes, least_area)| {
        let plain = Case::from_bytes(&bytes);
        let extras = Extras {
            variant: plain.extras.variant,
            operation: Operation::Islands,
            least_area,
            ..Extras::default()
        };
        Case {
            start: vec![0; shape.len()],
            shape,
            cells,
            extras,
            ..plain
        }
    })
}

proptest! {
    #![proptest_config(scaled(400))]

    /// To the oracle, the predicate is a border.
    #[test]
    fn a_predicate_agrees_with_the_oracle(bytes in case_bytes(), border in 0..4_u8) {
        let mut case = Case::from_bytes(&bytes);
        case.rule = Rule::Border(border);
        let additions = Additions { border_tolerance: None, ..case.extras.additions.clone() };
        let mut expected = checks::expected_region(&case, &additions).cells;
        expected.sort_unstable();

        let mut fill = match additions.from_edges {
            true => Fill::from_edges(&case.shape),
            false => Fill::new(&case.shape, &case.start),
        };
        for start in &additions.more_starts {
            fill = fill.also_from(start);
        }
        for &wall in &case.walls {
            fill = fill.wall(wall);
        }
        let fill = fill.connectivity(case.connectivity).admitting(|&cell| cell != border);
        let (runs, region) = fill.runs(&case.cells).unwrap();
        prop_assert_eq!(region.area(), expected.len());
        prop_assert_eq!(runs.into_iter().flatten().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn crowded_islands_agree_with_the_oracle(case in noisy_case()) {
        checks::check(&case).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn every_path_agrees_with_the_oracle(bytes in case_bytes()) {
        let mut case = Case::from_bytes(&bytes);
        for operation in Operation::ALL {
            case.extras.operation = operation;
            checks::check(&case).map_err(|fault| TestCaseError::fail(format!("{fault}\n{case:?}")))?;
        }
    }
}
