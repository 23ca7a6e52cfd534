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
pub mod testkit;

#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

#[cfg(feature = "testkit")]
mod tape;
#[cfg(feature = "testkit")]
mod text;

pub use solver::solve;
