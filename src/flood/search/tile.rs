//! A fill within 64 × 64 cells, one word for each row.

use std::mem::{replace, take};

use crate::flood::Connectivity;
use crate::flood::word::{WORD, positions, whole_runs};

pub const LAST: usize = WORD - 1;

pub enum Tile {
    /// Every cell is admitted, as in the middle of any large area, so one flag can stand for all.
    Solid {
        is_reached: bool,
    },
    Mixed(Box<Mixed>),
}

impl Tile {
    pub fn new(admitted: [u64; WORD]) -> Self {
        if admitted == [u64::MAX; WORD] {
            return Self::Solid { is_reached: false };
        }
        Self::Mixed(Box::new(Mixed {
            admitted,
            open: admitted,
            unsettled: 0,
            exits: Exits::default(),
        }))
    }

    #[inline(always)]
    pub fn reached(&self, row: usize) -> u64 {
        match self {
            Self::Solid { is_reached: true } => u64::MAX,
            Self::Solid { is_reached: false } => 0,
            Self::Mixed(tile) => tile.reached(row),
        }
    }

    /// Reaches the open cells at the `columns` of each of the `rows`. Returns whether the tile
    /// was settled and no longer is.
    #[inline(always)]
    pub fn enter(&mut self, rows: u64, columns: u64) -> bool {
        match self {
            Self::Solid { is_reached } => !replace(is_reached, true),
            Self::Mixed(tile) => tile.enter(rows, columns),
        }
    }

    /// Spreads from where the tile was entered until nothing more can be reached.
    #[inline(always)]
    pub fn settle(&mut self, connectivity: Connectivity) -> Exits {
        match self {
            Self::Solid { .. } => Exits {
                left: u64::MAX,
                right: u64::MAX,
            },
            Self::Mixed(tile) => tile.settle(connectivity),
        }
    }
}

pub struct Mixed {
    admitted: [u64; WORD],
    /// Admitted cells that have not been reached.
    open: [u64; WORD],
    /// The rows that have yet to spread to the rows above and below.
    unsettled: u64,
    exits: Exits,
}

/// The rows in which the first and the last column have been newly reached.
#[derive(Clone, Copy, Default)]
pub struct Exits {
    pub left: u64,
    pub right: u64,
}

const UP: usize = 0;
const DOWN: usize = 1;

impl Mixed {
    #[inline(always)]
    fn reached(&self, row: usize) -> u64 {
        self.admitted[row] & !self.open[row]
    }

    #[inline(always)]
    fn enter(&mut self, rows: u64, columns: u64) -> bool {
        let (mut entered, mut exits) = (0, self.exits);
        for row in positions(rows) {
            if self.fill_runs(row, columns, &mut exits) != 0 {
                entered |= 1 << row;
            }
        }
        let was_settled = self.unsettled == 0;
        self.unsettled |= entered;
        self.exits = exits;
        was_settled && entered != 0
    }

    #[inline(always)]
    fn settle(&mut self, connectivity: Connectivity) -> Exits {
        let mut exits = take(&mut self.exits);
        let [mut up, mut down] = [take(&mut self.unsettled); 2];
        while up | down != 0 {
            up |= self.sweep::<DOWN>(down, connectivity, &mut exits);
            down = self.sweep::<UP>(take(&mut up), connectivity, &mut exits);
        }
        exits
    }

    /// Spreads from the rows `sources` in one direction. Returns the rows that can spread back.
    #[inline(always)]
    fn sweep<const DIRECTION: usize>(
        &mut self,
        mut sources: u64,
        connectivity: Connectivity,
        exits: &mut Exits,
    ) -> u64 {
        let mut turning_back = 0;
        while sources != 0 {
            let (mut row, step) = match DIRECTION {
                DOWN => (sources.trailing_zeros() as usize, 1),
                _ => (sources.ilog2() as usize, -1),
            };
            loop {
                sources &= !(1 << row);
                let next = row.wrapping_add_signed(step);
                if next >= WORD {
                    break;
                }
                let new = self.fill_runs(next, facing(self.reached(row), connectivity), exits);
                if new == 0 {
                    break;
                }
                turning_back |= u64::from(facing(new, connectivity) & self.open[row] != 0) << next;
                row = next;
            }
        }
        turning_back
    }

    /// Reaches each open run of `row` that has one of `bits`, and returns those runs.
    #[inline(always)]
    fn fill_runs(&mut self, row: usize, bits: u64, exits: &mut Exits) -> u64 {
        let open = self.open[row];
        if bits & open == 0 {
            return 0;
        }
        let new = whole_runs(bits & open, open & (open << 1));
        self.open[row] = open ^ new;
        exits.left |= (new & 1) << row;
        exits.right |= (new >> LAST) << row;
        new
    }
}

/// The cells of the next line that are neighbours of `bits`.
#[inline(always)]
pub fn facing(bits: u64, connectivity: Connectivity) -> u64 {
    match connectivity {
        Connectivity::Face => bits,
        Connectivity::Full => bits | bits << 1 | bits >> 1,
    }
}
