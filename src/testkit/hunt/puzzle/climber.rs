//! Climbs from costly secrets to costlier ones, by rewriting a stretch at a time.
//!
//! It keeps one secret from each source, such as a sweep. The costliest at first is often a dead
//! end, like a late neighbour that any change brings earlier, while a random secret can go on up.

use std::cmp::Reverse;

use super::Task;
use crate::game::Secret;
use crate::game::test_file::Test;
use crate::testkit::generate::draw::repair;
use crate::testkit::generate::{Choices, Rng};

const MUTANTS_PER_TEST: usize = 50;

/// A stretch is up to one of these long. More would lose the rare replies that a secret has gathered.
const STRETCHES: [usize; 5] = [4, 8, 16, 32, 64];

/// For each combo by which a secret leads another, it may have so many more turns without a gain.
const TURNS_PER_COMBO: usize = 2;

/// A secret, and the combos that it took.
#[derive(Clone, Debug)]
pub struct Costly {
    /// What was played.
    pub secret: Secret,
    /// The count.
    pub combos: usize,
    source: &'static str,
    turns_without_gain: usize,
}

impl Costly {
    /// Of two that cost the same, the longer has more room to climb.
    fn height(&self) -> impl Ord + use<> {
        (self.combos, self.secret.size())
    }
}

/// The costliest secrets with one number of attacks.
#[derive(Clone, Debug, Default)]
pub struct Climber {
    tops: Vec<Costly>,
}

impl Climber {
    /// One from each source, the costliest first.
    pub fn costliest(&self) -> &[Costly] {
        &self.tops
    }

    /// Keeps `secret` if it is the costliest from its `source`. A tie counts, which crosses plateaus.
    pub(super) fn offer(&mut self, source: &'static str, secret: &Secret, combos: usize) {
        let offered = Costly {
            secret: secret.clone(),
            combos,
            source,
            turns_without_gain: 0,
        };
        match self.tops.iter_mut().find(|top| top.source == source) {
            Some(top) if offered.height() > top.height() => *top = offered,
            Some(top) if offered.height() == top.height() => top.secret = offered.secret,
            Some(_) => return,
            None => self.tops.push(offered),
        }
        self.tops.sort_by_key(|top| Reverse(top.height()));
    }

    /// A test of mutants of the secret whose turn it is.
    pub(super) fn next_task(&mut self, rng: &mut Rng) -> Option<Task> {
        let most = self.tops.first()?.combos;
        let delay = |top: &Costly| top.turns_without_gain + TURNS_PER_COMBO * (most - top.combos);
        let parent = self.tops.iter_mut().min_by_key(|top| delay(top))?;
        parent.turns_without_gain += 1;
        let mutants = (0..MUTANTS_PER_TEST).map(|_| rewrite_stretch(&parent.secret, rng));
        Some(Task::Play(parent.source, Test::new(mutants.collect())))
    }
}

fn rewrite_stretch(secret: &Secret, rng: &mut Rng) -> Secret {
    let size = secret.size();
    let mut attacks = secret.attacks().to_vec();
    let start = rng.among(1..size.buttons());
    let longest = rng.pick(&STRETCHES);
    let end = size.buttons().min(start + rng.within(1..=longest));
    let stretch = &mut attacks[start..end];
    if rng.below(8) == 0 {
        stretch.fill(rng.below(size.attacks()) as u8);
    } else {
        stretch.fill_with(|| rng.below(size.attacks()) as u8);
    }
    repair(size, attacks)
}
