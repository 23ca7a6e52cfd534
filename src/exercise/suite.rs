//! The grids on which a solution earns its points.

use std::iter;

use super::shapes::{Canvas, Shape};
use super::{FairGrid, USUAL_SIDE};
use crate::testkit::generate::{Rng, rng};

/// What a group earns if every one of its grids is answered rightly.
pub const POINTS: f64 = 25.0;

/// The statement's example is in the suite.
pub const SMALLEST_SIDE: usize = 4;

const SEED: u64 = 20298;
const GRIDS_IN_A_GROUP: usize = 25;

/// The first three groups take these in turn. Their count and the shapes' have no common factor.
const SMALL_SIDES: [usize; 5] = [3, 5, 8, 4, 7];

/// Python allows 1,000 frames, and a fill may take two for each square. An island is larger only
/// if the user asks for more than the usual side.
const USUAL_AREA: usize = 480;

/// Grids of one kind.
pub struct Group {
    /// One word.
    pub name: &'static str,
    /// No two are alike.
    pub grids: Vec<FairGrid>,
}

/// The fixed suite, or with a `seed` another like it. `max_side` is at least [`SMALLEST_SIDE`].
pub fn groups(max_side: usize, seed: Option<u64>) -> Vec<Group> {
    let mut rng = rng(seed.unwrap_or(SEED));
    let mut small = |name, fits: fn(&FairGrid) -> bool| {
        let sides = SMALL_SIDES.map(|side| side.min(max_side));
        let tiny = (1..=2).flat_map(|cells| FairGrid::all_with(cells, max_side));
        let grids = iter::once(FairGrid::example()).chain(tiny).chain(hooks());
        Group::of(name, grids.chain(drawn(&sides, &mut rng)).filter(fits))
    };
    vec![
        small("single", |grid| grid.islands() == 1),
        small("apart", |grid| grid.islands() > 1 && !islands_touch(grid)),
        small("touching", islands_touch),
        large(max_side, &mut rng),
    ]
}

/// Islands that a fill must follow in all four directions, which few small drawn grids demand.
fn hooks() -> impl Iterator<Item = FairGrid> {
    let grids = [
        [[0, 1, 0, 1], [1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]],
        [[0, 1, 0, 1], [1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 2]],
        [[0, 1, 2, 1], [1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]],
    ];
    grids
        .into_iter()
        .filter_map(|rows| FairGrid::from_colours(4, rows.concat()))
}

fn large(max_side: usize, rng: &mut Rng) -> Group {
    let most_area = if max_side > USUAL_SIDE {
        max_side * max_side
    } else {
        USUAL_AREA.min(max_side * max_side)
    };
    let laid = |areas: &[usize]| {
        let mut canvas = Canvas::new(max_side, max_side);
        canvas.lay_in_a_snake(areas);
        FairGrid::from_colours(max_side, canvas.colours).expect("it has land")
    };
    let half = most_area / 2;
    // The deepest recursion, and a near tie in each order.
    let chosen = [
        laid(&[most_area]),
        laid(&[half - 1, half]),
        laid(&[half, half - 1]),
    ];
    let sides = [max_side];
    let others = drawn(&sides, rng).filter(|grid| grid.largest().area <= most_area);
    Group::of("large", chosen.into_iter().chain(others))
}

impl Group {
    fn of(name: &'static str, mut candidates: impl Iterator<Item = FairGrid>) -> Self {
        let mut grids = Vec::new();
        while grids.len() < GRIDS_IN_A_GROUP {
            grids.extend(candidates.find(|grid| !grids.contains(grid)));
        }
        Self { name, grids }
    }
}

/// Each shape and each of `sides` in turn, without end.
fn drawn(sides: &[usize], rng: &mut Rng) -> impl Iterator<Item = FairGrid> {
    let turns = Shape::ALL.into_iter().cycle().zip(sides.iter().cycle());
    turns.map(|(shape, &side)| shape.draw(side, rng))
}

/// Whether two of them meet, along a side or at a corner.
fn islands_touch(grid: &FairGrid) -> bool {
    let rows: Vec<&[u32]> = grid.cells().chunks(grid.columns()).collect();
    // Cells that meet lie in one block of two rows and two columns.
    for band in rows.windows(grid.rows().min(2)) {
        for left in 0..grid.columns() {
            let block = band.iter().flat_map(|row| row[left..].iter().take(2));
            let land = block.filter(|&&cell| cell != 0);
            if land.clone().min() != land.max() {
                return true;
            }
        }
    }
    false
}
