//! Turns the labels of runs into those of cells, and measures the islands on the way.

use super::candidates::Candidates;
use super::ranked::RankedSet;
use super::records::{RowCursor, record_len};
use super::runs::Runs;
use crate::flood::huge_pages;
use crate::flood::layout::Layout;
use crate::flood::simd::Simd;
use crate::flood::word::{WORD, first_cells, positions};

/// Up to this many runs in a word are quicker to measure one by one than to sort by island.
const FEW_RUNS: u32 = 4;

/// What is known of a grid once its runs have labels.
pub struct Plan<'a> {
    pub layout: &'a Layout,
    pub words: &'a [Runs],
    /// Their lone cells are not measured. Empty if every island gets a record.
    pub candidates: &'a [Candidates],
    /// The islands that get a record, if not all do.
    pub recorded: Option<&'a RankedSet>,
}

impl Plan<'_> {
    /// Spreads the runs' labels over their cells, and returns the islands' records.
    pub fn spread_and_measure(
        &self,
        simd: Simd,
        island_count: usize,
        labels: &mut [u32],
    ) -> Vec<u32> {
        let middle_axes = self.layout.across.len().saturating_sub(1);
        let record_count = self.recorded.map_or(island_count, RankedSet::len);
        let mut records = huge_pages::zeros(record_count * record_len(middle_axes));
        simd.run(
            #[inline(always)]
            |simd| {
                // Naming each constant gives planes and volumes a loop of their own.
                match middle_axes {
                    0 => self.visit_words(simd, labels, &mut records, &mut []),
                    1 => self.visit_words(simd, labels, &mut records, &mut [0]),
                    n => self.visit_words(simd, labels, &mut records, &mut vec![0; n]),
                }
            },
        );
        records
    }

    #[inline(always)]
    fn visit_words(&self, simd: Simd, labels: &mut [u32], records: &mut [u32], middle: &mut [u32]) {
        let &Self {
            layout,
            words,
            candidates,
            recorded,
        } = self;
        let mut row = RowCursor::last(layout, middle);
        // Going backwards overwrites only the labels of runs that are done with.
        for (word, runs) in words.iter().enumerate().rev() {
            let base = word * WORD;
            spread(simd, runs, base, labels);
            let labels = labels[base..].first_chunk().expect("whole words");
            let mut land =
                runs.land & !candidates.get(word).map_or(0, |candidates| candidates.lone);
            while land != 0 {
                row.back_to(base + land.ilog2() as usize);
                let earlier_rows = first_cells(row.first_cell().saturating_sub(base));
                measure(
                    simd,
                    runs,
                    land & !earlier_rows,
                    labels,
                    #[inline(always)]
                    |label, at, area| {
                        let island = label as usize - 1;
                        let record = match recorded {
                            Some(recorded) => recorded.rank(island),
                            None => island,
                        };
                        row.record(records, record, base + at.0, base + at.1, area);
                    },
                );
                land &= earlier_rows;
            }
        }
    }
}

/// Writes the labels of the word that begins at the cell `base`.
#[inline(always)]
fn spread(simd: Simd, runs: &Runs, base: usize, labels: &mut [u32]) {
    let firsts = runs.firsts();
    // The run that holds the cell at `position`, or else the next.
    let run_from = |position: usize| {
        let starts = (runs.starts & first_cells(position)).count_ones();
        (runs.before + starts - (runs.joined() >> position & 1) as u32) as usize
    };
    if firsts.count_ones() <= 1 {
        let label = labels[run_from(0)];
        let (groups, _) = labels[base..base + WORD].as_chunks_mut();
        for (group, land) in groups.iter_mut().zip(runs.land.to_le_bytes()) {
            *group = simd.pick(&[label; 8], &[0; 8], land);
        }
        return;
    }
    for position in (0..WORD / 8).rev().map(|group| group * 8) {
        let land = (runs.land >> position) as u8;
        let firsts = (runs.starts >> position) as u8 | land & 1;
        let of_runs = labels[run_from(position)..].first_chunk();
        let of_runs = of_runs.expect("no run is later than its cells");
        let of_cells = simd.pick(of_runs, &NTH_RUN[usize::from(firsts)], land);
        labels[base + position..][..8].copy_from_slice(&of_cells);
    }
}

/// For each way in which runs can begin among eight cells, which of those runs each cell is in.
static NTH_RUN: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (firsts, cell) = (entry / 8, entry % 8);
        table[firsts][cell] = ((firsts as u8) << (7 - cell))
            .count_ones()
            .saturating_sub(1) as u8;
        entry += 1;
    }
    table
};

/// Calls `record` with the label, first and last position and area of each piece of `land`.
#[inline(always)]
fn measure(
    simd: Simd,
    runs: &Runs,
    mut land: u64,
    labels: &[u32; WORD],
    mut record: impl FnMut(u32, (usize, usize), u32),
) {
    if (runs.starts & land).count_ones() > FEW_RUNS {
        // Many runs are often of one island, which can take them all at once.
        let first = land.trailing_zeros() as usize % WORD;
        let label = labels[first];
        let same = land & simd.equal(labels, &label);
        record(
            label,
            (first, (same | 1).ilog2() as usize),
            same.count_ones(),
        );
        land &= !same;
    }
    let mut lasts = runs.lasts() & land;
    for first in positions(runs.firsts() & land) {
        let last = lasts.trailing_zeros() as usize;
        lasts &= lasts.wrapping_sub(1);
        record(labels[first], (first, last), (last + 1 - first) as u32);
    }
}
