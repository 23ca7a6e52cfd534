//! The integration tests, in one binary so that they link once.

mod bounds;
mod cli;
mod docs;
mod flood;
mod game;
mod generators;
#[cfg(target_os = "linux")]
mod judge;
mod properties;
mod replay;
mod shrinking;
mod solver;
mod strategies;
mod support;
