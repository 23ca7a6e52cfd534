//! A solver and simulator for the interactive puzzle "Immortal Grasshopper".
//!
//! - [`game`] has the rules, and a simulator that enforces them.
//! - [`solver`] finds the secret, with a proven worst case. [`solve`] is the short way in.
//! - `testkit`, with the feature of that name, tests any solver with proptest or cargo-fuzz.
//! - [`flood`] does flood fill and islands, and has no tie to the puzzle.
//!
//! Turn off the default features to leave out the command and its dependencies.

pub mod flood;
pub mod game;
pub mod solver;

#[cfg(feature = "testkit")]
mod tape;
#[cfg(feature = "testkit")]
pub mod testkit;

// What is hidden from the docs is unstable. It is public only so that the command, the tests and
// the fuzz targets can share it.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod targets;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod text;

/// The part of the judge that is fuzzed. The rest of its folder belongs to the command.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod judge {
    pub mod protocol;
}

pub use solver::solve;
