//! The hunt: search for a case that fails, see that it fails again, and shrink it.
//!
//! `engine` does that for any problem, and `puzzle` gives it cases. The rest is for a Rust solver,
//! and `verdict` is the place to start. A child is this program started again: when it comes to the
//! same call, it plays the cases that its parent sends. So whatever the solver does to its process,
//! the parent lives to report it.

mod call;
mod child;
mod children;
pub(crate) mod engine;
#[cfg(target_os = "linux")]
mod fork;
mod launch;
mod playing;
mod process;
mod pursuit;
pub(crate) mod puzzle;
mod saved;
mod scratch;
mod verdict;
mod wire;

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::game::Size;
use crate::solver::Guard;
use crate::testkit::check::DEADLINE;
use crate::testkit::check::referee::plain_shape;
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::{Answer, Case, Failure, Worst};
use crate::text::quote;
use call::Call;
use engine::Budget;
use pursuit::Goal;
use puzzle::MaxCombos;
use verdict::conclude;
use wire::Success;

/// Searches for a case that `solver` fails, and shrinks it. `hunt(mine).unwrap()` is a whole test.
///
/// It plays the cases that this test has saved, every small secret, and the sweeps of the judge's
/// suite. It returns the number of new games that passed, and prints what they covered, which
/// `cargo test -- --nocapture` shows. [`Hunt`] has the options. The environment variables
/// `GRASSHOPPER_SEED` and `GRASSHOPPER_GAMES` override the seed and the number of games.
///
/// The solver first plays in child processes. A child is the test started again, so **whatever the
/// test does before this call happens again** there, except that an earlier hunt only returns its
/// result. Then it plays on the caller's thread: a closure every game, and a function a sample.
///
/// # Errors
/// On all that fails a [`check`](crate::testkit::check()), and on an exit, an abort, a stack overflow or
/// runaway memory. The failure's case is shrunk, has failed again in a fresh process, and is saved
/// under `grasshopper-regressions` in your crate. If it does not always fail, the report calls it
/// flaky. If only children have seen it, it is unconfirmed, since they may have had another solver.
#[track_caller]
pub fn hunt<F, A>(solver: F) -> Result<usize, Failure>
where
    F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
    A: Answer,
{
    Hunt::new().run(solver)
}

/// Searches for the secret of `size` that costs `solver` the most combos.
///
/// It is a [`hunt`] that also climbs from costly secrets, and plays against a controller that adapts
/// to the solver. The result is the costliest that it found, and no proof.
///
/// # Errors
/// As for [`hunt`], if the solver fails on the way.
#[track_caller]
pub fn worst_case<F, A>(solver: F, size: Size) -> Result<Worst, Failure>
where
    F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
    A: Answer,
{
    Hunt::new().worst_case(solver, size)
}

/// [`hunt`], with options.
///
/// ```
/// use grasshopper::testkit::Hunt;
///
/// let small = Hunt::new().buttons(4..=30).attacks(2..=3).games(500).full_score();
/// small.run(|n, s, kombo| grasshopper::solve(n, s, kombo))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Hunt {
    seed: u64,
    budget: Budget,
    sizes: Sizes,
    max_combos: Option<MaxCombos>,
    deadline: Duration,
    time_limit: Duration,
    guard: Guard,
    folder: Option<PathBuf>,
    is_for_our_solver: bool,
}

impl Default for Hunt {
    fn default() -> Self {
        Self::new()
    }
}

impl Hunt {
    /// Every size, seed 0, and one pass through the sweeps.
    pub fn new() -> Self {
        Self {
            seed: 0,
            budget: Budget::OneRound,
            sizes: Sizes::ALL,
            max_combos: None,
            deadline: DEADLINE,
            time_limit: Duration::MAX,
            guard: Guard::None,
            folder: None,
            is_for_our_solver: false,
        }
    }

    /// Chooses the secrets.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends with the test that brings it to so many games. Until then the sweeps are drawn anew.
    pub fn games(mut self, games: usize) -> Self {
        self.budget = Budget::Games(games);
        self
    }

    /// Plays only these values of `N`, also while it shrinks.
    pub fn buttons(mut self, buttons: RangeInclusive<usize>) -> Self {
        self.sizes.buttons = buttons;
        self
    }

    /// Plays only these values of `S`, also while it shrinks.
    pub fn attacks(mut self, attacks: RangeInclusive<usize>) -> Self {
        self.sizes.attacks = attacks;
        self
    }

    /// Plays only this size, also while it shrinks.
    pub fn size(mut self, size: Size) -> Self {
        self.sizes = Sizes::only(size);
        self
    }

