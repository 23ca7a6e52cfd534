//! The input and the oracle are in `src/properties/simulator.rs`.
#![no_main]

use grasshopper::properties::simulator::{Script, check};
use grasshopper::properties::watched;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|script: Script| {
    watched(&script, check);
});
