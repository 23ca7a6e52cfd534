//! The judge's side of the protocol, over as many processes as a test takes. It does no I/O: the
//! caller starts a process for each [`Attempt`], and tells it what the process does.

mod attempt;
#[cfg(test)]
mod scripted;

use grasshopper::game::Secret;
use grasshopper::testkit::Case;

use super::blame::Advice;
use super::process::{End, Ending};
use super::{Failure, Limits, Report, Rules, Scenario, Usage, Verdict};
pub use attempt::{Attempt, Step};

/// Each takes the whole idleness limit to notice, so more than these would stall the test.
const MOST_HANG_UPS: usize = 5;

/// Starts the solution again after each fault that ends it, while time remains.
pub struct Session<'a> {
    rules: &'a Rules,
    case: &'a Case,
    advice: Advice,
    report: Report,
    usage: Usage,
    hang_ups: usize,
}

impl<'a> Session<'a> {
    pub fn new(rules: &'a Rules, case: &'a Case, advice: Advice) -> Self {
        Self {
            rules,
            case,
            advice,
            report: Report::default(),
            usage: Usage::default(),
            hang_ups: 0,
        }
    }

    /// The next process to start and its limits, or `None` once the test is over.
    pub fn next_attempt(&self) -> Option<(Attempt<'a>, Limits)> {
        let remaining = self.remaining();
        if remaining.is_empty() {
            return None;
        }
        let limits = Limits {
            cpu: self.rules.limits.cpu - self.usage.cpu,
            ..self.rules.limits
        };
        Some((Attempt::new(self.rules, self.case, remaining), limits))
    }

    /// Takes the scenarios that a process played, once it has ended.
    pub fn conclude(&mut self, attempt: Attempt, mut ending: Ending) {
        self.report.printed |= attempt.has_printed();
        self.usage = self.usage.then(ending.usage);
        // A verdict on time is about the whole test.
        ending.usage.cpu = self.usage.cpu;
        let played = attempt.finish(&ending, self.advice);
        self.report.scenarios.extend(played);
        if ending.end == End::HungUp {
            self.hang_ups += 1;
        }

        if self.usage.cpu > self.rules.limits.cpu {
            self.fail_the_rest(Verdict::Time);
        } else if ending.end == End::Idle || self.hang_ups == MOST_HANG_UPS {
            self.fail_the_rest(Verdict::Idleness);
        }
    }

    fn fail_the_rest(&mut self, verdict: Verdict) {
        while !self.remaining().is_empty() {
            let failure = Failure::new(verdict, "not run, since this limit covers the whole test");
            self.report.scenarios.push(Scenario {
                failure: Some(failure),
                ..Scenario::default()
            });
        }
    }

    pub fn into_report(mut self) -> Report {
        self.report.usage = Some(self.usage);
        self.report.drop_repeated_stderr();
        self.report
    }

    fn remaining(&self) -> &'a [Secret] {
        if self.rules.has_seen_enough(&self.report) {
            return &[];
        }
        &self.case.secrets()[self.report.scenarios.len()..]
    }
}
