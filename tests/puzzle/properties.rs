//! The properties. Each has the generator and the oracle of a fuzz target.

use grasshopper::game::Secret;
use grasshopper::properties::Target;
use grasshopper::testkit::{Case, Guarded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::samples::bytes;
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_secret_is_recovered_in_legal_combos_within_the_proven_bound(secret: Secret) {
        Target::HONEST.run_case(secret).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn the_simulator_agrees_with_the_naive_rules(bytes in bytes()) {
        Target::SIMULATOR.run_bytes(&bytes).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn a_case_reads_back_as_it_was_written(case: Guarded, earlier: Option<Case>) {
        let case = earlier.into_iter().fold(Case::from(case), Case::after);
        prop_assert_eq!(Case::parse(case.to_string().as_bytes()), Ok(case));
    }

    #[test]
    fn no_reader_panics_on_a_damaged_file(case: Guarded, place: Index, damage: u8) {
        let mut bytes = case.to_string().into_bytes();
        *place.get_mut(&mut bytes) = damage;
        Target::PARSERS.run_bytes(&bytes).map_err(TestCaseError::fail)?;
    }
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn lies_end_in_an_error_or_in_a_secret_that_explains_them(case: Case) {
        Target::LYING.run_case(case).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn a_guard_is_never_misled_by_the_lies_that_it_allows_for(case: Guarded) {
        Target::MISLEAD.run_case(case).map_err(TestCaseError::fail)?;
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn lies_that_wait_for_each_task_are_corrected(bytes in ambush_bytes()) {
        Target::AMBUSH.run_bytes(&bytes).map_err(TestCaseError::fail)?;
    }
}

/// Bytes 1 and 2 choose `N`. Drawn as one number they shrink to a small game, and the lies follow,
/// since they are aimed anew at each.
fn ambush_bytes() -> impl Strategy<Value = Vec<u8>> {
    let parts = (0..397_u16, vec(any::<u8>(), 13..32));
    parts.prop_map(|(buttons, mut bytes)| {
        bytes[1..3].copy_from_slice(&buttons.to_le_bytes());
        bytes
    })
}
