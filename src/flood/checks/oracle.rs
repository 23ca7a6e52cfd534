//! The right answers, found one cell at a time. It shares no code with `flood`.

use std::ops::Range;

use super::{Additions, Case, Rule};
use crate::flood::Connectivity;

/// The most axes that a case may have. Fewer are padded in front with axes of one cell.
const AXES: usize = 4;

type Point = [usize; AXES];

/// A set of cells.
pub struct Piece {
    /// Their indices in the grid.
    pub cells: Vec<usize>,
    /// Their bounding box, if there are any.
    pub bounds: Option<Vec<Range<usize>>>,
    /// Their mean coordinates.
    pub centroid: Vec<f64>,
}

/// The union of a breadth-first search from each start.
pub fn fill(case: &Case, additions: &Additions) -> Piece {
    let grid = Grid::new(case);
    let index = |start: &Vec<usize>| grid.index(padded(start, 0));
    // The cell whose colour is the default target, and the starts that use it.
    let mut searches = vec![match additions.from_edges {
        true => (0, grid.edge_cells()),
        false => (index(&case.start), vec![index(&case.start)]),
    }];
    let more_starts = additions.more_starts.iter().map(index);
    searches.extend(more_starts.map(|start| (start, vec![start])));

    let mut cells = Vec::new();
    let mut is_listed = vec![false; case.cells.len()];
    for (leader, starts) in searches {
        let follows_rule = |value: u8| match case.rule {
            Rule::Border(border) => {
                value.abs_diff(border) > additions.border_tolerance.unwrap_or(0)
            }
            Rule::Near { target, tolerance } => {
                value.abs_diff(target.unwrap_or(case.cells[leader])) <= tolerance.unwrap_or(0)
            }
        };
        let mut unseen = grid.values(|value| follows_rule(value) && !case.walls.contains(&value));
        let reached = grid.explore(&starts, &mut unseen, |_| true);
        let is_new = |&index: &usize| !std::mem::replace(&mut is_listed[index], true);
        cells.extend(reached.into_iter().filter(is_new));
    }
    grid.measure(cells)
}

/// The islands in reading order, with the case's walls as water.
pub fn islands(case: &Case) -> Vec<Piece> {
    let grid = Grid::new(case);
    let mut unseen = grid.values(|value| !case.walls.contains(&value));
    let mut pieces = Vec::new();
    for (start, &number) in case.cells.iter().enumerate() {
        if unseen[start] {
            let cells = grid.explore(&[start], &mut unseen, |value| value == number);
            pieces.push(grid.measure(cells));
        }
    }
    pieces
}

/// The lowest level that leaves the least squared error about the means of its two sides.
pub fn otsu_threshold(levels: &[u8]) -> u8 {
    // A side's squared error, as a fraction.
    let error = |side: Vec<u8>| {
        let power_sum = |power| side.iter().map(|&x| u128::from(x).pow(power)).sum::<u128>();
        let count = power_sum(0);
        (count * power_sum(2) - power_sum(1).pow(2), count)
    };
    let mut candidates = levels.to_vec();
    candidates.sort_unstable();
    candidates.dedup();
    candidates.pop();
    let splits = candidates.into_iter().map(|level| {
        let (low, high) = levels.iter().partition(|&&x| x <= level);
        let ((a, b), (c, d)) = (error(low), error(high));
        (level, a * d + c * b, b * d)
    });
    let best = splits.min_by(|(_, a, b), (_, c, d)| (a * d).cmp(&(c * b)));
    best.map_or(0, |(level, ..)| level)
}

fn padded(numbers: &[usize], padding: usize) -> Point {
    let mut point = [padding; AXES];
    point[AXES - numbers.len()..].copy_from_slice(numbers);
    point
}

struct Grid<'a> {
    case: &'a Case,
    shape: Point,
    moves: Vec<Move>,
}

