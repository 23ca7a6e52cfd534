//! Runs: the stretches of equal land within a row.
//!
//! They are numbered in reading order, so counting bits gives the run of any cell.

use crate::flood::word::{WORD, first_cells, later};

/// The runs of one word.
#[derive(Clone, Copy, Default)]
pub struct Runs {
    pub land: u64,
    /// The first cell of each run that begins in this word.
    pub starts: u64,
    /// The number of runs that begin in earlier words.
    pub before: u32,
}

impl Runs {
    /// The 64 cells from `first`, which may lie up to 63 cells before the slice.
    #[inline(always)]
    pub fn window(words: &[Self], first: isize) -> Self {
        let (word, skipped) = (first >> WORD.ilog2(), first.cast_unsigned() % WORD);
        let runs = |word: isize| words.get(word.cast_unsigned()).copied().unwrap_or_default();
        let (low, high) = (runs(word), runs(word + 1));
        Self {
            land: low.land >> skipped | later(high.land, WORD - skipped),
            starts: low.starts >> skipped | later(high.starts, WORD - skipped),
            before: low.before + (low.starts & first_cells(skipped)).count_ones(),
        }
    }

    /// The number of runs that begin in this word or an earlier one.
    #[inline(always)]
    pub fn after(&self) -> u32 {
        self.before + self.starts.count_ones()
    }

    /// The number of runs that begin at `position` or earlier: one more than that cell's run.
    #[inline(always)]
    pub fn through(&self, position: usize) -> u32 {
        self.before + (self.starts << (WORD - 1 - position)).count_ones()
    }

    /// The cells that continue a run.
    #[inline(always)]
    pub fn joined(&self) -> u64 {
        self.land & !self.starts
    }

    /// The first cell that each run has in this word.
    #[inline(always)]
    pub fn firsts(&self) -> u64 {
        self.starts | self.land & 1
    }

    /// The last cell that each run has in this word.
    #[inline(always)]
    pub fn lasts(&self) -> u64 {
        self.land & !(self.joined() >> 1)
    }
}
