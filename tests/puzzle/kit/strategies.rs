//! proptest's strategies for some sizes, or for one family.

use grasshopper::game::Secret;
use grasshopper::testkit::{Family, Secrets};
use proptest::prelude::*;
use proptest::strategy::check_strategy_sanity;
use proptest::test_runner::{TestError, TestRunner};

use crate::samples::sample;
use crate::support::{secret, seeded, size};

/// The smallest secret that fails, where each that is tried must be `allowed`.
fn smallest(
    secrets: Secrets,
    allowed: impl Fn(&Secret) -> bool,
    fails: impl Fn(&str) -> bool,
) -> Secret {
    let result = TestRunner::new(seeded(256)).run(&secrets, |secret| {
        if !allowed(&secret) {
            // A failure here would only be shrunk further.
            std::process::abort();
        }
        prop_assert!(!fails(&secret.to_string()));
        Ok(())
    });
    match result {
        Err(TestError::Fail(_, secret)) => secret,
        other => panic!("{other:?}"),
    }
}

#[test]
fn one_size_shrinks_only_its_letters() {
    let is_allowed = |secret: &Secret| secret.size() == size(12, 3);
    let found = smallest(Secrets::of(size(12, 3)), is_allowed, |_| true);
    assert_eq!(found, secret("AAAAAAAAAABC"));
}

#[test]
fn a_range_is_covered_to_its_ends_and_shrinks_to_its_start() {
    let secrets = Secrets::within(100..=300, 2..=3);
    let sizes: Vec<_> = sample(secrets.clone(), 200)
        .map(|each| each.size())
        .collect();
    assert_eq!(sizes.iter().min(), Some(&size(100, 2)));
    assert_eq!(sizes.iter().max(), Some(&size(300, 3)));

    let is_allowed = |secret: &Secret| (size(100, 2)..=size(300, 3)).contains(&secret.size());
    let found = smallest(secrets, is_allowed, |letters| letters.len() > 150);
    assert_eq!(found.size(), size(151, 2));
}

#[test]
fn a_family_shrinks_to_a_member_of_it() {
    let secrets = Secrets::within(4..=400, 3..=3).family(Family::RareLast);
    // It has two common letters at most, so the third comes last.
    let is_rare_last = |secret: &Secret| {
        let letters = secret.to_string();
        let start = &letters[1..letters.len() - 2];
        !"ABC".chars().all(|letter| start.contains(letter))
    };
    let found = smallest(secrets, is_rare_last, |letters| letters.len() >= 30);
    assert_eq!(found.size(), size(30, 3));
}

#[test]
fn sizes_that_do_not_exist_are_named() {
    let refusal = Secrets::within(4..=401, 1..=4).new_tree(&mut TestRunner::deterministic());
    assert!(refusal.unwrap_err().message().contains("N is 401"));
}

#[test]
fn the_trees_keep_proptests_contract() {
    let options = proptest::strategy::CheckStrategySanityOptions {
        strict_complicate_after_simplify: true,
        ..Default::default()
    };
    check_strategy_sanity(Secrets::within(4..=5, 1..=2), Some(options));
}
