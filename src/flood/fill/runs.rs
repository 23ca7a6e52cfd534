//! A region as ranges of cells.

use std::ops::Range;

use super::Region;
use super::search::Reached;
use crate::flood::word::first_cells;

/// The cells that were reached, as the longest ranges that stay within a row of `shape`.
pub fn of(reached: &Reached, shape: &[usize]) -> (Vec<Range<usize>>, Region) {
    let columns = *shape.last().expect("a shape has an axis");
    let mut runs = Vec::new();
    reached.for_each(|first, mut bits| {
        while bits != 0 {
            let skipped = bits.trailing_zeros() as usize;
            let start = first + skipped;
            let rest_of_row = columns - start % columns;
            let length = rest_of_row.min((bits >> skipped).trailing_ones() as usize);
            runs.push(start..start + length);
            bits &= !first_cells(skipped + length);
        }
    });

    // Tiles are not visited in reading order, and a word ends where a run need not.
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let continues = next.start == run.end && next.start % columns != 0;
        if continues {
            run.end = next.end;
        }
        continues
    });
    let area = runs.iter().map(Range::len).sum();
    (runs, Region::measure(reached, area))
}
