//! Any combos, legal or not: the simulator agrees with the naive rules.
#![no_main]

use grasshopper::properties::simulator::Script;
use grasshopper_fuzz::start;

libfuzzer_sys::fuzz_target!(init: start("simulator"), |script: Script| {
    script.check().unwrap();
});
