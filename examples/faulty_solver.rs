//! A solver of one's own with a bug, the property that finds it, and the shrunk case.
//!
//! `cargo run --example faulty_solver` shows the failure. Your own crate needs `proptest`, and this
//! one with its feature `proptest`.

use grasshopper::testkit::{Kombo, Secrets, check};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Solves games of two attacks, eight buttons to a combo.
///
/// After button 0, which is `A`, every `A` hits and every `B` is blocked. So with the eight pressed
/// 1, 2, 4, … 128 times, the damage spells out in binary which of them are `A`.
fn mine(buttons: usize, _attacks: usize, kombo: Kombo) -> String {
    let mut letters = String::from("A");
    let unknown: Vec<usize> = (1..buttons).collect();
    for eight in unknown.chunks(8) {
        let mut combo = vec![0];
        for (bit, &button) in eight.iter().enumerate() {
            combo.extend(vec![button; 1 << bit]);
        }
        // The bug: with the first press, the damage can be 256.
        let damage = kombo(&combo) as u8;
        let bits = damage.saturating_sub(1);
        for bit in 0..eight.len() {
            letters.push(if bits >> bit & 1 == 1 { 'A' } else { 'B' });
        }
    }
    letters
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    // In your crate, this is a `#[test]`.
    fn mine_is_right(secret in Secrets::within(4..=400, 2..=2)) {
        // It fails on a wrong answer, an illegal combo, a panic or a hang.
        check(mine, &secret)?;
    }
}

fn main() {
    mine_is_right();
}

/// The smallest secret in which the eight buttons of one combo are all `A`.
#[test]
#[should_panic(expected = "minimal failing input: secret = Secret(AAAAAAAAAB)")]
fn the_property_finds_the_bug_and_shrinks_its_case() {
    mine_is_right();
}