struct Move {
    offset: isize,
    /// The sides of the grid that it would cross, as `Grid::sides` numbers them.
    sides: u8,
}

impl<'a> Grid<'a> {
    fn new(case: &'a Case) -> Self {
        let shape = padded(&case.shape, 1);
        let mut moves = vec![Move {
            offset: 0,
            sides: 0,
        }];
        for axis in AXES - case.shape.len()..AXES {
            let stride = shape[axis + 1..].iter().product::<usize>().cast_signed();
            for i in 0..moves.len() {
                let Move { offset, sides } = moves[i];
                moves.extend([(-stride, 1), (stride, 2)].map(|(step, side)| Move {
                    offset: offset + step,
                    sides: sides | side << (2 * axis),
                }));
            }
        }
        moves.retain(|step| match case.connectivity {
            Connectivity::Face => step.sides.count_ones() == 1,
            Connectivity::Full => step.sides != 0,
        });
        Self { case, shape, moves }
    }

    fn index(&self, point: Point) -> usize {
        (0..AXES).fold(0, |index, axis| index * self.shape[axis] + point[axis])
    }

    fn point(&self, index: usize) -> Point {
        let [_, b, c, d] = self.shape;
        let (row, plane) = (index / d, index / d / c);
        [plane / b, plane % b, row % c, index % d]
    }

    /// Two bits for each axis: whether the cell is first on it, and whether it is last.
    fn sides(&self, index: usize) -> u8 {
        let point = self.point(index);
        (AXES - self.case.shape.len()..AXES).fold(0, |sides, axis| {
            let (first, last) = (point[axis] == 0, point[axis] + 1 == self.shape[axis]);
            sides | (u8::from(first) | u8::from(last) << 1) << (2 * axis)
        })
    }

    fn edge_cells(&self) -> Vec<usize> {
        let cells = 0..self.case.cells.len();
        cells.filter(|&index| self.sides(index) != 0).collect()
    }

    /// Whether each cell's value passes `test`.
    fn values(&self, test: impl Fn(u8) -> bool) -> Vec<bool> {
        let passes: [bool; 256] = std::array::from_fn(|value| test(value as u8));
        let values = self.case.cells.iter();
        values.map(|&value| passes[usize::from(value)]).collect()
    }

    /// The `unseen` cells that can be reached from `starts` through admitted values.
    fn explore(
        &self,
        starts: &[usize],
        unseen: &mut [bool],
        admits: impl Fn(u8) -> bool,
    ) -> Vec<usize> {
        let mut claim = |&index: &usize| {
            unseen[index] && admits(self.case.cells[index]) && std::mem::take(&mut unseen[index])
        };
        let mut cells: Vec<usize> = starts.iter().copied().filter(&mut claim).collect();
        let mut next = 0;
        while let Some(&index) = cells.get(next) {
            next += 1;
            let sides = self.sides(index);
            let moves = self.moves.iter().filter(|step| step.sides & sides == 0);
            let neighbours = moves.map(|step| index.wrapping_add_signed(step.offset));
            cells.extend(neighbours.filter(&mut claim));
        }
        cells
    }

    fn measure(&self, cells: Vec<usize>) -> Piece {
        let axes = AXES - self.case.shape.len()..AXES;
        let (mut least, mut most, mut sum) = ([usize::MAX; AXES], [0; AXES], [0; AXES]);
        for &index in &cells {
            let point = self.point(index);
            for axis in axes.clone() {
                least[axis] = point[axis].min(least[axis]);
                most[axis] = point[axis].max(most[axis]);
                sum[axis] += point[axis];
            }
        }
        let bounds = axes.clone().map(|axis| least[axis]..most[axis] + 1);
        let centroid = axes.map(|axis| sum[axis] as f64 / cells.len() as f64);
        Piece {
            bounds: (!cells.is_empty()).then(|| bounds.collect()),
            centroid: centroid.collect(),
            cells,
        }
    }
}
