//! Any valid controller: the answer is right, in legal combos, within the proven bound.
#![no_main]

use grasshopper::targets::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::HONEST.fuzz(bytes));
