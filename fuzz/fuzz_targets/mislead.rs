//! The input and the oracle are in `src/properties/mislead.rs`.
#![no_main]

use grasshopper::properties::{mislead, watched};
use grasshopper::testkit::{Guarded, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|case: Guarded| watched(&*case, mislead::check));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::<Guarded>(data, size, max_size, seed)
});
