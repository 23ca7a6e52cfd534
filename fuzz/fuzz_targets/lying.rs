//! A controller that lies: the solver gives an error, or a secret that reproduces every reply.
#![no_main]

use grasshopper::targets::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::LYING.fuzz(bytes));
