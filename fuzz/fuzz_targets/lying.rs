//! A controller that lies: the solver gives an error, or a secret that reproduces every reply.
#![no_main]

use grasshopper::testkit::Case;
use grasshopper::unstable::targets::Target;
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("lying"), |case: Case| Target::LYING.fuzz(case));
