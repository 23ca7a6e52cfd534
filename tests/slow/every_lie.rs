//! Every single lie on every tiny secret, and lies at every combo of the largest games.

use grasshopper::game::{Secret, Size};
use grasshopper::properties::solver::check;
use grasshopper::solver::{Error, Guard, Move, Solver};
use grasshopper::testkit::{Case, Ending, Family, Lie, Trick, every_secret};

use crate::support::size;

/// Plays on truthfully from `solver`, which has played so many `combos`.
fn finish(
    mut solver: Solver,
    secret: &Secret,
    mut combos: usize,
) -> (Result<Secret, Error>, usize) {
    loop {
        match solver.next_move() {
            Ok(Move::Combo(combo)) if combos <= 400 => solver.reply(secret.damage(combo).unwrap()),
            Ok(Move::Combo(_)) => panic!("it does not stop on {secret}"),
            Ok(Move::Answer(answer)) => return (Ok(answer.clone()), combos),
            Err(error) => return (Err(error), combos),
        }
        combos += 1;
    }
}

/// How many games ended otherwise than with the secret.
#[derive(Debug, Default, PartialEq, Eq)]
struct Harm {
    misled: usize,
    refused: usize,
}

impl Harm {
    /// Adds a game for each combo of the true game on `secret`, and for each of `replies_to` that
    /// combo and its damage that is false.
    fn add_single_lies(
        &mut self,
        secret: &Secret,
        guard: Guard,
        replies_to: impl Fn(&[usize], usize) -> Vec<usize>,
    ) {
        let bound = guard.bound(secret.size()).unwrap();
        let mut solver = Solver::guarded(secret.size(), guard).unwrap();
        let mut combos = 0;
        while let Ok(Move::Combo(combo)) = solver.next_move() {
            let truth = secret.damage(combo).unwrap();
            combos += 1;
            for lie in replies_to(combo, truth) {
                if lie == truth {
                    continue;
                }
                let mut lied_to = solver.clone();
                lied_to.reply(lie);
                let (result, total) = finish(lied_to, secret, combos);
                assert!(total <= bound, "{secret}, combo {combos}: say {lie}");
                match result {
                    Ok(answer) => self.misled += usize::from(answer != *secret),
                    Err(_) => self.refused += 1,
                }
            }
            solver.reply(truth);
        }
    }
}

/// The harm of all single lies that there are, on all secrets of `size`.
fn every_single_lie(size: Size, guard: Guard) -> Harm {
    let any_reply = |combo: &[usize], _| (0..=combo.len() + 1).chain([usize::MAX]).collect();
    let mut harm = Harm::default();
    for secret in every_secret(size) {
        harm.add_single_lies(&secret, guard, any_reply);
    }
    harm
}

#[test]
fn no_single_lie_misleads_a_guard_on_any_tiny_secret() {
    for (attacks, most_buttons) in [(2, 10), (3, 7), (4, 6)] {
        for size in (4..=most_buttons).map(|buttons| size(buttons, attacks)) {
            let detecting = every_single_lie(size, Guard::Detect(1));
            assert_eq!(detecting.misled, 0, "{size}");
            let correcting = every_single_lie(size, Guard::Correct(1));
            assert_eq!(correcting, Harm::default(), "{size}");
        }
        assert!(every_single_lie(size(most_buttons, attacks), Guard::None).misled > 0);
    }
}

#[test]
fn a_lie_at_any_combo_of_the_largest_games_is_corrected() {
    let some_replies = |combo: &[usize], truth| vec![0, truth - 1, truth + 42, combo.len()];
    for attacks in 2..=4 {
        let mut correcting = Harm::default();
        let mut unguarded = Harm::default();
        for family in [Family::Random, Family::RareLast, Family::LateStart] {
            let secret = family.draw(size(400, attacks), 1);
            correcting.add_single_lies(&secret, Guard::Correct(1), some_replies);
            unguarded.add_single_lies(&secret, Guard::None, some_replies);
        }
        assert_eq!(correcting, Harm::default(), "S = {attacks}");
        assert!(unguarded.misled > 100, "S = {attacks}: {unguarded:?}");
    }
}

#[test]
fn one_reply_off_by_one_usually_misleads_the_unguarded_solver() {
    let outcome = |case: &Case| check(case).unwrap().swap_remove(0);
    let is_misled = |attacks, seed: usize| {
        let case = Case::from(Family::Random.draw(size(400, attacks), seed as u64));
        let combo = 1 + seed / 2 % outcome(&case).combos;
        let lie = Lie::new(combo, Trick::Add([1, -1][seed % 2]));
        matches!(outcome(&case.with_lies([lie])).ending, Ending::Misled(_))
    };
    let misled = |attacks| (0..4000).filter(|&seed| is_misled(attacks, seed)).count();
    assert_eq!([2, 3, 4].map(misled), [3671, 3520, 3708]);
}
