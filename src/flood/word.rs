//! Bit tricks on a word: 64 consecutive cells, the first in the lowest bit.

use std::ops::Range;

/// The number of cells in a word.
pub const WORD: usize = u64::BITS as usize;

/// `bits` moved `distance` cells later, which may be right out of the word.
#[inline(always)]
pub fn later(bits: u64, distance: usize) -> u64 {
    if distance < WORD { bits << distance } else { 0 }
}

/// The first `count` cells, or all of them.
#[inline(always)]
pub fn first_cells(count: usize) -> u64 {
    !later(u64::MAX, count)
}

/// The position of each set bit, lowest first.
#[inline(always)]
pub fn positions(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// From the lowest set bit to the highest.
#[inline(always)]
pub fn span(bits: u64) -> Range<usize> {
    bits.trailing_zeros() as usize..WORD - bits.leading_zeros() as usize
}

/// Cuts a range of cells into words, each with its bits.
#[inline(always)]
pub fn words_of(cells: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (cells.start / WORD..cells.end.div_ceil(WORD)).map(move |word| {
        let before = first_cells(cells.start.saturating_sub(word * WORD));
        (word, first_cells(cells.end - word * WORD) & !before)
    })
}

/// Grows each seed to the whole of its run. `joined` marks the cells that continue a run.
#[inline(always)]
pub fn whole_runs(seeds: u64, joined: u64) -> u64 {
    // Forwards, the carry of an addition ripples to the end of each run.
    let next = (seeds << 1) & joined;
    let mut grown = seeds | next | (joined & !joined.wrapping_add(next));

    // Nothing carries backwards, so go in steps of doubling length.
    let mut reachable = joined >> 1;
    if (grown >> 1) & reachable & !grown != 0 {
        for step in [1, 2, 4, 8, 16, 32] {
            grown |= (grown >> step) & reachable;
            reachable &= reachable >> step;
        }
    }
    grown
}
