//! Lies that are timed for the solver at hand, by the length of its honest game.

use crate::solver::Guard;
use crate::testkit::generate::{Choices, Rng};
use crate::testkit::hunt::engine::Cost;
use crate::testkit::{Case, Lie, Trick};

/// So many secrets of each test are played again with lies.
const SECRETS_PER_TEST: usize = 20;

const MOST_LIES: usize = 12;

/// Cases of one secret each from `case`, whose honest `games` have just been played.
pub fn aim(case: &Case, games: &[Cost], guard: Guard, rng: &mut Rng) -> Vec<Case> {
    let played = case.secrets().iter().zip(games);
    let with_replies = played.filter(|(_, game)| game.combos > 0);
    let mut cases = Vec::new();
    for (secret, game) in rng.pick_several(with_replies, SECRETS_PER_TEST) {
        let count = rng.within(1..=guard.lies().min(MOST_LIES));
        let lies = (0..count).map(|_| Lie::new(moment(game.combos, rng), trick(rng)));
        cases.push(Case::from(secret).guarded(guard).with_lies(lies));
    }
    cases
}

/// A solver knows least at the start, and has least left to check a reply with at the end.
fn moment(combos: usize, rng: &mut Rng) -> usize {
    let near = rng.below(combos.min(4));
    match rng.below(4) {
        0 => 1 + near,
        1 => combos - near,
        _ => rng.within(1..=combos),
    }
}

/// The case wraps a button or an attack around to one that it has.
fn trick(rng: &mut Rng) -> Trick {
    match rng.below(10) {
        0..3 => Trick::Set(rng.below(400), rng.below(12) as u8),
        3 => Trick::Vouch(rng.within(1..=4) as u16),
        4 => Trick::Deny(rng.within(1..=4) as u16),
        5 => Trick::Add(1),
        6 => Trick::Add(-1),
        7 => Trick::Add(rng.within(0..=256) as i16 - 128),
        8 => Trick::Lose(rng.below(4) as u16),
        _ => Trick::Say(rng.within(0..=401) as u64),
    }
}
