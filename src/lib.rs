//! A solver and simulator for the interactive puzzle "Immortal Grasshopper".
//!
//! - [`game`] has the rules, and a simulator that enforces them.
//! - [`solver`] finds the secret, with a proven worst case. [`solve`] is the short way in.
//! - `testkit`, with the feature of that name, tests any solver: by itself, with proptest or with
//!   cargo-fuzz.
//! - [`flood`] does flood fill and islands, and has no tie to the puzzle.
//!
//! ```
//! use grasshopper::game::{Secret, Size};
//!
//! let secret = Secret::new(Size::new(6, 3)?, "ABCBBA")?;
//! // The solver sees only the damage of each combo that it plays.
//! let answer = grasshopper::solve(6, 3, |combo| secret.damage(combo).unwrap())?;
//! assert_eq!(answer, secret);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Turn off the default features to leave out the command and its dependencies.

pub mod flood;
pub mod game;
pub mod solver;
#[cfg(feature = "testkit")]
pub mod testkit;

// What is hidden is shared by the command, the tests and the fuzz targets. Any release may change it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod exercise;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod formats;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod properties;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod text;

#[cfg(doctest)]
mod manual;

pub use solver::solve;
