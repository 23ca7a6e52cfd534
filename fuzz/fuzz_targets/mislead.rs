//! Lies aimed at a guard: within its allowance, no wrong answer, and no refusal if it corrects.
#![no_main]

use grasshopper::properties::Target;
use grasshopper::testkit::Guarded;
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("mislead"), |case: Guarded| Target::MISLEAD.fuzz(case));
