//! The input and the oracle are in `src/properties/islands.rs`.
#![no_main]

use grasshopper::exercise::FairGrid;
use grasshopper::properties::{islands, watched};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|grid: FairGrid| watched(&grid, islands::check));
