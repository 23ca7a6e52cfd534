//! The published bounds, against whole games. These cover what the proof does not.

use grasshopper::game::{Size, counting_bound};
use grasshopper::solver::proven_bound;
use grasshopper::testkit::Family;
use grasshopper::testkit::generate::{first_bound, generate, rng};

use crate::samples::outcome;
use crate::support::size;

#[test]
fn the_headline_counts() {
    let at_400 = |bound: fn(Size) -> usize| [1, 2, 3, 4].map(|attacks| bound(size(400, attacks)));
    assert_eq!(at_400(proven_bound), [0, 47, 75, 94]);
    assert_eq!(at_400(counting_bound), [0, 47, 74, 93]);
}

#[test]
fn the_proven_bound_is_close_to_the_counting_bound_and_has_not_risen() {
    for size in Size::all() {
        let (least, bound) = (counting_bound(size), proven_bound(size));
        let slack = [0, 1, 2, 2][size.attacks() - 1];
        assert!((least..=least + slack).contains(&bound), "{size:?}");
        assert!(bound <= first_bound(size), "{size:?}");
    }
}

#[test]
fn some_secret_of_400_buttons_reaches_the_bound() {
    for size in Size::ATTACKS.map(|attacks| size(400, attacks)) {
        let test = generate(Family::ALL, size, 100, &mut rng(0));
        let counts = test.secrets().iter().map(|each| outcome(each).combos);
        assert_eq!(counts.max(), Some(proven_bound(size)), "{size:?}");
    }
}

/// Some half-known buttons shorten the typical game and not the worst one, so the proof does not miss them.
#[test]
#[ignore = "`cargo slow` runs it"]
fn typical_games_take_as_many_combos_as_they_did() {
    let mut rng = rng(0);
    let tests = (4..=100).map(|buttons| generate(Family::ALL, size(buttons, 4), 100, &mut rng));
    let secrets = tests.flat_map(|test| test.secrets().to_vec());
    let total: usize = secrets.map(|each| outcome(&each).combos).sum();
    assert_eq!(total, 126_950);
}
