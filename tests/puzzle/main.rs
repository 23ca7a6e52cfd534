//! The library's game, solver and test kit.

mod bounds;
mod edges;
mod game;
mod generators;
mod guard;
mod kit;
mod machine;
mod mutator;
mod replay;
mod samples;
mod shrinking;
mod solver;
#[path = "../support/mod.rs"]
mod support;
mod targets;
