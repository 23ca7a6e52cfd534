//! One file for each fuzz target, with its input and its oracle. The fuzzer, the properties in
//! `cargo test` and `cargo replay` all call the same `check`, which panics on a failure.
//!
//! A new target is a file here, a line in [`TARGETS`], and a file in `fuzz/fuzz_targets`.

pub mod ambush;
pub mod flood;
pub mod grids;
pub mod honest;
pub mod islands;
pub mod lying;
pub mod mislead;
pub mod parsers;
pub mod replies;
pub mod simulator;

pub mod naive;
pub mod solver;
mod target;
mod watchdog;

pub use target::{File, Input, Target};
pub use watchdog::watched;

/// Every fuzz target.
pub const TARGETS: [Target; 10] = [
    honest::TARGET,
    lying::TARGET,
    mislead::TARGET,
    ambush::TARGET,
    replies::TARGET,
    simulator::TARGET,
    parsers::TARGET,
    flood::TARGET,
    grids::TARGET,
    islands::TARGET,
];
