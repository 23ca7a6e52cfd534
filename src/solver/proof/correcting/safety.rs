//! Plays the ledger against every liar, to see what harm so many lies can do.
//!
//! In place of buttons, a [`World`] says which batches have a neighbour and which are read wrongly.
//! It relies on what the other parts of the proof show: true replies name a true neighbour and read
//! a batch rightly, and the checks tell right claims from wrong. Beyond that it favours the liar, for
//! whom one lie can turn a whole task any way.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::solver::guard::ledger::{BatchSet, Ledger, Reading, Shape, Task, first_half};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    ReadsWithFalseNeighbour,
    GivesUp,
    AnswersWrongly,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct World {
    ledger: Ledger,
    lies_left: usize,
    /// The batches that truly have a neighbour. Each is forgotten once it is read.
    with_neighbour: BatchSet,
    has_false_neighbour: bool,
    /// The batches that are read wrongly, or not yet read.
    wrong: BatchSet,
    /// While a group is halved: the wrong batches that its failed check sees. `None` if the failure
    /// was a lie. The check may then be one that means nothing by itself, and so go either way.
    seen: Option<BatchSet>,
}

/// One way that a task can go.
struct Turn {
    /// With what the task has changed, before the ledger hears of it.
    world: World,
    went_well: bool,
    is_lie: bool,
}

impl World {
    fn truly(&self, went_well: bool) -> Turn {
        Turn {
            world: self.clone(),
            went_well,
            is_lie: false,
        }
    }

    fn falsely(&self, went_well: bool) -> Turn {
        Turn {
            is_lie: true,
            ..self.truly(went_well)
        }
    }

    /// The true answer to a question of yes or no, and the false one.
    fn either_way(&self, truth: bool) -> Vec<Turn> {
        vec![self.truly(truth), self.falsely(!truth)]
    }

    fn turns(&self, shape: Shape) -> Vec<Turn> {
        match self.ledger.task().clone() {
            Task::Scan { batch } => self.either_way(!self.with_neighbour.contains(batch)),
            Task::HalveForNeighbour { among } => {
                self.either_way(has_none(self.with_neighbour, first_half(&among)))
            }
            Task::Scout { batch } => self.scoutings(batch),
            Task::Confirm { .. } => self.either_way(!self.has_false_neighbour),
            Task::Read { batch, reading } => self.readings(batch, reading),
            Task::Test { group } => self.tests(shape.batches_of(group)),
            Task::HalveForError { among } => match self.seen {
                Some(seen) => self.either_way(has_none(seen, first_half(&among))),
                None => vec![self.truly(true), self.truly(false)],
            },
            Task::Answer | Task::GiveUp => Vec::new(),
        }
    }

    fn scoutings(&self, batch: usize) -> Vec<Turn> {
        let with = |has_false_neighbour| Self {
            has_false_neighbour,
            ..self.clone()
        };
        let honest = with(false).truly(self.with_neighbour.contains(batch));
        vec![honest, with(false).falsely(false), with(true).falsely(true)]
    }

    fn readings(&self, batch: usize, reading: Reading) -> Vec<Turn> {
        let trusts_a_lie = reading == Reading::Quiet && self.with_neighbour.contains(batch);
        let mut right = self.clone();
        right.with_neighbour.remove(batch);
        right.wrong.remove(batch);
        let mut wrong = right.clone();
        wrong.wrong.insert(batch);
        if trusts_a_lie {
            // It goes wrong with no new lie.
            vec![wrong.truly(true), wrong.truly(false)]
        } else {
            vec![right.truly(true), wrong.falsely(true), wrong.falsely(false)]
        }
    }

