//! The input and the oracle are in `src/properties/flood/`.
#![no_main]

use grasshopper::properties::flood::{Case, check};
use grasshopper::properties::watched;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|case: Case| watched(&case, check).unwrap());
