//! The points of one subtask, and the scenario that lost them.

use grasshopper::game::test_file::Test;
use grasshopper::game::{Secret, Subtask};

use super::{Judge, Result, Scenario, Solution, Usage, Verdict};

/// What a solution did on the tests of a subtask.
pub struct Outcome {
    pub subtask: Subtask,
    pub max_combos: usize,
    /// The most that any one test took.
    pub usage: Option<Usage>,
    /// A C++ function wrote to standard output.
    pub printed: bool,
    pub worst: Worst,
}

/// The scenario that failed, or else the first of the costliest.
pub struct Worst {
    /// Its place among the tests, from 0.
    pub test: usize,
    /// Its number in that test, from 1.
    pub number: usize,
    pub secret: Secret,
    pub scenario: Scenario,
    /// Of every scenario that was played in that test.
    counts: Vec<usize>,
}

/// A scenario that went differently when its test was played again.
pub struct Change {
    /// In its test, from 1.
    pub number: usize,
    pub first_count: usize,
    pub again: Scenario,
}

impl Outcome {
    /// Plays `tests`, of which there is at least one, up to the first failure: that leaves no points.
    pub fn play<'a>(mut judge: Judge, tests: impl Iterator<Item = &'a Test>) -> Result<Self> {
        judge.rules.stop_at_failure = true;
        let mut worst: Option<Worst> = None;
        let mut max_combos = 0;
        let mut usage: Option<Usage> = None;
        let mut printed = false;
        for (index, test) in tests.enumerate() {
            let report = judge.grade(test)?;
            usage = [usage, report.usage]
                .into_iter()
                .flatten()
                .reduce(Usage::max);
            printed |= report.printed;
            for (place, scenario) in report.scenarios.iter().enumerate() {
                max_combos = max_combos.max(scenario.combos);
                let is_worse = |worst: &Worst| scenario.combos > worst.scenario.combos;
                if scenario.failure.is_some() || worst.as_ref().is_none_or(is_worse) {
                    worst = Some(Worst {
                        test: index,
                        number: place + 1,
                        secret: test.secrets()[place].clone(),
                        scenario: scenario.clone(),
                        counts: report.scenarios.iter().map(|each| each.combos).collect(),
                    });
                }
            }
            if report.first_failure().is_some() {
                break;
            }
        }
        let worst = worst.expect("a subtask has a test");
        Ok(Self {
            subtask: Subtask::of(worst.secret.size()),
            max_combos,
            usage,
            printed,
            worst,
        })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.worst.scenario.verdict()
    }

    pub fn points(&self) -> f64 {
        match self.verdict() {
            Some(_) => 0.0,
            None => self.subtask.points(self.max_combos),
        }
    }

    pub fn has_lost_points(&self) -> bool {
        self.points() < self.subtask.max_points()
    }
}

impl Worst {
    /// Whether its secret does the same in a test of its own. It may need the scenarios before it.
    pub fn repeats_alone(&self, judge: Judge) -> Result<bool> {
        // Time is spent by the whole test.
        if self.scenario.verdict() == Some(Verdict::Time) && self.number > 1 {
            return Ok(false);
        }
        let report = judge.grade(&Test::new(vec![self.secret.clone()]))?;
        Ok(ends_alike(&report.scenarios[0], &self.scenario))
    }

    /// Plays its `test` again, unless that has failed anyway. The whole of it is played, so that a
    /// solution which learns from one scenario for the next still does the same.
    pub fn change_on_replay(&self, mut judge: Judge, test: &Test) -> Result<Option<Change>> {
        let is_deterministic = matches!(judge.solution, Solution::BuiltIn(_));
        if is_deterministic || self.scenario.failure.is_some() {
            return Ok(None);
        }
        judge.rules.stop_at_failure = true;
        for (index, again) in judge.grade(test)?.scenarios.into_iter().enumerate() {
            let first_count = self.counts[index];
            if again.failure.is_some() || again.combos != first_count {
                return Ok(Some(Change {
                    number: index + 1,
                    first_count,
                    again,
                }));
            }
        }
        Ok(None)
    }
}

/// Whether both have the same verdict, or else the same count.
fn ends_alike(one: &Scenario, other: &Scenario) -> bool {
    match (one.verdict(), other.verdict()) {
        (None, None) => one.combos == other.combos,
        (verdict, other_verdict) => verdict == other_verdict,
    }
}
