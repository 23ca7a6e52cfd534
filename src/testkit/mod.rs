//! Generators, oracles and the shrinker: each written once, for proptest, the fuzz targets and the
//! command.
//!
//! These items are public only so that those three can share them. They are not a stable interface.

pub mod case;
pub mod failure;
pub mod family;
pub mod flood;
pub mod grid_readers;
pub mod honest;
pub mod lie;
pub mod lying;
pub mod naive;
pub mod parsers;
pub mod recipe;
pub mod secrets;
pub mod shrink;
pub mod simulator;
pub mod target;
