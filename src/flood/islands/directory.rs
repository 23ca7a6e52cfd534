//! Where each island begins, and which islands have a record.
//!
//! Most islands of a raw photo are lone cells. The cell says all about those, so they get none.

use super::candidates::Candidates;
use super::ranked::RankedSet;
use super::runs::Runs;
use crate::flood::simd::Simd;
use crate::flood::word::{WORD, positions};

#[derive(Clone, Debug)]
pub struct Directory {
    /// The first cell of each island. Its rank is the island's index.
    pub first_cells: RankedSet,
    /// The index of each island of several cells. Its rank is the index of the record.
    pub recorded: RankedSet,
}

impl Directory {
    pub fn new(
        simd: Simd,
        words: &[Runs],
        candidates: &[Candidates],
        run_labels: &[u32],
        island_count: usize,
    ) -> Self {
        simd.run(
            #[inline(always)]
            |_| Self::from_candidates(words, candidates, run_labels, island_count),
        )
    }

    #[inline(always)]
    fn from_candidates(
        words: &[Runs],
        candidates: &[Candidates],
        run_labels: &[u32],
        island_count: usize,
    ) -> Self {
        let mut first_cells = RankedSet::with_words(words.len());
        let mut recorded = vec![0; island_count.div_ceil(WORD)];
        let mut latest = 0;
        for (runs, candidates) in words.iter().zip(candidates) {
            let mut firsts = candidates.lone;
            for at in positions(candidates.all & !candidates.lone) {
                let label = run_labels[runs.through(at) as usize - 1];
                // Labels first appear in rising order.
                firsts |= u64::from(label > latest) << at;
                latest = latest.max(label);
                let island = label as usize - 1;
                recorded[island / WORD] |= 1 << (island % WORD);
            }
            first_cells.push_word(firsts);
        }
        Self {
            first_cells,
            recorded: RankedSet::from_words(&recorded),
        }
    }

    /// The index of the island's record, or `None` for a lone cell.
    #[inline]
    pub fn record_of(&self, island: usize) -> Option<usize> {
        self.recorded
            .contains(island)
            .then(|| self.recorded.rank(island))
    }
}
