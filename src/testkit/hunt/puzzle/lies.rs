//! Lies that are timed for the solver at hand, by the length of its honest game.

use crate::solver::Guard;
use crate::testkit::generate::decode::aimed_trick;
use crate::testkit::generate::{Choices, Rng};
use crate::testkit::hunt::engine::Cost;
use crate::testkit::{Case, Lie};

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
        let lies = (0..count).map(|_| {
            let trick = aimed_trick(rng.below(1 << 8) as u8, rng.below(1 << 16) as u16);
            Lie::new(moment(game.combos, rng), trick)
        });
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
