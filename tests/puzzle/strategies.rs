//! proptest's way into the generators. Every value is valid by construction, and shrinks toward
//! few buttons, few attacks and small lies.

use grasshopper::testkit::Case;
use grasshopper::testkit::Family;
use grasshopper::testkit::lie::{Lie, Trick};
use grasshopper::testkit::recipe::{Edit, Recipe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;

use crate::support::size;

/// Any `N`, with extra weight at both ends. One rising map, so that it shrinks all the way down.
fn any_buttons() -> impl Strategy<Value = usize> {
    (0..600_usize).prop_map(|rank| match rank.checked_sub(160) {
        None => 4 + rank / 8,
        Some(above) => (24 + above).min(400),
    })
}

fn recipe(buttons: impl Strategy<Value = usize>) -> impl Strategy<Value = Recipe> {
    let attacks = select(&[1, 2, 2, 3, 3, 4, 4, 4][..]);
    let edit = (any::<u16>(), 0..8_u8, 0..4_u8).prop_map(|(start, extra, attack)| Edit {
        start,
        extra,
        attack,
    });
    let family = select(Family::ALL);
    let parts = (buttons, attacks, family, any::<u32>(), vec(edit, 0..2));
    parts.prop_map(|(buttons, attacks, family, seed, edits)| Recipe {
        size: size(buttons, attacks),
        family,
        seed,
        edits,
    })
}

fn lie() -> impl Strategy<Value = Lie> {
    let trick = prop_oneof![
        select(&[1, -1][..]).prop_map(Trick::Add),
        (-130..=130_i16).prop_map(Trick::Add),
        prop_oneof![0..=401_u64, any::<u64>()].prop_map(Trick::Say),
        Just(Trick::Lose(0)),
        (1..=8_u16).prop_map(Trick::Lose),
        (prop_oneof![Just(0), 0..400_usize], 0..4_u8).prop_map(|(at, to)| Trick::Set(at, to)),
        (0..4_u8, 0..4_u8).prop_map(|(from, to)| Trick::Replace(from, to)),
    ];
    let combo = prop_oneof![1..=2_usize, 1..=95_usize];
    (combo, trick).prop_map(|(combo, trick)| Lie { combo, trick })
}

/// One (N, S, secret) triple, from any family.
pub fn honest_case() -> impl Strategy<Value = Case> {
    recipe(any_buttons()).prop_map(|recipe| Case::new(&recipe, &[]))
}

pub fn lying_case() -> impl Strategy<Value = Case> {
    (recipe(any_buttons()), vec(lie(), 1..4)).prop_map(|(recipe, lies)| Case::new(&recipe, &lies))
}

/// A game so short that a few lies can steer all of it.
pub fn tiny_lying_case() -> impl Strategy<Value = Case> {
    (recipe(4..=12_usize), vec(lie(), 2..4)).prop_map(|(recipe, lies)| Case::new(&recipe, &lies))
}

/// What a fuzzer starts from.
pub fn bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..48)
}

/// `count` values of `strategy`, always the same.
pub fn sample<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}
