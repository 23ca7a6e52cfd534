//! How much of its own time a solver may take.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::testkit::Failure;
use crate::testkit::check::failure::Kind;

/// Limits on the solver's own time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// A game that takes longer is slow.
    pub deadline: Duration,
    /// A game that takes longer is given up.
    pub patience: Duration,
    /// For all the games of one test.
    pub time_limit: Duration,
}

impl Limits {
    pub const NONE: Self = Self {
        deadline: Duration::MAX,
        patience: Duration::MAX,
        time_limit: Duration::MAX,
    };

    pub fn check_patience(self, time: Duration) -> Result<(), Failure> {
        if time <= self.patience {
            return Ok(());
        }
        Err(Kind::Hang.because(format!(
            "a game did not end within {:.2?} of its own time, so it is endless or very slow",
            self.patience
        )))
    }

    pub fn check_game(self, time: Duration) -> Result<(), Failure> {
        if time <= self.deadline {
            return Ok(());
        }
        Err(Kind::Slow.because(format!(
            "a game took {time:.2?} of its own time, and `Hunt::deadline` is {:.2?}",
            self.deadline
        )))
    }

    pub fn check_test(self, time: Duration, games: usize) -> Result<(), Failure> {
        if time <= self.time_limit {
            return Ok(());
        }
        Err(Kind::TimeLimit.because(format!(
            "a test had taken {time:.2?} by its scenario {games}, and the time limit is {:.2?}",
            self.time_limit
        )))
    }
}
