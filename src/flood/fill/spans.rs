//! How an exact fill in a plane begins: run by run, painting as it goes.
//!
//! That allocates nothing and passes over each cell once, so it is quickest until the region turns
//! out to be ragged. A painted cell no longer matches, so a search can take over at any point.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Region;
use super::bounds::Bounds;
use super::brush::Brush;
use crate::flood::Connectivity;
use crate::flood::word::WORD;

/// A region that leaves this many rows to be tried is ragged.
const MOST_PENDING: usize = 32;
/// So is one that has this many runs for each word of its box, and `SPARE_RUNS` more.
const RUNS_PER_WORD: usize = 2;
const SPARE_RUNS: usize = 200;

/// A row that has yet to be tried, next to the painted columns `from..to`.
#[derive(Clone, Copy)]
struct Pending {
    /// It may lie just outside the plane.
    row: usize,
    from: usize,
    to: usize,
    /// The way from those cells to this row: 1 or -1.
    step: isize,
}

impl Pending {
    /// The row one `step` from the `painted` columns of `row`.
    #[inline(always)]
    fn beside(row: usize, painted: Range<usize>, step: isize) -> Self {
        Self {
            row: row.wrapping_add_signed(step),
            from: painted.start,
            to: painted.end,
            step,
        }
    }

    /// The columns that touch the painted ones. They may go one past the end of the row.
    #[inline(always)]
    fn facing(self, overhang: usize) -> Range<usize> {
        self.from.saturating_sub(overhang)..self.to + overhang
    }
}

/// Paints from `start`, which has the brush's target colour. Returns what was painted, and the
/// cells from which any rest of the region can be reached.
#[inline(always)]
pub fn paint<T: PartialEq + Clone>(
    brush: &Brush<T>,
    cells: &mut [T],
    shape: [usize; 2],
    start: [usize; 2],
    connectivity: Connectivity,
) -> (Region, Vec<Range<usize>>) {
    match connectivity {
        Connectivity::Face => paint_with::<T, 0>(brush, cells, shape, start),
        Connectivity::Full => paint_with::<T, 1>(brush, cells, shape, start),
    }
}

/// `OVERHANG` is how far past the end of a run its neighbours in the next row lie.
#[inline(never)]
fn paint_with<T: PartialEq + Clone, const OVERHANG: usize>(
    brush: &Brush<T>,
    cells: &mut [T],
    [rows, columns]: [usize; 2],
    [row, column]: [usize; 2],
) -> (Region, Vec<Range<usize>>) {
    let line = |row: usize| row * columns..(row + 1) * columns;
    let run = brush.paint_run(&mut cells[line(row)], column, column);
    let mut tally = Tally::new(row, run.clone());
    let mut stack = ArrayVec::<Pending, MOST_PENDING>::new();
    stack.push(Pending::beside(row, run.clone(), -1));
    stack.push(Pending::beside(row, run, 1));

    'all: while !tally.is_ragged()
        && let Some(mut next) = stack.pop()
    {
        while next.row < rows {
            let Pending {
                row,
                from,
                to,
                step,
            } = next;
            let here = &mut cells[line(row)];
            let Some(column) = brush.find(here, next.facing(OVERHANG)) else {
                break;
            };
            let Range { start, end } = brush.paint_run(here, column, to);
            tally.add(row, start..end);
            next = Pending::beside(row, start..end, step);

            // The cells at both ends of this run, and of the one behind, are known not to match.
            let goes_on = end + 1 < to + OVERHANG;
            let (turns_left, turns_right) = (start + 1 < from + OVERHANG, to + 1 < end + OVERHANG);
            if !(goes_on || turns_left || turns_right) {
                continue;
            }
            // Most turnings lead nowhere, which is best found out while their cells are at hand.
            let mut keep_if_open = |turning: Pending| {
                if brush
                    .find(&cells[line(turning.row)], turning.facing(OVERHANG))
                    .is_some()
                {
                    stack.push(turning);
                }
            };
            if goes_on {
                keep_if_open(Pending {
                    row,
                    from: end,
                    to,
                    step,
                });
            }
            if turns_left {
                keep_if_open(Pending::beside(row, start..from, -step));
            }
            if turns_right {
                keep_if_open(Pending::beside(row, to..end, -step));
            }
            if stack.remaining_capacity() <= 3 {
                stack.push(next);
                break 'all;
            }
        }
    }
    let region = Region::new(tally.area, Bounds::from_buf([tally.rows, tally.columns]));
    let frontier = stack.iter().filter(|next| next.row < rows).map(|next| {
        let (first, facing) = (next.row * columns, next.facing(OVERHANG));
        first + facing.start..first + facing.end.min(columns)
    });
    (region, frontier.collect())
}

/// What has been painted.
struct Tally {
    area: usize,
    runs: usize,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Tally {
    #[inline(always)]
    fn new(row: usize, run: Range<usize>) -> Self {
        Self {
            area: run.end - run.start,
            runs: 1,
            rows: row..row + 1,
            columns: run,
        }
    }

    #[inline(always)]
    fn add(&mut self, row: usize, run: Range<usize>) {
        self.area += run.end - run.start;
        self.runs += 1;
        self.rows = self.rows.start.min(row)..self.rows.end.max(row + 1);
        self.columns = self.columns.start.min(run.start)..self.columns.end.max(run.end);
    }

    #[inline(always)]
    fn is_ragged(&self) -> bool {
        let words = || self.rows.len() * self.columns.len().div_ceil(WORD);
        self.runs > SPARE_RUNS && self.runs - SPARE_RUNS > RUNS_PER_WORD * words()
    }
}
