//! Raw bytes: no grid reader panics, and what one accepts survives being saved and read again.
#![no_main]

use grasshopper::targets::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::GRIDS.fuzz(bytes));
