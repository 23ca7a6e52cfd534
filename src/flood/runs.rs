//! Cuts the land into runs, and works out which island each belongs to.
//!
//! A run is a stretch of equal cells within one row and one word. Runs are numbered in reading
//! order, so counting bits gives the run of any cell.

use super::Connectivity;
use super::layout::{Layout, RowMoves};
use super::simd::Simd;
use super::word::{WORD, first_cells, later, positions};

/// The runs of one word.
#[derive(Clone, Copy, Default)]
pub struct Runs {
    pub land: u64,
    /// The first cell of each run.
    pub starts: u64,
    /// The number of runs in all earlier words.
    pub before: u32,
}

impl Runs {
    /// The numbers of these runs.
    #[inline(always)]
    pub fn numbers(&self) -> std::ops::Range<usize> {
        self.before as usize..(self.before + self.starts.count_ones()) as usize
    }

    /// The number of the run that holds the land cell at `position`.
    #[inline(always)]
    fn number_at(&self, position: usize) -> u32 {
        self.before + (self.starts << (WORD - 1 - position)).count_ones() - 1
    }
}

/// Finds the runs of every word, and joins those that touch into the trees of `parents`.
#[inline(always)]
pub fn connect<T: PartialEq>(
    simd: Simd,
    cells: &[T],
    layout: &Layout,
    connectivity: Connectivity,
    water: &[T],
    parents: &mut [u32],
) -> Vec<Runs> {
    let mut moves = RowMoves::new(layout, connectivity);
    let mut words = Vec::with_capacity(layout.words());
    let mut before = 0;
    for word in 0..layout.words() {
        let land = simd.select_except(&cells[word * WORD..], water);
        let edges = layout.along.edges(word);
        let joined = equal_behind(simd, cells, word, land & !edges.first, 1);
        let starts = land & !(joined & !1);
        let runs = Runs {
            land,
            starts,
            before,
        };
        words.push(runs);
        for (parent, number) in parents[runs.numbers()].iter_mut().zip(before..u32::MAX) {
            *parent = number;
        }
        if joined & 1 != 0 {
            unite(parents, before, before - 1);
        }
        before += starts.count_ones();

        moves.for_each(
            word,
            land,
            #[inline(always)]
            |offset, able| {
                if offset > 0 {
                    return;
                }
                let distance = offset.unsigned_abs();
                let straight = equal_behind(simd, cells, word, able, distance);
                // Two runs that lie side by side need to be linked only where that begins.
                let links = straight & !((straight << 1) & joined);
                link(parents, &words, word, links, distance);

                if connectivity == Connectivity::Full {
                    // A corner adds nothing where a path through faces leads round it.
                    let left = able & !straight & !edges.first & !joined;
                    let right = able & !straight & !edges.last & !(joined >> 1);
                    for (corners, distance) in [(left, distance + 1), (right, distance - 1)] {
                        let links = equal_behind(simd, cells, word, corners, distance);
                        link(parents, &words, word, links, distance);
                    }
                }
            },
        );
    }
    words
}

/// Those of `bits` in `word` that equal the cell `distance` earlier in the slice.
#[inline(always)]
fn equal_behind<T: PartialEq>(
    simd: Simd,
    cells: &[T],
    word: usize,
    bits: u64,
    distance: usize,
) -> u64 {
    // Near the start of the slice, the first cells have nothing that far behind them.
    let skipped = distance.saturating_sub(word * WORD);
    if bits & !first_cells(skipped) == 0 {
        return 0;
    }
    let first = word * WORD + skipped;
    let equal = simd.compare(&cells[first..], &cells[first - distance..], T::eq);
    bits & later(equal, skipped)
}

/// Unites the run of each of `bits` in `word` with that of the cell `distance` earlier.
#[inline(always)]
fn link(parents: &mut [u32], words: &[Runs], word: usize, bits: u64, distance: usize) {
    if bits == 0 {
        return;
    }
    let here = words[word];
    let behind = window(words, (word * WORD).wrapping_sub(distance).cast_signed());
    for position in positions(bits) {
        unite(
            parents,
            here.number_at(position),
            behind.number_at(position),
        );
    }
}

/// The run numbers of the 64 cells from `first`, which may lie up to 63 cells before the slice.
#[inline(always)]
fn window(words: &[Runs], first: isize) -> Runs {
    let (word, skipped) = (first >> WORD.ilog2(), first.cast_unsigned() % WORD);
    let runs = |word: isize| words.get(word.cast_unsigned()).copied().unwrap_or_default();
    let (low, high) = (runs(word), runs(word + 1));
    Runs {
        land: low.land >> skipped | later(high.land, WORD - skipped),
        starts: low.starts >> skipped | later(high.starts, WORD - skipped),
        before: low.before + (low.starts & first_cells(skipped)).count_ones(),
    }
}

/// Merges two trees by Rem's algorithm. No parent is ever later than its child.
#[inline(always)]
fn unite(parents: &mut [u32], mut a: u32, mut b: u32) {
    let (mut above_a, mut above_b) = (parents[a as usize], parents[b as usize]);
    while above_a != above_b {
        if above_a < above_b {
            (a, b, above_a, above_b) = (b, a, above_b, above_a);
        }
        parents[a as usize] = above_b;
        if above_a == a {
            return;
        }
        (a, above_a) = (above_a, parents[above_a as usize]);
    }
}

/// Replaces each run's parent with its island's label, and returns the number of islands.
pub fn number_islands(parents: &mut [u32]) -> usize {
    let mut count = 0;
    for run in 0..parents.len() {
        let parent = parents[run] as usize;
        let is_root = parent == run;
        count += u32::from(is_root);
        parents[run] = if is_root { count } else { parents[parent] };
    }
    count as usize
}
