//! Plays a solver on a case, and makes a failure reproducible.

use std::any::TypeId;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::isolation::{self, NewProcess};
use super::oracle::Game;
use super::{Answer, Case, Failure, Outcome};
use crate::game::MAX_COMBOS;

/// Plays `solver` on a [`Secret`](crate::game::Secret) or a [`Case`], within the rules' own limits.
/// It gives an outcome for each secret. [`Check`] has the options.
///
/// Every combo must be legal, and the solver must neither panic nor hang. On true replies its answer
/// must be the secret. After a false one it must keep the promise of the case's
/// [`Guard`](crate::solver::Guard): with none, to refuse or to give a secret that reproduces every
/// reply.
///
/// # Errors
/// At the first game that breaks one of these.
pub fn check<F, A>(solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
where
    F: Fn(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A + Send + Sync + 'static,
    A: Answer,
{
    Check::new().run(solver, case)
}

/// Shrinks a fuzzer's `failure` for as long as someone will wait for its report.
pub(crate) fn shrink_briefly(
    case: Case,
    failure: Failure,
    fails: impl Fn(&Case) -> Option<Failure>,
) -> (Case, Failure) {
    let end = Instant::now() + Duration::from_secs(5);
    super::failure::shrink_failure(failure, case, |case| {
        (Instant::now() < end).then(|| fails(case))?
    })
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
    deadline: Option<Duration>,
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
            deadline: Some(Duration::from_secs(2)),
        }
    }

    /// Fails a game that takes more combos.
    pub fn max_combos(self, max_combos: usize) -> Self {
        Self { max_combos, ..self }
    }

    /// Fails a game that takes longer, as a hang. A fuzzer's slower build gets five times as long.
    ///
    /// With `None` the solver runs on the caller's thread, which is quicker for tiny games.
    pub fn deadline(self, deadline: Option<Duration>) -> Self {
        Self { deadline, ..self }
    }

    /// Plays `solver`, as [`check`] does.
    ///
    /// # Errors
    /// As for [`check`], and at the first game that passes a limit.
    pub fn run<F, A>(self, solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
    where
        F: Fn(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A + Send + Sync + 'static,
        A: Answer,
    {
        let solver = Arc::new(solver);
        let name = || format!("{:?}", TypeId::of::<F>());
        isolation::serve(name, |settings, case| {
            Self::from_settings(settings).play(&solver, case).map(drop)
        });

        let mut case = case.into();
        let mut failure = match self.play(&solver, &case) {
            Ok(outcomes) => {
                isolation::remember(case);
                return Ok(outcomes);
            }
            Err(failure) => failure,
        };
        // proptest shrinks by calling again, but a fuzzer stops at its first failure.
        if cfg!(fuzzing) {
            // The solver was set up for this guard, so a case with another might not replay.
            let guard = case.guard();
            (case, failure) = shrink_briefly(case, failure, |case| {
                (case.guard() == guard).then(|| self.play(&solver, case).err())?
            });
        }
        // A new process could not rebuild what a closure has captured.
        let process =
            NewProcess::of_this_test(name(), self.settings()).filter(|_| size_of::<F>() == 0);
        Err(match process {
            Some(process) => process.explain(failure, &case),
            None => failure,
        })
    }

    fn play<F, A>(self, solver: &Arc<F>, case: &Case) -> Result<Vec<Outcome>, Failure>
    where
        F: Fn(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A + Send + Sync + 'static,
        A: Answer,
    {
        for earlier in case.earlier() {
            let unlimited = self.max_combos(MAX_COMBOS);
            drop(unlimited.play(solver, earlier));
        }
        let outcomes = case.secrets().iter().map(|secret| {
            let (lies, guard, solver) = (case.lies().to_vec(), case.guard(), Arc::clone(solver));
            let game = Game {
                secret: secret.clone(),
                lies,
                guard,
                max_combos: self.max_combos,
            };
            isolation::watch(self.deadline, Some(case), move || game.play(&*solver))
        });
        outcomes.collect()
    }

    fn settings(self) -> String {
        let millis = self
            .deadline
            .map(|deadline| deadline.as_millis().to_string());
        format!("{} {}", self.max_combos, millis.unwrap_or_default())
    }

    fn from_settings(settings: &str) -> Self {
        let mut numbers = settings.split(' ').map(|word| word.parse::<u64>().ok());
        Self {
            max_combos: numbers
                .next()
                .flatten()
                .map_or(MAX_COMBOS, |most| most as usize),
            deadline: numbers.next().flatten().map(Duration::from_millis),
        }
    }
}
