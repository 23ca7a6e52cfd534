//! Typed inputs for the targets that play no case, so that `cargo fuzz fmt` shows what bytes mean.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use super::flood;
use super::simulator::Script;

/// The bytes of a file. They show as escaped text.
pub struct File(pub Vec<u8>);

impl fmt::Debug for File {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.escape_ascii())
    }
}

macro_rules! takes_every_byte {
    ($type:ty, $decode:expr) => {
        impl<'a> Arbitrary<'a> for $type {
            fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
                input.bytes(input.len()).map($decode)
            }
        }
    };
}

takes_every_byte!(File, |bytes| File(bytes.into()));
takes_every_byte!(Script, Script::decode);
takes_every_byte!(flood::Case, flood::Case::from_bytes);
