//! Which cells a fill may enter.

use super::search::Lines;
use crate::flood::Tolerance;
use crate::flood::simd::Simd;
use crate::flood::word::{WORD, positions};

#[derive(Clone, Debug)]
pub struct Rule<T> {
    pub target: Option<T>,
    pub tolerance: Option<Distance<T>>,
    pub border: Option<(T, Option<Distance<T>>)>,
    pub walls: Vec<T>,
}

/// A distance with the test that uses it. The pointer lets other options do without [`Tolerance`].
#[derive(Clone, Debug)]
pub struct Distance<T>(T, fn(&mut Sieve<T>, Keep, &T, &T));

impl<T: Tolerance> Distance<T> {
    pub fn new(distance: T) -> Self {
        Self(distance, |sieve, keep, colour, distance| {
            sieve.sift(
                keep,
                #[inline(always)]
                |simd, cells| simd.near(cells, colour, distance),
            );
        })
    }
}

impl<T: PartialEq> Rule<T> {
    pub fn has_conflict(&self) -> bool {
        self.border.is_some() && (self.target.is_some() || self.tolerance.is_some())
    }

    /// The one colour that a fill from `start` enters, if it enters just one.
    #[inline]
    pub fn exact_target<'a>(&'a self, start: &'a T) -> Option<&'a T> {
        let target = self.target.as_ref().unwrap_or(start);
        let is_exact = self.border.is_none() && self.tolerance.is_none();
        (is_exact && start == target && !self.walls.contains(start)).then_some(target)
    }

    /// Whether starts of these two colours admit the same cells.
    pub fn is_same_for(&self, one: &T, other: &T) -> bool {
        self.target.is_some() || self.border.is_some() || one == other
    }

    /// Sets the `words` of `lines` to the cells that a fill from the colour `start` may enter.
    #[inline]
    pub fn classify(
        &self,
        simd: Simd,
        cells: &[T],
        start: &T,
        lines: &Lines,
        words: &mut [u64; WORD],
    ) {
        let mut sieve = Sieve {
            simd,
            cells,
            lines,
            words,
            untested: lines.columns,
        };
        match &self.border {
            Some((border, distance)) => sieve.test(Keep::Others, border, distance.as_ref()),
            None => {
                let target = self.target.as_ref().unwrap_or(start);
                sieve.test(Keep::Matches, target, self.tolerance.as_ref());
            }
        }
        for wall in &self.walls {
            sieve.test(Keep::Others, wall, None);
        }
    }

    /// As [`classify`](Self::classify), with `predicate` in place of every test but the walls.
    pub fn classify_by(
        &self,
        predicate: impl Fn(&T) -> bool,
        cells: &[T],
        lines: &Lines,
        words: &mut [u64; WORD],
    ) {
        for line in positions(lines.chosen) {
            let first = lines.first + line * lines.stride;
            words[line] = 0;
            for column in positions(lines.columns) {
                let Some(cell) = cells.get(first + column) else {
                    break;
                };
                let is_admitted = !self.walls.contains(cell) && predicate(cell);
                words[line] |= u64::from(is_admitted) << column;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Matches,
    Others,
}

/// Words with a bit for each cell of `lines` that has passed every test.
struct Sieve<'a, T> {
    simd: Simd,
    cells: &'a [T],
    lines: &'a Lines,
    words: &'a mut [u64; WORD],
    /// What each word starts with, until the first test has put it there.
    untested: u64,
}

impl<T> Sieve<'_, T> {
    #[inline]
    fn test(&mut self, keep: Keep, colour: &T, distance: Option<&Distance<T>>)
    where
        T: PartialEq,
    {
        match distance {
            Some(Distance(distance, test)) => test(self, keep, colour, distance),
            None => self.sift(
                keep,
                #[inline(always)]
                |simd, cells| simd.equal(cells, colour),
            ),
        }
    }

    #[inline(always)]
    fn sift(&mut self, keep: Keep, matches: impl Fn(Simd, &[T]) -> u64) {
        let (cells, lines, words) = (self.cells, *self.lines, &mut *self.words);
        let untested = std::mem::take(&mut self.untested);
        let flip = if keep == Keep::Others { u64::MAX } else { 0 };
        self.simd.run(
            #[inline(always)]
            move |simd| {
                let last_word = cells.len().saturating_sub(WORD);
                for line in positions(lines.chosen) {
                    let first = lines.first + line * lines.stride;
                    // A whole word is quickest, so near the end of the slice it starts earlier.
                    let from = first.min(last_word);
                    let found = matches(simd, &cells[from..]) >> (first - from);
                    words[line] = (words[line] | untested) & (found ^ flip);
                }
            },
        );
    }
}
