//! Raw bytes: no reader panics, and what parses survives being written and read again.
#![no_main]

use grasshopper::properties::{File, parsers};
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("parsers"), |file: File| {
    parsers::check(&file.0).unwrap();
});
