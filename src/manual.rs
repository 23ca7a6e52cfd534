//! The pages of the manual, so that `cargo test --doc manual` runs their Rust snippets.
//!
//! rustdoc takes a block with no language for Rust, so a page names the language of every block.

#[doc = include_str!("../docs/game.md")]
struct Game;

#[doc = include_str!("../docs/solver.md")]
struct Solver;

#[doc = include_str!("../docs/steps.md")]
struct Steps;

#[doc = include_str!("../docs/testing.md")]
struct Testing;

#[doc = include_str!("../docs/flood.md")]
struct Flood;
