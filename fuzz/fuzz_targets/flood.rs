//! Any grid: every path of fill and islands agrees with a breadth-first oracle.
#![no_main]

use grasshopper::targets::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::FLOOD.fuzz(bytes));
