//! What a correcting solver does next. It knows nothing of buttons: it hands out a task, and hears
//! whether that went well. That lets the proof play every game against it.
//!
//! A task that goes badly where true replies could not make it is a *setback*, and shows that one
//! more lie was told. The lies that have not shown are *spare*. A wrong claim needs one spare lie to
//! arise, and another for each test that it passes. So a claim with as many passes as there are
//! spare lies is true.

use std::ops::Range;

/// The most groups that 400 buttons make.
const MOST_GROUPS: usize = 4;

/// The most batches that one combo can search for a neighbour.
pub const MOST_SEARCHED: usize = 11;

/// All that the ledger knows of a game's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub batches: usize,
    pub batches_per_group: usize,
    pub needs_neighbour: bool,
}

impl Shape {
    pub fn groups(self) -> usize {
        self.batches.div_ceil(self.batches_per_group)
    }

    pub fn batches_of(self, group: usize) -> Range<usize> {
        let start = group * self.batches_per_group;
        start..self.batches.min(start + self.batches_per_group)
    }
}

/// Each says when it goes well.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// The batch is *quiet*: it has no neighbour.
    Scan {
        batch: usize,
    },
    /// The [`first_half`] of these batches is quiet.
    HalveForNeighbour {
        among: Range<usize>,
    },
    /// A scout names a neighbour in the batch.
    Scout {
        batch: usize,
    },
    /// The neighbour, which is from this batch, passes its test.
    Confirm {
        batch: usize,
    },
    /// The batch is read with no impossible reply.
    Read {
        batch: usize,
        reading: Reading,
    },
    /// The group passes every check.
    Test {
        group: usize,
    },
    /// The [`first_half`] of these batches passes the check that their group has just failed.
    HalveForError {
        among: Range<usize>,
    },
    Answer,
    GiveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    First,
    /// The first, trusting the scan that found the batch quiet. What that saves pays for the scan.
    Quiet,
    /// After a setback. It trusts nothing from before.
    Again,
}

/// The batches that a task of halving asks about.
pub fn first_half(among: &Range<usize>) -> Range<usize> {
    let count = (among.len() / 2).min(MOST_SEARCHED);
    among.start..among.start + count
}

/// A set of batches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BatchSet {
    /// Bit `i` stands for batch `i`.
    mask: u32,
}

impl BatchSet {
    pub fn contains(self, batch: usize) -> bool {
        self.mask & (1 << batch) != 0
    }

    pub fn insert(&mut self, batch: usize) {
        self.mask |= 1 << batch;
    }

