//! Searches for a test that a solution fails, and makes it small.

mod minimize;
mod search;

use grasshopper::unstable::test_file::Test;

use super::{Failure, Report};
pub use minimize::{Doubt, minimize};
pub use search::{Search, Tried};

/// A test, and a report on it that has a failure.
pub struct Finding {
    pub test: Test,
    pub report: Report,
}

impl Finding {
    fn new(test: &Test, report: Report) -> Option<Self> {
        report.first_failure()?;
        let test = test.clone();
        Some(Self { test, report })
    }

    /// The number of the scenario that fails first, from 1, and its failure.
    pub fn failure(&self) -> (usize, &Failure) {
        self.report.first_failure().expect("a finding has one")
    }
}
