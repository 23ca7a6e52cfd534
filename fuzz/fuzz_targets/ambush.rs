//! Lies that wait for each task of the correcting guard: within its allowance, always the secret.
#![no_main]

use std::fmt;

use grasshopper::properties::Target;
use grasshopper::testkit::Case;
use grasshopper_fuzz::start;
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

/// A type of its own lets `cargo fuzz fmt` show the case.
struct Ambush(Case);

impl<'a> Arbitrary<'a> for Ambush {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let bytes = input.bytes(input.len())?;
        Ok(Self(Target::ambush_case(bytes)))
    }
}

impl fmt::Debug for Ambush {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

libfuzzer_sys::fuzz_target!(init: start("ambush"), |case: Ambush| Target::AMBUSH.fuzz(case.0));
