//! The input and the oracle are in `src/properties/lying.rs`.
#![no_main]

use grasshopper::properties::{lying, watched};
use grasshopper::testkit::{Case, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|case: Case| watched(&case, lying::check));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::<Case>(data, size, max_size, seed)
});
