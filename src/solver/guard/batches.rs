//! How a correcting solver cuts the buttons into batches and groups, and what that costs at worst.

use std::ops::Range;

use super::Cost;
use super::checks;
use super::ledger::Shape;
use crate::game::Size;
use crate::solver::design::Design;

/// The buttons from 1 on, in *batches* that one cycle reads, and those in *groups* that one check
/// covers. The last of each may be short.
#[derive(Clone, Copy, Debug)]
pub struct Batches {
    size: Size,
    buttons_per_batch: usize,
    pub shape: Shape,
}

impl Batches {
    /// `size` has two attacks or more.
    pub fn of(size: Size) -> Self {
        // Four attacks have a cycle of 30 too, but reading that again would make a lie dearer.
        let buttons_per_batch = if size.attacks() == 3 { 16 } else { 17 };
        // The largest power of two whose checks fit in a combo. Smaller groups would make a round
        // of tests dearer than a repair.
        let batches_per_group = if size.attacks() == 2 { 16 } else { 8 };
        Self {
            size,
            buttons_per_batch,
            shape: Shape {
                batches: (size.buttons() - 1).div_ceil(buttons_per_batch),
                batches_per_group,
                needs_neighbour: Design::of(size.attacks()).scout.is_some(),
            },
        }
    }

    pub fn buttons_in(self, batches: Range<usize>) -> Range<usize> {
        let start = 1 + batches.start * self.buttons_per_batch;
        let end = 1 + batches.end * self.buttons_per_batch;
        start..end.min(self.size.buttons())
    }

    pub fn buttons_of(self, batch: usize) -> Range<usize> {
        self.buttons_in(batch..batch + 1)
    }

    /// The longest game. The proof finds the same by playing every game against the ledger.
    pub fn cost(self) -> Cost {
        let groups = self.shape.groups();
        let test = checks::of(self.size.attacks()).len();
        let confirm = usize::from(self.shape.needs_neighbour);

        // One lie costs most when it shows late, after the groups before it have passed their tests.
        let lie_in = |group: usize| test * (group + 1) + self.combos_to_repair(group);
        let tests_and_repair = (0..groups).map(lie_in).max().unwrap_or(0);
        let read_all: usize = (0..self.shape.batches)
            .map(|batch| self.combos_to_read(batch))
            .sum();
        let with_one_lie = self.combos_to_open() + confirm + read_all + tests_and_repair;

        // Each further lie asks one more pass of the neighbour, and fails one test. That leads to a
        // repair, or else wastes the round of tests that had been played on the lie's account.
        let per_lie = confirm + test + self.combos_to_repair(0).max(test * groups);
        Cost {
            base: with_one_lie - per_lie,
            per_lie,
        }
    }

    /// A quiet batch saves at least the combo of its scan, so the first batch is the worst to scout.
    fn combos_to_open(self) -> usize {
        let scan = usize::from(self.shape.needs_neighbour && self.shape.batches > 1);
        scan + self.combos_to_scout(0)
    }

    /// A scout for each window, and perhaps a follow-up for the last.
    pub fn combos_to_scout(self, batch: usize) -> usize {
        let Some(scout) = Design::of(self.size.attacks()).scout else {
            return 0;
        };
        let windows = self.buttons_of(batch).len().div_ceil(scout.window);
        windows + usize::from(!scout.follow_ups.is_empty())
    }

    fn combos_to_read(self, batch: usize) -> usize {
        Design::of(self.size.attacks()).combos_to_read(self.buttons_of(batch).len())
    }

    /// Halving the group, and reading its longest batch again.
    fn combos_to_repair(self, group: usize) -> usize {
        let batches = self.shape.batches_of(group);
        let halvings = batches.len().next_power_of_two().ilog2() as usize;
        halvings + self.combos_to_read(batches.start)
    }
}
