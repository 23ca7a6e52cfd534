//! Fill and islands by breadth-first search, one cell at a time. It shares no code with `flood`.

use std::ops::Range;

use super::{Case, Rule};
use crate::flood::Connectivity;

/// A connected set of cells.
pub struct Piece {
    /// Their indices in the grid.
    pub cells: Vec<usize>,
    /// Their bounding box, if there are any.
    pub bounds: Option<Vec<Range<usize>>>,
}

pub fn fill(case: &Case) -> Piece {
    let start =
        index_of(case.start.iter().copied().map(Some), &case.shape).expect("a start inside");
    let follows_rule = |value: u8| match case.rule {
        Rule::Border(border) => value != border,
        Rule::Near { target, tolerance } => {
            value.abs_diff(target.unwrap_or(case.cells[start])) <= tolerance.unwrap_or(0)
        }
    };
    Explorer::new(case).explore(start, |value| {
        follows_rule(value) && !case.walls.contains(&value)
    })
}

/// The islands in reading order, with the case's walls as water.
pub fn islands(case: &Case) -> Vec<Piece> {
    let mut explorer = Explorer::new(case);
    let land = case
        .cells
        .iter()
        .enumerate()
        .filter(|(_, value)| !case.walls.contains(value));
    land.map(|(start, &number)| explorer.explore(start, |value| value == number))
        .filter(|piece| !piece.cells.is_empty())
        .collect()
}

struct Explorer<'a> {
    case: &'a Case,
    moves: Vec<Vec<isize>>,
    seen: Vec<bool>,
}

impl<'a> Explorer<'a> {
    fn new(case: &'a Case) -> Self {
        let cube = vec![3; case.shape.len()];
        let moves = (0..cube.iter().product())
            .map(|n| {
                coordinates(n, &cube)
                    .iter()
                    .map(|&c| c as isize - 1)
                    .collect::<Vec<_>>()
            })
            .filter(|steps| {
                let axes_moved = steps.iter().filter(|&&step| step != 0).count();
                axes_moved == 1 || case.connectivity == Connectivity::Full
            })
            .collect();
        let seen = vec![false; case.cells.len()];
        Self { case, moves, seen }
    }

    /// The unseen cells that can be reached from `start` through admitted values.
    fn explore(&mut self, start: usize, admits: impl Fn(u8) -> bool) -> Piece {
        let (shape, values) = (&self.case.shape, &self.case.cells);
        let mut claim =
            |index: usize| admits(values[index]) && !std::mem::replace(&mut self.seen[index], true);
        let mut cells = Vec::from_iter(claim(start).then_some(start));
        let mut bounds = None;
        let mut next = 0;
        while let Some(&index) = cells.get(next) {
            next += 1;
            let here = coordinates(index, shape);
            let ranges: &mut Vec<_> =
                bounds.get_or_insert_with(|| here.iter().map(|&c| c..c).collect());
            for (range, &c) in ranges.iter_mut().zip(&here) {
                *range = range.start.min(c)..range.end.max(c + 1);
            }
            for steps in &self.moves {
                let there = here
                    .iter()
                    .zip(steps)
                    .map(|(c, &step)| c.checked_add_signed(step));
                cells.extend(index_of(there, shape).filter(|&index| claim(index)));
            }
        }
        Piece { cells, bounds }
    }
}

fn coordinates(mut index: usize, shape: &[usize]) -> Vec<usize> {
    let mut coordinates = shape.to_vec();
    for coordinate in coordinates.iter_mut().rev() {
        (*coordinate, index) = (index % *coordinate, index / *coordinate);
    }
    coordinates
}

fn index_of(coordinates: impl Iterator<Item = Option<usize>>, shape: &[usize]) -> Option<usize> {
    let mut axes = coordinates.zip(shape);
    axes.try_fold(0, |index, (c, &len)| {
        Some(index * len + c.filter(|&c| c < len)?)
    })
}
