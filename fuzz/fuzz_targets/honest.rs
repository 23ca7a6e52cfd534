//! Any valid controller: the answer is right, in legal combos, within the proven bound.
#![no_main]

use grasshopper::game::Secret;
use grasshopper::properties::Target;
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("honest"), |secret: Secret| Target::HONEST.fuzz(secret));