    fn tests(&self, group: Range<usize>) -> Vec<Turn> {
        let mut turns = vec![self.falsely(false)];
        if has_none(self.wrong, group.clone()) {
            turns.push(self.truly(true));
            return turns;
        }
        turns.push(self.falsely(true));
        // The first check that fails sees some of the group's wrong batches, but not always all.
        let wrong_here = group.filter(|&batch| self.wrong.contains(batch));
        for seen in nonempty_subsets(wrong_here) {
            let mut failure = self.truly(false);
            failure.world.seen = Some(seen);
            turns.push(failure);
        }
        turns
    }

    fn harm(&self) -> Option<Harm> {
        match self.ledger.task() {
            Task::Read { .. } if self.has_false_neighbour => Some(Harm::ReadsWithFalseNeighbour),
            Task::GiveUp => Some(Harm::GivesUp),
            Task::Answer if self.wrong != BatchSet::default() => Some(Harm::AnswersWrongly),
            _ => None,
        }
    }
}

impl Turn {
    /// The next world, unless this needs a lie and none is left.
    fn play(self) -> Option<World> {
        let mut world = self.world;
        world.lies_left = world.lies_left.checked_sub(self.is_lie.into())?;
        world.ledger.hear(self.went_well);
        if !matches!(world.ledger.task(), Task::HalveForError { .. }) {
            world.seen = None;
        }
        Some(world)
    }
}

fn has_none(set: BatchSet, mut batches: Range<usize>) -> bool {
    !batches.any(|batch| set.contains(batch))
}

fn nonempty_subsets(batches: impl Iterator<Item = usize>) -> Vec<BatchSet> {
    let mut subsets = vec![BatchSet::default()];
    for batch in batches {
        for mut subset in subsets.clone() {
            subset.insert(batch);
            subsets.push(subset);
        }
    }
    subsets.split_off(1)
}

/// Every harm that so many `lies` can do to a ledger that allows for `allowed`.
fn harms(shape: Shape, allowed: usize, lies: usize) -> BTreeSet<Harm> {
    let mut unread = BatchSet::default();
    for batch in 0..shape.batches {
        unread.insert(batch);
    }
    let start = |with_neighbour| World {
        ledger: Ledger::new(shape, allowed),
        lies_left: lies,
        with_neighbour,
        has_false_neighbour: false,
        wrong: unread,
        seen: None,
    };
    let secrets = if shape.needs_neighbour {
        nonempty_subsets(0..shape.batches)
    } else {
        vec![BatchSet::default()]
    };

    let mut harms = BTreeSet::new();
    let mut visited = FxHashSet::default();
    let mut open: Vec<World> = secrets.into_iter().map(start).collect();
    while let Some(world) = open.pop() {
        if let Some(harm) = world.harm() {
            harms.insert(harm);
        } else if visited.insert(world.clone()) {
            open.extend(world.turns(shape).into_iter().filter_map(Turn::play));
        }
    }
    harms
}

/// Groups of 2 and 3 let a few batches make several groups, and a group of 8 makes halving deep.
fn small_shapes() -> Vec<Shape> {
    let mut shapes = Vec::new();
    for batches in 1..=6 {
        for batches_per_group in [2, 3, 8] {
            for needs_neighbour in [false, true] {
                shapes.push(Shape {
                    batches,
                    batches_per_group,
                    needs_neighbour,
                });
            }
        }
    }
    shapes
}

#[test]
fn the_lies_that_a_ledger_allows_for_do_no_harm() {
    for shape in small_shapes() {
        for lies in 1..=4 {
            assert_eq!(
                harms(shape, lies, lies),
                [].into(),
                "{shape:?}, {lies} lies"
            );
        }
    }
}

#[test]
fn one_lie_more_can_do_every_harm() {
    for shape in small_shapes() {
        let mut every_harm = BTreeSet::from([Harm::GivesUp, Harm::AnswersWrongly]);
        if shape.needs_neighbour {
            every_harm.insert(Harm::ReadsWithFalseNeighbour);
        }
        for lies in 1..=3 {
            assert_eq!(
                harms(shape, lies, lies + 1),
                every_harm,
                "{shape:?}, {lies} lies"
            );
        }
    }
}
