//! The fuzzer's inputs are case files.
#![no_main]

use grasshopper::game::Secret;
use grasshopper::testkit::mutate;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|secret: Secret| chained_bugs::play(&secret));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::<Secret>(data, size, max_size, seed)
});
