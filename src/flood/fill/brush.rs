//! Finds and paints the runs of one colour: short ones cell by cell, long ones by whole words.

use std::ops::Range;

use crate::flood::simd::Simd;
use crate::flood::word::{WORD, first_cells};

pub struct Brush<T> {
    pub simd: Simd,
    pub target: T,
    /// It differs from the target.
    pub colour: T,
}

impl<T: PartialEq + Clone> Brush<T> {
    /// Up to this many cells are quicker to take one by one than as a word.
    const FEW: usize = if size_of::<T>() == 1 { 10 } else { 20 };

    /// The first of the `columns` of `line` that has the target colour. They may go past its end.
    #[inline(always)]
    pub fn find(&self, line: &[T], columns: Range<usize>) -> Option<usize> {
        let Range { mut start, end } = columns;
        while *line.get(start)? != self.target {
            start += 1;
            if start >= end {
                return None;
            }
            if start + Self::FEW < end && line.len() >= WORD {
                return self.find_by_words(line, start, end.min(line.len()));
            }
        }
        Some(start)
    }

    /// Paints the run that holds `column`, which has the target colour.
    #[inline(always)]
    pub fn paint_run(&self, line: &mut [T], column: usize, likely_end: usize) -> Range<usize> {
        let mut start = column;
        while self.paint_cell(line, start.wrapping_sub(1)) {
            start -= 1;
            if start + Self::FEW == column && line.len() >= WORD {
                start = self.paint_words_before(line, start);
                break;
            }
        }
        if column + Self::FEW < likely_end && line.len() >= WORD {
            return start..self.paint_words_from(line, column);
        }
        line[column].clone_from(&self.colour);
        let mut end = column + 1;
        while self.paint_cell(line, end) {
            end += 1;
            if end == column + 2 * Self::FEW && line.len() >= WORD {
                return start..self.paint_words_from(line, end);
            }
        }
        start..end
    }

    /// Paints a cell if it is there and has the target colour, and returns whether it did.
    #[inline(always)]
    fn paint_cell(&self, line: &mut [T], column: usize) -> bool {
        let cell = line.get_mut(column).filter(|cell| **cell == self.target);
        cell.map(|cell| cell.clone_from(&self.colour)).is_some()
    }

    // The rest need a line of at least a word. At its ends they move their word to fit.

    #[inline(always)]
    fn find_by_words(&self, line: &[T], mut at: usize, end: usize) -> Option<usize> {
        self.simd.run(
            #[inline(always)]
            move |simd| {
                while at < end {
                    let first = at.min(line.len() - WORD);
                    match simd.equal(&line[first..][..WORD], &self.target) >> (at - first) {
                        0 => at += WORD,
                        matches => {
                            at += matches.trailing_zeros() as usize;
                            break;
                        }
                    }
                }
                (at < end).then_some(at)
            },
        )
    }

    /// Paints forwards from `at`, and returns the end of the run.
    #[inline(always)]
    fn paint_words_from(&self, line: &mut [T], mut at: usize) -> usize {
        self.simd.run(
            #[inline(always)]
            move |simd| {
                let (target, colour) = (self.target.clone(), self.colour.clone());
                while at < line.len() {
                    let first = at.min(line.len() - WORD);
                    let word = line[first..].first_chunk_mut().expect("a whole word");
                    let matches = simd.equal(word, &target) >> (at - first);
                    if matches != u64::MAX {
                        let len = matches.trailing_ones() as usize;
                        simd.paint(word, first_cells(len) << (at - first), &colour);
                        return at + len;
                    }
                    simd.fill(word, &colour);
                    at += WORD;
                }
                at
            },
        )
    }

    /// Paints backwards from the cell before `at`, and returns the start of the run.
    #[inline(always)]
    fn paint_words_before(&self, line: &mut [T], mut at: usize) -> usize {
        self.simd.run(
            #[inline(always)]
            move |simd| {
                let (target, colour) = (self.target.clone(), self.colour.clone());
                while at > 0 {
                    let end = at.max(WORD);
                    let word = line[..end].last_chunk_mut().expect("a whole word");
                    let matches = simd.equal(word, &target) << (end - at);
                    if matches != u64::MAX {
                        let len = matches.leading_ones() as usize;
                        simd.paint(word, !first_cells(WORD - len) >> (end - at), &colour);
                        return at - len;
                    }
                    simd.fill(word, &colour);
                    at -= WORD;
                }
                at
            },
        )
    }
}
