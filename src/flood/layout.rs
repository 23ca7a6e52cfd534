//! Where the edges and the neighbours of a word's cells lie in the slice.

use smallvec::SmallVec;

use super::word::{WORD, first_cells, later};
use super::{Connectivity, Error};

/// A shape that matches its slice.
pub struct Layout {
    pub cells: usize,
    pub dimensions: usize,
    /// The axis along which neighbours are next to each other in the slice.
    pub along: Axis,
    /// The axes that lead to other rows, slowest first. Those of length 1 lead nowhere, and are
    /// left out.
    pub across: SmallVec<[Axis; 3]>,
}

impl Layout {
    pub fn new(shape: &[usize], cells: usize) -> Result<Self, Error> {
        if shape.is_empty() || shape.contains(&0) {
            return Err(Error::EmptyGrid);
        }
        let product = shape
            .iter()
            .try_fold(1, |n: usize, &len| n.checked_mul(len));
        if product != Some(cells) {
            let shape = shape.to_vec();
            return Err(Error::ShapeMismatch { shape, cells });
        }
        let mut across = SmallVec::new();
        let mut stride = cells;
        for (index, &len) in shape.iter().enumerate().filter(|&(_, &len)| len > 1) {
            stride /= len;
            across.push(Axis::new(index, len, stride));
        }
        Ok(Self {
            cells,
            dimensions: shape.len(),
            along: across.pop().unwrap_or_else(|| Axis::new(0, 1, 1)),
            across,
        })
    }

    pub fn words(&self) -> usize {
        self.cells.div_ceil(WORD)
    }
}

pub struct Axis {
    /// Its place in the shape.
    pub index: usize,
    pub len: usize,
    /// The distance in the slice between neighbours on this axis.
    pub stride: usize,
    /// The distance after which its coordinate repeats.
    pub period: usize,
    /// The cells at coordinate 0, in a word that begins a period.
    pattern: u64,
}

/// The cells of a word that have the first and the last coordinate of an axis.
#[derive(Clone, Copy, PartialEq)]
pub struct Edges {
    pub first: u64,
    pub last: u64,
}

impl Axis {
    fn new(index: usize, len: usize, stride: usize) -> Self {
        let period = len * stride;
        let repeats = (0..WORD).step_by(period);
        let pattern = repeats.fold(0, |bits, start| bits | first_cells(stride) << start);
        Self {
            index,
            len,
            stride,
            period,
            pattern,
        }
    }

    /// How far into a period each word begins, without a division for each.
    #[inline(always)]
    pub fn phases(&self) -> impl Iterator<Item = usize> {
        let (step, period) = (WORD % self.period, self.period);
        let next = move |phase: &usize| (phase + step).checked_sub(period).or(Some(phase + step));
        std::iter::successors(Some(0), next)
    }

    #[inline(always)]
    pub fn edges(&self, word: usize) -> Edges {
        self.edges_at(word * WORD % self.period)
    }

    #[inline(always)]
    pub fn edges_at(&self, phase: usize) -> Edges {
        if phase >= self.stride && phase + WORD + self.stride <= self.period {
            return Edges { first: 0, last: 0 };
        }
        // A cell is last when the cell one stride later is first.
        let ahead = phase + self.stride;
        Edges {
            first: self.first_from(phase),
            last: self.first_from(ahead.checked_sub(self.period).unwrap_or(ahead)),
        }
    }

    #[inline(always)]
    fn first_from(&self, phase: usize) -> u64 {
        first_cells(self.stride.saturating_sub(phase)) | later(self.pattern, self.period - phase)
    }
}

/// Lists the moves that lead from a word's cells into neighbouring rows.
pub struct RowMoves<'a> {
    axes: &'a [Axis],
    connectivity: Connectivity,
    /// Moves under construction: the next axis to decide, the offset so far, the cells that can go.
    partial: Vec<(usize, isize, u64)>,
}

impl<'a> RowMoves<'a> {
    pub fn new(layout: &'a Layout, connectivity: Connectivity) -> Self {
        Self {
            axes: &layout.across,
            connectivity,
            partial: Vec::new(),
        }
    }

    /// Calls `visit` with each move's offset in the slice, and those of `bits` that can make it.
    ///
    /// A move may leave the slice at either end, but never wraps around an edge.
    #[inline(always)]
    pub fn for_each(&mut self, word: usize, bits: u64, mut visit: impl FnMut(isize, u64)) {
        if let [axis] = self.axes {
            visit(-axis.stride.cast_signed(), bits);
            visit(axis.stride.cast_signed(), bits);
            return;
        }
        self.partial.push((0, 0, bits));
        while let Some((depth, offset, bits)) = self.partial.pop() {
            let Some(axis) = self.axes.get(depth) else {
                if offset != 0 {
                    visit(offset, bits);
                }
                continue;
            };
            let after_a_step = match self.connectivity {
                Connectivity::Face => self.axes.len(),
                Connectivity::Full => depth + 1,
            };
            let stride = axis.stride.cast_signed();
            let edges = match depth {
                // The edges of the slowest axis are the ends of the slice.
                0 => Edges { first: 0, last: 0 },
                _ => axis.edges(word),
            };
            self.partial.push((depth + 1, offset, bits));
            for (step, able) in [(-stride, bits & !edges.first), (stride, bits & !edges.last)] {
                if able != 0 {
                    self.partial.push((after_a_step, offset + step, able));
                }
            }
        }
    }
}

/// An earlier row in which a word's cells have neighbours.
pub struct RowBehind {
    pub distance: usize,
    /// The cells that have such a row, unless it would lie before the slice.
    pub able: u64,
}

/// Lists the rows behind each word. Most words have the same list as the one before.
pub struct RowsBehind<'a> {
    moves: RowMoves<'a>,
    /// The axes whose edges matter, each with the edges that `rows` was made for.
    edges: Vec<(&'a Axis, Option<Edges>)>,
    rows: Vec<RowBehind>,
}

impl<'a> RowsBehind<'a> {
    pub fn new(layout: &'a Layout, connectivity: Connectivity) -> Self {
        let middle = layout.across.iter().skip(1);
        let mut this = Self {
            moves: RowMoves::new(layout, connectivity),
            edges: middle.map(|axis| (axis, None)).collect(),
            rows: Vec::new(),
        };
        this.list(0);
        this
    }

    /// The first is the row straight behind on the slowest axis.
    #[inline(always)]
    pub fn of(&mut self, word: usize) -> &[RowBehind] {
        let mut is_stale = false;
        for (axis, known) in &mut self.edges {
            let edges = axis.edges(word);
            is_stale |= known.replace(edges) != Some(edges);
        }
        if is_stale {
            self.list(word);
        }
        &self.rows
    }

    fn list(&mut self, word: usize) {
        let slowest = self.moves.axes.first().map(|axis| axis.stride);
        self.rows.clear();
        self.moves.for_each(word, u64::MAX, |offset, able| {
            if offset < 0 {
                let distance = offset.unsigned_abs();
                self.rows.push(RowBehind { distance, able });
            }
        });
        self.rows.sort_by_key(|row| Some(row.distance) != slowest);
    }
}
