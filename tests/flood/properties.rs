//! Every path against the oracle.

use std::collections::BTreeSet;

use grasshopper::flood::Connectivity::{Face, Full};
use grasshopper::flood::checks::{self, Case, Rule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::seeded;

const CASES: u32 = 1200;

fn case_bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..120)
}

proptest! {
    #![proptest_config(seeded(CASES))]

    #[test]
    fn every_path_agrees_with_the_oracle(bytes in case_bytes()) {
        let case = Case::from_bytes(&bytes);
        checks::check(&case).map_err(|fault| TestCaseError::fail(format!("{fault}\n{case}")))?;
    }
}

#[test]
fn the_cases_reach_every_kind_of_grid() {
    let mut runner = TestRunner::new(seeded(CASES));
    let mut seen = BTreeSet::new();
    for _ in 0..CASES {
        let case = Case::from_bytes(&case_bytes().new_tree(&mut runner).unwrap().current());
        let region = checks::expected_region(&case);
        // Only a region with a ragged outline tells a right fill from a wrong one.
        if (20..case.cells.len()).contains(&region.cells.len()) {
            let (dimensions, connectivity) = (case.shape.len(), case.connectivity);
            seen.insert(format!("{dimensions} axes, {connectivity:?}"));
            seen.insert(format!("width {}", case.shape[dimensions - 1]));
            if region
                .bounds
                .unwrap()
                .iter()
                .filter(|range| range.len() > 64)
                .count()
                == 2
            {
                seen.insert(format!("several tiles, {connectivity:?}"));
            }
        }
    }
    let grids = ["1 axes", "2 axes", "3 axes", "4 axes", "several tiles"];
    let grids = grids
        .iter()
        .flat_map(|grid| [Face, Full].map(|c| format!("{grid}, {c:?}")));
    let widths = [7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129].map(|w| format!("width {w}"));
    let missing: Vec<_> = grids
        .chain(widths)
        .filter(|kind| !seen.contains(kind))
        .collect();
    assert!(missing.is_empty(), "never generated: {missing:?}");
}

fn check_drawn(shape: [usize; 2], start: [usize; 2], is_land: impl Fn(usize, usize) -> bool) {
    let cell = |index| u8::from(is_land(index / shape[1], index % shape[1]));
    for connectivity in [Face, Full] {
        let case = Case {
            shape: shape.into(),
            cells: (0..shape[0] * shape[1]).map(cell).collect(),
            start: start.into(),
            connectivity,
            rule: Rule::Near {
                target: None,
                tolerance: None,
            },
            walls: vec![0],
            colour: 2,
        };
        checks::check(&case).unwrap_or_else(|fault| panic!("{fault}"));
    }
}

#[test]
fn diagonals_pass_through_the_corners_of_tiles() {
    for start in [[0, 0], [0, 127], [127, 0], [127, 127]] {
        check_drawn([128, 128], start, |row, column| {
            row.abs_diff(start[0]) == column.abs_diff(start[1])
        });
    }
}

#[test]
fn a_solid_tile_is_entered_and_left_on_every_side() {
    let in_middle = |line| (64..128).contains(&line);
    for start in [[100, 100], [100, 0], [0, 0]] {
        check_drawn([192, 192], start, |row, column| {
            let on_a_spoke = row == 100 || column == 100 || row == column || row + column == 191;
            on_a_spoke || in_middle(row) && in_middle(column)
        });
    }
}

/// Random cases are too small to earn a batch, or to need more than one shelf of the table.
#[test]
fn tiles_that_are_loaded_in_batches_hold_the_right_cells() {
    check_drawn([200, 4300], [100, 2000], |row, column| {
        column % 1000 < 200 || (row * row + column * 7) % 11 < 8
    });
}
