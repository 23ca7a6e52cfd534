//! Lies that are timed for the solver at hand, by the length of its honest game.

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::solver::Guard;
use crate::testkit::generate::draw::Rng;
use crate::testkit::hunt::engine::Game;
use crate::testkit::{Case, Lie, Trick};

/// So many secrets of each test are played again with lies.
const SECRETS_PER_TEST: usize = 20;

const MOST_LIES: usize = 12;

/// Cases of one secret each from `case`, whose honest `games` have just been played.
pub fn aim(case: &Case, games: &[Game], guard: Guard, rng: &mut Rng) -> Vec<Case> {
    let played = case.secrets().iter().zip(games);
    let with_replies = played.filter(|(_, game)| game.combos > 0);
    let mut cases = Vec::new();
    for (secret, game) in with_replies.sample(rng, SECRETS_PER_TEST) {
        let count = rng.random_range(1..=guard.lies().min(MOST_LIES));
        let lies = (0..count).map(|_| Lie::new(moment(game.combos, rng), trick(rng)));
        cases.push(Case::from(secret).guarded(guard).with_lies(lies));
    }
    cases
}

/// A solver knows least at the start, and has least left to check a reply with at the end.
fn moment(combos: usize, rng: &mut Rng) -> usize {
    let near = rng.random_range(0..combos.min(4));
    match rng.random_range(0..4) {
        0 => 1 + near,
        1 => combos - near,
        _ => rng.random_range(1..=combos),
    }
}

/// The case wraps a button or an attack around to one that it has.
fn trick(rng: &mut Rng) -> Trick {
    match rng.random_range(0..10) {
        0..3 => Trick::Set(rng.random_range(0..400), rng.random_range(0..12)),
        3 => Trick::Vouch(rng.random_range(1..=4)),
        4 => Trick::Deny(rng.random_range(1..=4)),
        5 => Trick::Add(1),
        6 => Trick::Add(-1),
        7 => Trick::Add(rng.random_range(-128..=128)),
        8 => Trick::Lose(rng.random_range(0..4)),
        _ => Trick::Say(rng.random_range(0..=401)),
    }
}
