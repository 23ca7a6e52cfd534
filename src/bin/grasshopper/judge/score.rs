//! The points of one subtask, and the scenario that lost them.

use grasshopper::game::test_file::Test;
use grasshopper::game::{Secret, Subtask};

use super::{Judge, Report, Result, Scenario, Solution, Usage, Verdict};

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
        let mut so_far: Option<Self> = None;
        for (index, test) in tests.enumerate() {
            let mut outcome = Self::of_test(index, test, &judge.grade(test)?);
            if let Some(earlier) = so_far {
                outcome = earlier.then(outcome);
            }
            if outcome.verdict().is_some() {
                return Ok(outcome);
            }
            so_far = Some(outcome);
        }
        Ok(so_far.expect("a subtask has a test"))
    }

    fn of_test(index: usize, test: &Test, report: &Report) -> Self {
        let scenarios = &report.scenarios;
        let mut worst = 0;
        for (place, scenario) in scenarios.iter().enumerate() {
            if is_worse(scenario, &scenarios[worst]) {
                worst = place;
            }
        }
        Self {
            subtask: Subtask::of(test.size()),
            max_combos: scenarios.iter().map(|each| each.combos).max().unwrap_or(0),
            usage: report.usage,
            printed: report.printed,
            worst: Worst {
                test: index,
                number: worst + 1,
                secret: test.secrets()[worst].clone(),
                scenario: scenarios[worst].clone(),
                counts: scenarios.iter().map(|each| each.combos).collect(),
            },
        }
    }

    /// The outcome of these tests and some later ones together.
    fn then(mut self, later: Self) -> Self {
        self.max_combos = self.max_combos.max(later.max_combos);
        if let (Some(usage), Some(more)) = (self.usage, later.usage) {
            self.usage = Some(usage.max(more));
        }
        self.printed |= later.printed;
        if is_worse(&later.worst.scenario, &self.worst.scenario) {
            self.worst = later.worst;
        }
        self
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

/// A failure is worse than any count.
fn is_worse(scenario: &Scenario, other: &Scenario) -> bool {
    match (scenario.failure.is_some(), other.failure.is_some()) {
        (true, false) => true,
        (false, true) => false,
        _ => scenario.combos > other.combos,
    }
}

/// Whether both have the same verdict, or else the same count.
fn ends_alike(one: &Scenario, other: &Scenario) -> bool {
    match (one.verdict(), other.verdict()) {
        (None, None) => one.combos == other.combos,
        (verdict, other_verdict) => verdict == other_verdict,
    }
}
