//! The library's game, solver and test kit.

mod bounds;
mod game;
mod generators;
mod properties;
mod replay;
mod shrinking;
mod solver;
mod strategies;
#[path = "../support/mod.rs"]
mod support;
