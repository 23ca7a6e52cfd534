//! The cells at which an island may begin: the starts of runs that are not seen to touch an earlier
//! cell of their value.

use super::runs::Runs;
use super::touches::Comparer;
use crate::flood::Connectivity;
use crate::flood::layout::{Layout, RowsBehind};
use crate::flood::simd::Simd;
use crate::flood::word::WORD;

/// The candidates of one word.
#[derive(Clone, Copy)]
pub struct Candidates {
    pub all: u64,
    /// Those that touch no cell of their value at all, and so are whole islands.
    pub lone: u64,
}

pub fn find<T: PartialEq>(
    simd: Simd,
    cells: &[T],
    layout: &Layout,
    connectivity: Connectivity,
    words: &[Runs],
) -> Vec<Candidates> {
    simd.run(
        #[inline(always)]
        |simd| Comparer { simd, cells }.candidates(layout, connectivity, words),
    )
}

impl<T: PartialEq> Comparer<'_, T> {
    #[inline(always)]
    fn candidates(
        &self,
        layout: &Layout,
        connectivity: Connectivity,
        words: &[Runs],
    ) -> Vec<Candidates> {
        let mut rows_behind = RowsBehind::new(layout, connectivity);
        let mut candidates = Vec::with_capacity(words.len());
        for ((word, here), phase) in words.iter().enumerate().zip(layout.along.phases()) {
            let (base, edges) = ((word * WORD).cast_signed(), layout.along.edges_at(phase));
            candidates.push(Candidates {
                all: here.starts,
                lone: here.starts,
            });
            mark_touched(&mut candidates, base - 1, here.joined());
            for row in rows_behind.of(word) {
                let able = here.land & row.able;
                let touches = self.touches(word, here, able, edges, row.distance, connectivity);
                candidates[word].all &= !touches.any();
                candidates[word].lone &= !touches.any();
                let first = base.wrapping_sub_unsigned(row.distance);
                mark_touched(&mut candidates, first - 1, touches.left);
                mark_touched(&mut candidates, first, touches.straight);
                mark_touched(&mut candidates, first + 1, touches.right);
            }
        }
        candidates
    }
}

/// Notes that none of `cells` is lone. Their lowest bit is the cell `first`.
#[inline(always)]
fn mark_touched(words: &mut [Candidates], first: isize, cells: u64) {
    let (word, skipped) = (first >> WORD.ilog2(), first.cast_unsigned() % WORD);
    let cells = u128::from(cells) << skipped;
    for (word, cells) in [(word, cells as u64), (word + 1, (cells >> WORD) as u64)] {
        if let Some(candidates) = words.get_mut(word.cast_unsigned()) {
            candidates.lone &= !cells;
        }
    }
}
