//! The input and the oracle are in `src/properties/honest.rs`.
#![no_main]

use grasshopper::game::Secret;
use grasshopper::properties::{honest, watched};
use grasshopper::testkit::mutate;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|secret: Secret| watched(&secret, honest::check));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::<Secret>(data, size, max_size, seed)
});
