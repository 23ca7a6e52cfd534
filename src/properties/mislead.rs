//! The target `mislead`: with no more false replies than its guard allows for, the solver never
//! gives a wrong answer. If the guard corrects, it never refuses either.
//!
//! Its input is a [`Guarded`] case: a secret, a guard, and lies that are aimed at the guard.

use super::lying::assert_points_at_a_reply;
use super::target::{Input, Target};
use crate::solver::{Guard, solve_guarded};
use crate::testkit::{Case, Controller, Guarded, from_bytes};

/// The oracle.
pub fn check(case: &Case) {
    let size = case.size();
    let guard = case.guard();
    let bound = guard.bound(size).expect("the case's guard fits");
    for secret in case.secrets() {
        let mut controller = Controller::new(secret, case.lies(), guard);
        let mut replies = Vec::new();
        let ending = solve_guarded(size.buttons(), size.attacks(), guard, |combo| {
            let reply = controller.reply(combo).expect("every combo is legal");
            replies.push(reply);
            reply
        });

        let combos = controller.combos();
        assert!(
            combos <= bound,
            "{combos} pass the guard's bound of {bound}"
        );
        let lies = controller.false_replies();
        let is_within_guard = lies <= guard.lies();
        match ending {
            Ok(answer) if is_within_guard => assert_eq!(&answer, secret, "{lies} lies misled it"),
            Ok(_) => {}
            Err(error) => {
                assert!(lies > 0, "true replies were refused: {error}");
                let must_correct = is_within_guard && matches!(guard, Guard::Correct(_));
                assert!(!must_correct, "{lies} lies were not corrected: {error}");
                assert_points_at_a_reply(&error, &replies, guard);
            }
        }
    }
}

pub(super) const TARGET: Target = Target {
    name: "mislead",
    input: Input::Case {
        decode: from_bytes::<Guarded>,
        check,
    },
};
