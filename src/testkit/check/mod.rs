//! Plays a solver on a case, in this process.

pub(crate) mod controller;
pub(crate) mod excerpt;
pub(crate) mod failure;
mod oracle;
pub(crate) mod outcome;
pub(crate) mod referee;
pub(crate) mod watch;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::game::MAX_COMBOS;
use crate::testkit::{Answer, Case, Failure, Outcome, shrink};
use referee::{Rules, plain_shape, play_case};
use watch::Place;
use watch::stack::on_a_large_stack;

/// A game's own time, unless the user says otherwise.
pub(crate) const DEADLINE: Duration = Duration::from_secs(2);

const FUZZER_SLOWDOWN: u32 = 5;

/// `cargo fuzz tmin` runs a failing target many times, so none of those runs may take long.
const SHRINKING_TIME_IN_FUZZER: Duration = Duration::from_millis(250);

/// Plays `solver` on a [`Secret`](crate::game::Secret) or a [`Case`], within the rules' own limits.
/// It gives an outcome for each secret. [`Check`] has the options.
///
/// Every combo must be legal, and the solver must neither panic nor hang. On true replies its answer
/// must be the secret. After a false one it must keep the promise of the case's
/// [`Guard`](crate::solver::Guard): with none, to refuse or to give a secret that reproduces every
/// reply. The first fault is the verdict, whatever the solver does after it.
///
/// The solver runs on the caller's thread, with a stack of 256 MB. A hang prints its case and ends
/// the process. On Unix, so does an exit, an abort or a stack overflow; only a direct call of `_exit`
/// gets past that. A [`hunt`](crate::testkit::hunt()) shrinks them all. Under a fuzzer, any other
/// failure is shrunk for a quarter of a second, within the case's guard and `S`.
///
/// # Errors
/// At the first game that breaks one of these.
pub fn check<F, A>(solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
where
    F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
    A: Answer,
{
    Check::new().run(solver, case)
}

/// [`check`], on the caller's own stack, for a tool such as a sanitizer that cannot follow another.
///
/// # Errors
/// As for [`check`].
pub fn check_here<F, A>(solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
where
    F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
    A: Answer,
{
    Check::new().run_here(solver, case)
}

/// [`check`], with other limits.
///
/// ```
/// use grasshopper::game::{Size, Subtask};
/// use grasshopper::testkit::{Check, Family};
///
/// let secret = Family::Random.draw(Size::new(400, 4)?, 0);
/// let full_score = Check::new().max_combos(Subtask::of(secret.size()).full_score_combos());
/// full_score.run(|n, s, kombo| grasshopper::solve(n, s, kombo), &secret)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Check {
    max_combos: usize,
    deadline: Duration,
}

impl Default for Check {
    fn default() -> Self {
        Self::new()
    }
}

impl Check {
    /// The rules' limit of 400 combos, and 2 seconds for each game.
    pub fn new() -> Self {
        Self {
            max_combos: MAX_COMBOS,
            deadline: DEADLINE,
        }
    }

    /// Fails a game that takes more combos.
    pub fn max_combos(self, max_combos: usize) -> Self {
        Self { max_combos, ..self }
    }

    /// Calls a game that takes longer a hang. A fuzzer's slower build gets five times as long.
    ///
    /// On Linux only the solver's own time counts: what it computes or sleeps, and not what it waits
    /// for a core or is stopped, as by a debugger. Waiting for another process counts everywhere.
    pub fn deadline(self, deadline: Option<Duration>) -> Self {
        let deadline = deadline.unwrap_or(Duration::MAX);
        Self { deadline, ..self }
    }

    /// Plays `solver`, as [`check`] does.
    ///
    /// # Errors
    /// As for [`check`], and at the first game that passes a limit.
    pub fn run<F, A>(self, solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        on_a_large_stack(|| self.run_here(solver, case))
    }

    /// Plays `solver`, as [`check_here`] does.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_here<F, A>(self, solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        static HAS_SHRUNK: AtomicBool = AtomicBool::new(false);
        let slowdown = if cfg!(fuzzing) { FUZZER_SLOWDOWN } else { 1 };
        let rules = Rules {
            max_combos: self.max_combos,
            deadline: Duration::MAX,
            patience: self.deadline.saturating_mul(slowdown),
            time_limit: Duration::MAX,
            is_traced: true,
        };
        let mut solver = plain_shape(solver);
        let mut play = |case: &Case| {
            let result = play_case(&mut solver, case, rules, Place::caller(case), &mut drop);
            result.map_err(|failure| failure.with_case(case))
        };
        match play(&case.into()) {
            // proptest shrinks by calling again, but a fuzzer stops at its first failure.
            Err(failure) if cfg!(fuzzing) && !HAS_SHRUNK.swap(true, Ordering::Relaxed) => {
                Err(shrink_briefly(failure, play))
            }
            result => result,
        }
    }
}

/// The solver may have been set up for the case's guard, and its target may pass over every other
/// number of attacks. So those two stay.
fn shrink_briefly(
    mut failure: Failure,
    mut play: impl FnMut(&Case) -> Result<Vec<Outcome>, Failure>,
) -> Failure {
    let case = failure.case().expect("it was played on one").clone();
    let guard = case.guard();
    let attacks = case.size().attacks();
    let end = Instant::now() + SHRINKING_TIME_IN_FUZZER;
    shrink(case, |smaller| {
        if smaller.guard() == guard
            && smaller.size().attacks() == attacks
            && Instant::now() < end
            && let Err(again) = play(smaller)
            && again.0.kind == failure.0.kind
        {
            failure = again;
            return true;
        }
        false
    });
    failure
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fuzzers_failure_keeps_its_guard_and_its_number_of_attacks() {
        let case: Case = "1 6 3 ABCBBA \n guard: detect 2".parse().unwrap();
        let failure = |case: &Case| Failure::new("any", "").with_case(case);
        let shrunk = shrink_briefly(failure(&case), |case| Err(failure(case)));
        let small = shrunk.case().unwrap();
        assert_eq!(small.size().attacks(), 3);
        assert_eq!(small.guard(), case.guard());
    }
}
