//! What a failure may need: its own game, or also what was played before it.

use crate::game::test_file::Test;
use crate::testkit::Case;

/// The game that failed alone, then with those before it in `case`, and then after more and more
/// of `history`. `game` is its number in `case`, from 1, or 0 if an earlier part of `case` failed.
pub fn suspects(case: &Case, game: usize, history: &[Case]) -> Vec<Case> {
    let mut suspects = Vec::new();
    let mut so_far = case.clone();
    if game > 0 {
        so_far.test = Test::new(case.secrets()[..game].to_vec());
        suspects.push(Case {
            earlier: Vec::new(),
            test: Test::new(vec![case.secrets()[game - 1].clone()]),
            ..case.clone()
        });
    }
    suspects.push(so_far.clone());
    // A solution may get the count of scenarios first, and a time limit is kept with a margin.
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
