//! Climbs from costly secrets to costlier ones, by rewriting a stretch at a time.
//!
//! It keeps one secret from each source, such as a sweep. The costliest at first is often a dead
//! end, like a late neighbour that any change brings earlier, while a random secret can go on up.

use crate::game::Secret;
use crate::game::test_file::Test;
use crate::testkit::generate::draw::{repair, rewrite_stretch};
use crate::testkit::generate::{Choices, Rng};
use crate::testkit::hunt::engine::Cost;

const MUTANTS_PER_TEST: usize = 50;

/// This share of the mutants take their stretch from another of the costly secrets.
const SPLICED_SHARE: f64 = 0.125;

/// The costliest secret gets so many times the turns of another.
const LEADERS_WEIGHT: f64 = 8.0;

/// After so many turns without a gain, a secret gets a quarter of its turns.
const STALE_TURNS: f64 = 20.0;

/// A secret, and the combos that it took.
#[derive(Clone, Debug)]
pub struct Costly {
    /// What was played.
    pub secret: Secret,
    /// The count.
    pub combos: usize,
    source: &'static str,
    turns_without_gain: u32,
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
    /// The costliest comes first.
    tops: Vec<Costly>,
}

impl Climber {
    /// One from each source, the costliest first.
    pub fn costliest(&self) -> &[Costly] {
        &self.tops
    }

    /// Keeps `secret` if it is the costliest from its `source`.
    pub(super) fn offer(&mut self, source: &'static str, secret: &Secret, combos: usize) {
        let offered = Costly {
            secret: secret.clone(),
            combos,
            source,
            turns_without_gain: 0,
        };
        match self.tops.iter_mut().find(|top| top.source == source) {
            Some(top) if offered.height() > top.height() => *top = offered,
            Some(_) => return,
            None => self.tops.push(offered),
        }
        self.sort();
    }

    /// Has mutants of one secret played, and keeps the costliest. A tie replaces its parent, which
    /// crosses plateaus.
    pub(super) fn climb<E>(
        &mut self,
        rng: &mut Rng,
        play: impl FnOnce(Test) -> Result<Vec<Cost>, E>,
    ) -> Result<(), E> {
        let Some(place) = self.whose_turn(rng) else {
            return Ok(());
        };
        let mutants: Vec<Secret> = (0..MUTANTS_PER_TEST)
            .map(|_| self.mutant(&self.tops[place].secret, rng))
            .collect();
        let games = play(Test::new(mutants.clone()))?;

        let top = &mut self.tops[place];
        top.turns_without_gain += 1;
        for (mutant, game) in mutants.into_iter().zip(games) {
            if game.combos > top.combos {
                top.turns_without_gain = 0;
            }
            if game.combos >= top.combos {
                top.secret = mutant;
                top.combos = game.combos;
            }
        }
        self.sort();
        Ok(())
    }

    /// The place of a secret, by its weight.
    fn whose_turn(&self, rng: &mut Rng) -> Option<usize> {
        let mut places = 0..self.tops.len();
        let total: f64 = places.clone().map(|place| self.weight(place)).sum();
        let mut left = rng.fraction() * total;
        places.find(|&place| {
            left -= self.weight(place);
            left < 0.0
        })
    }

    fn weight(&self, place: usize) -> f64 {
        let staleness = 1.0 + f64::from(self.tops[place].turns_without_gain) / STALE_TURNS;
        let rank = if place == 0 { LEADERS_WEIGHT } else { 1.0 };
        rank / staleness.powi(2)
    }

    fn mutant(&self, parent: &Secret, rng: &mut Rng) -> Secret {
        let other = &self.tops[rng.below(self.tops.len())].secret;
        if other == parent || rng.fraction() >= SPLICED_SHARE {
            return rewrite_stretch(parent, rng);
        }
        let shared_buttons = parent.size().buttons().min(other.size().buttons());
        let start = rng.among(1..shared_buttons);
        let longest = (shared_buttons / 4).min(shared_buttons - start);
        let stretch = start..start + rng.within(1..=longest);
        let mut attacks = parent.attacks().to_vec();
        attacks[stretch.clone()].copy_from_slice(&other.attacks()[stretch]);
        repair(parent.size(), attacks)
    }

    fn sort(&mut self) {
        self.tops.sort_by_key(|top| std::cmp::Reverse(top.height()));
    }
}
