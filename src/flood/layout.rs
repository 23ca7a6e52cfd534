//! Where the edges and the neighbours of a word's cells lie in the slice.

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
    pub across: Vec<Axis>,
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
        let mut across = Vec::new();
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
    /// The distance in the slice between neighbours on this axis.
    pub stride: usize,
    /// The distance after which its coordinate repeats.
    pub period: usize,
    /// The cells at coordinate 0, in a word that begins a period.
    pattern: u64,
}

/// The cells of a word that have the first and the last coordinate of an axis.
#[derive(Clone, Copy)]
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
            stride,
            period,
            pattern,
        }
    }

    #[inline(always)]
    pub fn edges(&self, word: usize) -> Edges {
        let phase = word * WORD % self.period;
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
            // In a plane, the top and bottom edges are the ends of the slice.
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
            let (edges, stride) = (axis.edges(word), axis.stride.cast_signed());
            self.partial.push((depth + 1, offset, bits));
            for (step, able) in [(-stride, bits & !edges.first), (stride, bits & !edges.last)] {
                if able != 0 {
                    self.partial.push((after_a_step, offset + step, able));
                }
            }
        }
    }
}
