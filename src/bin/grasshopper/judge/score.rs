//! The points of one subtask, and the scenario that lost them.

use grasshopper::game::{Secret, Subtask};
use grasshopper::unstable::test_file::Test;

use super::{Judge, Report, Result, Scenario, Usage, Verdict};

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
}

impl Outcome {
    /// Plays `tests`, of which there is at least one, up to the first failure: that leaves no points.
    pub fn play<'a>(mut judge: Judge, tests: impl Iterator<Item = &'a Test>) -> Result<Self> {
        judge.rules.stop_at_failure = true;
        let (mut max_combos, mut usage, mut printed) = (0, None, false);
        let mut worst: Option<Worst> = None;
        for (index, test) in tests.enumerate() {
            let report = judge.grade(test)?;
            printed |= report.printed;
            usage = (report.usage).map(|more| more.max(usage.unwrap_or_default()));
            let has_failed = report.first_failure().is_some();
            for ((number, scenario), secret) in (1..).zip(report.scenarios).zip(test.secrets()) {
                max_combos = max_combos.max(scenario.combos);
                if (worst.as_ref()).is_none_or(|old| harm(&scenario) > harm(&old.scenario)) {
                    let (test, secret) = (index, secret.clone());
                    worst = Some(Worst {
                        test,
                        number,
                        secret,
                        scenario,
                    });
                }
            }
            if has_failed {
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
        verdict(&self.worst.scenario)
    }

    pub fn points(&self) -> f64 {
        (self.verdict()).map_or(self.subtask.points(self.max_combos), |_| 0.0)
    }

    pub fn has_lost_points(&self) -> bool {
        self.points() < self.subtask.max_points()
    }
}

impl Worst {
    /// Whether its secret does the same in a test of its own. It may need the scenarios before it.
    pub fn repeats_alone(&self, judge: Judge) -> Result<bool> {
        // Time is spent by the whole test.
        if verdict(&self.scenario) == Some(Verdict::Time) && self.number > 1 {
            return Ok(false);
        }
        let Report { scenarios, .. } = judge.grade(&Test::new(vec![self.secret.clone()]))?;
        let result = |scenario| verdict(scenario).ok_or(scenario.combos);
        Ok(result(&scenarios[0]) == result(&self.scenario))
    }
}

fn verdict(scenario: &Scenario) -> Option<Verdict> {
    scenario.failure.as_ref().map(|failure| failure.verdict)
}

fn harm(scenario: &Scenario) -> (bool, usize) {
    (scenario.failure.is_some(), scenario.combos)
}
