//! Many cases against the oracles, and what those cases reach.

use std::collections::BTreeSet;

use grasshopper::flood::Connectivity::{Face, Full};
use grasshopper::properties::flood::{
    self as checks, Additions, Case, Extras, Operation, Rule, Variant,
};
use grasshopper::properties::grids;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::seeded;

const CASES: u32 = 8000;

fn sample() -> impl Iterator<Item = Case> {
    let mut runner = TestRunner::new(seeded(CASES));
    let bytes = vec(any::<u8>(), 0..120);
    (0..CASES).map(move |_| Case::from_bytes(&bytes.new_tree(&mut runner).unwrap().current()))
}

#[test]
fn every_path_agrees_with_the_oracle() {
    for mut case in sample() {
        for operation in Operation::ALL {
            case.extras.operation = operation;
            checks::check(&case).unwrap_or_else(|fault| panic!("{fault}\n{case:?}"));
        }
    }
}

#[test]
fn a_grid_in_any_form_reads_back_or_is_refused() {
    let outcome = TestRunner::new(seeded(30_000)).run(&vec(any::<u8>(), 40), |bytes| {
        grids::check_bytes(&bytes).map_err(TestCaseError::fail)
    });
    outcome.unwrap();
}

fn assert_all_seen(seen: &BTreeSet<String>, kinds: impl IntoIterator<Item = String>) {
    let missing = Vec::from_iter(kinds.into_iter().filter(|kind| !seen.contains(kind)));
    assert!(missing.is_empty(), "never generated: {missing:?}");
}

#[test]
fn the_cases_reach_every_variant_and_every_addition_matters() {
    let mut seen = BTreeSet::new();
    for case in sample() {
        let Extras {
            variant,
            operation,
            additions,
            least_area,
        } = &case.extras;
        seen.insert(format!("{operation:?}, {variant:?}"));
        let area = |additions: &Additions| checks::expected_region(&case, additions).cells.len();
        let mut without = |name: &str, remove: fn(&mut Additions)| {
            let mut fewer = additions.clone();
            remove(&mut fewer);
            if fewer != *additions && area(&fewer) != area(additions) {
                seen.insert(format!("{name}, {} axes", case.shape.len()));
            }
        };
        without("edges", |call| call.from_edges = false);
        without("starts", |call| call.more_starts.clear());
        without("border", |call| call.border_tolerance = None);

        let islands = checks::expected_islands(&case);
        let is_kept = |island: &checks::Piece| island.cells.len() >= *least_area;
        if islands
            .iter()
            .skip_while(|island| is_kept(island))
            .any(is_kept)
        {
            seen.insert(format!("relabelled, {} axes", case.shape.len()));
        }
    }
    for operation in Operation::ALL {
        assert_all_seen(
            &seen,
            Variant::all().map(|variant| format!("{operation:?}, {variant:?}")),
        );
    }
    for name in ["edges", "starts", "border", "relabelled"] {
        assert_all_seen(&seen, (1..=4).map(|axes| format!("{name}, {axes} axes")));
    }
}

#[test]
fn the_cases_reach_every_kind_of_grid() {
    let mut seen = BTreeSet::new();
    for case in sample() {
        let region = checks::expected_region(&case, &Additions::default());
        // Only a region with a ragged outline tells a right fill from a wrong one.
        if (20..case.cells.len()).contains(&region.cells.len()) {
            let (dimensions, connectivity) = (case.shape.len(), case.connectivity);
            seen.insert(format!("{dimensions} axes, {connectivity:?}"));
            seen.insert(format!("width {}", case.shape[dimensions - 1]));
            let method = match checks::area_by_runs(&case) {
                0 => "a search",
                area if area == region.cells.len() => "runs",
                _ if case.shape.iter().all(|&len| len >= 32) => "runs, then tiles",
                _ => "runs, then words",
            };
            seen.insert(format!("{method}, {connectivity:?}"));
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
    let methods = ["a search", "runs", "runs, then tiles", "runs, then words"];
    let grids = grids
        .iter()
        .chain(&methods)
        .flat_map(|grid| [Face, Full].map(|c| format!("{grid}, {c:?}")));
    let widths = [7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129].map(|w| format!("width {w}"));
    assert_all_seen(&seen, grids.chain(widths));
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
            extras: Extras::default(),
        };
        checks::check_every_variant(&case).unwrap_or_else(|fault| panic!("{fault}"));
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
