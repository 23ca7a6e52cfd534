//! The fuzzer's inputs are bytes, which choose a size, a family and a seed.
#![no_main]

use grasshopper::game::Secret;

libfuzzer_sys::fuzz_target!(|secret: Secret| chained_bugs::play(&secret));
