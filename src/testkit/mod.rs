//! Generators, oracles and the shrinker: each written once, for proptest, the fuzz targets and the
//! command.
//!
//! These items are public only so that those three can share them. They are not a stable interface.

mod case;
pub mod draw;
pub mod failure;
mod family;
pub mod lie;
pub mod naive;
pub mod recipe;
mod shrink;

pub use case::Case;
pub use family::Family;
pub use shrink::shrink;
