//! Cuts the land into runs, and links each to the earlier runs that it touches.

use super::forest::{adopt, unite};
use super::runs::Runs;
use super::touches::{Comparer, Touches};
use crate::flood::Connectivity;
use crate::flood::layout::{Layout, RowsBehind};
use crate::flood::simd::Simd;
use crate::flood::word::{WORD, positions};

/// Finds the runs of every word, and joins those that touch into the trees of `parents`.
pub fn connect<T: PartialEq>(
    simd: Simd,
    cells: &[T],
    layout: &Layout,
    connectivity: Connectivity,
    water: &[T],
    parents: &mut [u32],
) -> Vec<Runs> {
    simd.run(
        #[inline(always)]
        |simd| {
            let grid = Comparer { simd, cells };
            // Naming each constant gives it a loop of its own.
            match connectivity {
                Connectivity::Face => grid.connect(layout, Connectivity::Face, water, parents),
                Connectivity::Full => grid.connect(layout, Connectivity::Full, water, parents),
            }
        },
    )
}

impl<T: PartialEq> Comparer<'_, T> {
    #[inline(always)]
    fn connect(
        &self,
        layout: &Layout,
        connectivity: Connectivity,
        water: &[T],
        parents: &mut [u32],
    ) -> Vec<Runs> {
        let mut rows_behind = RowsBehind::new(layout, connectivity);
        let mut words = vec![Runs::default(); layout.words()];
        let mut before = 0;
        for (word, phase) in (0..words.len()).zip(layout.along.phases()) {
            words[word].before = before;
            let land = self.simd.equal_to_none(&self.cells[word * WORD..], water);
            if land == 0 {
                continue;
            }
            let edges = layout.along.edges_at(phase);
            let starts = land & !self.equal_behind(word, land & !edges.first, 1);
            let here = Runs {
                land,
                starts,
                before,
            };
            words[word] = here;
            plant(parents, &here);
            before = here.after();

            let (mut orphans, mut unlinked) = (starts, land);
            for (nth, row) in rows_behind.of(word).iter().enumerate() {
                let able = unlinked & row.able;
                let touches = self.touches(word, &here, able, edges, row.distance, connectivity);
                if touches.any() != 0 {
                    let first = (word * WORD).wrapping_sub(row.distance).cast_signed();
                    touches.link(parents, &here, &Runs::window(&words, first), orphans);
                    orphans = 0;
                }
                if nth == 0 && connectivity == Connectivity::Full {
                    // That neighbour touches all the other earlier ones, and is linked to them.
                    unlinked &= !touches.straight;
                }
            }
        }
        words
    }
}

/// Makes each run that begins in a word a tree of its own.
#[inline(always)]
fn plant(parents: &mut [u32], here: &Runs) {
    const FEW: usize = 8;
    // A fixed count is quicker than the exact one, and later words overwrite the excess.
    let mut number = |count: usize| {
        for (i, parent) in parents[here.before as usize..][..count]
            .iter_mut()
            .enumerate()
        {
            *parent = here.before.wrapping_add(i as u32);
        }
    };
    match here.starts.count_ones() as usize {
        ..=FEW => number(FEW),
        _ => number(WORD),
    }
}

impl Touches {
    /// Links the runs `here` to those `behind`. `orphans` marks the starts of runs with no link.
    #[inline(always)]
    fn link(&self, parents: &mut [u32], here: &Runs, behind: &Runs, orphans: u64) {
        // Two runs that lie side by side need to be linked only where that begins.
        let links = self.left | self.straight & (here.starts | behind.starts) | self.right;
        if links == 0 {
            return;
        }
        // A corner's run is the one before or after that of the cell straight behind.
        let (earlier, later) = (self.left & behind.starts, self.right & !self.left);
        let pair = |at: usize| {
            let (earlier, later) = ((earlier >> at & 1) as u32, (later >> at & 1) as u32);
            (
                here.through(at) - 1,
                behind.through(at) + later - earlier - 1,
            )
        };

        // Subtracting a run's start borrows as far as its first link, or else its last cell.
        // Adoptions come first, since a union may give an orphan a parent.
        let adoptions = links & !(links | here.lasts()).wrapping_sub(orphans);
        for (run, other) in positions(adoptions).map(pair) {
            adopt(parents, run, other);
        }
        for (run, other) in positions(links & !adoptions).map(pair) {
            unite(parents, run, other);
        }
        for at in positions(self.left & self.right) {
            unite(parents, here.through(at) - 1, behind.through(at));
        }
    }
}
