//! One call of the kit, from the saved cases to a verdict on the caller's own solver.
//!
//! Children hunt first, since only they can outlive a crash or try a case afresh. But a child has
//! run the test again, and may have come to other data. So what it finds stands only as far as the
//! solver's [`Shape`] vouches for it, and the rest is played again here.

use std::cell::RefCell;

use super::call::{Call, Shape};
use super::children::{Children, EarlierCall};
use super::coverage::Coverage;
use super::engine::{Doubt, Player, Purpose, Search, Stop, Symptom, Tried, minimize};
use super::here::{Here, on_a_large_stack};
use super::puzzle::Puzzle;
use super::saved::Folder;
use super::wire::{Success, WorstParts};
use super::{Hunt, child, say};
use crate::game::Size;
use crate::solver::Guard;
use crate::testkit::check::failure::CaseText;
use crate::testkit::check::referee::Solver;
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::{Case, Failure};

/// A case that has failed in some children is played so often here, in case chance was the cause.
const TRIES_AT_A_FLAKY_CASE: usize = 100;

const WHY_UNSURE: &str = "That happened in a copy of this test, and the kit cannot be sure that the \
    copy had the same solver, since it is a closure or carries data. Hunt a plain function to be \
    sure, or give the case to `check`.";

thread_local! {
    /// A child must get past these to reach the next call.
    static EARLIER_CALLS: RefCell<Vec<EarlierCall>> = const { RefCell::new(Vec::new()) };
}

/// What a call is for.
pub enum Goal {
    AnyFailure,
    WorstCase(Size),
    /// To shrink this case, if it fails.
    Shrink(Case),
}

/// What one player's hunt has found.
struct Catch {
    /// It has its case.
    failure: Failure,
    doubt: Option<Doubt>,
}

impl Hunt {
    pub(super) fn conclude(
        &self,
        call: &Call,
        solver: &mut Solver,
        goal: &Goal,
    ) -> Result<Success, Failure> {
        if let Some(result) = child::reach(&call.name, solver) {
            return result;
        }
        let result = self
            .clone()
            .by_environment()
            .and_then(|hunt| hunt.judge_and_save(call, solver, goal));
        EARLIER_CALLS.with_borrow_mut(|calls| {
            let (name, result) = (call.name.clone(), result.clone());
            calls.push(EarlierCall { name, result });
        });
        result
    }

    fn judge_and_save(
        &self,
        call: &Call,
        solver: &mut Solver,
        goal: &Goal,
    ) -> Result<Success, Failure> {
        let sizes = self.sizes_for(goal);
        let legal = self.sizes.check();
        legal.map_err(|cause| Failure::new("no such size", cause))?;
        let folder = Folder::new(self.folder.clone(), call.solver);
        // A case that was saved under other settings could fail a right solver.
        let fits = |part: &Case| {
            sizes.contains(part.size()) && [Guard::None, self.guard].contains(&part.guard())
        };
        let first = match goal {
            Goal::Shrink(case) => vec![case.clone()],
            _ => folder.read(|case| case.parts().all(fits))?,
        };
        match self.judge(call, solver, goal, first) {
            Err(failure) if !self.is_for_our_solver => Err(folder.save(failure)),
            result => result,
        }
    }

    /// The `first` cases are played before the search.
    fn judge(
        &self,
        call: &Call,
        solver: &mut Solver,
        goal: &Goal,
        mut first: Vec<Case>,
    ) -> Result<Success, Failure> {
        // The last child leaves only at the end, since it may take along a file that the solver reads.
        let mut children = Children::new(self, &call.name, EARLIER_CALLS.with_borrow(Vec::clone));
        let mut here = Here { hunt: self, solver };
        let catch = match self.pursue(&mut children, goal, &first) {
            Ok(Ok(success)) if call.shape == Shape::Function => return Ok(success),
            Ok(Ok(_)) => return self.pursue_here(&mut here, goal, &first),
            Ok(Err(catch)) => catch,
            Err(cause) => {
                say(format_args!(
                    "No child came to this call: {cause}. So the solver plays only in the test's own \
                     process, which a hang or a crash ends."
                ));
                return self.pursue_here(&mut here, goal, &first);
            }
        };
        let Catch { failure, doubt } = catch;
        let is_steady = !matches!(doubt, Some(Doubt::Flaky { .. } | Doubt::CutShort));
        if call.shape == Shape::Function || call.shape == Shape::Closure && is_steady {
            return Err(failure);
        }
        let unsure = failure.clone().unconfirmed().noting(WHY_UNSURE);
        if failure.is_fatal() {
            return Err(unsure);
        }

        let case = failure.case().expect("a catch has its case").clone();
        if is_steady {
            let Ok(played) = on_a_large_stack(|| here.play(&case, Purpose::Fresh));
            match played.failure.filter(|own| own.is_like(&failure)) {
                // A child's report has more, such as what the solver printed.
                Some(own) if own.takes_long() || failure.detail().starts_with(own.detail()) => {
                    return Err(failure);
                }
                Some(own) => return Err(own.with_case(case)),
                None => {}
            }
        } else {
            first.extend(vec![case; TRIES_AT_A_FLAKY_CASE]);
        }
        let success = self.pursue_here(&mut here, goal, &first)?;
        // If only some children fail a case that never fails here, those had another solver.
        match doubt {
            Some(Doubt::Flaky { failures: 1.., .. }) => Ok(success),
            _ => Err(unsure),
        }
    }

