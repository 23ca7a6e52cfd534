//! Any grid: every path of fill and islands agrees with a breadth-first oracle.
#![no_main]

use grasshopper::properties::flood::{Case, check};
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("flood"), |case: Case| check(&case).unwrap());
