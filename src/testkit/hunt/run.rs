//! One call of the kit, from the saved cases to its conclusion.

use std::cell::RefCell;
use std::path::PathBuf;

use super::parent::EarlierCall;
use super::player::RustPlayer;
use super::saved::{self, SavedCase};
use super::wire::Conclusion;
use super::{Contestant, Hunt, child, launch, say};
use crate::game::Size;
use crate::solver::Guard;
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::hunt::engine::{Doubt, Finding, Purpose, Search, Stop, Tried, minimize};
use crate::testkit::hunt::puzzle::Puzzle;
use crate::testkit::shrink::CaseSteps;
use crate::testkit::{Case, Failure};

thread_local! {
    /// A child must get past these to reach the next call, and gets their results for free.
    static EARLIER_CALLS: RefCell<Vec<EarlierCall>> = const { RefCell::new(Vec::new()) };
}

/// What a call is for.
pub enum Goal {
    AnyFailure,
    WorstCase(Size),
    /// To shrink this case, if it fails. Only a child may leave it out.
    Shrink(Option<Case>),
}

impl Hunt {
    /// `call` tells this call from the others of the test.
    pub(crate) fn conclude(
        &self,
        call: &str,
        mut contestant: Contestant,
        goal: Goal,
    ) -> Conclusion {
        if let Some(conclusion) = child::reach(call, &mut contestant) {
            return conclusion;
        }
        let earlier_calls = EARLIER_CALLS.with_borrow(Clone::clone);
        let mut player = RustPlayer::new(&mut contestant, call, &earlier_calls, self.limits);
        let conclusion = self
            .pursue(&mut player, &goal)
            .unwrap_or_else(|failure| Conclusion::Failed((&failure).into()));
        EARLIER_CALLS.with_borrow_mut(|calls| {
            calls.push(EarlierCall {
                name: call.into(),
                conclusion: conclusion.clone(),
            });
        });
        conclusion
    }

    fn pursue(&self, player: &mut RustPlayer, goal: &Goal) -> Result<Conclusion, Failure> {
        self.sizes
            .check()
            .map_err(|cause| Failure::new("no such size", cause))?;
        let mut puzzle = self.puzzle(goal);
        let saved = match goal {
            Goal::Shrink(_) => Vec::new(),
            Goal::AnyFailure | Goal::WorstCase(_) => self.saved_cases()?,
        };

        let mut search = Search::new(player, self.budget);
        let found = match search_for(goal, &saved, &mut search, &mut puzzle) {
            Ok(conclusion) => return Ok(conclusion),
            Err(Stop::Found(found)) => found,
            Err(Stop::Error(cause)) => return Err(Failure::new("no child process", cause)),
            Err(Stop::Spent) => unreachable!("a spent budget is a conclusion"),
        };
        let tried = search.tried;
        let finding = minimize(player, &puzzle, found);
        let mut failure = describe(finding, tried);
        if let Some(why) = &player.why_no_child {
            failure = failure.noting(why);
        }
        Err(self.save(failure, &saved))
    }

    fn puzzle(&self, goal: &Goal) -> Puzzle {
        let searched = match goal {
            Goal::WorstCase(size) => Sizes::only(*size),
            Goal::AnyFailure | Goal::Shrink(_) => self.sizes.clone(),
        };
        let mut puzzle = Puzzle::new(searched, self.seed);
        puzzle.seeks_cost = self.max_combos.is_some() || matches!(goal, Goal::WorstCase(_));
        puzzle.guard = self.guard;
        puzzle.steps = CaseSteps {
            sizes: self.sizes.clone(),
            keeps_guard: self.keeps_guard,
            family: None,
        };
        puzzle
    }

    fn place(&self) -> Option<PathBuf> {
        let folder = || self.folder.clone().unwrap_or_else(launch::default_folder);
        self.saves.then(folder)
    }

    /// A case that was saved under other settings could fail a right solver.
    fn saved_cases(&self) -> Result<Vec<SavedCase>, Failure> {
        let Some(folder) = self.place() else {
            return Ok(Vec::new());
        };
        let mut cases = saved::read_all(&folder)?;
        cases.retain(|saved| {
            let fits = saved.case.parts().all(|part| {
                self.sizes.contains(part.size())
                    && [Guard::None, self.guard].contains(&part.guard())
            });
            if !fits {
                let path = saved.path.display();
                say(format_args!(
                    "{path} is skipped: its size or guard is not this hunt's."
                ));
            }
            fits
        });
        Ok(cases)
    }

    fn save(&self, failure: Failure, saved: &[SavedCase]) -> Failure {
        let (Some(folder), Some(case)) = (self.place(), failure.case()) else {
            return failure;
        };
        let path = match saved.iter().find(|saved| saved.case == *case) {
            Some(saved) => Ok(saved.path.clone()),
            None => saved::save(&folder, case),
        };
        match path {
            Ok(path) => failure.noting(format_args!(
                "It is saved as {}, which a hunt plays first.",
                path.display()
            )),
            Err(error) => failure.noting(format_args!(
                "It could not be saved in {}: {error}",
                folder.display()
            )),
        }
    }
}

fn search_for<'a, 'b>(
    goal: &Goal,
    saved: &[SavedCase],
    search: &mut Search<RustPlayer<'a, 'b>>,
    puzzle: &mut Puzzle,
) -> Result<Conclusion, Stop<RustPlayer<'a, 'b>>> {
    // Each was saved for what it does in a fresh process.
    for saved in saved {
        search.play_for_free(&saved.case, Purpose::Fresh)?;
    }
    if let Goal::Shrink(case) = goal {
        let case = case.as_ref().expect("the parent has the case");
        search.play_for_free(case, Purpose::Fresh)?;
    } else {
        search.tried = Tried::default();
        match search.run(puzzle) {
            Stop::Spent => {}
            stop => return Err(stop),
        }
    }
    if let Goal::WorstCase(size) = goal {
        let worst = puzzle.worst(search, size.attacks())?;
        return Ok(worst.expect("the first test is always played").into());
    }
    let games = search.tried.games;
    Ok(Conclusion::Passed { games })
}

fn describe(finding: Finding<RustPlayer>, tried: Tried) -> Failure {
    let mut failure = finding.failure;
    let earlier_games = finding.case.games() - 1;
    match finding.doubt {
        Some(flaky @ Doubt::Flaky { .. }) => {
            failure = failure.noting(flaky).noting(format_args!(
                "In the search, it failed in 1 of {} games.",
                tried.games
            ));
        }
        Some(Doubt::CutShort) => {}
        _ if earlier_games == 0 || failure.kind() == super::TIME_LIMIT => {}
        _ if earlier_games == 1 => failure = failure.noting("It needs an earlier game."),
        _ => {
            failure = failure.noting(format_args!(
                "It comes after {earlier_games} earlier games."
            ))
        }
    }
    if let Some(doubt @ (Doubt::OutOfTime | Doubt::CutShort | Doubt::Unsteady)) = finding.doubt {
        failure = failure.noting(doubt);
    }
    if let Some(cause) = finding.error {
        failure = failure.noting(format_args!("There was no further child process: {cause}."));
    }
    failure.with_case(finding.case)
}
