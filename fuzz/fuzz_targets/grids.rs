//! The input and the oracle are in `src/properties/grids.rs`.
#![no_main]

use grasshopper::properties::{File, grids, watched};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: File| watched(&file, |file| grids::check_bytes(&file.0)).unwrap());
