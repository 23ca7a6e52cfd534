//! The properties. Each pairs a strategy with the oracle that its fuzz target uses.

use grasshopper::targets::Target;
use grasshopper::testkit::Case;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::strategies::{bytes, honest_case, lying_case, tiny_lying_case};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_secret_is_recovered_in_legal_combos_within_the_proven_bound(case in honest_case()) {
        Target::HONEST.run_case(&case).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn lies_end_in_an_error_or_in_a_secret_that_explains_them(case in lying_case()) {
        Target::LYING.run_case(&case).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn the_simulator_agrees_with_the_naive_rules(bytes in bytes()) {
        Target::SIMULATOR.run_bytes(&bytes).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn a_case_reads_back_as_it_was_written(case in lying_case()) {
        prop_assert_eq!(Case::parse(case.to_string().as_bytes()), Ok(case));
    }

    #[test]
    fn no_reader_panics_on_a_damaged_file(case in lying_case(), place: Index, damage: u8) {
        let mut bytes = case.to_string().into_bytes();
        *place.get_mut(&mut bytes) = damage;
        Target::PARSERS.run_bytes(&bytes).map_err(TestCaseError::fail)?;
    }
}

proptest! {
    #![proptest_config(seeded(40_000))]

    #[test]
    fn lies_end_in_an_error_or_an_answer_within_the_bound_of_a_tiny_game(case in tiny_lying_case()) {
        Target::LYING.run_case(&case).map_err(TestCaseError::fail)?;
    }
}
