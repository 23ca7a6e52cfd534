//! `check`, on solvers that keep something from game to game, or go on after a fault.

use std::cell::Cell;

use grasshopper::testkit::{Kombo, check};

use super::case;
use super::solvers::{faulty, odd};
use crate::support::secret;

#[test]
fn the_solver_sees_the_callers_thread_and_has_a_large_stack() {
    thread_local! {
        static IS_WRONG: Cell<bool> = const { Cell::new(false) };
    }
    let mut games = 0;
    let mut steered = |n, s, kombo: Kombo| {
        games += 1;
        match IS_WRONG.get() {
            true => String::new(),
            false => odd::uses_16_mb_of_stack(n, s, kombo),
        }
    };
    check(&mut steered, secret("ABAB")).unwrap();
    IS_WRONG.set(true);
    check(&mut steered, secret("ABAB")).unwrap_err();
    assert_eq!(games, 2);
}

#[test]
fn a_stored_case_plays_its_earlier_games_first() {
    check(faulty::caches_s_by_n, secret("ABAB")).unwrap();
    let pair = case("1 6 1 AAAAAA \n 1 6 2 AAAAAB");
    let failure = check(faulty::caches_s_by_n, &pair).unwrap_err();
    assert_eq!(failure.case(), Some(&pair));
}

#[test]
fn the_first_fault_is_the_verdict_whatever_follows_it() {
    let caught = check(faulty::swallows_an_illegal_combo, secret("ACCB")).unwrap_err();
    assert_eq!(caught.kind(), "Buton asildi (Button limit exceeded)");
}

#[test]
fn the_panic_that_ends_the_game_is_blamed() {
    let solver = faulty::catches_one_panic_and_passes_on_another;
    let failure = check(solver, secret("ACCB")).unwrap_err();
    assert_eq!(failure.kind(), "panic");
    assert_eq!(failure.detail(), "this one ends the game");
}
