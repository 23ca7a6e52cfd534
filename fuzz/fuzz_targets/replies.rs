//! The input and the oracle are in `src/properties/replies.rs`.
#![no_main]

use grasshopper::properties::replies::{Replies, check};
use grasshopper::properties::watched;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|replies: Replies| watched(&replies, check));
