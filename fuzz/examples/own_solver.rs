//! A fuzz target for a solver of your own.
#![no_main]

use grasshopper::game::Secret;
use grasshopper::testkit;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|secret: Secret| {
    testkit::check(|n, s, kombo| grasshopper::solve(n, s, kombo), &secret).unwrap();
});
