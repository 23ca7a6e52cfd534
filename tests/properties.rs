//! What the solver promises, on random games. Start reading here.
//!
//! `cargo test --test properties` runs these three. A failure shrinks to a small, valid triple.

use std::collections::BTreeMap;

use grasshopper::game::{Secret, Simulator, Size, Subtask};
use grasshopper::solver::{Guard, proven_bound, solve, solve_guarded};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, contextualize_config};

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_solver_finds_the_secret_within_its_limits((n, s, letters) in triples()) {
        let size = Size::new(n, s)?;
        let secret = Secret::new(size, &letters)?;
        let mut simulator = Simulator::new(&secret);

        // The solver sees only the damage. The simulator refuses a combo that breaks a rule.
        let answer = solve(n, s, |combo| simulator.play(combo).unwrap())?;

        prop_assert_eq!(answer.to_string(), letters);
        prop_assert!(simulator.combos() <= proven_bound(size));
        prop_assert!(simulator.combos() <= Subtask::of(size).full_score_combos());
    }

    #[test]
    fn lies_end_in_an_error_or_in_a_secret_that_explains_every_reply(
        (n, s, letters) in triples(),
        lies in lies(),
    ) {
        let size = Size::new(n, s)?;
        let secret = Secret::new(size, &letters)?;
        let mut simulator = Simulator::new(&secret);
        let mut heard = Vec::new();

        let ending = solve(n, s, |combo| {
            let reply = lying_reply(&mut simulator, combo, &lies);
            heard.push((combo.to_vec(), reply));
            reply
        });

        prop_assert!(simulator.combos() <= proven_bound(size));
        if let Ok(answer) = ending {
            // It may be the wrong secret: without a guard, one lie can mislead any solver.
            for (combo, reply) in heard {
                prop_assert_eq!(answer.damage(&combo), Some(reply));
            }
        }
    }

    #[test]
    fn a_guard_for_as_many_lies_is_never_misled((n, s, letters) in triples(), lies in lies()) {
        let size = Size::new(n, s)?;
        let secret = Secret::new(size, &letters)?;

        for guard in [Guard::Detect(lies.len()), Guard::Correct(lies.len())] {
            let mut simulator = Simulator::new(&secret);
            let ending = solve_guarded(n, s, guard, |combo| lying_reply(&mut simulator, combo, &lies));

            prop_assert!(simulator.combos() <= guard.bound(size)?);
            match ending {
                Ok(answer) => prop_assert_eq!(&answer, &secret),
                // Only a guard that detects may refuse to answer.
                Err(error) => prop_assert!(matches!(guard, Guard::Detect(_)), "{error}"),
            }
        }
    }
}

/// `N`, `S` and a secret. Each is valid by construction, so nothing is filtered out, and every step
/// of shrinking is a real game. It shrinks to fewer attacks, fewer buttons and earlier letters.
fn triples() -> impl Strategy<Value = (usize, usize, String)> {
    let attacks = 1..=4_usize;
    // Twelve values fall evenly on any number of attacks. A quarter of the lists are too long, and
    // give 400 buttons, where the limits are tightest.
    let values = vec(0..12_u8, 4..532);
    // A long run of `A` at the start is what costs solvers most. Button 0 is always `A`.
    let run = prop_oneof![3 => Just(1), 1 => 1..400_usize];
    (attacks, values, run).prop_map(|(s, values, run)| {
        let n = values.len().min(400);
        let mut attack_of: Vec<u8> = values[..n]
            .iter()
            .map(|value| value * s as u8 / 12)
            .collect();
        attack_of[..run.min(n)].fill(0);
        // Every attack must appear, so a missing one takes the last button that can be spared.
        for attack in 1..s as u8 {
            if !attack_of.contains(&attack) {
                let is_repeat = |&button: &usize| attack_of[..button].contains(&attack_of[button]);
                let spare = (1..n).rfind(is_repeat).unwrap();
                attack_of[spare] = attack;
            }
        }
        let letters = attack_of.iter().map(|&attack| char::from(b'A' + attack));
        (n, s, letters.collect())
    })
}

/// The combos, counted from 1, whose replies are false, and by how much each is off.
type Lies = BTreeMap<usize, isize>;

/// Most are early and small, since every game has early combos, and a small lie is believed.
fn lies() -> impl Strategy<Value = Lies> {
    let combo = prop_oneof![1..=4_usize, 1..=100_usize];
    let error = prop_oneof![select(&[1, -1][..]), -400..=400_isize];
    btree_map(combo, error, 1..=3)
}

fn lying_reply(simulator: &mut Simulator, combo: &[usize], lies: &Lies) -> usize {
    let damage = simulator.play(combo).unwrap();
    let error = lies.get(&simulator.combos()).copied().unwrap_or(0);
    damage.saturating_add_signed(error)
}

/// The same cases in every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` says otherwise.
fn config() -> ProptestConfig {
    contextualize_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(20298),
        max_shrink_iters: 20_000,
        // A seed means something else once a strategy changes, so `tests/regressions` holds values.
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}
