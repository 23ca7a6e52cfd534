//! A controller that lies: the solver gives an error, or a secret that reproduces every reply.
#![no_main]

use grasshopper::properties::Target;
use grasshopper::testkit::Case;
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("lying"), |case: Case| Target::LYING.fuzz(case));
