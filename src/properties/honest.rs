//! The target `honest`: on true replies the solver finds the secret, in few and legal combos.
//!
//! Its input is any valid [`Secret`].

use super::target::{Input, Target};
use crate::game::{Secret, Simulator, Subtask};
use crate::solver::{proven_bound, solve};
use crate::testkit::from_bytes;

/// The oracle.
pub fn check(secret: &Secret) {
    let size = secret.size();
    let mut simulator = Simulator::new(secret);
    let answer = solve(size.buttons(), size.attacks(), |combo| {
        simulator.play(combo).expect("every combo is legal")
    });

    assert_eq!(answer.as_ref(), Ok(secret), "the answer is not the secret");
    let combos = simulator.combos();
    assert!(
        combos <= proven_bound(size),
        "{combos} pass the proven bound"
    );
    let full_score = Subtask::of(size).full_score_combos();
    assert!(combos <= full_score, "{combos} miss the full score");
}

pub(super) const TARGET: Target = Target {
    name: "honest",
    input: Input::Case {
        decode: from_bytes::<Secret>,
        check: |case| case.secrets().iter().for_each(check),
    },
};
