//! The exercise's grids and their shrinking, on faults that are only predicates.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::time::Duration;

use grasshopper::exercise::{Exercise, FairGrid, GridSteps};
use grasshopper::properties::islands::check;
use grasshopper::testkit::engine::{
    Budget, Cost, Played, Player, Purpose, Search, Shrinker, Stop, Symptom,
};
use proptest::collection::vec;
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::support::seeded;

/// Passes every grid, and keeps it.
struct Collector(Vec<FairGrid>);

#[derive(Clone)]
enum NoFailure {}

impl Symptom for NoFailure {
    fn is_like(&self, _: &Self) -> bool {
        match *self {}
    }

    fn is_cumulative(&self) -> bool {
        match *self {}
    }

    fn takes_long(&self) -> bool {
        match *self {}
    }

    fn shrinking_time(&self) -> Duration {
        match *self {}
    }
}

impl Player for Collector {
    type Case = FairGrid;
    type Failure = NoFailure;
    type Error = Infallible;

    fn play(
        &mut self,
        grid: &FairGrid,
        _: Purpose<NoFailure>,
    ) -> Result<Played<NoFailure>, Infallible> {
        self.0.push(grid.clone());
        Ok(Played {
            games: vec![Cost::default()],
            failure: None,
        })
    }
}

/// What one round of a hunt plays.
fn played(max_side: usize) -> Vec<FairGrid> {
    let mut collector = Collector(Vec::new());
    let stop = Search::new(&mut collector, Budget::OneRound).run(&mut Exercise::new(max_side, 0));
    assert!(matches!(stop, Stop::Spent));
    collector.0
}

/// The most cells that a fill reaches from the first cell of an island, without one direction.
fn reach_without(missing: [isize; 2], grid: &FairGrid, number: u32) -> usize {
    let columns = grid.columns() as isize;
    let first = grid
        .cells()
        .iter()
        .position(|&cell| cell == number)
        .unwrap() as isize;
    let mut reached = BTreeSet::new();
    let mut pending = vec![[first / columns, first % columns]];
    while let Some([row, column]) = pending.pop() {
        let is_inside = row >= 0 && (0..columns).contains(&column);
        let cell = is_inside.then(|| grid.cells().get((row * columns + column) as usize));
        if cell.flatten() == Some(&number) && reached.insert([row, column]) {
            let steps = [[0, 1], [0, -1], [1, 0], [-1, 0]].into_iter();
            let allowed = steps.filter(|step| *step != missing);
            pending.extend(allowed.map(|[down, right]| [row + down, column + right]));
        }
    }
    reached.len()
}

/// The ends of shrinking, from the largest few grids of a round that fail. Each step must be fair.
fn shrunk(fails: impl Fn(&FairGrid) -> bool) -> Vec<FairGrid> {
    let mut failing = played(30);
    failing.retain(&fails);
    failing.sort_by_key(|grid| std::cmp::Reverse(grid.cells().len()));
    assert!(failing.len() >= 4);
    let shrink = |grid| {
        Shrinker::new(GridSteps { max_side: 30 }, grid).run(|step: &FairGrid| {
            assert!(step.rows().max(step.columns()) <= 30);
            check(step);
            fails(step)
        })
    };
    failing.into_iter().take(4).map(shrink).collect()
}

#[test]
fn a_missing_direction_ends_on_three_by_three_at_most() {
    for missing in [[0, 1], [0, -1], [1, 0], [-1, 0]] {
        let fails = |grid: &FairGrid| {
            let largest = grid.largest();
            let is_missed = |&number| reach_without(missing, grid, number) < largest.area;
            largest.numbers.iter().all(is_missed)
        };
        for grid in shrunk(fails) {
            assert!(grid.rows().max(grid.columns()) <= 3, "{grid:?}");
        }
    }
}

#[test]
fn a_fault_that_counts_islands_or_cells_ends_on_no_more_than_those() {
    for grid in shrunk(|grid| grid.islands() >= 10) {
        assert_eq!(grid.cells().len(), 10, "{grid:?}");
    }
    for grid in shrunk(|grid| grid.largest().area >= 256) {
        assert_eq!(grid.cells().len(), 256, "{grid:?}");
    }
}

#[test]
fn a_round_starts_with_every_tiny_grid_and_has_each_kind() {
    // In a row of three: 6 stretches for one island, 2 × 5 ways for two, and 6 orders for three.
    assert_eq!(FairGrid::all_of(1, 3, 3).len(), 6 + 10 + 6);
    let grids = played(30);
    let tiny: Vec<FairGrid> = (1..=4)
        .flat_map(|cells| FairGrid::all_with(cells, 30))
        .collect();
    assert_eq!(grids[..tiny.len()], tiny);

    let has = |is_wanted: &dyn Fn(&FairGrid) -> bool| grids.iter().any(is_wanted);
    assert!(has(&|grid| grid.largest().area == 900));
    assert!(has(&|grid| grid.islands() > 500));
    assert!(has(&|grid| grid.rows() == 1 && grid.columns() > 15));
    assert!(has(&|grid| grid.rows() > 15 && grid.columns() == 1));
    assert!(has(
        &|grid| grid.largest().area > 10 && grid.largest().numbers.len() > 1
    ));
    assert!(has(
        &|grid| grid.largest().area > 10 && grid.areas().contains(&(grid.largest().area - 1))
    ));
    assert!(!has(&|grid| grid.rows().max(grid.columns()) > 30));
    assert!(
        played(2)
            .iter()
            .all(|grid| grid.rows().max(grid.columns()) <= 2)
    );
}

/// Stored fuzz inputs depend on every shape.
#[test]
fn bytes_keep_their_meaning() {
    let grids =
        (0..=u8::MAX).map(|byte| FairGrid::from_bytes(&[byte; 9][..5 + usize::from(byte % 5)]));
    let text: String = grids.map(|grid| format!("{grid:?}")).collect();
    assert_eq!(Sha256::digest(text)[..4], [103, 43, 247, 208]);
}

/// A choice that is made a little differently may show in only a few grids.
#[test]
fn a_thousand_inputs_keep_their_grids() {
    let mut grids = Sha256::new();
    for number in 0..1000_u16 {
        let bytes = Sha256::digest(number.to_le_bytes());
        let edits = usize::from(number % 3);
        let grid = FairGrid::from_bytes(&bytes[..5 + 4 * edits]);
        grids.update(format!("{grid:?}"));
    }
    assert_eq!(grids.finalize()[..4], [85, 223, 80, 244]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn islands_agrees_with_a_count_by_number(bytes in vec(any::<u8>(), 0..20)) {
        check(&FairGrid::from_bytes(&bytes));
    }
}
