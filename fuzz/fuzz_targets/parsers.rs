//! The input and the oracle are in `src/properties/parsers.rs`.
#![no_main]

use grasshopper::properties::{File, parsers, watched};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: File| {
    watched(&file, |file| parsers::check(&file.0));
});
