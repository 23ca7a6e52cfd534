//! How much of its own time a solver may take.

use std::time::Duration;

use super::{SLOW, TIME_LIMIT};
use crate::testkit::Failure;
use crate::testkit::check::isolation::seconds;

/// Limits on the solver's own time.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// A game that takes longer is slow.
    pub deadline: Duration,
    /// A game that takes longer is given up.
    pub patience: Duration,
    /// For all the games of one test.
    pub time_limit: Option<Duration>,
}

impl Limits {
    pub fn check_patience(self, time: Duration) -> Result<(), Failure> {
        if time <= self.patience {
            return Ok(());
        }
        let detail = format!(
            "a game did not end within {} of its own time, so it is endless or very slow",
            seconds(self.patience)
        );
        Err(Failure::new(Failure::HANG, detail))
    }

    pub fn check_game(self, time: Duration) -> Result<(), Failure> {
        if time <= self.deadline {
            return Ok(());
        }
        let detail = format!(
            "a game took {} of its own time, and `Hunt::deadline` is {}",
            seconds(time),
            seconds(self.deadline)
        );
        Err(Failure::new(SLOW, detail))
    }

    pub fn check_test(self, time: Duration, games: usize) -> Result<(), Failure> {
        match self.time_limit {
            Some(limit) if time > limit => {
                let detail = format!(
                    "a test had taken {} by its scenario {games}, and the time limit is {}",
                    seconds(time),
                    seconds(limit)
                );
                Err(Failure::new(TIME_LIMIT, detail))
            }
            _ => Ok(()),
        }
    }
}