    fn pursue_here(
        &self,
        here: &mut Here,
        goal: &Goal,
        first: &[Case],
    ) -> Result<Success, Failure> {
        let Ok(result) = on_a_large_stack(|| self.pursue(here, goal, first));
        let note = "It was shrunk in the test's own process, where no case is tried afresh.";
        result.map_err(|catch| catch.failure.noting(note))
    }

    /// A whole hunt with one player.
    fn pursue<P>(
        &self,
        player: &mut P,
        goal: &Goal,
        first: &[Case],
    ) -> Result<Result<Success, Catch>, P::Error>
    where
        P: Player<Case = Case, Failure = Failure>,
    {
        let mut puzzle = Puzzle::new(self.sizes_for(goal), self.seed);
        puzzle.seeks_cost = self.max_combos.is_some() || matches!(goal, Goal::WorstCase(_));
        puzzle.guard = self.guard;
        puzzle.steps.sizes = self.sizes.clone();
        puzzle.steps.keeps_guard = !self.is_for_our_solver;

        let mut coverage = Coverage::new(player);
        let mut search = Search::new(&mut coverage, self.budget);
        let result = search_for(goal, first, &mut search, &mut puzzle);
        let games = search.tried.games;
        match result {
            Ok(worst) => Ok(Ok(Success {
                games,
                coverage: format!("{games} games passed, with seed {}:{coverage}", self.seed),
                worst,
            })),
            Err(Stop::Found(found)) => {
                let finding = minimize(player, &puzzle, found);
                let doubt = finding.doubt;
                let failure = describe(finding.failure, finding.case, doubt, games);
                Ok(Err(Catch { failure, doubt }))
            }
            Err(Stop::Error(cause)) => Err(cause),
            Err(Stop::Spent) => unreachable!("a spent budget is a success"),
        }
    }

    fn sizes_for(&self, goal: &Goal) -> Sizes {
        match goal {
            Goal::WorstCase(size) => Sizes::only(*size),
            Goal::AnyFailure | Goal::Shrink(_) => self.sizes.clone(),
        }
    }
}

fn search_for<P: Player<Case = Case>>(
    goal: &Goal,
    first: &[Case],
    search: &mut Search<P>,
    puzzle: &mut Puzzle,
) -> Result<Option<WorstParts>, Stop<P>> {
    // Each is there for what it does in a fresh process.
    for case in first {
        search.play_for_free(case, Purpose::Fresh)?;
    }
    if let Goal::Shrink(_) = goal {
        return Ok(None);
    }
    search.tried = Tried::default();
    match (search.run(puzzle), goal) {
        (Stop::Spent, Goal::WorstCase(size)) => {
            let worst = puzzle.worst(search, size.attacks())?;
            Ok(worst.map(|worst| WorstParts {
                secret: CaseText(worst.secret.into()),
                combos: worst.combos,
                range: worst.range,
            }))
        }
        (Stop::Spent, _) => Ok(None),
        (stop, _) => Err(stop),
    }
}

/// The search had played so many `games`.
fn describe(mut failure: Failure, case: Case, doubt: Option<Doubt>, games: usize) -> Failure {
    failure = match (doubt, case.games() - 1) {
        (Some(Doubt::Flaky { .. }), _) => failure.noting(format_args!(
            "In the search, it failed in 1 of {games} games."
        )),
        (Some(Doubt::CutShort), _) | (_, 0) => failure,
        _ if failure.is_cumulative() => failure,
        (_, 1) => failure.noting("It needs an earlier game."),
        (_, earlier) => failure.noting(format_args!("It comes after {earlier} earlier games.")),
    };
    if let Some(doubt) = doubt {
        failure = failure.noting(doubt);
    }
    failure.with_case(case)
}
