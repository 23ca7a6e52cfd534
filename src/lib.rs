//! A solver and simulator for the interactive puzzle "Immortal Grasshopper".
//!
//! - [`game`] has the rules, and a simulator that enforces them.
//! - [`solver`] finds the secret, with a proven worst case. [`solve`] is the short way in.
//! - [`flood`] does flood fill and islands, and has no tie to the puzzle.
//!
//! Turn off the default features to leave out the command and its dependencies.

pub mod flood;
pub mod game;
pub mod solver;

#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod formats;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod testkit;

pub use solver::solve;
