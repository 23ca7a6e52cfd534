//! Raw bytes: no reader panics, and what parses survives being written and read again.
#![no_main]

use grasshopper::targets::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::PARSERS.fuzz(bytes));