    pub fn remove(&mut self, batch: usize) {
        self.mask &= !(1 << batch);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ledger {
    shape: Shape,
    task: Task,
    /// The lies that may be told besides those that have shown.
    spare: usize,
    /// The batches that a scan found quiet, until they are read.
    quiet: BatchSet,
    /// The first batch that no reading has been started on.
    unread: usize,
    neighbour_passes: usize,
    group_passes: [usize; MOST_GROUPS],
}

impl Ledger {
    pub fn new(shape: Shape, lies: usize) -> Self {
        let mut ledger = Self {
            shape,
            task: Task::GiveUp,
            spare: lies,
            quiet: BatchSet::default(),
            unread: 0,
            neighbour_passes: 0,
            group_passes: [0; MOST_GROUPS],
        };
        ledger.task = if shape.needs_neighbour {
            ledger.scan(0)
        } else {
            ledger.read_or_test()
        };
        ledger
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Hears how the task went, and picks the next.
    pub fn hear(&mut self, went_well: bool) {
        let task = self.task.clone();
        self.task = if went_well {
            self.after_success(task)
        } else {
            self.after_failure(task)
        };
    }

    fn after_success(&mut self, task: Task) -> Task {
        match task {
            Task::Scan { batch } => {
                self.quiet.insert(batch);
                self.scan(batch + 1)
            }
            Task::HalveForNeighbour { among } => find_neighbour(second_half(&among)),
            Task::Scout { batch } => self.confirm_or_read(batch),
            Task::Confirm { batch } => {
                self.neighbour_passes += 1;
                self.confirm_or_read(batch)
            }
            Task::Read { .. } => self.read_or_test(),
            Task::Test { group } => {
                self.group_passes[group] += 1;
                self.read_or_test()
            }
            Task::HalveForError { among } => find_error(second_half(&among)),
            Task::Answer | Task::GiveUp => task,
        }
    }

    fn after_failure(&mut self, task: Task) -> Task {
        match task {
            // These only search, so either reply may be true.
            Task::Scan { batch } => Task::Scout { batch },
            Task::HalveForNeighbour { among } => find_neighbour(first_half(&among)),
            Task::HalveForError { among } => find_error(first_half(&among)),
            Task::Answer | Task::GiveUp => task,

            // The rest are setbacks.
            _ if self.spare == 0 => Task::GiveUp,
            Task::Scout { .. } => {
                self.set_back();
                find_neighbour(0..self.shape.batches)
            }
            Task::Read { batch, .. } => {
                self.set_back();
                read_again(batch)
            }
            // Of a pass and a failure, one is a lie. Dropping both costs less than a repair.
            Task::Confirm { batch } if self.neighbour_passes > 0 => {
                self.neighbour_passes -= 1;
                self.set_back();
                self.confirm_or_read(batch)
            }
            Task::Test { group } if self.group_passes[group] > 0 => {
                self.group_passes[group] -= 1;
                self.set_back();
                self.read_or_test()
            }
            Task::Confirm { batch } => {
                self.set_back();
                Task::Scout { batch }
            }
            Task::Test { group } => {
                self.set_back();
                find_error(self.shape.batches_of(group))
            }
        }
    }

    /// Counts a lie that has shown.
    fn set_back(&mut self) {
        self.spare -= 1;
        // No more passes than that ever matter. Forgetting them leaves the proof far fewer ledgers.
        self.neighbour_passes = self.neighbour_passes.min(self.spare);
        for passes in &mut self.group_passes {
            *passes = self.spare.min(*passes);
        }
    }

    /// The last batch needs no scan: if all others are quiet, it has the neighbour.
    fn scan(&self, batch: usize) -> Task {
        if batch + 1 < self.shape.batches {
            Task::Scan { batch }
        } else {
            Task::Scout { batch }
        }
    }

    /// A false neighbour would spoil every reading, so none starts until the neighbour is certain.
    fn confirm_or_read(&mut self, batch: usize) -> Task {
        if self.neighbour_passes < self.spare {
            return Task::Confirm { batch };
        }
        // If a scan called the neighbour's own batch quiet, that lie has had its setback already.
        self.quiet.remove(batch);
        self.read_or_test()
    }

    /// Reads each batch once, and then tests the groups in turn until all are certain.
    fn read_or_test(&mut self) -> Task {
        if self.unread < self.shape.batches {
            let batch = self.unread;
            self.unread += 1;
            let reading = if self.quiet.contains(batch) {
                Reading::Quiet
            } else {
                Reading::First
            };
            self.quiet.remove(batch);
            return Task::Read { batch, reading };
        }
        let least_tested = (0..self.shape.groups()).min_by_key(|&group| self.group_passes[group]);
        match least_tested {
            Some(group) if self.group_passes[group] < self.spare => Task::Test { group },
            _ => Task::Answer,
        }
    }
}

fn second_half(among: &Range<usize>) -> Range<usize> {
    first_half(among).end..among.end
}

/// Halves until one batch is left, and scouts that.
fn find_neighbour(among: Range<usize>) -> Task {
    if among.len() > 1 {
        Task::HalveForNeighbour { among }
    } else {
        Task::Scout { batch: among.start }
    }
}

/// Halves until one batch is left, and reads that again.
fn find_error(among: Range<usize>) -> Task {
    if among.len() > 1 {
        Task::HalveForError { among }
    } else {
        read_again(among.start)
    }
}

fn read_again(batch: usize) -> Task {
    Task::Read {
        batch,
        reading: Reading::Again,
    }
}
