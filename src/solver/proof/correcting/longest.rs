//! The longest game against the ledger, when every task may go either way, is [`Guard::bound`].

use std::collections::HashSet;

use rustc_hash::FxHashMap;

use crate::game::Size;
use crate::solver::Guard;
use crate::solver::attacks::{A, Anchors, AttackSet, B, Naming};
use crate::solver::guard::batches::Batches;
use crate::solver::guard::checks;
use crate::solver::guard::ledger::{Ledger, Reading, Shape, Task};
use crate::solver::playbook::Playbook;
use crate::solver::reader::{Opening, Reader};

/// The most combos of each task at one size. The lists are by batch.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Prices {
    shape: Shape,
    scout: Vec<usize>,
    read: Vec<usize>,
    read_quiet: usize,
    test: usize,
}

impl Prices {
    fn at(size: Size) -> Self {
        let attacks = size.attacks();
        let batches = Batches::of(size);
        let each_batch = 0..batches.shape.batches;
        let read =
            |batch, possible| count_reading(attacks, batches.buttons_of(batch).len(), possible);
        Self {
            shape: batches.shape,
            scout: each_batch
                .clone()
                .map(|batch| batches.combos_to_scout(batch))
                .collect(),
            read: each_batch
                .map(|batch| read(batch, AttackSet::all(attacks)))
                .collect(),
            // The last batch is never scanned, so a quiet one is as long as the first.
            read_quiet: read(0, AttackSet::without_neighbours(attacks)),
            test: checks::of(attacks).len(),
        }
    }

    /// `None` if the game is over.
    fn of(&self, task: &Task) -> Option<usize> {
        match *task {
            Task::Scan { .. }
            | Task::HalveForNeighbour { .. }
            | Task::Confirm { .. }
            | Task::HalveForError { .. } => Some(1),
            Task::Scout { batch } => Some(self.scout[batch]),
            Task::Read {
                reading: Reading::Quiet,
                ..
            } => Some(self.read_quiet),
            Task::Read { batch, .. } => Some(self.read[batch]),
            Task::Test { .. } => Some(self.test),
            Task::Answer | Task::GiveUp => None,
        }
    }
}

/// The combos in which a reader reads so many `buttons`. They are all `A` here, and the proof of the
/// cycles shows that no other replies take longer.
fn count_reading(attacks: usize, buttons: usize, possible: AttackSet) -> usize {
    let mut attack_of = vec![A, B];
    attack_of.resize(2 + buttons, A);
    let opening = Opening::uniform(Anchors::new(1, Naming::Same), 2..2 + buttons, possible);
    let mut reader = Reader::new(Playbook::of(attacks), opening);
    let mut combos = 0;
    while let Some(combo) = reader.next_combo() {
        reader.hear(combo.damage(&attack_of, attacks)).unwrap();
        combos += 1;
    }
    combos
}

struct Games {
    prices: Prices,
    longest: FxHashMap<Ledger, usize>,
}

impl Games {
    /// The most combos from `ledger` on.
    fn longest_from(&mut self, ledger: Ledger) -> usize {
        let Some(price) = self.prices.of(ledger.task()) else {
            return 0;
        };
        if let Some(&known) = self.longest.get(&ledger) {
            return known;
        }
        let mut rest = 0;
        for went_well in [true, false] {
            let mut next = ledger.clone();
            next.hear(went_well);
            rest = rest.max(self.longest_from(next));
        }
        self.longest.insert(ledger, price + rest);
        price + rest
    }
}

/// Checks each of `sizes`, for each number of lies up to `most_lies` that fits.
fn assert_bound_is_longest_game(sizes: impl Iterator<Item = Size>, most_lies: usize) {
    let mut played = HashSet::new();
    for size in sizes.filter(|size| size.attacks() > 1) {
        let prices = Prices::at(size);
        let bounds: Vec<usize> = (1..=most_lies)
            .map_while(|lies| Guard::Correct(lies).bound(size).ok())
            .collect();
        // Most sizes differ from the one before in nothing that matters here.
        if !played.insert((prices.clone(), bounds.clone())) {
            continue;
        }
        let mut games = Games {
            prices,
            longest: FxHashMap::default(),
        };
        for (lies, bound) in (1..).zip(bounds) {
            let longest = games.longest_from(Ledger::new(games.prices.shape, lies));
            assert_eq!(longest, bound, "{size}, {lies} lies");
        }
    }
}

#[test]
fn the_bound_is_the_longest_game_at_every_size_for_up_to_three_lies() {
    assert_bound_is_longest_game(Size::all(), 3);
}

#[test]
fn the_bound_is_the_longest_game_of_400_buttons_for_any_lies() {
    let largest = Size::all().filter(|size| size.buttons() == 400);
    assert_bound_is_longest_game(largest, usize::MAX);
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn the_bound_is_the_longest_game_at_every_size_for_any_lies() {
    assert_bound_is_longest_game(Size::all(), usize::MAX);
}
