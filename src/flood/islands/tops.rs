//! Tops: the starts of runs that are not seen to touch an earlier cell of their value.
//!
//! Every island begins at a top.

use super::runs::Runs;
use super::touches::Grid;
use crate::flood::Connectivity;
use crate::flood::layout::{Layout, RowsBehind};
use crate::flood::simd::Simd;
use crate::flood::word::WORD;

/// The tops of one word.
#[derive(Clone, Copy)]
pub struct Tops {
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
) -> Vec<Tops> {
    simd.run(
        #[inline(always)]
        |simd| Grid { simd, cells }.tops(layout, connectivity, words),
    )
}

impl<T: PartialEq> Grid<'_, T> {
    #[inline(always)]
    fn tops(&self, layout: &Layout, connectivity: Connectivity, words: &[Runs]) -> Vec<Tops> {
        let mut rows_behind = RowsBehind::new(layout, connectivity);
        let mut tops = Vec::with_capacity(words.len());
        for ((word, here), phase) in words.iter().enumerate().zip(layout.along.phases()) {
            let (base, edges) = ((word * WORD).cast_signed(), layout.along.edges_at(phase));
            tops.push(Tops {
                all: here.starts,
                lone: here.starts,
            });
            mark_touched(&mut tops, base - 1, here.joined());
            for row in rows_behind.of(word) {
                let able = here.land & row.able;
                let touches = self.touches(word, here, able, edges, row.distance, connectivity);
                tops[word].all &= !touches.any();
                tops[word].lone &= !touches.any();
                let first = base.wrapping_sub_unsigned(row.distance);
                mark_touched(&mut tops, first - 1, touches.left);
                mark_touched(&mut tops, first, touches.straight);
                mark_touched(&mut tops, first + 1, touches.right);
            }
        }
        tops
    }
}

/// Notes that none of `cells` is lone. Their lowest bit is the cell `first`.
#[inline(always)]
fn mark_touched(words: &mut [Tops], first: isize, cells: u64) {
    let (word, skipped) = (first >> WORD.ilog2(), first.cast_unsigned() % WORD);
    let cells = u128::from(cells) << skipped;
    for (word, cells) in [(word, cells as u64), (word + 1, (cells >> WORD) as u64)] {
        if let Some(tops) = words.get_mut(word.cast_unsigned()) {
            tops.lone &= !cells;
        }
    }
}
