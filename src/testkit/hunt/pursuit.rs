//! A whole hunt with one player: the saved cases, the search, and the shrinking.

use super::Hunt;
use super::engine::{Doubt, Player, Purpose, Search, Stop, Symptom, Tried, minimize};
use super::puzzle::Puzzle;
use super::wire::Success;
use crate::game::Size;
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::{Case, Failure, Worst};

/// What a call is for.
pub enum Goal {
    AnyFailure,
    WorstCase(Size),
    /// To play these cases, and shrink the first that fails.
    Only(Vec<Case>),
}

pub struct Pursuit<'a> {
    pub hunt: &'a Hunt,
    pub goal: Goal,
    /// These are played before the search.
    pub first: Vec<Case>,
}

/// How a pursuit ends.
pub enum End<E> {
    Passed(Success),
    /// The failure has its case.
    Failed(Failure, Option<Doubt>),
    /// The player gave no verdict.
    Lost(E),
}

impl Pursuit<'_> {
    /// Those that are searched. A failure may shrink to others.
    pub fn sizes(&self) -> Sizes {
        match self.goal {
            Goal::WorstCase(size) => Sizes::only(size),
            Goal::AnyFailure | Goal::Only(_) => self.hunt.sizes.clone(),
        }
    }

    pub fn run<P: Player<Case = Case, Failure = Failure>>(&self, player: &mut P) -> End<P::Error> {
        let hunt = self.hunt;
        let mut puzzle = Puzzle::new(self.sizes(), hunt.seed);
        puzzle.seeks_cost = hunt.max_combos.is_some() || matches!(self.goal, Goal::WorstCase(_));
        puzzle.guard = hunt.guard;
        puzzle.steps.sizes = hunt.sizes.clone();
        puzzle.steps.keeps_guard = !hunt.is_for_our_solver;

        let mut search = Search::new(player, hunt.budget);
        let result = self.search(&mut search, &mut puzzle);
        let games = search.tried.games;
        match result {
            Ok(worst) => End::Passed(Success {
                games,
                coverage: format!(
                    "{games} games passed, with seed {}:{}",
                    hunt.seed, puzzle.coverage
                ),
                worst: worst.map(|worst| worst.0),
            }),
            Err(Stop::Found(found)) => {
                let finding = minimize(player, &puzzle, found);
                let failure = describe(finding.failure, finding.case, finding.doubt, games);
                End::Failed(failure, finding.doubt)
            }
            Err(Stop::Error(cause)) => End::Lost(cause),
            Err(Stop::Spent) => unreachable!("a spent budget is a success"),
        }
    }

    fn search<P: Player<Case = Case>>(
        &self,
        search: &mut Search<P>,
        puzzle: &mut Puzzle,
    ) -> Result<Option<Worst>, Stop<P>> {
        // Each is there for what it does in a fresh process.
        for case in &self.first {
            search.play_for_free(case, Purpose::Fresh)?;
        }
        if let Goal::Only(cases) = &self.goal {
            for case in cases {
                search.play_for_free(case, Purpose::Search)?;
            }
            return Ok(None);
        }
        search.tried = Tried::default();
        match (search.run(puzzle), &self.goal) {
            (Stop::Spent, Goal::WorstCase(size)) => puzzle.worst(search, size.attacks()),
            (Stop::Spent, _) => Ok(None),
            (stop, _) => Err(stop),
        }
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
