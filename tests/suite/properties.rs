//! The properties. Each pairs a strategy with the oracle that its fuzz target uses.

use grasshopper::testkit::case::Case;
use grasshopper::testkit::target::{Input, Target};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::strategies::{bytes, honest_case, lying_case};
use crate::support::seeded;

fn holds(target: Target, input: Input) -> Result<(), TestCaseError> {
    target.run(&input).map_err(TestCaseError::fail)
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_secret_is_recovered_in_legal_combos_within_the_proven_bound(case in honest_case()) {
        holds(Target::Honest, Input::Case(case))?;
    }

    #[test]
    fn lies_end_in_an_error_or_in_a_secret_that_explains_them(case in lying_case()) {
        holds(Target::Lying, Input::Case(case))?;
    }

    #[test]
    fn the_simulator_agrees_with_the_naive_rules(bytes in bytes()) {
        holds(Target::Simulator, Input::Bytes(bytes))?;
    }

    #[test]
    fn a_case_reads_back_as_it_was_written(case in lying_case()) {
        prop_assert_eq!(Case::parse(case.to_string().as_bytes()), Ok(case));
    }

    #[test]
    fn no_reader_panics_on_a_damaged_file(case in lying_case(), place: Index, damage: u8) {
        let mut bytes = case.to_string().into_bytes();
        *place.get_mut(&mut bytes) = damage;
        holds(Target::Parsers, Input::Bytes(bytes))?;
    }
}
