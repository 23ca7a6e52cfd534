//! Shrinks a failure inside a fuzzer, which stops at its first.

use std::time::{Duration, Instant};

use crate::testkit::hunt::engine::Shrinker;
use crate::testkit::shrink::CaseSteps;
use crate::testkit::{Case, Failure};

/// `cargo fuzz tmin` runs a failing target many times, so none of them may take long.
const PATIENCE: Duration = Duration::from_millis(250);

/// The smallest case that `fails` with the kind of `failure`, starting from the case of `failure`.
pub fn shrink_failure(
    mut failure: Failure,
    keeps_guard: bool,
    mut fails: impl FnMut(&Case) -> Option<Failure>,
) -> Failure {
    let Some(case) = failure.case().cloned() else {
        return failure;
    };
    let steps = CaseSteps {
        keeps_guard,
        ..CaseSteps::FREE
    };
    let mut shrinker = Shrinker::new(steps, case);
    let end = Instant::now() + PATIENCE;
    while Instant::now() < end
        && let Some(candidate) = shrinker.next_candidate()
    {
        let again = fails(&candidate).filter(|again| again.kind() == failure.kind());
        shrinker.record(candidate, again.is_some());
        failure = again.unwrap_or(failure);
    }
    failure.with_case(shrinker.best)
}
