//! Which cells of a word equal their earlier neighbours.

use super::runs::Runs;
use crate::flood::Connectivity;
use crate::flood::layout::Edges;
use crate::flood::simd::Simd;
use crate::flood::word::{WORD, first_cells, later};

/// The cells of a word that equal each of their three neighbours in one earlier row.
pub struct Touches {
    pub left: u64,
    pub straight: u64,
    pub right: u64,
}

impl Touches {
    #[inline(always)]
    pub fn any(&self) -> u64 {
        self.left | self.straight | self.right
    }
}

/// Compares the cells of a grid with their neighbours.
pub struct Comparer<'a, T> {
    pub simd: Simd,
    pub cells: &'a [T],
}

impl<T: PartialEq> Comparer<'_, T> {
    /// Compares the cells `able` of `word` with their neighbours in the row `distance` earlier.
    #[inline(always)]
    pub fn touches(
        &self,
        word: usize,
        here: &Runs,
        able: u64,
        edges: Edges,
        distance: usize,
        connectivity: Connectivity,
    ) -> Touches {
        let straight = self.equal_behind(word, able, distance);
        let (mut left, mut right) = (0, 0);
        // A corner adds nothing where a path through faces leads round it.
        let apart = able & !straight;
        if connectivity == Connectivity::Full && apart != 0 {
            left = self.equal_behind(word, apart & here.starts & !edges.first, distance + 1);
            right = self.equal_behind(word, apart & here.lasts() & !edges.last, distance - 1);
        }
        Touches {
            left,
            straight,
            right,
        }
    }

    /// Those of `bits` in `word` that equal the cell `distance` earlier in the slice.
    #[inline(always)]
    pub fn equal_behind(&self, word: usize, bits: u64, distance: usize) -> u64 {
        // Near the start of the slice, the first cells have nothing that far behind them.
        let skipped = distance.saturating_sub(word * WORD);
        if bits & !first_cells(skipped) == 0 {
            return 0;
        }
        let first = word * WORD + skipped;
        let (here, behind) = (&self.cells[first..], &self.cells[first - distance..]);
        bits & later(self.simd.compare(here, behind, T::eq), skipped)
    }
}
