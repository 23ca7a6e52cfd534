//! A fuzz target for a solver of your own.
#![no_main]

use grasshopper::game::Secret;
use grasshopper::testkit;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|secret: Secret| {
    testkit::check(|n, s, kombo| grasshopper::solve(n, s, kombo), &secret).unwrap();
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    testkit::mutate::<Secret>(data, size, max_size, seed)
});
