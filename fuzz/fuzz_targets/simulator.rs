//! Any combos, legal or not: the simulator agrees with the naive rules.
#![no_main]

use grasshopper::targets::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::SIMULATOR.fuzz(bytes));
