//! A fill within 64 × 64 cells, one word for each row.

use std::mem::{replace, take};

use super::{Classify, Lines};
use crate::flood::Connectivity;
use crate::flood::word::{WORD, first_cells, positions, span, whole_runs};

pub const LAST: usize = WORD - 1;

pub enum Tile {
    /// Every cell is admitted, as in the middle of any large area, so one flag can stand for all.
    Solid {
        is_reached: bool,
    },
    Mixed(Box<Mixed>),
}

impl Tile {
    /// A tile that classifies its `lines` as the fill comes near them.
    pub fn unread(lines: Lines) -> Self {
        Self::Mixed(Box::new(Mixed::new(lines)))
    }

    pub fn read(admitted: &[u64; WORD]) -> Self {
        if admitted.iter().fold(u64::MAX, |all, row| all & row) == u64::MAX {
            return Self::Solid { is_reached: false };
        }
        let mut tile = Box::new(Mixed::new(Lines::default()));
        tile.admitted = *admitted;
        Self::Mixed(tile)
    }

    /// The reached cells of each row.
    #[inline(always)]
    pub fn reached(&self) -> &[u64; WORD] {
        match self {
            Self::Solid { is_reached: true } => &[u64::MAX; WORD],
            Self::Solid { is_reached: false } => &[0; WORD],
            Self::Mixed(tile) => &tile.reached,
        }
    }

    #[inline(always)]
    pub fn reached_lines(&self) -> ReachedLines {
        match self {
            Self::Solid { is_reached: true } => ReachedLines::ALL,
            Self::Solid { is_reached: false } => ReachedLines::default(),
            Self::Mixed(tile) => tile.reached_lines,
        }
    }

    /// Reaches the open cells at the `columns` of each of the `rows`. Returns whether the tile
    /// was settled and no longer is.
    #[inline(always)]
    pub fn enter(&mut self, rows: u64, columns: u64, classify: Classify) -> bool {
        match self {
            Self::Solid { is_reached } => !replace(is_reached, true),
            Self::Mixed(tile) => tile.enter(rows, columns, classify),
        }
    }

    /// Spreads from where the tile was entered until nothing more can be reached. Returns the
    /// rows in which the first and the last column have been reached since the last call.
    #[inline(always)]
    pub fn settle(&mut self, connectivity: Connectivity, classify: Classify) -> [u64; 2] {
        let Self::Mixed(tile) = self else {
            return [u64::MAX; 2];
        };
        tile.settle(connectivity, classify);
        let ReachedLines { left, right, .. } = tile.reached_lines;
        let [old_left, old_right] = replace(&mut tile.reported, [left, right]);
        [left & !old_left, right & !old_right]
    }
}

pub struct Mixed {
    /// The rows that are not classified yet. Until they are, they admit nothing.
    unread: Lines,
    admitted: [u64; WORD],
    reached: [u64; WORD],
    /// The rows that have yet to spread to the rows above and below.
    unsettled: u64,
    reached_lines: ReachedLines,
    reported: [u64; 2],
}

/// Where a tile has been reached.
#[derive(Clone, Copy, Default)]
pub struct ReachedLines {
    pub rows: u64,
    pub columns: u64,
    /// The rows in which the first column has been.
    left: u64,
    /// The rows in which the last column has been.
    right: u64,
}

impl ReachedLines {
    const ALL: Self = Self {
        rows: u64::MAX,
        columns: u64::MAX,
        left: u64::MAX,
        right: u64::MAX,
    };
}

const UP: usize = 0;
const DOWN: usize = 1;

impl Mixed {
    #[inline(always)]
    fn new(unread: Lines) -> Self {
        Self {
            unread,
            admitted: [0; WORD],
            reached: [0; WORD],
            unsettled: 0,
            reached_lines: ReachedLines::default(),
            reported: [0; 2],
        }
    }

    /// Classifies `rows`, and some on either side: more, the larger the region looks from what it
    /// has reached and from the `front` on which it arrives.
    #[inline(always)]
    fn read(&mut self, rows: u64, front: u64, classify: Classify) {
        let margin = 2 + (self.reached_lines.rows.count_ones() + front.count_ones()) as usize / 2;
        let rows = span(rows);
        let near = first_cells(rows.end + margin) & !first_cells(rows.start.saturating_sub(margin));
        let chosen = self.unread.chosen & near;
        self.unread.chosen ^= chosen;
        classify(
            &Lines {
                chosen,
                ..self.unread
            },
            &mut self.admitted,
        );
    }

    #[inline(always)]
    fn enter(&mut self, mut rows: u64, columns: u64, classify: Classify) -> bool {
        // A neighbour offers back all that it was offered.
        if columns == 1 {
            rows &= !self.reached_lines.left;
        } else if columns == 1 << LAST {
            rows &= !self.reached_lines.right;
        }
        if rows & self.unread.chosen != 0 {
            self.read(rows, columns, classify);
        }
        let (mut entered, mut reached_lines) = (0, self.reached_lines);
        for row in positions(rows) {
            if self.fill_runs(row, columns, &mut reached_lines) != 0 {
                entered |= 1 << row;
            }
        }
        let was_settled = self.unsettled == 0;
        self.unsettled |= entered;
        self.reached_lines = reached_lines;
        was_settled && entered != 0
    }

    #[inline(always)]
    fn settle(&mut self, connectivity: Connectivity, classify: Classify) {
        // Naming each constant gives it a loop of its own.
        match connectivity {
            Connectivity::Face => self.sweep_until_settled(Connectivity::Face, classify),
            Connectivity::Full => self.sweep_until_settled(Connectivity::Full, classify),
        }
    }

    #[inline(always)]
    fn sweep_until_settled(&mut self, connectivity: Connectivity, classify: Classify) {
        let [mut up, mut down] = [take(&mut self.unsettled); 2];
        while up | down != 0 {
            up |= self.sweep::<DOWN>(down, connectivity, classify);
            down = self.sweep::<UP>(take(&mut up), connectivity, classify);
        }
    }

    /// Spreads from the rows `sources` in one direction. Returns the rows that can spread back.
    #[inline(always)]
    fn sweep<const DIRECTION: usize>(
        &mut self,
        mut sources: u64,
        connectivity: Connectivity,
        classify: Classify,
    ) -> u64 {
        let (mut turning_back, mut reached_lines) = (0, self.reached_lines);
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
                let front = facing(self.reached[row], connectivity);
                let new = self.fill_runs(next, front, &mut reached_lines);
                if new != 0 {
                    let can_turn = facing(new, connectivity) & self.open(row) != 0;
                    turning_back |= u64::from(can_turn) << next;
                    row = next;
                } else if self.unread.chosen >> next & 1 != 0 {
                    self.reached_lines = reached_lines;
                    self.read(1 << next, front, classify);
                } else {
                    break;
                }
            }
        }
        self.reached_lines = reached_lines;
        turning_back
    }

    #[inline(always)]
    fn open(&self, row: usize) -> u64 {
        self.admitted[row] & !self.reached[row]
    }

    /// Reaches each open run of `row` that has one of `bits`, and returns those runs.
    #[inline(always)]
    fn fill_runs(&mut self, row: usize, bits: u64, reached_lines: &mut ReachedLines) -> u64 {
        let open = self.open(row);
        if bits & open == 0 {
            return 0;
        }
        let new = whole_runs(bits & open, open & (open << 1));
        self.reached[row] |= new;
        reached_lines.rows |= 1 << row;
        reached_lines.columns |= new;
        reached_lines.left |= (new & 1) << row;
        reached_lines.right |= (new >> LAST) << row;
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
