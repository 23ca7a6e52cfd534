//! A solver and simulator for the interactive puzzle "Immortal Grasshopper".

#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod formats;
