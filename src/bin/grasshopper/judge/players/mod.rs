//! A judged solution as a player in the library's hunt.

mod puzzle;

use std::time::Duration;

use grasshopper::testkit::engine::{Purpose, Symptom};

use super::{Failure, Judge, Record, Scenario, Verdict};
pub use puzzle::PuzzlePlayer;

const SHRINKING_TIME: Duration = Duration::from_secs(15);

/// Shrinking a slow solution's case ends next to the time limit, where a replay could go either
/// way. So a smaller case must pass the limit by this factor.
const TIME_MARGIN: f64 = 1.25;

/// The scenario that failed.
#[derive(Clone, Debug)]
pub struct Failed {
    /// From 1.
    pub number: usize,
    /// It has a failure.
    pub scenario: Scenario,
}

impl Failed {
    pub fn failure(&self) -> &Failure {
        self.scenario.failure.as_ref().expect("it has failed")
    }
}

impl Symptom for Failed {
    fn is_like(&self, other: &Self) -> bool {
        self.failure().verdict == other.failure().verdict
    }

    /// The limits cover the whole test, and are noticed a little late.
    fn is_cumulative(&self) -> bool {
        matches!(self.failure().verdict, Verdict::Time | Verdict::Memory)
    }

    fn takes_long(&self) -> bool {
        matches!(self.failure().verdict, Verdict::Time | Verdict::Idleness)
    }

    fn shrinking_time(&self) -> Duration {
        SHRINKING_TIME
    }
}

/// `judge`, with the rules that suit `purpose`. Every case gets a fresh process anyway.
pub fn suited<'a>(mut judge: Judge<'a>, purpose: &Purpose<'_, Failed>) -> Judge<'a> {
    judge.rules.stop_at_failure = true;
    if !matches!(purpose, Purpose::Search) {
        judge.rules.record = Record::Combos;
    }
    if let Purpose::Shrink(failed) = purpose
        && failed.failure().verdict == Verdict::Time
    {
        judge.rules.limits.cpu = judge.rules.limits.cpu.mul_f64(TIME_MARGIN);
    }
    judge
}
