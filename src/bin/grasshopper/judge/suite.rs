//! The tests that `score` and `export` use: the library's sweeps, drawn from one fixed seed.

#[cfg(test)]
mod promises;

use grasshopper::game::Size;
use grasshopper::game::test_file::Test;
use grasshopper::testkit::generate::{rng, sweeps};

const SEED: u64 = 20298;

/// A test of the suite.
pub struct SuiteTest {
    /// From 1, in its subtask.
    pub number: usize,
    pub sweep: &'static str,
    pub test: Test,
}

/// The fixed suite's tests for one number of attacks.
pub fn subtask(attacks: usize) -> Vec<SuiteTest> {
    seeded(attacks, None)
}

/// The same sweeps, with new secrets if there is a `seed`.
pub fn seeded(attacks: usize, seed: Option<u64>) -> Vec<SuiteTest> {
    let mut tests = Vec::new();
    for sweep in sweeps(&Size::BUTTONS, attacks, &mut rng(seed.unwrap_or(SEED))) {
        for test in sweep.tests {
            tests.push(SuiteTest {
                number: tests.len() + 1,
                sweep: sweep.name,
                test,
            });
        }
    }
    tests
}
