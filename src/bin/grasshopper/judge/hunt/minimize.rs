//! Shrinks a finding while its verdict stays the same, and checks that it repeats.

use std::time::{Duration, Instant};

use grasshopper::testkit::shrink;
use grasshopper::unstable::test_file::Test;

use super::Finding;
use crate::judge::{Judge, Record, Result, Verdict};

const BUDGET: Duration = Duration::from_secs(15);

/// A finding is replayed this often, or for this long if that is less, and at least once.
const REPLAYS: usize = 8;
const REPLAY_BUDGET: Duration = Duration::from_millis(300);

/// A case that does not always fail is replayed for this long, or for this many scenarios, to see
/// how often it does.
const COUNTING_BUDGET: Duration = Duration::from_secs(2);
const COUNTED_SCENARIOS: usize = 1000;

/// Shrinking a slow solution's test ends next to the time limit, where a replay could go either
/// way. So a smaller test must pass the limit by this factor.
const TIME_MARGIN: f64 = 1.25;

/// Why a finding may not be the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    OutOfTime,
    /// The same test did not always get the same verdict. Replays of it had so many failures in so
    /// many scenarios.
    Flaky {
        failures: usize,
        scenarios: usize,
    },
}

/// The result has transcripts, unless it never fails again. `on_progress` gets the best test so far.
pub fn minimize(
    mut judge: Judge,
    found: Finding,
    on_progress: &mut dyn FnMut(&Test),
) -> Result<(Finding, Option<Doubt>)> {
    judge.rules.record = Record::Combos;
    let mut minimizer = Minimizer {
        judge,
        verdict: found.failure().1.verdict,
        best: found,
    };
    if minimizer.repeats()? {
        let finished = minimizer.shrink(on_progress)?;
        if minimizer.repeats()? {
            return Ok((minimizer.best, (!finished).then_some(Doubt::OutOfTime)));
        }
    }
    let doubt = minimizer.count_failures()?;
    Ok((minimizer.best, Some(doubt)))
}

struct Minimizer<'a> {
    judge: Judge<'a>,
    verdict: Verdict,
    best: Finding,
}

impl Minimizer<'_> {
    /// Keeps `test` as the best if it gets the verdict.
    fn fails(&mut self, judge: Judge, test: &Test) -> Result<bool> {
        let finding = Finding::new(test, judge.grade(test)?);
        let same = finding.filter(|finding| finding.failure().1.verdict == self.verdict);
        Ok(same.map(|finding| self.best = finding).is_some())
    }

    fn repeats(&mut self) -> Result<bool> {
        let (test, started) = (self.best.test.clone(), Instant::now());
        for _ in 0..REPLAYS {
            if !self.fails(self.judge, &test)? {
                return Ok(false);
            }
            if started.elapsed() > REPLAY_BUDGET {
                break;
            }
        }
        Ok(true)
    }

    fn count_failures(&mut self) -> Result<Doubt> {
        let (test, started) = (self.best.test.clone(), Instant::now());
        let (mut failures, mut scenarios) = (0, 0);
        while scenarios < COUNTED_SCENARIOS && started.elapsed() < COUNTING_BUDGET {
            let report = self.judge.grade(&test)?;
            scenarios += report.scenarios.len();
            if let Some(finding) = Finding::new(&test, report) {
                failures += 1;
                self.best = finding;
            }
        }
        Ok(Doubt::Flaky {
            failures,
            scenarios,
        })
    }

    /// Whether it ended within its budget.
    fn shrink(&mut self, on_progress: &mut dyn FnMut(&Test)) -> Result<bool> {
        let mut judge = self.judge;
        if self.verdict == Verdict::Time {
            judge.rules.limits.cpu = judge.rules.limits.cpu.mul_f64(TIME_MARGIN);
        }
        let started = Instant::now();
        let played = &self.best.test.secrets()[..self.best.failure().0];
        if played.len() < self.best.test.secrets().len() {
            self.fails(judge, &Test::new(played.to_vec()))?;
        }

        let mut finished = Ok(true);
        shrink(self.best.test.clone().into_case(), |case| {
            if started.elapsed() > BUDGET && finished.is_ok() {
                finished = Ok(false);
            }
            if !matches!(finished, Ok(true)) {
                return false;
            }
            on_progress(&self.best.test);
            self.fails(judge, &Test::new(case.secrets().to_vec()))
                .unwrap_or_else(|error| {
                    finished = Err(error);
                    false
                })
        });
        finished
    }
}
