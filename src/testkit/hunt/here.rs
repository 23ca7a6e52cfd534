//! A Rust solver as a [`Player`] on the caller's thread, where it is surely the caller's solver.

use std::convert::Infallible;

use super::Hunt;
use super::engine::{Played, Player, Purpose};
use super::playing::Tally;
use crate::testkit::check::isolation::{Place, Watch};
use crate::testkit::check::referee::{Solver, play_case};
use crate::testkit::{Case, Failure};

/// Nothing is fresh here, and a hang or a crash ends the process.
pub struct Here<'a, 'b> {
    pub hunt: &'a Hunt,
    pub solver: &'a mut Solver<'b>,
}

impl Player for Here<'_, '_> {
    type Case = Case;
    type Failure = Failure;
    type Error = Infallible;

    fn play(
        &mut self,
        case: &Case,
        purpose: Purpose<Failure>,
    ) -> Result<Played<Failure>, Infallible> {
        let rules = self.hunt.rules(case, &purpose);
        let mut tally = Tally::default();
        Watch::over(case, rules.patience, Place::Caller, |watch| {
            let mut tell = |event| tally.add(event);
            let failure = play_case(self.solver, case, rules, watch, &mut tell).err();
            Ok(tally.into_played(failure, watch.usage().time))
        })
    }
}

/// Runs `job` on this thread, with as large a stack as a child has, where the processor allows.
pub fn on_a_large_stack<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(all(
        any(unix, windows),
        any(target_arch = "x86_64", target_arch = "aarch64")
    ))]
    if let Ok(stack) =
        corosensei::stack::DefaultStack::new(crate::testkit::check::isolation::STACK_BYTES)
    {
        return corosensei::on_stack(stack, job);
    }
    job()
}
