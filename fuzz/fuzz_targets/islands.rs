//! Any fair grid of the exercise: `islands` agrees with a count by number.
#![no_main]

use grasshopper::exercise::{FairGrid, check};
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("islands"), |grid: FairGrid| check(&grid).unwrap());
