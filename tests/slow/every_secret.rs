//! Every small secret, played in full. This covers what the proof does not.

use grasshopper::game::{Simulator, counting_bound};
use grasshopper::solver::{proven_bound, solve};
use grasshopper::testkit::every_secret;

use crate::support::size;

/// Plays every secret of each size up to `most_buttons`.
fn assert_exact_up_to(most_buttons: usize, attacks: usize) {
    for size in (4..=most_buttons).map(|buttons| size(buttons, attacks)) {
        let mut secrets = 0_u64;
        let mut worst = 0;
        for secret in every_secret(size) {
            let mut simulator = Simulator::new(&secret);
            let answer = solve(size.buttons(), attacks, |combo| {
                simulator.play(combo).unwrap()
            });
            assert_eq!(answer.as_ref(), Ok(&secret));
            secrets += 1;
            worst = worst.max(simulator.combos());
        }
        assert_eq!(worst, proven_bound(size), "{size:?}");
        let enough = (0..).find(|&combos| 400_u64.pow(combos) >= secrets);
        assert_eq!(enough, Some(counting_bound(size) as u32), "{size:?}");
    }
}

#[test]
fn every_small_secret_of_one_or_two_attacks_is_recovered_and_the_bound_is_exact() {
    assert_exact_up_to(20, 1);
    assert_exact_up_to(20, 2);
}

#[test]
fn every_small_secret_of_three_attacks_is_recovered_and_the_bound_is_exact() {
    assert_exact_up_to(13, 3);
}

#[test]
fn every_small_secret_of_four_attacks_is_recovered_and_the_bound_is_exact() {
    assert_exact_up_to(11, 4);
}
