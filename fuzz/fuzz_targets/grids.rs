//! Raw bytes: no grid reader panics, and what one accepts survives being saved and read again.
//! The same bytes also make a grid and a form, which must not be misread in silence.
#![no_main]

use grasshopper::properties::File;
use grasshopper::properties::grids::check_bytes;
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("grids"), |file: File| check_bytes(&file.0).unwrap());
