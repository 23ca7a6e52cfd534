//! A solver and simulator for the interactive puzzle "Immortal Grasshopper".
//!
//! - [`game`] has the rules, and a simulator that enforces them.
//! - [`solver`] finds the secret, with a proven worst case. [`solve`] is the short way in.
//!
//! Turn off the default features to leave out the command and its dependencies.

pub mod game;
pub mod solver;

pub mod flood;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod formats;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod testkit;

pub use solver::solve;
