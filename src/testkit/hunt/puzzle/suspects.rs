//! What a failure may need: its own game, or also what was played before it.
//!
//! `game` is the number in `case` of the one that failed, from 1.

use crate::game::test_file::{SCENARIOS, Test};
use crate::testkit::Case;

/// The game alone, then with those before it in `case`, and then after more and more of `history`.
pub fn alone_or_after_others(case: &Case, game: usize, history: &[Case]) -> Vec<Case> {
    let mut suspects = vec![case.game(game)];
    let mut so_far = case.clone();
    so_far.test = Test::new(case.secrets()[..game].to_vec());
    suspects.push(so_far.clone());
    // A program is told the count of scenarios, so even the later ones may matter.
    suspects.push(case.clone());

    let mut count = 0;
    while count < history.len() {
        count = history.len().min(2 * count + 1);
        let latest_first = history.iter().rev().take(count).cloned();
        suspects.push(latest_first.fold(so_far.clone(), Case::after));
    }
    suspects.dedup();
    suspects
}

/// The game alone, and then the secrets of `case` in as long a test as there can be. The games so
/// far would only just pass a limit, and might not in a replay.
pub fn alone_or_in_full(case: &Case, game: usize) -> Vec<Case> {
    let secrets = case.secrets().iter().cycle().take(*SCENARIOS.end());
    let in_full = Case {
        test: Test::new(secrets.cloned().collect()),
        ..case.clone()
    };
    vec![case.game(game), in_full]
}