    /// Fails a game that takes more combos, and searches for one as [`worst_case`] does.
    pub fn max_combos(mut self, max_combos: usize) -> Self {
        self.max_combos = Some(MaxCombos::Count(max_combos));
        self
    }

    /// Like [`max_combos`](Self::max_combos), with each subtask's own count for full score.
    pub fn full_score(mut self) -> Self {
        self.max_combos = Some(MaxCombos::FullScore);
        self
    }

    /// Fails a test of up to 100 scenarios that takes more of the solver's own time. The contest
    /// allows one second. The time of the replies counts too, so use an optimized build.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    /// Fails one game that takes more of the solver's own time than this, instead of 2 seconds. The
    /// game is slow if it ends within three times as long, and otherwise a hang.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    /// Also tells as many lies as `guard` allows for, and holds the solver to its promise.
    pub fn guard(self, guard: Guard) -> Self {
        Self { guard, ..self }
    }

    /// Replays and saves its cases here, instead of in the test's own folder.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Hunts, as [`hunt`] does.
    ///
    /// # Errors
    /// As for [`hunt`]. Also when a limit is passed, a saved case cannot be read, or the sizes are
    /// not legal.
    #[track_caller]
    pub fn run<F, A>(&self, solver: F) -> Result<usize, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        let success = self.call(solver, Goal::AnyFailure)?;
        #[allow(clippy::print_stderr, reason = "only the macro lets a test capture it")]
        {
            eprintln!("{}", success.coverage);
        }
        Ok(success.games)
    }

    /// Searches, as [`worst_case`] does.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    #[track_caller]
    pub fn worst_case<F, A>(&self, solver: F, size: Size) -> Result<Worst, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        // The solver may know no other number of attacks, so a failure keeps this one.
        let hunt = self.clone().attacks(size.attacks()..=size.attacks());
        let success = hunt.call(solver, Goal::WorstCase(size))?;
        let worst = success.worst.expect("the first test is always played");
        Ok(Worst(worst))
    }

    /// Plays only `case`, such as a fuzzer's artifact from [`read_case`](crate::testkit::read_case). A failure
    /// is shrunk and saved, as by a hunt.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    #[track_caller]
    pub fn shrink<F, A>(&self, solver: F, case: impl Into<Case>) -> Result<(), Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        self.call(solver, Goal::Only(vec![case.into()])).map(drop)
    }

    #[track_caller]
    fn call<F, A>(&self, solver: F, goal: Goal) -> Result<Success, Failure>
    where
        F: FnMut(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
        A: Answer,
    {
        conclude(self, &Call::of(&solver), &mut plain_shape(solver), goal)
    }

    fn checked_with_environment(&self) -> Result<Self, Failure> {
        let legal = self.sizes.check();
        legal.map_err(|cause| Failure::new("no such size", cause))?;
        Ok(Self {
            seed: variable("GRASSHOPPER_SEED")?.unwrap_or(self.seed),
            budget: variable("GRASSHOPPER_GAMES")?.map_or(self.budget, Budget::Games),
            ..self.clone()
        })
    }
}

/// For `cargo shrink`, which saves for itself. Our own solver takes any guard, and has a bound.
#[cfg(feature = "internals")]
pub(crate) mod ours {
    use super::call::{Call, Form};
    use super::{Case, Failure, Goal, Hunt, child, conclude};
    use crate::testkit::check::referee::Solver;

    const NAME: &str = "our own solver";

    pub fn shrink(solver: &mut Solver, case: Case) -> Result<(), Failure> {
        let hunt = Hunt {
            is_for_our_solver: true,
            ..Hunt::new()
        };
        let call = Call {
            name: NAME.into(),
            solver: NAME,
            form: Form::Function,
        };
        conclude(&hunt, &call, solver, Goal::Only(vec![case])).map(drop)
    }

    pub fn serve_if_child(solver: &mut Solver) {
        drop(child::reach(NAME, solver));
    }
}

/// The number in the environment variable of this `name`, unless that is unset or empty.
fn variable<T: FromStr>(name: &str) -> Result<Option<T>, Failure> {
    let value = env::var_os(name).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(None),
        text => text.parse().map(Some).map_err(|_| {
            let cause = format!("{name} is {}, which is not a whole number", quote(text));
            Failure::new("bad setting", cause)
        }),
    }
}

/// The test harness would hide what `eprintln!` says in a test that passes.
fn say(note: impl Display) {
    // If standard error is broken, there is nowhere left to say so.
    let _ = io::stderr().write_all(format!("note: {note}\n").as_bytes());
}
