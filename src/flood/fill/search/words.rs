//! The search for any grid, from word to word.

use super::sparse::Sparse;
use super::{Classify, Lines, Starts};
use crate::flood::Connectivity;
use crate::flood::layout::{Layout, RowMoves};
use crate::flood::word::{WORD, first_cells, whole_runs, words_of};

/// The number of words that are classified together.
const PAGE: usize = 16;

struct Word {
    admitted: u64,
    /// Admitted cells that have not been reached.
    open: u64,
    /// Reached cells whose neighbours have not been tried.
    pending: u64,
}

/// The words that a search came near.
pub struct Words {
    cells: usize,
    count: usize,
    pages: Sparse<Box<[Word; PAGE]>>,
}

impl Words {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        for (number, page) in self.pages.iter() {
            for (word, state) in (number * PAGE..).zip(page.iter()) {
                if state.admitted != state.open {
                    visit(word * WORD, state.admitted & !state.open);
                }
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, word: usize, classify: Classify) -> &mut Word {
        let number = word / PAGE;
        if !self.pages.contains(number) {
            self.load(number, classify);
        }
        &mut self.pages.get_mut(number)[word % PAGE]
    }

    #[cold]
    fn load(&mut self, number: usize, classify: Classify) {
        let (first, mut admitted) = (number * PAGE, [0; WORD]);
        let lines = Lines {
            first: first * WORD,
            stride: WORD,
            chosen: first_cells(PAGE.min(self.count - first)),
            columns: u64::MAX,
        };
        classify(&lines, &mut admitted);
        let untouched = |i| {
            let admitted = admitted[i] & first_cells(self.cells.saturating_sub((first + i) * WORD));
            Word {
                admitted,
                open: admitted,
                pending: 0,
            }
        };
        self.pages
            .insert(number, Box::new(std::array::from_fn(untouched)));
    }
}

#[inline(always)]
pub fn search(
    layout: &Layout,
    connectivity: Connectivity,
    starts: Starts,
    classify: Classify,
) -> Words {
    let count = layout.words();
    let pages = Sparse::new(count.div_ceil(PAGE));
    let mut moves = RowMoves::new(layout, connectivity);
    let mut search = WordSearch {
        words: Words {
            cells: layout.cells,
            count,
            pages,
        },
        pending: Vec::new(),
        classify,
    };
    for (word, bits) in starts.flat_map(words_of) {
        search.offer(word, bits);
    }
    while let Some(word) = search.pending.pop() {
        search.expand(word, layout, connectivity, &mut moves);
    }
    search.words
}

struct WordSearch<'a> {
    words: Words,
    pending: Vec<usize>,
    classify: Classify<'a>,
}

impl WordSearch<'_> {
    /// Completes the runs that were reached in `word`, and offers their neighbours.
    #[inline(always)]
    fn expand(
        &mut self,
        word: usize,
        layout: &Layout,
        connectivity: Connectivity,
        moves: &mut RowMoves,
    ) {
        let edges = layout.along.edges(word);
        let state = self.words.word(word, self.classify);
        let seeds = std::mem::take(&mut state.pending);
        let free = state.open | seeds;
        let reached = whole_runs(seeds, free & (free << 1) & !edges.first);
        state.open &= !reached;

        let (can_go_left, can_go_right) = (reached & !edges.first, reached & !edges.last);
        let (before, after) = (can_go_left << (WORD - 1), can_go_right >> (WORD - 1));

        match connectivity {
            Connectivity::Face => self.offer_across(word, reached, moves),
            Connectivity::Full => {
                // A diagonal move is a step along the row, onto any cell, then a step across.
                let widened = reached | can_go_left >> 1 | can_go_right << 1;
                let sources = [
                    (word.wrapping_sub(1), before),
                    (word, widened),
                    (word + 1, after),
                ];
                for (word, bits) in sources {
                    if bits != 0 {
                        self.offer_across(word, bits, moves);
                    }
                }
            }
        }
        // Offered last, these are expanded first, so the search follows the order of memory.
        self.offer(word.wrapping_sub(1), before);
        self.offer(word + 1, after);
    }

    /// Offers the cells in neighbouring rows that face `bits`.
    #[inline(always)]
    fn offer_across(&mut self, word: usize, bits: u64, moves: &mut RowMoves) {
        moves.for_each(
            word,
            bits,
            #[inline(always)]
            |offset, bits| {
                let landing = word.wrapping_add_signed(offset >> WORD.ilog2());
                let moved = u128::from(bits) << (offset.cast_unsigned() % WORD);
                self.offer(landing, moved as u64);
                self.offer(landing.wrapping_add(1), (moved >> WORD) as u64);
            },
        );
    }

    /// Reaches those of `bits` that are admitted. `word` may lie outside the grid.
    #[inline(always)]
    fn offer(&mut self, word: usize, bits: u64) {
        if bits == 0 || word >= self.words.count {
            return;
        }
        let state = self.words.word(word, self.classify);
        let new = bits & state.open;
        if new != 0 {
            if state.pending == 0 {
                self.pending.push(word);
            }
            state.open ^= new;
            state.pending |= new;
        }
    }
}
