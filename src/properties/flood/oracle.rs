//! The right answers, found one cell at a time. It shares no code with `flood`.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{Additions, Case, Rule};
use crate::flood::Connectivity;

/// The most axes that a case may have.
const AXES: usize = 4;
/// The key of a place that cannot be entered. It is no cell's value.
const CLOSED: u16 = 256;

/// A set of cells.
pub struct Piece {
    /// Their indices in the grid.
    pub cells: Vec<usize>,
    /// Their bounding box, if there are any.
    pub bounds: Option<ArrayVec<Range<usize>, AXES>>,
    /// Their mean coordinates.
    pub centroid: ArrayVec<f64, AXES>,
}

#[derive(Clone, Copy, Default)]
struct Site {
    index: usize,
    /// Its coordinates, then zeros.
    point: [u16; AXES],
}

/// A case's grid within a frame of closed places, so that no move needs to look for an edge.
pub struct Oracle<'a> {
    case: &'a Case,
    /// The place of each cell.
    places: Vec<usize>,
    /// The cell at each place.
    sites: Vec<Site>,
    moves: Vec<isize>,
}

impl<'a> Oracle<'a> {
    pub fn new(case: &'a Case) -> Self {
        let (mut cells, mut moves, mut size) = (vec![(0, [0; AXES])], vec![0], 1);
        for (axis, &len) in case.shape.iter().enumerate().rev() {
            let (slice, stride) = (std::mem::take(&mut cells), size);
            cells.reserve(slice.len() * len);
            for at in 0..len {
                cells.extend(slice.iter().map(|&(place, mut point)| {
                    point[axis] = at as u16;
                    (place + (at + 1) * stride, point)
                }));
            }
            let bases = match case.connectivity {
                Connectivity::Face => vec![0],
                Connectivity::Full => moves.clone(),
            };
            let step = stride.cast_signed();
            moves.extend(bases.iter().flat_map(|base| [base - step, base + step]));
            size *= len + 2;
        }
        moves.retain(|&offset| offset != 0);
        let mut sites = vec![Site::default(); size];
        for (index, &(place, point)) in cells.iter().enumerate() {
            sites[place] = Site { index, point };
        }
        let places = cells.iter().map(|&(place, _)| place).collect();
        Self {
            case,
            places,
            sites,
            moves,
        }
    }

    /// The union of a breadth-first search from each start.
    pub fn fill(&self, additions: &Additions) -> Piece {
        let case = self.case;
        let index = |start: &Vec<usize>| {
            let axes = start.iter().zip(&case.shape);
            axes.fold(0, |index, (at, len)| index * len + at)
        };
        let alone = |start| (index(start), vec![self.places[index(start)]]);
        // The cell whose colour is the default target, and the places that start with it.
        let mut searches = vec![match additions.from_edges {
            true => (0, self.edges()),
            false => alone(&case.start),
        }];
        searches.extend(additions.more_starts.iter().map(alone));

        let mut reached = Vec::new();
        for (leader, starts) in &searches {
            let follows_rule = |value: u8| match case.rule {
                Rule::Border(border) => {
                    value.abs_diff(border) > additions.border_tolerance.unwrap_or(0)
                }
                Rule::Near { target, tolerance } => {
                    value.abs_diff(target.unwrap_or(case.cells[*leader])) <= tolerance.unwrap_or(0)
                }
            };
            let mut keys = self.keys(|value| follows_rule(value).then_some(0));
            self.explore(starts, 0, &mut keys, &mut reached);
        }
        if searches.len() > 1 {
            let mut is_listed = vec![false; self.sites.len()];
            reached.retain(|&place| !std::mem::replace(&mut is_listed[place], true));
        }
        self.measure(&reached)
    }

    /// The islands in reading order, with the case's walls as water.
    pub fn islands(&self) -> Vec<Piece> {
        let (mut keys, mut pieces, mut reached) = (self.keys(Some), Vec::new(), Vec::new());
        for &start in &self.places {
            if keys[start] != CLOSED {
                reached.clear();
                self.explore(&[start], keys[start], &mut keys, &mut reached);
                pieces.push(self.measure(&reached));
            }
        }
        pieces
    }

    fn edges(&self) -> Vec<usize> {
        let is_edge = |&place: &usize| {
            let mut axes = self.case.shape.iter().zip(self.sites[place].point);
            axes.any(|(&len, at)| at == 0 || usize::from(at) == len - 1)
        };
        self.places.iter().copied().filter(is_edge).collect()
    }

    /// The key of each place: closed for the frame, the walls and the values that have none.
    fn keys(&self, key_of: impl Fn(u8) -> Option<u8>) -> Vec<u16> {
        let of_value: [u16; 256] = std::array::from_fn(|value| {
            let key = key_of(value as u8).filter(|_| !self.case.walls.contains(&(value as u8)));
            key.map_or(CLOSED, u16::from)
        });
        let mut keys = vec![CLOSED; self.sites.len()];
        for (&place, &value) in self.places.iter().zip(&self.case.cells) {
            keys[place] = of_value[usize::from(value)];
        }
        keys
    }

    /// Closes the places of this `key` that connect to `starts`, and appends them to `reached`.
    fn explore(&self, starts: &[usize], key: u16, keys: &mut [u16], reached: &mut Vec<usize>) {
        let mut next = reached.len();
        let mut claim = |place: usize, reached: &mut Vec<usize>| {
            if keys[place] == key {
                keys[place] = CLOSED;
                reached.push(place);
            }
        };
        starts.iter().for_each(|&start| claim(start, reached));
        while let Some(&place) = reached.get(next) {
            next += 1;
            for &offset in &self.moves {
                claim(place.wrapping_add_signed(offset), reached);
            }
        }
    }

    fn measure(&self, places: &[usize]) -> Piece {
        let (mut least, mut most, mut sum) = ([u16::MAX; AXES], [0; AXES], [0_u64; AXES]);
        let count = |&place: &usize| {
            let Site { index, point } = self.sites[place];
            for axis in 0..AXES {
                least[axis] = point[axis].min(least[axis]);
                most[axis] = point[axis].max(most[axis]);
                sum[axis] += u64::from(point[axis]);
            }
            index
        };
        let cells: Vec<usize> = places.iter().map(count).collect();
        let axes = 0..self.case.shape.len();
        let bounds = axes
            .clone()
            .map(|axis| least[axis].into()..usize::from(most[axis]) + 1);
        let centroid = axes.map(|axis| sum[axis] as f64 / cells.len() as f64);
        Piece {
            bounds: (!cells.is_empty()).then(|| bounds.collect()),
            centroid: centroid.collect(),
            cells,
        }
    }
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
