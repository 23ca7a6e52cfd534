//! Plays a solver on a case, in this process.

pub(crate) mod controller;
pub(crate) mod failure;
pub(crate) mod fuzzer;
pub(crate) mod isolation;
pub(crate) mod oracle;
pub(crate) mod outcome;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::game::MAX_COMBOS;
use crate::testkit::check::isolation::Watch;
use crate::testkit::check::oracle::{Game, Witness};
use crate::testkit::{Answer, Case, Failure, Outcome};

/// A game's own time, unless the user says otherwise.
pub(crate) const DEADLINE: Duration = Duration::from_secs(2);

const POINTER_TO_HUNT: &str =
    "If this case passes alone, it needs earlier games or chance: `testkit::hunt` tells which.";

/// Plays `solver` on a [`Secret`](crate::game::Secret) or a [`Case`], within the rules' own limits.
/// It gives an outcome for each secret. [`Check`] has the options.
///
/// Every combo must be legal, and the solver must neither panic nor hang. On true replies its answer
/// must be the secret. After a false one it must keep the promise of the case's
/// [`Guard`](crate::solver::Guard): with none, to refuse or to give a secret that reproduces every
/// reply. The first fault is the verdict, whatever the solver does after it.
///
/// The solver runs on a thread of the kit's, which is left behind if it hangs. So it must own what
/// it captures; [`check_here`] takes one that borrows. On Unix, a solver that exits, aborts or
/// overflows its stack has its case printed, and the process fails.
///
/// # Errors
/// At the first game that breaks one of these.
pub fn check<F, A>(solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
where
    F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A + Send + 'static,
    A: Answer,
{
    Check::new().run(solver, case)
}

/// [`check`], on the caller's thread and stack, so that `solver` may borrow. A hang prints its
/// case and ends the process.
///
/// ```
/// use grasshopper::testkit::{Case, check_here};
///
/// let mut games = 0;
/// let case: Case = "2 6 3 ABCBBA ACCBAA".parse()?;
/// check_here(|n, s, kombo| { games += 1; grasshopper::solve(n, s, kombo) }, case)?;
/// assert_eq!(games, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
            deadline: Some(DEADLINE),
        }
    }

    /// Fails a game that takes more combos.
    pub fn max_combos(self, max_combos: usize) -> Self {
        Self { max_combos, ..self }
    }

    /// Fails a game that takes longer, as a hang. A fuzzer's slower build gets five times as long.
    ///
    /// On Linux only the solver's own time counts: what it computes or sleeps, and not what it waits
    /// for a core or is stopped, as by a debugger. With `None` the solver runs on the caller's
    /// thread, which is quicker for tiny games.
    pub fn deadline(self, deadline: Option<Duration>) -> Self {
        Self { deadline, ..self }
    }

    /// Plays `solver`, as [`check`] does.
    ///
    /// # Errors
    /// As for [`check`], and at the first game that passes a limit.
    pub fn run<F, A>(self, solver: F, case: impl Into<Case>) -> Result<Vec<Outcome>, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A + Send + 'static,
        A: Answer,
    {
        let solver = Arc::new(Mutex::new(solver));
        self.judge(case.into(), &mut |watch, mut game| {
            let solver = Arc::clone(&solver);
            watch.run(move || {
                let mut solver = solver.lock().unwrap_or_else(PoisonError::into_inner);
                game.play(&mut *solver)
            })
        })
    }

    /// Plays `solver`, as [`check_here`] does.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_here<F, A>(
        self,
        mut solver: F,
        case: impl Into<Case>,
    ) -> Result<Vec<Outcome>, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        self.judge(case.into(), &mut |watch, mut game| {
            watch.run_here(|| game.play(&mut solver))
        })
    }

    fn judge(self, case: Case, play: &mut PlayGame) -> Result<Vec<Outcome>, Failure> {
        let mut failure = match self.play_case(&case, play) {
            Ok(outcomes) => return Ok(outcomes),
            Err(failure) => failure.with_case(case),
        };
        // proptest shrinks by calling again, but a fuzzer stops at its first failure.
        if cfg!(fuzzing) {
            failure =
                fuzzer::shrink_failure(failure, true, |case| self.play_case(case, play).err());
        }
        Err(failure.with_aside(POINTER_TO_HUNT))
    }

    fn play_case(self, case: &Case, play: &mut PlayGame) -> Result<Vec<Outcome>, Failure> {
        let watch = Watch::new(self.deadline, Some(case));
        // An earlier game counts only if it hangs, since the solver is then lost.
        for game in Game::earlier_in(case, Witness::IN_PROCESS) {
            drop(play(&watch, game)?);
        }
        let games = Game::judged_in(case, self.max_combos, Witness::IN_PROCESS);
        games.map(|game| play(&watch, game)?).collect()
    }
}

/// Plays one game under a watch. The outer error is the watch's, and the inner one is the game's.
type PlayGame<'a> = dyn FnMut(&Watch, Game) -> Result<Result<Outcome, Failure>, Failure> + 'a;
