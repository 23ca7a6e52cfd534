//! `check`, on solvers that hang or that keep something from game to game.

use std::time::Duration;

use grasshopper::testkit::{Check, Ending, Kombo, check};

use super::solvers::{faulty, right};
use super::{alone, assert_passes, assert_says, case};
use crate::support::secret;

#[test]
fn a_hang_is_a_failure_with_its_case_and_later_games_go_on() {
    fn wraps(buttons: usize, attacks: usize, kombo: Kombo) -> String {
        let mut button = 0_u8;
        while usize::from(button) < buttons {
            button = button.wrapping_add(1);
            // The threads that are left behind must not slow the other tests.
            if button == 0 {
                std::thread::sleep(Duration::from_secs(1));
            }
        }
        right(buttons, attacks, kombo)
    }
    let hasty = Check::new().deadline(Some(Duration::from_millis(200)));
    let long = secret(&"AB".repeat(128));
    let failure = hasty.run(wraps, &long).unwrap_err();
    assert_eq!(
        (failure.kind(), failure.case()),
        ("hang", Some(&long.into()))
    );
    assert_eq!(
        check(wraps, secret("ABAB")).unwrap()[0].ending,
        Ending::Right
    );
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
    let then_hangs = |n, s, kombo: Kombo| -> String {
        faulty::swallows_an_illegal_combo(n, s, kombo);
        loop {
            std::thread::park();
        }
    };
    let hasty = Check::new().deadline(Some(Duration::from_millis(200)));
    let hung = hasty.run(then_hangs, secret("ACCB")).unwrap_err();
    assert_eq!(
        (hung.kind(), hung.detail()),
        (caught.kind(), caught.detail())
    );
}

#[test]
fn the_panic_that_ends_the_game_is_blamed() {
    let solver = faulty::catches_one_panic_and_passes_on_another;
    let failure = check(solver, secret("ACCB")).unwrap_err();
    assert!(failure.kind().contains("solvers.rs"), "{failure}");
    assert_eq!(failure.detail(), "this one ends the game");
}

#[test]
fn only_a_case_that_was_not_the_first_may_pass_alone() {
    assert_passes(&mut alone(|| {
        let report = || check(faulty::spoils_a_word, secret("ABBAC")).unwrap_err();
        assert!(!report().to_string().contains("alone"));
        assert_says(report(), "If this case passes alone");
    }));
}
