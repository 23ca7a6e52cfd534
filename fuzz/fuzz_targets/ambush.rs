//! The input and the oracle are in `src/properties/ambush.rs`.
#![no_main]

use grasshopper::properties::ambush::{Ambush, check};
use grasshopper::properties::watched;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|ambush: Ambush| watched(&ambush.0, check));
